package lab

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// shape is what both encodings need to know.
type shape struct {
	spec   sim.Spec
	kind   fsm.Kind
	states int
	pe, pm float64
}

// A genome is a candidate in any encoding.
type genome struct {
	matrix  fsm.Matrix         // empty under rules
	machine *fsm.Machine       // nil for a matrix that is only a step towards a child
	numbers map[string]float64 // of a built-in agent, in place of a machine
	key     string             // of its behaviour, once asked for
	fired   []fsm.Edge         // in its latest evaluation alone, by first firing
	ended   int                // the state in which that evaluation's last episode ended
}

func (g *genome) behaviour() string {
	if g.key == "" && g.machine == nil {
		g.key = fmt.Sprint(g.numbers)
	} else if g.key == "" {
		var room [128]byte
		g.key = string(g.machine.AppendKey(room[:0]))
	}
	return g.key
}

func (g *genome) transitions() int { return sim.Agent{Machine: g.machine}.Transitions() }

func (g *genome) notation() string {
	if g.matrix.States == 0 {
		return ""
	}
	return g.matrix.String()
}

// clutter counts what makes a machine under rules harder to read: its states and tests.
func (g *genome) clutter() (count int) {
	for i := 0; g.machine != nil && i < len(g.machine.States) && g.matrix.States == 0; i++ {
		count++
		for _, t := range g.machine.States[i].Transitions {
			count += len(t.Guard)
		}
	}
	return count
}

// visited lists the states that the latest evaluation was in, by first visit.
func (g *genome) visited(states []int) []int {
	states = append(states, g.machine.Start)
	for _, edge := range g.fired {
		if to := g.machine.States[edge.State].Transitions[edge.Index].To; !slices.Contains(states, to) {
			states = append(states, to)
		}
	}
	return states
}

// An untried is what a machine's latest evaluation made no use of. A machine
// that is stuck most likely lacks one of those.
type untried struct{ actions, conditions []int }

func (s shape) untried(g *genome) untried {
	var u untried
	for action := range s.spec.Actions {
		u.actions = append(u.actions, action+1)
	}
	for condition := range s.spec.Conditions {
		u.conditions = append(u.conditions, condition+1)
	}
	for _, edge := range g.fired {
		t := g.machine.States[edge.State].Transitions[edge.Index]
		u.actions = slices.DeleteFunc(u.actions, func(action int) bool {
			return slices.Contains(t.Actions, action) || slices.Contains(g.machine.States[t.To].Actions, action)
		})
		u.conditions = slices.DeleteFunc(u.conditions, func(condition int) bool { return slices.Contains(t.Guard, fsm.Test{Input: condition}) })
	}
	return u
}

// draw returns a number from 1 to count, more often one of the untried.
func draw(untried []int, count int, r *rand.Rand) int {
	if len(untried) > 0 && r.Float64() < preferUntried {
		return untried[r.IntN(len(untried))]
	}
	return 1 + r.IntN(count)
}

// genomeJSON is a genome in a checkpoint.
type genomeJSON struct {
	Matrix  string             `json:"matrix,omitempty"`
	Machine *fsm.Machine       `json:"machine,omitempty"`
	Numbers map[string]float64 `json:"numbers,omitempty"`
	Fired   []fsm.Edge         `json:"fired,omitempty"`
	Ended   int                `json:"ended,omitempty"`
}

func (g *genome) MarshalJSON() ([]byte, error) {
	return json.Marshal(genomeJSON{g.notation(), g.machine, g.numbers, g.fired, g.ended})
}

func (g *genome) UnmarshalJSON(data []byte) error {
	var saved genomeJSON
	err := json.Unmarshal(data, &saved)
	if *g = (genome{machine: saved.Machine, numbers: saved.Numbers, fired: saved.Fired, ended: saved.Ended}); err == nil && saved.Matrix != "" {
		g.matrix, err = fsm.ParseMatrix(saved.Matrix)
	}
	return err
}
