package simtest

import (
	"fmt"
	"image/color"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

type episode struct {
	task   sim.Task
	layout uint64
	agents []sim.Agent
	roles  bool
}

func (e episode) begin() sim.Scene {
	scene, err := e.task.NewScene(e.layout, slices.Clone(e.agents))
	if err != nil {
		panic(fault{err})
	}
	return scene
}

// An ending is how a scene stands when it is over.
type ending struct {
	ticks   int
	outcome sim.Outcome
	each    []sim.Outcome // by agent, in a world with roles
	things  []sim.Thing   // without their runners
}

// finish plays a scene to its end. between may be nil.
func (e episode) finish(scene sim.Scene, between func(ticks int)) (end ending) {
	for ; !scene.Over(); end.ticks++ {
		if end.ticks == mostTicks {
			panic(fault{fmt.Errorf("the episode is not over after %d ticks", mostTicks)})
		} else if between != nil {
			between(end.ticks)
		}
		scene.Tick()
	}
	scene.Outcome(&end.outcome)
	if teamed, ok := scene.(sim.Teamed); ok && e.roles {
		end.each = make([]sim.Outcome, len(e.agents))
		for i := range end.each {
			teamed.AgentOutcome(i, &end.each[i])
		}
	}
	for _, thing := range scene.Things() {
		thing.Runner = nil
		end.things = append(end.things, thing)
	}
	return end
}

// against returns the fault if two endings differ.
func (got ending) against(want ending, fault string) error {
	switch {
	case got.ticks != want.ticks || !sameOutcome(got.outcome, want.outcome):
		return fmt.Errorf("%s:\n%+v after %d ticks, against\n%+v after %d", fault, got.outcome, got.ticks, want.outcome, want.ticks)
	case !slices.Equal(got.things, want.things):
		return fmt.Errorf("%s: its things end as\n%+v, against\n%+v", fault, got.things, want.things)
	case len(got.each) != len(want.each):
		return fmt.Errorf("%s: it lacks the method AgentOutcome", fault)
	}
	for i := range want.each {
		if !sameOutcome(got.each[i], want.each[i]) {
			return fmt.Errorf("%s, for agent %d:\n%+v, against\n%+v", fault, i, got.each[i], want.each[i])
		}
	}
	return nil
}

func (e episode) repeats(want ending) error {
	if err := e.finish(e.begin(), nil).against(want, "the same layout gave another result"); err != nil {
		return err
	}
	scene, other := e.begin(), episode{e.task, e.layout + 1, e.agents, e.roles}.begin()
	return e.finish(scene, func(ticks int) {
		if ticks < 50 && !other.Over() {
			other.Tick()
		}
	}).against(want, "playing another scene of the task changed this one")
}

func (e episode) ignoresOnlookers(want ending) error {
	scene := e.begin()
	look := func(ticks int) {
		if ticks > 16 && bits.Len(uint(ticks))-bits.TrailingZeros(uint(ticks)) > 3 { // ever more rarely
			return
		}
		things := scene.Things()
		if len(things) == 0 || things[0].Kind != sim.AgentKind {
			panic(fault{fmt.Errorf("at tick %d, the first of the scene's Things is no agent", ticks)})
		}
		view := sim.View{Blend: 0.5, Seconds: float64(ticks), Pixel: 0.05, Selected: things[ticks%len(things)].ID, Routes: true, Ranges: true}
		if framed, ok := scene.(sim.Framed); ok {
			framed.Frame(view)
		}
		scene.Draw(blank{}, view)
		scene.Inspect(view.Selected)
		if _, ok := scene.Inspect(things[0].ID); !ok {
			panic(fault{fmt.Errorf("at tick %d, the first agent cannot be inspected", ticks)})
		}
		scene.Outcome(&sim.Outcome{})
	}
	got := e.finish(scene, look)
	look(0)
	if err := got.against(want, "drawing or inspecting changed the episode"); err != nil {
		return err
	}
	again := e.finish(scene, nil)
	again.ticks = got.ticks
	return again.against(want, "drawing or inspecting changed the outcome")
}

func (e episode) snapshotsAlike(want ending) error {
	scene := e.begin()
	original, ok := scene.(sim.Snapshotter)
	if !ok || want.ticks == 0 {
		return nil
	}
	var snapshot sim.Scene
	at := int(e.layout % uint64(want.ticks))
	got := e.finish(scene, func(ticks int) {
		if ticks == at {
			snapshot = original.Snapshot()
		}
	})
	if err := got.against(want, "taking a snapshot changed the scene"); err != nil {
		return err
	}
	got = e.finish(snapshot, nil)
	got.ticks += at
	return got.against(want, fmt.Sprintf("a snapshot from tick %d went another way", at))
}

// blank is a canvas that keeps nothing.
type blank struct{}

var _ sim.Canvas = blank{}

func (blank) Ground(*mapfmt.Grid)                            {}
func (blank) Polygon([]sim.Point, color.NRGBA)               {}
func (blank) Circle(sim.Point, float64, color.NRGBA)         {}
func (blank) Line([]sim.Point, float64, color.NRGBA)         {}
func (blank) Text(sim.Point, float64, string, color.NRGBA)   {}
func (blank) Sprite(sim.Sprite, sim.Point, float64, float64) {}
