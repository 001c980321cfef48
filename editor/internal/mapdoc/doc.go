// Package mapdoc is the map editor without its drawing: a document with undo,
// a selection, and the tools that turn pointer gestures into edits.
package mapdoc

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/mooreland/mooreland/mapfmt"
)

// undoBytes bounds the memory that undo holds on to; past it, the oldest steps go.
const undoBytes = 512 << 20

// A Doc is a map and its history. A map in it never changes: each edit makes a
// new one that shares what it left alone.
type Doc struct {
	now        version
	undo, redo []version
	held       int // bytes, by undo
	saved      *mapfmt.Map
	preview    *version // of the gesture under way
}

type version struct {
	m        *mapfmt.Map
	selected []int // polygons, in rising order
	size     int
}

// New returns a document whose map counts as saved.
func New(m *mapfmt.Map) *Doc { return &Doc{now: version{m: m}, saved: m} }

// Map returns the map after the last finished edit. It is always valid.
func (d *Doc) Map() *mapfmt.Map { return d.now.m }

// Shown returns the map with the gesture under way, whose selected polygons may
// be concave for the moment.
func (d *Doc) Shown() *mapfmt.Map { return cmp.Or(d.preview, &d.now).m }

// Dirty reports whether the map differs from the one last saved.
func (d *Doc) Dirty() bool { return d.now.m != d.saved }

// MarkSaved notes which map is on disk; nil for none.
func (d *Doc) MarkSaved(m *mapfmt.Map) { d.saved = m }

// Selected lists the selected polygons, in rising order.
func (d *Doc) Selected() []int { return d.now.selected }

// IsSelected reports whether a polygon is.
func (d *Doc) IsSelected(polygon int) bool {
	_, found := slices.BinarySearch(d.now.selected, polygon)
	return found
}

// Select replaces the selection.
func (d *Doc) Select(polygons ...int) {
	d.now.selected = slices.Compact(slices.Sorted(slices.Values(polygons)))
}

// Toggle adds a polygon to the selection, or takes it out.
func (d *Doc) Toggle(polygon int) {
	if d.IsSelected(polygon) {
		d.Select(slices.DeleteFunc(slices.Clone(d.now.selected), func(i int) bool { return i == polygon })...)
	} else {
		d.Select(append([]int{polygon}, d.now.selected...)...)
	}
}

// A draft is the next version being made. Its polygon list is its own; points,
// objects and the base grid must be replaced and not edited.
type draft struct {
	*mapfmt.Map
	selected []int
}

func (d *Doc) draft() *draft {
	m := *d.now.m
	m.Polygons = slices.Clone(m.Polygons)
	return &draft{&m, d.now.selected}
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
	d.preview = &version{m: next.Map, selected: next.selected}
}

// finish makes what is shown one undo step.
func (d *Doc) finish() error {
	shown := d.preview
	d.preview = nil
	if shown == nil {
		return nil
	}
	return d.commit(&draft{shown.m, shown.selected})
}

func (d *Doc) commit(next *draft) error {
	if err := next.splitSelected(); err != nil {
		return err
	}
	if err := next.Check(); err != nil {
		return err
	}
	if same(d.now.m, next.Map) {
		return nil
	}
	size := len(next.Polygons) * int(unsafe.Sizeof(mapfmt.Polygon{}))
	if next.Base != nil && next.Base != d.now.m.Base {
		size += len(next.Base.Penalty)
	}
	d.undo, d.redo, d.held = append(d.undo, d.now), nil, d.held+d.now.size
	d.now = version{next.Map, next.selected, size}
	for d.held > undoBytes {
		d.held -= d.undo[0].size
		d.undo = slices.Delete(d.undo, 0, 1)
	}
	return nil
}

// splitSelected makes the selected polygons convex and clockwise again. Only
// they can have changed shape.
func (t *draft) splitSelected() error {
	if len(t.selected) == 0 {
		return nil
	}
	polygons, selected, done := make([]mapfmt.Polygon, 0, len(t.Polygons)), []int(nil), 0
	for _, index := range t.selected {
		pieces, err := t.Polygons[index].Split()
		if err != nil {
			return fmt.Errorf("that shape is no polygon: %w", err)
		}
		polygons, done = append(polygons, t.Polygons[done:index]...), index+1
		for _, piece := range pieces {
			selected, polygons = append(selected, len(polygons)), append(polygons, piece)
		}
	}
	t.Polygons, t.selected = append(polygons, t.Polygons[done:]...), selected
	return nil
}

func same(a, b *mapfmt.Map) bool {
	sameBase := a.Base == b.Base || a.Base != nil && b.Base != nil && a.Base.Bounds() == b.Base.Bounds() && slices.Equal(a.Base.Penalty, b.Base.Penalty)
	return sameBase && a.Bounds == b.Bounds && a.CellSize == b.CellSize &&
		slices.EqualFunc(a.Objects, b.Objects, mapfmt.Object.Equal) &&
		slices.EqualFunc(a.Polygons, b.Polygons, func(p, q mapfmt.Polygon) bool {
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
