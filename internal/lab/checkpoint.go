package lab

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/plan"
)

// CheckpointFormat is the one that checkpoints name.
const CheckpointFormat = "mooreland-checkpoint"

func checkpointHeader() jsonfile.Header {
	return jsonfile.Header{Format: CheckpointFormat, Version: 2}
}

type checkpointFile struct {
	jsonfile.Header
	Command string `json:"command"`
	Seed    uint64 `json:"seed"`
	plan.Saved
	Digest string `json:"digest"` // of State, which is trusted once it matches
	State  string `json:"state"`
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// state is a run between two generations.
type state struct {
	Past     history         `json:"past"`
	Accounts accounts        `json:"accounts"`
	Search   json.RawMessage `json:"search,omitempty"`
	League   *leagueState    `json:"league,omitempty"` // which then has all the rest
}

// state leaves out the time that the run has taken, unless it is to be timed.
func (r *Run) state(timed bool) (saved state, err error) {
	if r.league != nil {
		return r.league.state(timed)
	}
	saved = state{Past: r.past, Accounts: r.accounts}
	if !timed {
		saved.Past.Elapsed = 0
	}
	saved.Search, err = r.search.MarshalJSON()
	return saved, err
}

func (r *Run) encodeState(timed bool) ([]byte, error) {
	saved, err := r.state(timed)
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved)
}

// Checkpoint saves the run between two generations.
func (r *Run) Checkpoint() ([]byte, error) {
	state, errState := r.encodeState(true)
	saved, errPlan := r.saved()
	if err := cmp.Or(errState, errPlan); err != nil {
		return nil, err
	}
	return jsonfile.Encode(checkpointFile{checkpointHeader(), r.plan.Command(), r.plan.Seed, saved, digest(string(state)), string(state)})
}

// continues reports whether the plan goes on where a saved one was, perhaps for longer.
func continues(p plan.Plan, seed uint64, earlier plan.Saved) (bool, error) {
	saved, err := p.Save()
	return seed == p.Seed && saved.AgreesWith(earlier, "generations"), err
}

// outdatedBy reports whether the very command of a checkpoint now gives other parameters,
// because the built-in scenario that it names has changed since format version 1.
func (f checkpointFile) outdatedBy(p plan.Plan, now plan.Saved) bool {
	builtin := len(p.Origin) > 0 && p.Origin[0] == p.Scenario.Name
	return f.Version == 1 && builtin && f.Command == p.Command() && now.AgreesWith(f.Saved, p.Scenario.Params.Names()...)
}

// predatesCrew reports whether the very command of a checkpoint now trains a crew, where format version 1
// trained its first agent. A crew has more actions, and so by default more states.
func (f checkpointFile) predatesCrew(p plan.Plan, now plan.Saved) bool {
	company, _ := p.Scenario.Company()
	return f.Version == 1 && company.Crew() > 1 && f.Command == p.Command() && f.Unlike(now, "states") == nil
}

// Resume goes on from a checkpoint of the same plan, to the result that an
// unbroken run gives. The plan may have more generations. If its search or its
// built-in scenario has changed since, the run starts over from the best that was found, and has a [Run.Notice].
func Resume(p plan.Plan, path string, data []byte) (*Run, error) {
	file, err := jsonfile.DecodeExact[checkpointFile](path, data, checkpointHeader())
	if err != nil {
		return nil, err
	}
	if file.Version == 1 {
		file.RecallEvaluator(file.Command)
	}
	now, err := p.Save()
	if err != nil {
		return nil, err
	}
	unlike, changed := file.Unlike(now, "generations"), ""
	switch {
	case file.Seed == p.Seed && now.AgreesWith(file.Saved, "generations"):
	case file.predatesCrew(p, now): // its edition differs
	case file.outdatedBy(p, now):
		changed = fmt.Sprintf("the scenario %s, which had %s,", p.Scenario.Name, strings.Join(unlike, " "))
	case unlike != nil:
		return nil, fmt.Errorf("%s: this checkpoint is of another run, with %s; it was made by: %s", path, strings.Join(unlike, " "), file.Command)
	default:
		return nil, fmt.Errorf("%s: this checkpoint is of another run, or its scenario, map or evaluator has changed; it was made by: %s", path, file.Command)
	}
	if file.Edition != p.Edition() {
		changed = fmt.Sprintf("the %s search", p.Settings.Search)
	}
	var saved state
	if digest(file.State) != file.Digest || json.Unmarshal([]byte(file.State), &saved) != nil {
		return nil, fmt.Errorf("%s: the checkpoint is damaged", path)
	}
	if file.predatesCrew(p, now) && p.Settings.Encoding == plan.Matrix && p.Settings.Agent == "" {
		saved.Past.Champion.Genome, err = genome.NewMatrixSpace(p).Widened(saved.Past.Champion.Genome)
		if err != nil {
			return nil, fmt.Errorf("%s: this checkpoint is of another run: %w", path, err)
		}
	}
	if changed != "" {
		run, err := restore(p, path, saved.heirlooms())
		if err == nil {
			run.Notice = fmt.Sprintf("%s: %s has changed since this was saved, so it starts over from the best that was found there", path, changed)
		}
		return run, err
	}
	if made := saved.generations(); made > p.Settings.Generations {
		return nil, fmt.Errorf("%s: this checkpoint is at generation %d, past the %d that are asked for", path, made, p.Settings.Generations)
	}
	return restore(p, path, saved)
}

func restore(p plan.Plan, path string, saved state) (*Run, error) {
	prepared, err := Prepare(p)
	if err != nil {
		return nil, err
	}
	run, err := prepared.start(saved)
	if err != nil {
		return nil, fmt.Errorf("%s: the checkpoint is damaged: %w", path, err)
	}
	return run, nil
}

// ending packs the state in which a run ended, for its file.
func (r *Run) ending() ([]byte, error) {
	state, err := r.encodeState(false) // or equal runs would give different files
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(state)
	err = cmp.Or(err, packer.Close())
	return packed.Bytes(), err
}

// Extend goes on from the end of a saved run, as [Resume] does from a checkpoint.
// It returns no run if the data is not that of a run which the plan continues.
func Extend(p plan.Plan, path string, data []byte) (*Run, error) {
	const largestState = 1 << 29
	if jsonfile.Format(data) != RunFormat {
		return nil, nil
	}
	file, err := ParseRunFile(path, data)
	if err != nil {
		return nil, err
	}
	if file.Ending == nil || file.Edition != p.Edition() && file.Edition != plan.MixedEditions || len(file.Best)-1 > p.Settings.Generations {
		return nil, nil
	}
	if same, err := continues(p, file.Seed, file.Saved); err != nil || !same {
		return nil, err
	}
	var saved state
	unpacker, err := gzip.NewReader(bytes.NewReader(file.Ending))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(unpacker, largestState))
	}
	if err != nil || json.Unmarshal(data, &saved) != nil {
		return nil, fmt.Errorf(`%s: its "ending" is damaged, so the run cannot be extended; without --resume it starts over`, path)
	}
	return restore(p, path, saved)
}
