package genome_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/genome"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

func TestStepsGiveMachinesThatFitAndLeaveTheirParentsAlone(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, c := range [][]string{
		{"bee"}, {"bee", "machine=mealy"}, {"bee", "states=1"}, {"miner", "states=2", "machine=mealy"}, {"bee", "ticks=3000"}, {"fire-timed"}, {"ant"},
	} {
		p := labtest.Open(t, c[0], c[1:]...)
		space, bench := genome.NewRulesSpace(p), must.Get(trial.NewArena(p, p.Scenario.Maps)).NewBench(1)
		g, mate := space.Start(r), genome.Example{Machine: space.Start(r).Machine}
		for range 60 {
			var trace trial.Trace
			must.Do(bench.Each(1, func(_ int, player *trial.Player) (err error) {
				_, trace, err = player.Trace(t.Context(), trial.Cast{{Machine: g.Machine}}, trial.Episode{Layout: r.Uint64()}, nil)
				return err
			}))
			effects := genome.EffectsIn(p.Spec(), []genome.Example{mate, {Machine: g.Machine, Tape: trace.Tape}})
			before, child := labtest.JSON([]*fsm.Machine{g.Machine, mate.Machine}), g
			for range 40 {
				past := genome.Past{Effects: effects, Fired: trace.Fired, Ended: trace.Ended, Tape: trace.Tape, Setbacks: trace.Setbacks, Solved: r.IntN(4) == 0, Exploring: r.IntN(2) == 0}
				child = space.Near(g, past, mate, r)
				if err := child.Machine.Check(p.Spec().Vocabulary()); err != nil || len(child.Machine.States) > p.Settings.States {
					t.Fatalf("%v: %d states, %v", c, len(child.Machine.States), err)
				}
				checkReadable(t, p.Spec(), child)
			}
			if labtest.JSON([]*fsm.Machine{g.Machine, mate.Machine}) != before {
				t.Fatalf("%v: a step changed the parent or the mate", c)
			}
			g, mate = child, genome.Example{Machine: g.Machine, Tape: trace.Tape}
		}
	}
}

func checkReadable(t *testing.T, spec sim.Spec, g genome.Rules) {
	for _, state := range g.Machine.States {
		for _, transition := range state.Transitions {
			if len(state.Transitions) > 8 || len(transition.Guard) > 3 {
				t.Fatalf("too large:\n%s", spec.Vocabulary().Describe(g.Machine))
			}
			for _, test := range transition.Guard {
				if test.Numeric() && (test.Threshold < spec.Sensors[test.Input-1].Min || test.Threshold > spec.Sensors[test.Input-1].Max) {
					t.Fatalf("a threshold is out of range:\n%s", spec.Vocabulary().Describe(g.Machine))
				}
			}
		}
	}
}

func survives[G genome.Genome](t *testing.T, g G) {
	var again G
	var shown genome.Phenotype
	data := must.Get(json.Marshal(g))
	must.Do(json.Unmarshal(data, &again))
	must.Do(json.Unmarshal(data, &shown))
	if again.Key() != g.Key() || shown.Key() != g.Key() || labtest.JSON(again.Phenotype()) != labtest.JSON(shown) {
		t.Errorf("%s reads back as %s", data, labtest.JSON(again))
	}
}

func TestGenomesSurviveJSON(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 20 {
		survives(t, genome.NewMatrixSpace(labtest.Open(t, "pong", "machine=mealy")).Random(r))
		survives(t, genome.NewRulesSpace(labtest.Open(t, "bee")).Random(r))
		survives(t, genome.NewNumbersSpace(labtest.Open(t, "race-tuning")).Random(r))
	}
}
