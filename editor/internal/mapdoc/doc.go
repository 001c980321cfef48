// Package mapdoc is the map editor without its drawing: a document with undo,
// a selection, and the tools that turn pointer gestures into edits.
package mapdoc

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// undoBytes bounds the memory that undo holds on to; past it, the oldest steps go.
const undoBytes = 512 << 20

// A Doc is a map and its history. A map in it never changes: each edit makes a
// new one that shares what it left alone. Edits work on shapes, which may be
// concave; the map holds their convex pieces.
type Doc struct {
	now        version
	undo, redo []version
	held       int // bytes, by undo
	saved      *mapfmt.Map
	preview    *version // of the gesture under way
}

type version struct {
	m        *mapfmt.Map
	shapes   []mapfmt.Shape
	selected []int // shapes, in rising order
	size     int
}

// New returns a document whose map counts as saved.
func New(m *mapfmt.Map) *Doc { return &Doc{now: version{m: m, shapes: m.Shapes()}, saved: m} }

// Map returns the map after the last finished edit. It is always valid.
func (d *Doc) Map() *mapfmt.Map { return d.now.m }

// Shown returns the map with the paint and the objects of the gesture under way.
func (d *Doc) Shown() *mapfmt.Map { return cmp.Or(d.preview, &d.now).m }

// Shapes returns the map's polygons as they were drawn.
func (d *Doc) Shapes() []mapfmt.Shape { return d.now.shapes }

// ShownShapes is Shapes with the gesture under way. The selected ones' pieces are out of date.
func (d *Doc) ShownShapes() []mapfmt.Shape { return cmp.Or(d.preview, &d.now).shapes }

// Dirty reports whether the map differs from the one last saved.
func (d *Doc) Dirty() bool { return d.now.m != d.saved }

// MarkSaved notes which map is on disk; nil for none.
func (d *Doc) MarkSaved(m *mapfmt.Map) { d.saved = m }

// Selected lists the selected shapes, in rising order.
func (d *Doc) Selected() []int { return d.now.selected }

// IsSelected reports whether a shape is.
func (d *Doc) IsSelected(shape int) bool {
	_, found := slices.BinarySearch(d.now.selected, shape)
	return found
}

// Select replaces the selection.
func (d *Doc) Select(shapes ...int) {
	d.now.selected = slices.Compact(slices.Sorted(slices.Values(shapes)))
}

// Toggle adds a shape to the selection, or takes it out.
func (d *Doc) Toggle(shape int) {
	if d.IsSelected(shape) {
		d.Select(slices.DeleteFunc(slices.Clone(d.now.selected), func(i int) bool { return i == shape })...)
	} else {
		d.Select(append([]int{shape}, d.now.selected...)...)
	}
}

// A draft is the next version being made. Its list of shapes is its own, and gives the
// polygons at the end; points, objects and the base grid must be replaced and not edited.
type draft struct {
	*mapfmt.Map
	shapes   []mapfmt.Shape
	selected []int
}

func (d *Doc) draft() *draft {
	m := *d.now.m
	return &draft{&m, slices.Clone(d.now.shapes), d.now.selected}
}

// edit makes one undo step. If it fails or changes nothing, there is none.
func (d *Doc) edit(change func(*draft) error) error {
	d.preview = nil
	next := d.draft()
	if err := change(next); err != nil {
		return err
	}
	return d.commit(next)
}

// show makes a change to the last finished map visible, in place of any shown before.
func (d *Doc) show(change func(*draft)) {
	next := d.draft()
	change(next)
	d.preview = &version{m: next.Map, shapes: next.shapes, selected: next.selected}
}

// finish makes what is shown one undo step.
func (d *Doc) finish() error {
	shown := d.preview
	d.preview = nil
	if shown == nil {
		return nil
	}
	return d.commit(&draft{shown.m, shown.shapes, shown.selected})
}

func (d *Doc) commit(next *draft) error {
	if err := next.split(); err != nil {
		return err
	}
	if err := next.Check(); err != nil {
		return err
	}
	if next.same(d.now) {
		return nil
	}
	size := len(next.Polygons)*int(unsafe.Sizeof(mapfmt.Polygon{})) + len(next.shapes)*int(unsafe.Sizeof(mapfmt.Shape{}))
	if next.Base != nil && next.Base != d.now.m.Base {
		size += len(next.Base.Penalty)
	}
	d.undo, d.redo, d.held = append(d.undo, d.now), nil, d.held+d.now.size
	d.now = version{next.Map, next.shapes, next.selected, size}
	for d.held > undoBytes {
		d.held -= d.undo[0].size
		d.undo = slices.Delete(d.undo, 0, 1)
	}
	return nil
}

// split gives the map its polygons. Only the selected shapes can have changed.
func (t *draft) split() (err error) {
	for _, index := range t.selected {
		shape := &t.shapes[index]
		shape.Points = geom.Tidy(shape.Points)
		shape.Pieces, err = shape.Split()
		if err != nil {
			return fmt.Errorf("that shape is no polygon: %w", err)
		}
	}
	t.Polygons = nil
	for _, shape := range t.shapes {
		t.Polygons = append(t.Polygons, shape.Pieces...)
	}
	return nil
}

func (t *draft) same(old version) bool {
	a, b := old.m, t.Map
	sameBase := a.Base == b.Base || a.Base != nil && b.Base != nil && a.Base.Bounds() == b.Base.Bounds() && slices.Equal(a.Base.Penalty, b.Base.Penalty)
	return sameBase && a.Bounds == b.Bounds && a.CellSize == b.CellSize &&
		slices.EqualFunc(a.Objects, b.Objects, mapfmt.Object.Equal) &&
		slices.EqualFunc(old.shapes, t.shapes, func(p, q mapfmt.Shape) bool {
			return p.Name == q.Name && p.Place == q.Place && p.Penalty == q.Penalty && slices.Equal(p.Points, q.Points)
		})
}

// CanUndo reports whether there is a step to undo.
func (d *Doc) CanUndo() bool { return len(d.undo) > 0 }

// CanRedo reports whether there is a step to redo.
func (d *Doc) CanRedo() bool { return len(d.redo) > 0 }

func (d *Doc) step(from, to *[]version) {
	d.preview = nil
	if len(*from) > 0 {
		*to = append(*to, d.now)
		d.now, *from = (*from)[len(*from)-1], (*from)[:len(*from)-1]
	}
	d.held = 0
	for _, v := range d.undo {
		d.held += v.size
	}
}
