package lab

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/plan"
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func checkpointHeader() jsonfile.Header {
	return jsonfile.Header{Format: "mooreland-checkpoint", Version: 1}
}

type checkpointFile struct {
	jsonfile.Header
	Command string `json:"command"`
	Seed    uint64 `json:"seed"`
	plan.Saved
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
	state, errState := json.Marshal(checkpointState{&r.past, &r.accounts, search})
	saved, errPlan := r.plan.Save()
	if err := cmp.Or(errSearch, errState, errPlan); err != nil {
		return nil, err
	}
	return jsonfile.Encode(checkpointFile{checkpointHeader(), r.plan.Command(), r.plan.Seed, saved, digest(string(state)), string(state)})
}

// Resume goes on from a checkpoint of the same plan, to the result that an
// unbroken run gives.
func Resume(p plan.Plan, path string, data []byte) (*Run, error) {
	file, err := jsonfile.Decode[checkpointFile](path, data, checkpointHeader())
	if err != nil {
		return nil, err
	}
	if saved, err := p.Save(); err != nil {
		return nil, err
	} else if file.Seed != p.Seed || !saved.AgreesWith(file.Saved) {
		return nil, fmt.Errorf("%s: this checkpoint is of another run, or its scenario or map has changed; it was made by: %s", path, file.Command)
	}
	if digest(file.State) != file.Digest {
		return nil, fmt.Errorf("%s: the checkpoint is damaged", path)
	}
	run, err := Start(p)
	if err != nil {
		return nil, err
	}
	state := checkpointState{Past: &run.past, Accounts: &run.accounts}
	if err = json.Unmarshal([]byte(file.State), &state); err == nil {
		err = run.search.UnmarshalJSON(state.Search)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: the checkpoint is damaged: %w", path, err)
	}
	return run, nil
}
