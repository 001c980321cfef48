// Package diagram lays out and draws a machine's state diagram.
package diagram

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// Sizes in pixels at scale 1.
const (
	stateText   = 13
	labelText   = 12
	stateHeight = 28
	lineHeight  = 15
	startLength = 18
)

// A Diagram is a machine with a place for everything, y down.
type Diagram struct {
	Bounds geom.Rect
	// collisions counts labels and states that touch each other or another arrow.
	collisions int

	machine *fsm.Machine
	states  []state
	arrows  []arrow
	frames  []frame
	nesting []int   // the frames, inner before outer
	groups  [][]int // states to seat together
	// sources say where each transition of the flat machine is drawn; nil if it is that machine that is drawn.
	sources [][]fsm.Edge
}

type state struct {
	name      string
	box       geom.Rect
	reachable bool
	locked    bool
}

// An arrow stands for all the transitions from one state to another.
type arrow struct {
	from, to int
	lines    []line
	size     geom.Point // of the label
	course
}

// A line is a part of one transition's label.
type line struct {
	guard, action    string // either may be empty
	index            int
	canFire, padlock bool
	note             bool // it is about the transition, and no part of it
}

// width is that of the text, and of the padlock before it.
func (l line) width() float64 {
	return pen.TextWidth(l.guard+l.action, labelText) + l.gap() + padlockRoom(l.padlock)
}

func padlockRoom(locked bool) float64 {
	if locked {
		return 16
	}
	return 0
}

// gap is the room between the guard and the action.
func (l line) gap() float64 {
	if l.guard == "" || l.action == "" {
		return 0
	}
	return 4
}

// A course is one way to draw an arrow.
type course struct {
	path  []geom.Point
	reach geom.Rect // around the path
	label geom.Rect
}

// StateLabels names each state, and adds its Moore actions where the name does not say them.
func StateLabels(m *fsm.Machine, v fsm.Vocabulary) []string {
	labels := v.StateNames(m)
	for i, state := range m.States {
		if actions := v.ActionText(state.Actions); m.Kind == fsm.Moore && !strings.HasPrefix(labels[i], actions) {
			labels[i] += " / " + actions
		}
	}
	return labels
}

// GuardLabel words a transition's guard, after its rank if its state has several.
func GuardLabel(m *fsm.Machine, v fsm.Vocabulary, e fsm.Edge) string {
	transitions := m.States[e.State].Transitions
	if len(transitions) == 1 {
		return v.GuardText(transitions[0].Guard)
	}
	return strconv.Itoa(e.Index+1) + ". " + v.GuardText(transitions[e.Index].Guard)
}

func shown(text string) string { return pen.OneLine(suggest.Shorten(text)) }

// New lays m out to suit a box of the given size. It takes more room than that
// when it must, to keep labels apart. Once the context ends it returns at once, with a rough layout.
func New(ctx context.Context, m *fsm.Machine, v fsm.Vocabulary, room geom.Point) *Diagram {
	return unplaced(ctx, m, v, StateLabels(m, v), m.Reachable()).arrange(ctx, room)
}

func unplaced(ctx context.Context, m *fsm.Machine, v fsm.Vocabulary, labels []string, reachable []int) *Diagram {
	d := &Diagram{machine: m}
	for i, name := range labels {
		width := max(pen.TextWidth(shown(name), stateText)+20+padlockRoom(m.States[i].Locked), 40)
		d.states = append(d.states, state{shown(name), geom.XYWH(0, 0, width, stateHeight), slices.Contains(reachable, i), m.States[i].Locked})
		first := len(d.arrows)
		for index, t := range m.States[i].Transitions {
			at := first + slices.IndexFunc(d.arrows[first:], func(a arrow) bool { return a.to == t.To })
			if at < first {
				at, d.arrows = len(d.arrows), append(d.arrows, arrow{from: i, to: t.To})
			}
			var lines []line
			for _, part := range strings.SplitAfter(GuardLabel(m, v, fsm.Edge{State: i, Index: index}), " and ") {
				lines = append(lines, line{guard: shown(strings.TrimSpace(part)), index: index})
			}
			if t.Restart {
				lines = append(lines, line{guard: "(restart)", index: index})
			}
			if action := "/ " + shown(v.ActionText(t.Actions)); m.Kind == fsm.Mealy && sharing(m.States[i], t.To) > 2 {
				lines[len(lines)-1].action = action // or the label would be a tower
			} else if m.Kind == fsm.Mealy {
				lines = append(lines, line{action: action, index: index})
			}
			lines[0].padlock = t.Locked
			canFire := ctx.Err() != nil || m.CanFire(fsm.Edge{State: i, Index: index})
			for _, l := range lines {
				l.canFire = canFire
				d.arrows[at].add(l)
			}
		}
	}
	return d
}

// sharing counts a state's transitions to one target.
func sharing(from fsm.State, to int) (count int) {
	for _, t := range from.Transitions {
		if t.To == to {
			count++
		}
	}
	return count
}

func (a *arrow) add(l line) {
	a.lines = append(a.lines, l)
	a.size = geom.Pt(math.Max(a.size.X, l.width()+8), a.size.Y+lineHeight)
}

// start returns the box of the mark that points at the start state.
func (d *Diagram) start() geom.Rect {
	box := d.states[d.machine.Start].box
	return geom.XYWH(box.Min.X-startLength, box.Center().Y-4, startLength, 8)
}

// StateBox returns where a state is.
func (d *Diagram) StateBox(index int) geom.Rect { return d.states[index].box }
