package mapfmt

import (
	"slices"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Shape is a polygon as it was drawn, which may be concave, and the convex pieces that a map holds for it.
type Shape struct {
	Polygon
	Pieces []Polygon
}

// Shapes undoes [Polygon.Split] for all of the map's polygons. It needs no mark in a file: the pieces of
// a shape follow each other, differ only in their points, and meet along whole edges that end in a dent.
func (m *Map) Shapes() []Shape {
	shapes := make([]Shape, 0, len(m.Polygons))
	for rest := m.Polygons; len(rest) > 0; {
		outlines := [][]Point{rest[0].Points}
		for len(outlines) < len(rest) && rest[len(outlines)].mayContinue(rest[0]) {
			outlines = append(outlines, rest[len(outlines)].Points)
		}
		for _, whole := range geom.Join(outlines) {
			shapes, rest = appendShape(shapes, rest[:whole.Pieces:whole.Pieces], whole.Outline), rest[whole.Pieces:]
		}
	}
	return shapes
}

// appendShape leaves pieces apart if they overlap, since their outline could not be split again.
func appendShape(shapes []Shape, pieces []Polygon, outline []Point) []Shape {
	if len(pieces) > 1 {
		if _, err := geom.ConvexPieces(outline); err == nil {
			whole := pieces[0]
			whole.Points = outline
			return append(shapes, Shape{whole, pieces})
		}
	}
	for i, piece := range pieces {
		shapes = append(shapes, Shape{piece, pieces[i : i+1 : i+1]})
	}
	return shapes
}

// mayContinue reports whether p holds nothing that would be lost if it were split off first again.
func (p Polygon) mayContinue(first Polygon) bool {
	var own, firsts keptPolygon
	if p.kept != nil {
		own = *p.kept
	}
	if first.kept != nil {
		firsts = *first.kept
	}
	sameAttr := func(a, b etree.Attr) bool { return a.Space == b.Space && a.Key == b.Key && a.Value == b.Value }
	return p.Name == first.Name && p.Place == first.Place && p.Penalty == first.Penalty &&
		len(own.before)+len(own.inside)+len(own.vertices) == 0 && slices.EqualFunc(own.attrs, firsts.attrs, sameAttr)
}
