// Package playback plays a scene, and goes back and forth in its time.
//
// The state at a tick is a function of the start and the user's edits up to and
// at that tick. Snapshots only make it quicker to reach.
package playback

import (
	"slices"
	"sort"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// These bound the memory of a scene that never ends.
const (
	maxTicks     = 10_000_000
	maxSpans     = 2_000_000
	maxSnapshots = 128
)

// An Edit is something that the user did to a scene. Given equal scenes it must
// do the same, and on an error nothing.
type Edit func(sim.Scene) error

type timedEdit struct {
	tick  int
	apply Edit
}

// A snapshot is a scene before the edits of its tick.
type snapshot struct {
	tick  int
	scene sim.Snapshotter
}

// A Span is an agent's action from a tick on, until the next span. 0 is idle.
type Span struct{ From, Action int }

type actor struct {
	id     sim.ID
	runner *fsm.Runner
}

// A Player is a scene and its past.
type Player struct {
	begin    func() (sim.Scene, error)
	scene    sim.Scene
	tick     int
	end      int  // the furthest tick played
	finished bool // there

	edits     []timedEdit
	snapshots []snapshot
	interval  int
	actors    []actor
	builtins  bool // some agents have no runner to ask
	spans     map[sim.ID][]Span
	spanCount int
}

// New starts playing. begin must give an equal scene each time.
func New(begin func() (sim.Scene, error)) (*Player, error) {
	scene, err := begin()
	if err != nil {
		return nil, err
	}
	p := &Player{begin: begin, scene: scene, interval: 32, spans: map[sim.ID][]Span{}}
	p.keepSnapshot()
	p.findActors()
	p.record()
	return p, nil
}

// Scene returns the scene at the current tick. Change it only through Edit.
func (p *Player) Scene() sim.Scene { return p.scene }

// Tick returns the current tick.
func (p *Player) Tick() int { return p.tick }

// End returns the furthest tick that has been played.
func (p *Player) End() int { return p.end }

// Spans returns what an agent did, up to the end.
func (p *Player) Spans(agent sim.ID) []Span { return p.spans[agent] }

// EditTicks lists when the user stepped in.
func (p *Player) EditTicks() (ticks []int) {
	for _, edit := range p.edits {
		ticks = append(ticks, edit.tick)
	}
	return ticks
}

// Ended reports whether nothing more will happen by itself.
func (p *Player) Ended() bool { return p.tick == p.end && p.finished }

// Finished reports whether the scene ends at the furthest tick played.
func (p *Player) Finished() bool { return p.finished }

// Full reports that no more can be recorded, however busy the scene is.
func (p *Player) Full() bool { return p.tick >= maxTicks || p.spanCount >= maxSpans }

func (p *Player) atRest() bool {
	if p.Full() {
		return true
	}
	if sandbox, ok := p.scene.(sim.Sandbox); ok {
		return sandbox.Resting()
	}
	return p.scene.Over()
}

// Step plays one tick.
func (p *Player) Step() {
	p.scene.Tick()
	p.tick++
	fresh := p.tick > p.end
	if fresh {
		p.end = p.tick
		p.keepSnapshot()
	}
	p.replayEdits()
	if fresh {
		p.record()
	}
}

func (p *Player) replayEdits() {
	first := sort.Search(len(p.edits), func(i int) bool { return p.edits[i].tick >= p.tick })
	for i := first; i < len(p.edits) && p.edits[i].tick == p.tick; i++ {
		_ = p.edits[i].apply(p.scene) // it worked on an equal scene
		p.findActors()
	}
}

// Seek goes to a tick, or to where the scene ends before it.
func (p *Player) Seek(tick int) error {
	tick = max(tick, 0)
	nearest := sort.Search(len(p.snapshots), func(i int) bool { return p.snapshots[i].tick > tick }) - 1
	switch {
	case nearest >= 0 && (tick < p.tick || p.snapshots[nearest].tick > p.tick):
		p.restore(p.snapshots[nearest].scene.Snapshot(), p.snapshots[nearest].tick)
	case tick < p.tick:
		scene, err := p.begin()
		if err != nil {
			return err
		}
		p.restore(scene, 0)
	}
	for p.tick < tick && !p.Ended() {
		p.Step()
	}
	return nil
}

// Replay plays a scene of its own to the furthest tick, with all the edits. It shows that at the start and after each tick.
func (p *Player) Replay(see func(sim.Scene) error) error {
	scene, err := p.begin()
	again := &Player{scene: scene, edits: p.edits}
	for ; err == nil && again.tick <= p.end; again.tick++ {
		if again.tick > 0 {
			scene.Tick()
		}
		again.replayEdits()
		err = see(scene)
	}
	return err
}

func (p *Player) restore(scene sim.Scene, tick int) {
	p.scene, p.tick = scene, tick
	p.findActors()
	p.replayEdits()
}

// Edit changes the scene now. What had been played after now is forgotten.
func (p *Player) Edit(apply Edit) error {
	if err := apply(p.scene); err != nil {
		return err
	}
	p.edits = append(slices.DeleteFunc(p.edits, func(e timedEdit) bool { return e.tick > p.tick }), timedEdit{p.tick, apply})
	if p.tick < p.end {
		p.snapshots = slices.DeleteFunc(p.snapshots, func(s snapshot) bool { return s.tick > p.tick })
		p.end, p.spanCount = p.tick, 0
		for id, spans := range p.spans {
			p.spans[id] = slices.DeleteFunc(spans, func(s Span) bool { return s.From > p.tick })
			p.spanCount += len(p.spans[id])
		}
	}
	p.findActors()
	p.record()
	return nil
}

func (p *Player) keepSnapshot() {
	scene, ok := p.scene.(sim.Snapshotter)
	if !ok || p.tick%p.interval != 0 {
		return
	}
	if copied, ok := scene.Snapshot().(sim.Snapshotter); ok {
		p.snapshots = append(p.snapshots, snapshot{p.tick, copied})
	}
	if len(p.snapshots) > maxSnapshots {
		p.interval *= 2
		p.snapshots = slices.DeleteFunc(p.snapshots, func(s snapshot) bool { return s.tick%p.interval != 0 })
	}
}

func (p *Player) findActors() {
	p.actors, p.builtins = p.actors[:0], false
	for _, thing := range p.scene.Things() {
		if thing.Runner != nil {
			p.actors = append(p.actors, actor{thing.ID, thing.Runner})
		} else if thing.Kind == sim.AgentKind {
			p.builtins = true
		}
	}
}

// record notes what goes on at the furthest tick.
func (p *Player) record() {
	p.finished = p.atRest()
	for _, a := range p.actors {
		action := 0
		if actions := a.runner.Actions(); len(actions) > 0 {
			action = actions[0]
		}
		p.note(a.id, action)
	}
	if !p.builtins {
		return
	}
	for _, thing := range p.scene.Things() {
		if thing.Kind == sim.AgentKind && thing.Runner == nil {
			p.note(thing.ID, thing.Action)
		}
	}
}

func (p *Player) note(agent sim.ID, action int) {
	if spans := p.spans[agent]; len(spans) == 0 || spans[len(spans)-1].Action != action {
		p.spans[agent] = append(spans, Span{p.tick, action})
		p.spanCount++
	}
}
