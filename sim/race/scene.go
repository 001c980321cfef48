package race

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	traceSamples   = 240 // in a lap
	mostSkids      = 400
	countdownTicks = 150 // before a person's race
)

// A scene is a race, and what it takes to show one.
type scene struct {
	race
	agents    []sim.Agent
	layout    uint64
	looks     []look // by car
	skids     [][2]sim.Point
	countdown int
}

// A look is how a car is shown.
type look struct {
	id     sim.ID
	color  kit.Color
	before driver.State
	traces [2][]sample // of this lap and the one before
}

// A pose is where a car is drawn.
type pose struct{ At, Heading sim.Point }

// A sample is a car at a distance into its lap.
type sample struct{ distance, speed, pedal, brake float64 }

// NewScene implements [sim.Task].
func (t *task) NewScene(layout uint64, agents []sim.Agent) (sim.Scene, error) {
	s := &scene{race: race{task: t}, agents: agents, layout: layout}
	return s, s.lineUp(agents)
}

func (s *scene) lineUp(agents []sim.Agent) error {
	entries, err := s.task.field(agents)
	if err != nil {
		return err
	}
	var machines []*fsm.Machine
	for _, agent := range agents {
		machines = append(machines, agent.Machine)
	}
	s.start(entries, machines, s.layout)
	liveries := [...]kit.Color{0xe8431f, 0x2b8fd6, 0xf0e442, 0xf4f4f0, 0xcc79a7, 0xff9420, 0x7be0e8, 0x9b6df0, 0xa6d854, 0xb07a4a}
	s.looks, s.skids = nil, nil
	for i, c := range s.cars {
		s.looks = append(s.looks, look{id: sim.ID(i + 1), color: liveries[i%len(liveries)], before: c.State})
	}
	return nil
}

var _ sim.Playable = (*scene)(nil)

// Steer implements [sim.Playable]. The race starts again with the person at the
// back of the grid, or in the first agent's car if there is no room.
func (s *scene) Steer(held sim.Controls) {
	if !s.cars[0].isPerson {
		you := s.agents[0].DrivenAs(sim.Agent{Builtin: tunedName}) // whose line is shown as a guide
		if s.lineUp(append([]sim.Agent{you}, s.agents...)) != nil {
			_ = s.lineUp(append([]sim.Agent{you}, s.agents[1:]...)) // as many lined up before
		}
		c := &s.cars[0]
		c.name, c.isPerson = "you", true
		s.looks[0].color, s.countdown = kit.Accent, countdownTicks
	}
	s.cars[0].held = held
}

// Tick implements [sim.Scene].
func (s *scene) Tick() {
	if s.countdown > 0 {
		s.countdown--
		return
	}
	for i := range s.cars {
		s.looks[i].before = s.cars[i].State
	}
	s.tick()
	for i := range s.cars {
		c, l := &s.cars[i], &s.looks[i]
		l.trace(c)
		if c.sliding && s.now%2 == 0 {
			rear := c.At.Sub(c.Heading.Mul(c.Wheelbase / 2))
			s.skids = append(s.skids[max(0, len(s.skids)+1-mostSkids):], [2]sim.Point{rear.Sub(c.Velocity.Mul(2 * tickSeconds)), rear})
		}
	}
}

func (l *look) trace(c *car) {
	if c.done() || c.progress < 0 {
		return
	}
	distance, lap := max(0, c.progress-float64(len(c.lapEnds))*c.road.Length), l.traces[0]
	if n := len(lap); n > 0 && distance < lap[n-1].distance-c.road.Length/2 {
		l.traces, lap = [2][]sample{nil, lap}, nil
	}
	if distance >= float64(len(lap))*c.road.Length/traceSamples {
		l.traces[0] = append(lap, sample{distance, c.Speed(), c.Pedal, c.brakeShare()})
	}
}

// brakeShare is the brake's force, in percent of what the tyres could give.
func (c *car) brakeShare() float64 { return min(100, 100*c.Brake/(c.Mass*c.Grip)) }

var _ sim.Snapshotter = (*scene)(nil)

// Snapshot implements [sim.Snapshotter].
func (s *scene) Snapshot() sim.Scene {
	twin := *s
	twin.race, twin.looks, twin.skids = s.clone(), slices.Clone(s.looks), slices.Clone(s.skids)
	for i := range twin.looks {
		twin.looks[i].traces[0] = slices.Clone(twin.looks[i].traces[0])
	}
	return &twin
}

func (s *scene) label(i int) string {
	c := &s.cars[i]
	if c.runner != nil {
		return fmt.Sprintf("%d %s", i+1, c.runner.Machine().Kind)
	}
	return fmt.Sprintf("%d %s", i+1, c.name)
}

// doing returns the action that is most like what a car's driver does.
func (c *car) doing() int {
	switch outlook := c.driver.Outlook(); {
	case outlook.Astray:
		return rejoin
	case c.Brake > 0:
		return brake
	case outlook.CarAhead:
		return overtake
	case c.Pedal > 0:
		return accelerate
	}
	return coast
}

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	things := make([]sim.Thing, len(s.cars))
	for i := range s.cars {
		c := &s.cars[i]
		things[i] = sim.Thing{ID: s.looks[i].id, Kind: sim.AgentKind, Label: "Car " + s.label(i), At: s.task.onMap(c.At), Radius: 0.7 * c.Length / s.task.enlarged, Runner: c.runner, Action: c.doing()}
	}
	return things
}

// order lists the cars by position.
func (s *scene) order() []int {
	order := make([]int, len(s.cars))
	for i := range order {
		order[i] = i
	}
	finish := func(c *car) float64 {
		if c.finished {
			return c.seconds()
		}
		return math.Inf(1)
	}
	slices.SortStableFunc(order, func(i, j int) int {
		a, b := &s.cars[i], &s.cars[j]
		return cmp.Or(cmp.Compare(finish(a), finish(b)), cmp.Compare(b.progress, a.progress))
	})
	return order
}

// followed returns the car that the camera rides with: the selected one, or a person's.
func (s *scene) followed(v sim.View) (int, bool) {
	if v.Selected > 0 && int(v.Selected) <= len(s.cars) {
		return int(v.Selected) - 1, true
	}
	return 0, s.cars[0].isPerson
}

func (s *scene) poseOf(i int, v sim.View) pose {
	before, now := s.looks[i].before, s.cars[i].State
	return pose{before.At.Lerp(now.At, v.Blend), before.Heading.Lerp(now.Heading, v.Blend)}
}

var _ sim.Framed = (*scene)(nil)

// Frame implements [sim.Framed].
func (s *scene) Frame(v sim.View) mapfmt.Rect {
	frame := s.frame(v)
	return mapfmt.Rect{Min: s.task.onMap(frame.Min), Max: s.task.onMap(frame.Max)}
}

// frame leads a followed car, by more at speed.
func (s *scene) frame(v sim.View) mapfmt.Rect {
	i, follows := s.followed(v)
	if bounds := s.task.road.Bounds; !follows {
		return bounds.Inset(-0.04 * max(bounds.Dx(), bounds.Dy()))
	}
	const height = 110
	c := &s.cars[i]
	return kit.Around(s.poseOf(i, v).At.Add(c.Velocity.Mul(0.38*height/c.TopSpeed())), kit.Pt(1.5*height, height))
}
