package lab

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/version"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

// The formats that saved runs and studies name.
const (
	RunFormat   = "mooreland-run"
	StudyFormat = "mooreland-study"
)

func runHeader() jsonfile.Header { return jsonfile.Header{Format: RunFormat, Version: 1} }

// A savedPlan is a plan that needs no other file, apart from its seed.
type savedPlan struct {
	Scenario string     `json:"scenario"` // as a scenario file
	TestMaps []savedMap `json:"test_maps,omitempty"`
}

type savedMap struct {
	Name string `json:"name"`
	MP   string `json:"mp"`
}

func (p Plan) saved() (savedPlan, error) {
	scenario, err := p.encode()
	saved := savedPlan{Scenario: string(scenario)}
	for i := 0; i < len(p.TestMaps) && err == nil; i++ {
		var data []byte
		data, _, err = mapfmt.Encode("test map.mp", p.TestMaps[i].Map)
		saved.TestMaps = append(saved.TestMaps, savedMap{filepath.Base(p.TestMaps[i].Name), string(data)})
	}
	return saved, err
}

func (s savedPlan) plan(worlds setup.Worlds, path string) (Plan, error) {
	plan, err := parsePlan(worlds, path+" (its scenario)", []byte(s.Scenario))
	if err != nil {
		return Plan{}, err
	}
	for _, saved := range s.TestMaps {
		decoded, err := mapfmt.Decode(path+" (its test map)", []byte(saved.MP), mapfmt.Options{})
		if err != nil {
			return Plan{}, err
		}
		plan.TestMaps = append(plan.TestMaps, setup.NamedMap{Name: saved.Name, Map: decoded.Map})
	}
	return plan, nil
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

func (s savedPlan) digest() string { return digest(s.Scenario, fmt.Sprint(s.TestMaps)) }

type runFile struct {
	jsonfile.Header
	Program string `json:"mooreland"`
	Name    string `json:"name"`
	Command string `json:"command"`
	Result
	savedPlan
}

// EncodeRun returns the file of a finished run, which replays by itself.
func (p Plan) EncodeRun(result *Result) ([]byte, error) {
	saved, err := p.saved()
	if err != nil {
		return nil, err
	}
	return jsonfile.Encode(runFile{runHeader(), version.String(), p.Scenario.Name, p.Command(), *result, saved})
}

func parseRunFile(path string, data []byte) (*runFile, error) {
	file, err := jsonfile.Decode[runFile](path, data, runHeader())
	if err != nil {
		return nil, err
	}
	if err := file.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// drivers lists all that a result holds.
func (r *Result) drivers() []*Driver {
	drivers := []*Driver{&r.Driver}
	for _, list := range [][]Candidate{r.Front, r.Leaders} {
		for i := range list {
			drivers = append(drivers, &list[i].Driver)
		}
	}
	for i := range r.Milestones {
		drivers = append(drivers, &r.Milestones[i].Driver)
	}
	return drivers
}

func (r *Result) check() error {
	if slices.ContainsFunc(r.drivers(), func(d *Driver) bool { return (d.Machine.Machine == nil) == (d.Builtin == "") }) {
		return errors.New("a run lacks a machine")
	}
	if len(r.Best) == 0 || r.Mean != nil && len(r.Mean) != len(r.Best) {
		return errors.New("a run lacks the fitness of some generations")
	}
	return nil
}

func decodeRun(worlds setup.Worlds, path string, data []byte) (Plan, *Result, error) {
	file, err := parseRunFile(path, data)
	if err != nil {
		return Plan{}, nil, err
	}
	plan, err := file.plan(worlds, path)
	if err != nil {
		return Plan{}, nil, err
	}
	plan.Seed = file.Seed
	for _, driver := range file.drivers() {
		if err := driver.adopt(path, plan); err != nil {
			return Plan{}, nil, err
		}
	}
	return plan, &file.Result, nil
}

// adopt fits a saved driver to the plan's world.
func (d *Driver) adopt(path string, plan Plan) error {
	spec := plan.Spec()
	if d.Builtin == "" {
		var err error
		d.Machine, err = setup.Adopt(spec, path, d.Machine)
		return err
	}
	builtin, err := setup.Builtin(spec, d.Builtin)
	d.Builtin = builtin.Name
	for _, name := range slices.Sorted(maps.Keys(d.Parameters)) {
		_, rangeErr := plan.Scenario.Params.With(name, textfile.Format(d.Parameters[name]))
		err = cmp.Or(err, rangeErr)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// DecodeMachine reads a machine file, or the champion of a saved run.
func DecodeMachine(path string, data []byte) (fsm.File, error) {
	if jsonfile.Format(data) != RunFormat {
		return fsm.ParseFile(path, data)
	}
	file, err := parseRunFile(path, data)
	if err != nil {
		return fsm.File{}, err
	}
	if file.Builtin != "" {
		return fsm.File{}, fmt.Errorf("%s: this run holds no machine, but the numbers of the built-in agent %s", path, file.Builtin)
	}
	return file.Machine, nil
}

func checkpointHeader() jsonfile.Header {
	return jsonfile.Header{Format: "mooreland-checkpoint", Version: 1}
}

type checkpointFile struct {
	jsonfile.Header
	Command string `json:"command"`
	Seed    uint64 `json:"seed"`
	savedPlan
	Digest string `json:"digest"` // of State, which is trusted once it matches
	State  string `json:"state"`
}

type checkpointState struct {
	Past     *history        `json:"past"`
	Accounts *accounts       `json:"accounts"`
	Search   json.RawMessage `json:"search"`
}

// Checkpoint saves the run between two generations.
func (r *Run) Checkpoint() ([]byte, error) {
	search, errSearch := r.search.MarshalJSON()
	state, errState := json.Marshal(checkpointState{&r.past, &r.judge.accounts, search})
	saved, errPlan := r.plan.saved()
	if err := cmp.Or(errSearch, errState, errPlan); err != nil {
		return nil, err
	}
	return jsonfile.Encode(checkpointFile{checkpointHeader(), r.plan.Command(), r.plan.Seed, saved, digest(string(state)), string(state)})
}

// Resume goes on from a checkpoint of the same plan, to the result that an
// unbroken run gives.
func (p Plan) Resume(path string, data []byte) (*Run, error) {
	file, err := jsonfile.Decode[checkpointFile](path, data, checkpointHeader())
	if err != nil {
		return nil, err
	}
	if saved, err := p.saved(); err != nil {
		return nil, err
	} else if file.Seed != p.Seed || !saved.agreesWith(file.savedPlan) {
		return nil, fmt.Errorf("%s: this checkpoint is of another run, or its scenario or map has changed; it was made by: %s", path, file.Command)
	}
	if digest(file.State) != file.Digest {
		return nil, fmt.Errorf("%s: the checkpoint is damaged", path)
	}
	run, err := p.Start()
	if err != nil {
		return nil, err
	}
	state := checkpointState{Past: &run.past, Accounts: &run.judge.accounts}
	if err = json.Unmarshal([]byte(file.State), &state); err == nil {
		err = run.search.UnmarshalJSON(state.Search)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the checkpoint is damaged: %w", path, err)
	}
	return run, nil
}
