package sim

import (
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
)

// A MapReader is a World with a file format of its own.
type MapReader interface {
	// ReadMap returns nil and no error for a file that is not of that format. It
	// sets the Map, and Warnings for what it repaired.
	ReadMap(name string, data []byte) (*mapfmt.Decoded, error)
}

// A MapArtist is a World that draws its objects in the editor, over the ground.
type MapArtist interface {
	// DrawMap is called for every frame, on a map that may not suit the world.
	DrawMap(c Canvas, m *mapfmt.Map, v View)
}

// A Reviewer is a Task that can run, but may have doubts about its map.
type Reviewer interface {
	Warnings() []string
}

// An ObjectKind is something that the editor places on a map, and a [Sandbox] in a scene.
type ObjectKind struct {
	Term
	Attrs   []Param // that the editor offers for one
	Single  bool    // a map has one at most, so placing another moves it
	Stacks  bool    // it may share a place with other kinds
	OffGrid bool    // it snaps as a vertex does, and not to the middle of a cell
	Chain   bool    // they form a closed chain, in order
	Radius  string  // the attribute, if any, that is its radius; the editor has a handle for it
}

// Values reads an object's attributes. Those that it lacks have their defaults.
func (k ObjectKind) Values(object mapfmt.Object) (values Values, err error) {
	values = Defaults(k.Attrs)
	for _, attr := range object.Attrs {
		if err == nil && values.Has(attr.Key) {
			values, err = values.With(attr.Key, attr.Value)
		}
	}
	return values, err
}

// A MapTool is a button in the editor, and one undo step.
type MapTool struct {
	Term
	// Apply returns a changed copy of the map, with the same polygons.
	Apply func(m *mapfmt.Map) (*mapfmt.Map, error)
}

// ObjectKind returns the kind of that name, if the world has it.
func (s Spec) ObjectKind(name string) (ObjectKind, bool) {
	index := slices.IndexFunc(s.Objects, func(kind ObjectKind) bool { return kind.Name == name })
	if index < 0 {
		return ObjectKind{}, false
	}
	return s.Objects[index], true
}
