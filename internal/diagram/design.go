package diagram

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/palette"
)

// A frame is drawn round a superstate's members. Its title is one more node, after the states.
type frame struct {
	box     geom.Rect
	members []int
}

// GroupName names a superstate.
func GroupName(design fsm.Design, index int) string {
	return cmp.Or(design.Groups[index].Name, fmt.Sprint("Group ", index+1))
}

// Places returns where an automatic layout puts each state.
func Places(ctx context.Context, design fsm.Design, v fsm.Vocabulary, room geom.Point) (places [][2]float64) {
	m := design.Flatten()
	d, stretch := unplaced(ctx, m, v, StateLabels(m, v), nil), 1.0
	for _, group := range design.Groups {
		d.groups, stretch = append(d.groups, group.Members), 1.3 // room for the frames
	}
	for _, state := range d.arrange(ctx, room).states {
		at := state.box.Center().Mul(stretch)
		places = append(places, [2]float64{math.Round(at.X), math.Round(at.Y)})
	}
	return places
}

// Placed draws a design that has places, and only finds a way for its arrows.
func Placed(ctx context.Context, design fsm.Design, v fsm.Vocabulary) *Diagram {
	return Annotated(ctx, design, v, nil)
}

// Annotated is [Placed], with one more line under the labels of some transitions.
func Annotated(ctx context.Context, design fsm.Design, v fsm.Vocabulary, notes map[fsm.Edge]string) *Diagram {
	nodes, labels := design.Machine.Clone(), StateLabels(design.Machine, v)
	for i, group := range design.Groups {
		nodes.States, labels = append(nodes.States, fsm.State{Transitions: group.Transitions}), append(labels, GroupName(design, i))
	}
	d := unplaced(ctx, nodes, v, labels, design.Flatten().Reachable())
	for i := range d.arrows {
		d.arrows[i].annotate(notes)
	}
	for i, at := range design.Places {
		d.sources = append(d.sources, design.Sources(i))
		d.states[i].box = geom.Around(geom.Pt(at[0], at[1]), d.states[i].box.Size())
	}
	d.frames, d.nesting = make([]frame, len(design.Groups)), bySize(design.Groups)
	for _, i := range d.nesting {
		group := design.Groups[i]
		box, title := d.states[group.Members[0]].box, &d.states[len(design.Places)+i]
		for _, member := range group.Members {
			box, title.reachable = box.Union(d.states[member].box), title.reachable || d.states[member].reachable
		}
		for _, inner := range d.frames {
			if inner.members != nil && !slices.ContainsFunc(inner.members, func(member int) bool { return !slices.Contains(group.Members, member) }) {
				box = box.Union(inner.box)
			}
		}
		box = box.Inset(-26)
		box.Min.Y -= stateHeight
		box.Max.X = max(box.Max.X, box.Min.X+title.box.Dx())
		d.frames[i], title.box = frame{box, group.Members}, geom.XYWH(box.Min.X, box.Min.Y, title.box.Dx(), stateHeight)
	}
	d.route(ctx)
	for _, f := range d.frames {
		d.Bounds = d.Bounds.Union(f.box.Inset(-margin))
	}
	return d
}

func (a *arrow) annotate(notes map[fsm.Edge]string) {
	lines := a.lines
	a.lines, a.size = nil, geom.Point{}
	for i, l := range lines {
		a.add(l)
		if note := notes[fsm.Edge{State: a.from, Index: l.index}]; note != "" && (i+1 == len(lines) || lines[i+1].index != l.index) {
			a.add(line{guard: note, index: l.index, canFire: l.canFire, note: true})
		}
	}
}

// drawn returns where a transition of the flat machine is drawn.
func (d *Diagram) drawn(flat fsm.Edge) fsm.Edge {
	if d.sources == nil {
		return flat
	}
	return d.sources[flat.State][flat.Index]
}

// bySize orders superstates so that each comes after those inside it, and of two equals the later first.
func bySize(groups []fsm.Group) (order []int) {
	for i := range slices.Backward(groups) {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(groups[a].Members) - len(groups[b].Members) })
	return order
}

func groupColor(index int) palette.Color {
	return []palette.Color{0xcc79a7, 0x009e73, 0xd55e00, 0x9a9da5}[index%4]
}

// drawFrames also rings each member, since a frame may happen to take in other states.
func (d *Diagram) drawFrames(p pen.Pen, theme Theme) {
	for _, i := range slices.Backward(d.nesting) {
		f := d.frames[i]
		p.Polygon(pen.Rounded(f.box, 10), groupColor(i).Mix(theme.Paper, 0.5).Solid())
		p.Polygon(pen.Rounded(f.box.Inset(1.5), 9), groupColor(i).Mix(theme.Paper, 0.9).Solid())
	}
	for _, i := range slices.Backward(d.nesting) {
		for _, member := range d.frames[i].members {
			p.Polygon(pen.Rounded(d.states[member].box.Inset(-3), stateHeight), groupColor(i).Solid())
		}
	}
}

// Arrowheads returns a box round the head of each arrow that leads to a state.
func (d *Diagram) Arrowheads(state int) (heads []geom.Rect) {
	for _, a := range d.arrows {
		if a.to == state {
			heads = append(heads, geom.Around(a.path[len(a.path)-1], geom.Pt(14, 14)))
		}
	}
	return heads
}

// NodeAt returns the state, or after the states the superstate, at a point.
func (d *Diagram) NodeAt(p geom.Point) (int, bool) {
	for i, state := range slices.Backward(d.states) {
		if state.box.Inset(-3).Contains(p) {
			return i, true
		}
	}
	return 0, false
}

// TransitionAt returns the transition whose label is at a point, or else the first whose arrow is.
func (d *Diagram) TransitionAt(p geom.Point) (edge fsm.Edge, found bool) {
	for _, a := range d.arrows {
		if a.label.Contains(p) {
			return fsm.Edge{State: a.from, Index: a.lines[min(int((p.Y-a.label.Min.Y)/lineHeight), len(a.lines)-1)].index}, true
		}
		for i := 1; i < len(a.path); i++ {
			if geom.NearestOnSegment(p, a.path[i-1], a.path[i]).Dist(p) < 5 {
				edge, found = fsm.Edge{State: a.from, Index: a.lines[0].index}, true
			}
		}
	}
	return edge, found
}

// LabelBox returns where a transition's label is.
func (d *Diagram) LabelBox(edge fsm.Edge) (box geom.Rect) {
	for _, a := range d.arrows {
		for i, l := range a.lines {
			if row := geom.XYWH(a.label.Min.X, a.label.Min.Y+float64(i)*lineHeight, a.label.Dx(), lineHeight); a.from == edge.State && l.index == edge.Index {
				box = cmp.Or(box, row).Union(row)
			}
		}
	}
	return box
}
