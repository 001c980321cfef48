package labtest

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A StandIn plays in a person's place. It has the habits of a machine with one action at a time, and makes a
// share of its changes of action late, by Least to Most ticks, in which it notices nothing.
type StandIn struct {
	Habit       *fsm.Machine
	Late        float64
	Least, Most int
}

// Play returns so many episodes as the plan's trainee, and their mean fitness with no charge for size.
func (s StandIn) Play(t testing.TB, p plan.Plan, seed uint64, episodes int) (play []tracefile.Episode, score float64) {
	spec, task, company := p.Spec(), must.Get(p.Scenario.Task(p.Scenario.Maps[0])), must.Get(p.Scenario.Company())
	hand := &fsm.Machine{States: []fsm.State{{Actions: s.Habit.States[s.Habit.Start].Actions}}}
	for i := range episodes {
		layout := rng.Derive(seed, uint64(i))
		agents := company.Lineup(nil, []sim.Agent{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: hand})}, layout)
		scene := must.Get(sim.NewScene(t.Context(), task, layout, agents))
		things := scene.Things()
		own := slices.IndexFunc(things, func(thing sim.Thing) bool { return thing.Runner != nil && thing.Runner.Machine() == hand })
		play = append(play, s.episode(spec, scene, things[own], rng.New(layout)))
		insight, _ := scene.Inspect(things[own].ID)
		score += setup.WeightsOf(spec, p.Scenario.Params).Fitness(insight.Outcome.Measures, 0) / float64(episodes)
	}
	return play, score
}

func (s StandIn) episode(spec sim.Spec, scene sim.Scene, body sim.Thing, luck *rng.Stream) (episode tracefile.Episode) {
	mind, wait := tracefile.NewPlayer(s.Habit), 0
	eyes, tape := fsm.NewRunner(body.Runner.Machine()), fsm.NewLongTape(len(spec.Conditions), len(spec.Sensors))
	eyes.Record(tape)
	for !scene.Over() {
		insight, _ := scene.Inspect(body.ID)
		eyes.Sense(insight.Senses)
		sensed := slices.Clone(tape.At(tape.Len() - 1))
		if wait > 0 {
			wait--
		} else {
			mind.Tick(sensed)
			if !slices.Equal(mind.Actions, body.Runner.Actions()) && luck.Float64() < s.Late {
				wait = s.Least + luck.IntN(s.Most-s.Least+1)
			}
		}
		if wait == 0 && mind.Actions != nil {
			body.Runner.Command(mind.Actions[0])
		}
		scene.Tick()
		episode = append(episode, tracefile.Tick{Sensed: sensed, Actions: body.Runner.Actions()})
	}
	return episode
}
