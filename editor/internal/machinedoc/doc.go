// Package machinedoc is the machine editor without its drawing: a design with
// undo, and a selection. Its nodes are the states and then the superstates.
package machinedoc

import (
	"errors"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
)

const mostSteps = 1000

// None is the Transition of a selection that has only nodes.
const None = -1

// A Selection is some nodes, or one transition of one node.
type Selection struct {
	Nodes      []int
	Transition int
}

// A Doc is a design and its history. A design in it never changes, and is always valid.
type Doc struct {
	version
	vocabulary fsm.Vocabulary
	undo, redo []version
	saved      *fsm.Design
	moving     bool // the last step is a drag that may go on
}

type version struct {
	Design *fsm.Design
	Flat   *fsm.Machine // the same one for as long as only places change
	Selection
	hides bool // it replaced another machine, which was unsaved
}

// New returns a document whose design, which has places, counts as saved.
func New(design *fsm.Design, flat *fsm.Machine, v fsm.Vocabulary) *Doc {
	return &Doc{version: version{Design: design, Flat: flat, Selection: Selection{Transition: None}}, vocabulary: v, saved: design}
}

// Dirty reports whether the design differs from the one last saved.
func (d *Doc) Dirty() bool { return d.Design != d.saved }

// MarkSaved notes that a design is in a file.
func (d *Doc) MarkSaved(design *fsm.Design) {
	d.saved = design
	if len(d.redo) > 0 && design == d.Design {
		d.redo[len(d.redo)-1].hides = false
	}
}

// Unsaved lists the designs that are in no file, oldest first: those that another has replaced, and the present one.
func (d *Doc) Unsaved() (designs []*fsm.Design) {
	for i, earlier := range d.undo {
		if i+1 < len(d.undo) && d.undo[i+1].hides || i+1 == len(d.undo) && d.hides {
			designs = append(designs, earlier.Design)
		}
	}
	if d.Dirty() {
		designs = append(designs, d.Design)
	}
	return designs
}

// Vocabulary returns that of its designs.
func (d *Doc) Vocabulary() fsm.Vocabulary { return d.vocabulary }

// CanUndo reports whether there is a step to undo.
func (d *Doc) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (d *Doc) CanRedo() bool { return len(d.redo) > 0 }

// Undo takes back the last edit.
func (d *Doc) Undo() { d.step(&d.undo, &d.redo) }

// Redo makes the last undone edit again.
func (d *Doc) Redo() { d.step(&d.redo, &d.undo) }

func (d *Doc) step(from, to *[]version) {
	d.moving = false
	if len(*from) > 0 {
		*to = append(*to, d.version)
		d.version, *from = (*from)[len(*from)-1], (*from)[:len(*from)-1]
	}
}

func (d *Doc) push(next version) {
	d.undo, d.redo, d.version, d.moving = append(d.undo[max(0, len(d.undo)-mostSteps):], d.version), nil, next, false
}

// Replace takes another design, as one undo step. It counts as saved.
func (d *Doc) Replace(design *fsm.Design, flat *fsm.Machine) {
	d.push(version{design, flat, Selection{Transition: None}, d.Dirty()})
	d.saved = design
}

// A draft is the next version being made. Its lists of states, transitions,
// groups and places are its own; guards, actions and members must be replaced.
type draft struct {
	fsm.Design
	Selection
}

func (d *Doc) edit(change func(*draft) error) error {
	t := &draft{fsm.Design{Machine: d.Design.Machine.Clone(), Groups: slices.Clone(d.Design.Groups), Places: slices.Clone(d.Design.Places)}, d.Selection}
	for i := range t.Groups {
		t.Groups[i].Transitions = slices.Clone(t.Groups[i].Transitions)
	}
	if err := change(t); err != nil {
		return err
	}
	if err := t.Check(d.vocabulary); err != nil {
		return err
	}
	d.push(version{&t.Design, t.Flatten(), t.Selection, false})
	return nil
}

func transitions(design *fsm.Design, node int) *[]fsm.Transition {
	if states := design.Machine.States; node < len(states) {
		return &states[node].Transitions
	}
	return &design.Groups[node-len(design.Machine.States)].Transitions
}

// Transitions returns a node's own, in order.
func (d *Doc) Transitions(node int) []fsm.Transition { return *transitions(d.Design, node) }

// Group returns which superstate a node is, if it is one.
func (d *Doc) Group(node int) (int, bool) {
	return node - len(d.Design.Machine.States), node >= len(d.Design.Machine.States)
}

// Select picks nodes.
func (d *Doc) Select(nodes ...int) { d.Selection, d.moving = Selection{nodes, None}, false }

// Toggle adds a node to the selection, or takes it out.
func (d *Doc) Toggle(node int) { d.Select(toggled(d.Nodes, node)...) }

func toggled(numbers []int, number int) []int {
	if i := slices.Index(numbers, number); i >= 0 {
		return slices.Delete(slices.Clone(numbers), i, i+1)
	}
	return append(slices.Clip(numbers), number)
}

// SelectTransition picks one.
func (d *Doc) SelectTransition(e fsm.Edge) { d.Selection = Selection{[]int{e.State}, e.Index} }

// selectedStates counts a superstate's members too.
func (d *Doc) selectedStates() (states []int) {
	for _, node := range d.Nodes {
		if group, is := d.Group(node); is {
			states = append(states, d.Design.Groups[group].Members...)
		} else {
			states = append(states, node)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(states)))
}

// Move shifts the selected states. Moves are one undo step until something else happens.
func (d *Doc) Move(by geom.Point) error {
	design := *d.Design
	design.Places = slices.Clone(design.Places)
	for _, state := range d.selectedStates() {
		design.Places[state] = [2]float64{math.Round(design.Places[state][0] + by.X), math.Round(design.Places[state][1] + by.Y)}
	}
	if err := design.Check(d.vocabulary); err != nil || slices.Equal(design.Places, d.Design.Places) {
		return err
	}
	if !d.moving {
		d.push(version{d.Design, d.Flat, d.Selection, false})
	}
	d.Design, d.moving = &design, true
	return nil
}

// Arrange gives the states other places.
func (d *Doc) Arrange(places [][2]float64) {
	design := *d.Design
	design.Places = places
	d.push(version{&design, d.Flat, d.Selection, false})
}

var errSelection = errors.New("that is no longer selected")
