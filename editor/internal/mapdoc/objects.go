package mapdoc

import (
	"errors"
	"math"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// KindOf returns one of the world's kinds of object; another world's has no name.
func (o *Options) KindOf(name string) sim.ObjectKind {
	kind, _ := sim.Spec{Objects: o.Kinds}.ObjectKind(name)
	return kind
}

// PickedObject returns the object that the object tool last placed or touched.
func (e *Editor) PickedObject() (mapfmt.Object, bool) {
	if objects := e.Shown().Objects; e.object > 0 && e.object <= len(objects) {
		return objects[e.object-1], true
	}
	return mapfmt.Object{}, false
}

// SetObject replaces the picked object.
func (e *Editor) SetObject(object mapfmt.Object) error {
	if _, picked := e.PickedObject(); !picked {
		return errors.New("that object is no longer picked")
	}
	return e.always(func(t *draft) { t.setObject(e.object-1, object) })
}

func (t *draft) setObject(index int, object mapfmt.Object) {
	t.Objects = slices.Clone(t.Objects)
	t.Objects[index] = object
}

// RemoveObject removes the picked object.
func (e *Editor) RemoveObject() error {
	e.abandon()
	if _, picked := e.PickedObject(); !picked {
		return nil
	}
	index := e.object - 1
	e.object = 0
	return e.always(func(t *draft) { t.Objects = slices.Delete(slices.Clone(t.Objects), index, index+1) })
}

// Apply uses one of the world's tools.
func (e *Editor) Apply(tool sim.MapTool) error {
	e.SetTool(e.tool)
	return e.edit(func(t *draft) error {
		changed, err := tool.Apply(t.Map)
		if err == nil {
			own := *changed
			t.Map, t.shapes, t.selected = &own, changed.Shapes(), nil
		}
		return err
	})
}

func (e *Editor) landing(kind sim.ObjectKind, p geom.Point) geom.Point {
	if kind.OffGrid {
		return e.Snap(p)
	}
	m := e.Map()
	cell := p.Sub(m.Bounds.Min).Mul(1 / m.CellSize)
	return clean(m.Bounds.Min.Add(geom.Pt(math.Floor(cell.X)+0.5, math.Floor(cell.Y)+0.5).Mul(m.CellSize)))
}

// objectAt returns the nearest object under the pointer, or −1. A kind that
// stacks sees only its own.
func (e *Editor) objectAt(p geom.Point) int {
	found, least, inHand := -1, math.Inf(1), e.KindOf(e.Kind)
	for i, object := range e.Map().Objects {
		under := object.At.Dist(p) < reach*e.Pixel || object.At == e.landing(e.KindOf(object.Kind), p)
		if under && (!inHand.Stacks || object.Kind == inHand.Name) && object.At.Dist(p) < least {
			found, least = i, object.At.Dist(p)
		}
	}
	return found
}

// RadiusHandle returns the picked object's radius, if its kind has one, and the
// point to drag it by. That keeps clear of the object when the radius is small.
func (e *Editor) RadiusHandle() (radius float64, handle geom.Point, ok bool) {
	object, _ := e.PickedObject()
	kind := e.KindOf(object.Kind)
	if kind.Radius == "" {
		return 0, geom.Point{}, false
	}
	values, _ := kind.Values(object) // a bad one has its default
	radius = values.Float(kind.Radius)
	return radius, object.At.Add(geom.Polar(radius+2*reach*e.Pixel, math.Pi/4)), true
}

func (e *Editor) pressRadius(p geom.Point, radius float64) {
	index := e.object - 1
	object := e.Map().Objects[index]
	kind := e.KindOf(object.Kind)
	attr := kind.Attrs[slices.IndexFunc(kind.Attrs, func(a sim.Param) bool { return a.Name == kind.Radius })]
	e.gesture = &gesture{from: p, drop: e.finish, drag: func(to geom.Point) {
		dragged := math.Round(10*(radius+to.Dist(object.At)-p.Dist(object.At))) / 10
		e.show(func(t *draft) {
			t.setObject(index, object.With(attr.Name, attr.Format(min(max(dragged, attr.Min), attr.Max))))
		})
	}}
}

// pressObject places an object, or picks and drags one. A click on the picked one removes it.
func (e *Editor) pressObject(p geom.Point) error {
	if radius, handle, ok := e.RadiusHandle(); ok && handle.Dist(p) < reach*e.Pixel {
		e.pressRadius(p, radius)
		return nil
	}
	index := e.objectAt(p)
	if index < 0 {
		return e.place(p)
	}
	object, again := e.Map().Objects[index], e.object == index+1
	e.object, e.extends = index+1, index == lastOf(e.Map().Objects, object.Kind)
	e.gesture = &gesture{from: p, drag: func(p geom.Point) {
		object.At = e.landing(e.KindOf(object.Kind), p)
		e.show(func(t *draft) { t.setObject(index, object) })
	}, drop: func() error {
		if !e.gesture.moved && again {
			return e.RemoveObject()
		}
		return e.finish()
	}}
	return nil
}

func (e *Editor) place(p geom.Point) error {
	kind, objects := e.KindOf(e.Kind), slices.Clone(e.Map().Objects)
	if kind.Name == "" {
		return errors.New("this world has no objects to place")
	}
	if kind.Single {
		objects = slices.DeleteFunc(objects, func(o mapfmt.Object) bool { return o.Kind == kind.Name })
	}
	object, index := mapfmt.Object{Kind: kind.Name, At: e.landing(kind, p)}, len(objects)
	last := lastOf(objects, kind.Name)
	extends := last < 0 || e.extends && e.object == last+1
	if kind.Chain && last >= 0 {
		if !extends {
			last = nearestLink(objects, object)
		}
		object.Attrs, index = objects[last].Attrs, last+1
	}
	err := e.always(func(t *draft) { t.Objects = slices.Insert(objects, index, object) })
	if err == nil {
		e.object, e.extends = index+1, extends
	}
	return err
}

// lastOf returns the last object of a kind, or −1.
func lastOf(objects []mapfmt.Object, kind string) int {
	for i, object := range slices.Backward(objects) {
		if object.Kind == kind {
			return i
		}
	}
	return -1
}

// Extending reports whether a click adds to the end of a chain, and not to its
// nearest link. It does from the first of a chain on, and after picking the last.
func (e *Editor) Extending() bool {
	object, picked := e.PickedObject()
	return picked && e.extends && e.KindOf(object.Kind).Chain && object.Kind == e.Kind
}

// nearestLink returns the object after which a new one of its kind lengthens
// their closed chain least. The last link wins a tie.
func nearestLink(objects []mapfmt.Object, object mapfmt.Object) int {
	var chain []int
	for i, other := range objects {
		if other.Kind == object.Kind {
			chain = append(chain, i)
		}
	}
	before, least := -1, math.Inf(1)
	for i, index := range slices.Backward(chain) {
		from, to := objects[index].At, objects[chain[(i+1)%len(chain)]].At
		if detour := from.Dist(object.At) + object.At.Dist(to) - from.Dist(to); detour < least-1e-9 {
			before, least = index, detour
		}
	}
	return before
}
