package playback

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// transcript writes down all that is drawn.
type transcript struct{ strings.Builder }

func (t *transcript) Ground(g *mapfmt.Grid)                                { fmt.Fprintf(t, "%p", g) }
func (t *transcript) Polygon(p []sim.Point, c color.NRGBA)                 { fmt.Fprint(t, p, c) }
func (t *transcript) Circle(p sim.Point, r float64, c color.NRGBA)         { fmt.Fprint(t, p, r, c) }
func (t *transcript) Line(p []sim.Point, _ float64, c color.NRGBA)         { fmt.Fprint(t, p, c) }
func (t *transcript) Text(p sim.Point, _ float64, s string, _ color.NRGBA) { fmt.Fprint(t, p, s) }
func (t *transcript) Sprite(s sim.Sprite, p sim.Point, _, turn float64) {
	fmt.Fprint(t, s.Name, p, turn)
}

// state is all that can be seen of a scene.
func state(scene sim.Scene) string {
	var t transcript
	scene.Draw(&t, sim.View{Blend: 0.5, Pixel: 0.2, Routes: true})
	for _, thing := range scene.Things() {
		if insight, ok := scene.Inspect(thing.ID); ok {
			fmt.Fprint(&t, insight.Fields, insight.Outcome, thing.Runner.Actions(), thing.Runner.Changes())
		}
	}
	return t.String()
}

// plain hides that a scene can be copied.
type plain struct{ sim.Scene }

func randomEdit(r *rand.Rand, scene sim.Scene, agent sim.Agent, other sim.Task) Edit {
	things := scene.Things()
	id, at, choice := things[r.IntN(len(things))].ID, geom.Pt(50*r.Float64(), 50*r.Float64()), r.IntN(7)
	return func(scene sim.Scene) (err error) {
		if playable, ok := scene.(sim.Playable); ok {
			playable.Steer(sim.Controls(choice))
		}
		sandbox, ok := scene.(sim.Sandbox)
		switch agent.At = &at; {
		case !ok:
		case choice == 0:
			_, err = sandbox.AddAgent(agent)
		case choice == 1:
			_, err = sandbox.AddObject([]string{"flame", "charger"}[id%2], at)
		case choice == 2:
			err = sandbox.Remove(id)
		case choice == 3:
			err = sandbox.Reset(id, agent)
		case choice == 4:
			err = sandbox.Retask(other)
		default:
			err = sandbox.Move(id, at)
		}
		return err
	}
}

func TestScrubbingGivesTheStateThatPlayingGave(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for round := range 18 {
		plan, _, _ := lab.Open(worlds.All(), []string{"fire-mealy-refill", "fire-mealy-refill", "pong", "ant"}[round%4])
		task := must.Get(plan.Scenario.Task(plan.Scenario.Maps[0]))
		agent, other := sim.Agent{Machine: fsmtest.Machine(r, plan.Spec().Vocabulary(), 4)}, task
		if round%4 < 2 {
			agent.Machine = must.Get(lab.LoadMachine(plan, "0201,3000,0000,4000/0205,3000,0000,4000"))
			other = must.Get(plan.Scenario.Task(setup.NamedMap{Map: must.Get(setup.LoadMap(nil, "field", mapfmt.Options{})).Map}))
		}
		p := must.Get(New(func() (sim.Scene, error) {
			scene, err := task.NewScene(uint64(round), []sim.Agent{agent})
			if round%8 == 7 {
				scene = plain{scene}
			}
			return scene, err
		}))
		played := []string{state(p.Scene())}
		for range 300 {
			switch choice := r.IntN(20); {
			case choice == 0:
				if p.Edit(randomEdit(r, p.Scene(), agent, other)) == nil {
					played = append(played[:p.Tick()], state(p.Scene()))
				}
			case choice < 3:
				must.Do(p.Seek(p.End() - r.IntN(min(p.End(), 70)+1)))
			case choice < 6:
				must.Do(p.Seek(p.End()))
			case !p.Ended():
				if p.Step(); p.Tick() == len(played) {
					played = append(played, state(p.Scene()))
				}
			}
			if p.End() != len(played)-1 || state(p.Scene()) != played[p.Tick()] {
				t.Fatalf("round %d: tick %d of %d differs from when it was played", round, p.Tick(), p.End())
			}
		}
	}
}

func TestTheClockDoesNotDependOnTheFrameRate(t *testing.T) {
	plan, _, _ := lab.Open(worlds.All(), "pong")
	task := must.Get(plan.Scenario.Task(plan.Scenario.Maps[0]))
	for _, frames := range []int{8, 32, 128} {
		p := must.Get(New(func() (sim.Scene, error) {
			return task.NewScene(1, []sim.Agent{{Machine: must.Get(lab.LoadMachine(plan, "0"))}})
		}))
		clock := Clock{Speed: 4}
		for range 5 * frames {
			clock.Run(1/float64(frames), p)
		}
		if p.Tick() != 20 {
			t.Errorf("at %d frames a second, 5 s at 4 ticks a second gave %d ticks", frames, p.Tick())
		}
	}
}
