package machinedoc

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

func vocabulary() fsm.Vocabulary {
	return fsm.Vocabulary{Actions: []string{"Walk", "Flee"}, Conditions: []string{"Near", "Hurt"}, Sensors: []string{"Gap"}}
}

func open(m *fsm.Machine) *Doc {
	return New(&fsm.Design{Machine: m, Places: make([][2]float64, len(m.States))}, m, vocabulary())
}

func saved(t *testing.T, d *Doc) string {
	data, err := json.Marshal(fsm.File{Vocabulary: vocabulary(), Machine: d.Flat, Design: d.Design})
	if err != nil {
		t.Fatal(err)
	}
	read, err := fsm.ParseFile("saved", data)
	if err != nil || vocabulary().Describe(read.Machine) != vocabulary().Describe(d.Flat) {
		t.Fatalf("%s reads as another machine: %v", data, err)
	}
	return string(data)
}

func TestEditsUndoneGiveTheFirstMachineAndRedoneTheLast(t *testing.T) {
	r, steps, groups := rand.New(rand.NewPCG(1, 1)), 0, 0
	seen := map[string]int{`"after"`: 0, `"restart"`: 0, `"locked"`: 0, anyState: 0}
	for range 60 {
		d := open(fsmtest.Machine(r, vocabulary(), 4))
		history := []string{saved(t, d)}
		for range 40 {
			states := len(d.Design.Places)
			node, at, before := r.IntN(states+len(d.Design.Groups)), geom.Pt(float64(r.IntN(600)), float64(r.IntN(400))), len(d.undo)
			if d.Select(node); r.IntN(3) == 0 {
				d.Toggle(r.IntN(states))
			} else if n := len(d.Transitions(node)); n > 0 && r.IntN(2) == 0 {
				d.SelectTransition(fsm.Edge{State: node, Index: r.IntN(n)})
			}
			err := []func() error{
				func() error { return d.AddState(at) }, func() error { return d.Connect(node, r.IntN(states+2)%(states+1)-1, at) },
				func() error { return d.Rename("x") }, func() error { return d.SetActions([]int{2, 1}) }, func() error { return d.Move(at) },
				func() error { return d.Reorder(r.IntN(2)*2 - 1) }, func() error { return d.ToggleMember(r.IntN(states)) },
				func() error {
					return d.EditTransition(func(t *fsm.Transition) { t.Guard = fsmtest.Guard(r, vocabulary()) })
				},
				func() error {
					return d.EditTransition(func(t *fsm.Transition) { t.Guard = t.Guard.With(fsm.Guard{fsm.Timer(r.IntN(5))}) })
				},
				func() error {
					_, ofGroup := d.Group(node)
					return d.EditTransition(func(t *fsm.Transition) { t.Restart = ofGroup && !t.Restart })
				},
				func() error { return d.ConnectFromAny(r.IntN(states)) },
				d.MakeStart, d.Gather, d.Delete, d.ToggleLock,
			}[r.IntN(15)]()
			if now := saved(t, d); len(d.undo) > before && err == nil {
				history = append(history, now)
			} else if now != history[len(history)-1] {
				t.Fatalf("the machine changed with no undo step (%v)", err)
			}
		}
		diagram.Placed(t.Context(), *d.Design, vocabulary())
		steps, groups = steps+len(history), groups+len(d.Design.Groups)
		for word := range seen {
			seen[word] += min(1, strings.Count(history[len(history)-1], word))
		}
		for _, way := range []int{-1, 1} {
			for i := range history {
				if want := history[max(0, -way*(len(history)-1))+way*i]; saved(t, d) != want {
					t.Fatalf("got %s, want %s", saved(t, d), want)
				}
				map[int]func(){-1: d.Undo, 1: d.Redo}[way]()
			}
		}
	}
	if steps < 1000 || groups < 30 {
		t.Errorf("only %d steps and %d superstates were tried", steps, groups)
	}
	for word, machines := range seen {
		if machines < 5 {
			t.Errorf("only %d machines came to have %s", machines, word)
		}
	}
}

func TestANewStateIsAmongAnyState(t *testing.T) {
	d := open(&fsm.Machine{States: []fsm.State{{Name: "A"}, {Name: "Safe"}}})
	if err := errors.Join(d.ConnectFromAny(1), d.AddState(geom.Point{}), d.ConnectFromAny(2), d.ToggleLock()); err != nil {
		t.Fatal(err)
	}
	const want = "A (start)\n  Near -> Safe\n  Hurt -> Walk (locked)\nSafe\n  Hurt -> Walk (locked)\nWalk\n  Near -> Safe\n"
	if got := vocabulary().Describe(d.Flat); got != want || len(d.Design.Groups) != 1 {
		t.Error(got)
	}
}

func TestASuperstatesTransitionsComeFirstAndSurviveARemoval(t *testing.T) {
	d := open(&fsm.Machine{States: []fsm.State{{Name: "A"}, {Name: "B"}, {Name: "C"}, {Name: "Safe"}}})
	for _, step := range []func() error{
		func() error { return d.Connect(1, 2, geom.Point{}) },
		func() error { d.Select(1); return d.Gather() },
		func() error { return d.Connect(4, 1, geom.Point{}) },
		func() error { return d.EditTransition(func(t *fsm.Transition) { t.Restart = true }) },
		func() error { d.Select(0, 1, 2); return d.Gather() },
		func() error { return d.Connect(4, 3, geom.Point{}) },
		func() error { return d.EditTransition(func(t *fsm.Transition) { t.Guard = fsm.Guard{{Input: 2}} }) },
		func() error { d.Select(0); return d.Delete() },
	} {
		if err := step(); err != nil {
			t.Fatal(err)
		}
	}
	if got := vocabulary().Describe(d.Flat); got != "B (start)\n  Hurt -> Safe\n  Near -> B\n  Near -> C\nC\n  Hurt -> Safe\n" {
		t.Error(got)
	}
}
