package main

import (
	"image/color"
	"math/rand/v2"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// crossing is a car on a street of traffic lights, which must not pass a red one.
type crossing struct{}

const (
	drive         = 1    // actions count from 1
	atLight, red  = 1, 2 // and so do conditions
	lights, block = 5, 8
)

func (crossing) Spec() sim.Spec {
	return sim.Spec{
		Name: "crossing", Title: "Crossing", Summary: "Drive down the street, and stop at red lights.",
		Actions:    []sim.Term{{Name: "Drive"}, {Name: "Wait"}},
		Conditions: []sim.Term{{Name: "AtLight"}, {Name: "Red", Help: "The next light is red"}},
		Params: []sim.Param{
			sim.WeightParam("w_distance", "unit driven", 10), sim.WeightParam("w_ticks", "tick", -1), sim.WeightParam("w_size", "transition", -2),
		},
		Measures: []sim.Measure{
			{Term: sim.Term{Name: "distance"}, Weight: "w_distance", Goal: true},
			{Term: sim.Term{Name: "ticks"}, Weight: "w_ticks"},
		},
		SizeWeight: "w_size", TickSeconds: 0.1,
		Scenarios: []string{`<scenario name="crossing" world="crossing"><map builtin="field"/><search encoding="rules" states="3"/></scenario>`},
	}
}

func (c crossing) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) { return c, nil }

func (crossing) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	s, r := &street{runner: fsm.NewRunner(agents[0].Machine)}, rand.New(rand.NewPCG(layout, 0))
	for i := range s.phases {
		s.phases[i] = r.IntN(20)
	}
	s.runner.Start(s)
	return s, nil
}

// A street is the scene, and also the body that the machine drives.
type street struct {
	runner   *fsm.Runner
	phases   [lights]int
	at, tick int
	fined    bool
}

func (s *street) isRed(light int) bool { return light < lights && (s.tick+s.phases[light])%20 < 10 }

func (s *street) Condition(number int) bool {
	if number == atLight {
		return s.at%block == block-1
	}
	return s.isRed(s.at / block)
}

func (s *street) Sensor(int) float64 { return 0 }
func (s *street) Enter(int)          {}
func (s *street) Exit(int)           {}

func (s *street) Update(action int) {
	if action != drive {
		return
	}
	s.fined = s.Condition(atLight) && s.Condition(red)
	if !s.fined {
		s.at++
	}
}

func (s *street) Tick() {
	s.runner.Tick(s)
	s.tick++
}

func (s *street) Over() bool { return s.fined || s.at == lights*block || s.tick == 200 }

func (s *street) Outcome(out *sim.Outcome) {
	out.Set(s.at == lights*block, s.runner, float64(s.at), float64(s.tick))
}

func (s *street) Things() []sim.Thing {
	return []sim.Thing{{ID: 1, Kind: sim.AgentKind, Label: "Car", At: sim.Point{X: float64(s.at)}, Radius: 1, Runner: s.runner}}
}

func (s *street) Inspect(sim.ID) (sim.Insight, bool) {
	insight := sim.Insight{Senses: s}
	s.Outcome(&insight.Outcome)
	return insight, true
}

var _ sim.Framed = (*street)(nil)

// Frame makes it a [sim.Framed], since the street does not use the map.
func (s *street) Frame(sim.View) mapfmt.Rect {
	return mapfmt.Rect{Min: sim.Point{X: -2, Y: -6}, Max: sim.Point{X: lights*block + 2, Y: 6}}
}

func (s *street) Draw(c sim.Canvas, _ sim.View) {
	c.Line([]sim.Point{{X: -1}, {X: lights*block + 1}}, 3, color.NRGBA{90, 94, 104, 255})
	for light := range lights {
		lamp := color.NRGBA{0, 158, 115, 255}
		if s.isRed(light) {
			lamp = color.NRGBA{213, 94, 0, 255}
		}
		c.Circle(sim.Point{X: float64((light + 1) * block), Y: 2.6}, 0.8, lamp)
	}
	c.Circle(s.Things()[0].At, 1, color.NRGBA{250, 250, 0, 255})
}
