// Package maptest draws random maps for property tests.
package maptest

import (
	"math"
	"math/rand/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// Grid returns up to most × most cells with scattered walls, and slow ground if asked.
func Grid(r *rand.Rand, most int, slow bool) *mapfmt.Grid {
	g, walls := mapfmt.NewGrid(6+r.IntN(most-5), 6+r.IntN(most-5)), 0.35*r.Float64()
	for i := range g.Penalty {
		if r.Float64() < walls {
			g.Penalty[i] = mapfmt.Wall
		} else if slow && r.IntN(3) == 0 {
			g.Penalty[i] = uint8(r.IntN(95))
		}
	}
	return g
}

// Polygon returns a convex polygon about a point of the box.
func Polygon(r *rand.Rand, box geom.Rect, radius float64) mapfmt.Polygon {
	names := []string{"", "wall", "a <b> & \"c\"", "é\t日本\n]]>", " spaced "}
	p := mapfmt.Polygon{Place: names[r.IntN(len(names))], Name: names[r.IntN(len(names))], Penalty: min(mapfmt.Wall, r.IntN(150))}
	center, corners := box.Min.Add(geom.Pt(r.Float64()*box.Dx(), r.Float64()*box.Dy())), 3+r.IntN(5)
	for i := range corners {
		p.Points = append(p.Points, center.Add(geom.Polar(radius, -2*math.Pi*(float64(i)+0.8*r.Float64())/float64(corners))))
	}
	return p
}

// Map returns a map that may use all of the model.
func Map(r *rand.Rand) *mapfmt.Map {
	m := &mapfmt.Map{Bounds: geom.XYWH(r.NormFloat64()*20, float64(r.IntN(9)-4), 5+30*r.Float64(), float64(5+r.IntN(30))), CellSize: []float64{1, 1, 0.5, 0.3, 2}[r.IntN(5)]}
	if r.IntN(2) == 0 {
		m.Base = Grid(r, 12, true)
		m.Base.Origin, m.Base.CellSize = m.Bounds.Min, m.CellSize
	}
	for range r.IntN(8) {
		m.Polygons = append(m.Polygons, Polygon(r, m.Bounds, 1+5*r.Float64()))
	}
	for range r.IntN(3) {
		m.Objects = append(m.Objects, mapfmt.Object{Kind: "bench", At: geom.Pt(float64(r.IntN(40))/4, 2), Attrs: []mapfmt.Attr{{Key: "seats", Value: "<2>"}}})
	}
	return m
}
