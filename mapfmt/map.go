// Package mapfmt models maps and reads and writes their files.
//
// A [Map] is bounds, an optional base grid and a list of convex polygons, with
// y pointing up. [Map.Grid] turns it into the cells that agents walk on.
// [Decode] reads any supported format, told by its content, and [Encode] writes
// the one that a file name's extension asks for.
package mapfmt

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Wall is the penalty of a cell that nothing can enter. Free ground is 0.
const Wall = 100

// Limits on a map's size.
const (
	MaxCells    = 4096 // along one side
	maxPolygons = 100_000
	maxVertices = 1_000_000

	maxObjects    = 100_000
	maxCoordinate = 1e9
	minCellSize   = 1e-6
)

// A Point is a position in world units, with the fields X and Y.
type Point = geom.Point

// A Rect is an upright box, with the corners Min and Max.
type Rect = geom.Rect

// A Map is ground for agents to walk on. Copy one before changing it: tasks and
// scenes share the map they are given.
type Map struct {
	Bounds   Rect
	CellSize float64
	Base     *Grid // optional; it keeps its own origin and cell size
	Polygons []Polygon
	Objects  []Object

	kept *keptDocument
}

// A Polygon is convex and clockwise. It covers the polygons before it.
type Polygon struct {
	Place   string // the group that it belongs to
	Name    string
	Penalty int
	Points  []Point

	kept *keptPolygon
}

// An Object is something that a world places on a map. The map only carries it.
type Object struct {
	Kind  string
	At    Point
	Attrs []Attr

	kept *keptXML
}

// Equal reports whether two objects have the same kind, place and attributes.
func (o Object) Equal(other Object) bool {
	return o.Kind == other.Kind && o.At == other.At && slices.Equal(o.Attrs, other.Attrs)
}

// With returns the object with one attribute set.
func (o Object) With(key, value string) Object {
	o.Attrs = slices.Clone(o.Attrs)
	if index := slices.IndexFunc(o.Attrs, func(a Attr) bool { return strings.EqualFold(a.Key, key) }); index >= 0 {
		o.Attrs[index].Value = value
	} else {
		o.Attrs = append(o.Attrs, Attr{key, value})
	}
	return o
}

// An Attr is a named value of an object.
type Attr struct{ Key, Value string }

// New returns an empty map with its corner at the origin and cells of size 1.
func New(width, height float64) *Map {
	return &Map{Bounds: geom.XYWH(0, 0, width, height), CellSize: 1}
}

// FromGrid returns the map that has only the given base grid.
func FromGrid(base *Grid) *Map {
	return &Map{Bounds: base.Bounds(), CellSize: base.CellSize, Base: base}
}

// Cells returns the width and height of the map's grid.
func (m *Map) Cells() (width, height int) {
	return int(m.cellsAlong(m.Bounds.Dx())), int(m.cellsAlong(m.Bounds.Dy()))
}

// cellsAlong rounds up, but not for a rounding error: 0.3 holds 3 cells of 0.1.
func (m *Map) cellsAlong(length float64) float64 { return max(1, math.Ceil(length/m.CellSize-1e-9)) }

// Check reports what makes m invalid or too large. Every map from Decode passes.
func (m *Map) Check() error {
	if err := m.checkBounds(); err != nil {
		return err
	}
	vertices := 0
	for i, polygon := range m.Polygons {
		if err := polygon.check(); err != nil {
			return fmt.Errorf("%s: %w", polygon.label(i), err)
		}
		vertices += len(polygon.Points)
	}
	if len(m.Objects) > maxObjects {
		return fmt.Errorf("the map is over the limit of %d objects", maxObjects)
	}
	return checkCounts(len(m.Polygons), vertices)
}

func (m *Map) checkBounds() error {
	if err := checkPoints(m.Bounds.Min, m.Bounds.Max); err != nil {
		return fmt.Errorf("the bounds: %w", err)
	}
	if m.Bounds.Dx() <= 0 || m.Bounds.Dy() <= 0 {
		return errors.New("the bounds are empty: each maximum must be above its minimum")
	}
	if err := checkCellSize(m.CellSize); err != nil {
		return err
	}
	if err := checkSize(m.cellsAlong(m.Bounds.Dx()), m.cellsAlong(m.Bounds.Dy())); err != nil {
		return fmt.Errorf("at cell size %g %w", m.CellSize, err)
	}
	return nil
}

func (p Polygon) check() error {
	if p.Penalty < 0 || p.Penalty > Wall {
		return fmt.Errorf("the penalty %d is not from 0 to 100", p.Penalty)
	}
	if err := checkPoints(p.Points...); err != nil {
		return err
	}
	if !geom.Convex(p.Points) {
		return errors.New("it is not convex")
	}
	return nil
}

func (p Polygon) label(index int) string {
	if p.Name == "" {
		return fmt.Sprintf("polygon %d", index+1)
	}
	return fmt.Sprintf("polygon %q", p.Name)
}

// Split returns p as convex, clockwise pieces: itself, if it is convex. The
// error says why its points make no polygon.
func (p Polygon) Split() ([]Polygon, error) {
	if err := checkPoints(p.Points...); err != nil {
		return nil, err
	}
	outlines, err := geom.ConvexPieces(p.Points)
	pieces := make([]Polygon, len(outlines))
	for i, outline := range outlines {
		pieces[i] = p
		pieces[i].Points = outline
		if i > 0 {
			pieces[i].kept = p.kept.attributesOnly()
		}
	}
	return pieces, err
}

func checkPoints(points ...Point) error {
	if slices.ContainsFunc(points, func(p Point) bool { return !(max(math.Abs(p.X), math.Abs(p.Y)) <= maxCoordinate) }) {
		return fmt.Errorf("a coordinate is over the limit of ±%d", int(maxCoordinate))
	}
	return nil
}

func checkCellSize(size float64) error {
	if !(size >= minCellSize && size <= maxCoordinate) {
		return fmt.Errorf("the cell size %g is not from %g to %g", size, minCellSize, maxCoordinate)
	}
	return nil
}

func checkSize[N int | float64](width, height N) error {
	if width > MaxCells || height > MaxCells {
		return fmt.Errorf("the map is %.0f×%.0f cells, over the limit of %d×%d", float64(width), float64(height), MaxCells, MaxCells)
	}
	if width < 1 || height < 1 {
		return fmt.Errorf("the map is %.0f×%.0f cells, which is empty", float64(width), float64(height))
	}
	return nil
}

func checkCounts(polygons, vertices int) error {
	if polygons > maxPolygons {
		return fmt.Errorf("the map is over the limit of %d polygons", maxPolygons)
	}
	if vertices > maxVertices {
		return fmt.Errorf("the map is over the limit of %d vertices", maxVertices)
	}
	return nil
}
