package mapdoc

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/mapfmt"
)

func points(coordinates ...float64) (list []geom.Point) {
	for pair := range slices.Chunk(coordinates, 2) {
		list = append(list, geom.Pt(pair[0], pair[1]))
	}
	return list
}

func anL() []geom.Point { return points(0, 0, 0, 10, 4, 10, 4, 4, 10, 4, 10, 0) }

func reopened(name string, e *Editor) *Editor {
	data, _, err := mapfmt.Encode(name, e.Map())
	must.Do(err)
	return NewEditor(New(must.Get(mapfmt.Decode(name, data, mapfmt.Options{})).Map), DefaultOptions())
}

func covered(e *Editor) (area float64) {
	for _, polygon := range e.Map().Polygons {
		area += geom.Area(polygon.Points)
	}
	return area
}

func sameLoop(a, b []geom.Point) bool {
	first := slices.Index(a, b[0])
	return first >= 0 && slices.Equal(slices.Concat(a[first:], a[:first]), b)
}

func TestACornerMovesInEveryPieceAlsoAfterASave(t *testing.T) {
	for name, c := range map[string]struct {
		outline  []geom.Point
		from, to geom.Point
		area     float64
	}{
		"an L's inner corner":      {anL(), geom.Pt(4, 4), geom.Pt(6, 6), 76},
		"an L made convex":         {anL(), geom.Pt(4, 4), geom.Pt(10, 10), 100},
		"a ring's hole":            {points(0, 0, 0, 12, 12, 12, 12, 0, 0, 0, 4, 4, 8, 4, 8, 8, 4, 8, 4, 4), geom.Pt(4, 4), geom.Pt(2, 2), 120},
		"a ring closed on an edge": {points(0, 0, 0, 12, 12, 12, 12, 0, 4, 0, 4, 4, 8, 4, 8, 8, 4, 8, 4, 0), geom.Pt(8, 8), geom.Pt(10, 10), 120},
	} {
		for _, file := range []string{"", "a.mp", "a.tmx", "a.tmj"} {
			e := blank()
			must.Do(e.shape("shape", c.outline))
			if file != "" {
				e = reopened(file, e)
			}
			e.Select()
			err := errors.Join(gestureAlong(e, geom.Pt(1, 6)), gestureAlong(e, c.from, c.to))
			if err != nil || covered(e) != c.area || len(reopened("a.mp", e).Shapes()) != 1 {
				t.Errorf("%s, from %q: an area of %g in %v (%v)", name, file, covered(e), e.Map().Polygons, err)
			}
		}
	}
}

func TestAnyShapeIsReadBackAsItWasDrawn(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		e, corners := blank(), 4+r.IntN(12)
		var star []geom.Point
		for i := range corners {
			star = append(star, roundTo(geom.Pt(20, 20).Add(geom.Polar(4+14*r.Float64(), -2*math.Pi*float64(i)/float64(corners))), r.IntN(2)))
		}
		if e.shape("shape", star) != nil {
			continue
		}
		must.Do(errors.Join(e.Rotate(float64(r.IntN(3)*17)), e.Flip(true), e.Describe(func(p *mapfmt.Polygon) { p.Name = p.Name[:r.IntN(2)] })))
		if got, drawn := reopened("a.mp", e).Shapes(), e.Shapes()[0].Points; len(got) != 1 || !sameLoop(got[0].Points, drawn) {
			t.Fatalf("%v was read as %v", drawn, got)
		}
	}
}

func TestShapesThatOnlyMeetStayApart(t *testing.T) {
	const square = `<vertex x="0" y="0"/><vertex x="0" y="4"/><vertex x="4" y="4"/><vertex x="4" y="0"/></polygon>`
	const flush = `<vertex x="4" y="0"/><vertex x="4" y="4"/><vertex x="8" y="4"/><vertex x="8" y="0"/></polygon>`
	const flared = `<vertex x="4" y="0"/><vertex x="4" y="4"/><vertex x="8" y="9"/><vertex x="8" y="0"/></polygon>`
	for second, want := range map[string]int{
		`<polygon penalty="9">` + flared:              1,
		`<polygon penalty="9">` + flush:               2,
		`<polygon penalty="8">` + flared:              2,
		`<polygon penalty="9" name="b">` + flared:     2,
		`<polygon penalty="9" tint="red">` + flared:   2,
		`<!-- door --><polygon penalty="9">` + flared: 2,
	} {
		text := `<World min_X="0" max_X="9" min_Y="0" max_Y="9"><polygon penalty="9">` + square + second + `</World>`
		if got := must.Get(mapfmt.Decode("a.mp", []byte(text), mapfmt.Options{})).Map.Shapes(); len(got) != want {
			t.Errorf("%s: %d shapes, not %d", second, len(got), want)
		}
	}
}

func TestAConcaveShapeTakesAndLosesVertices(t *testing.T) {
	e := blank()
	must.Do(draw(e, anL()...))
	e.SetTool(Select)
	if err := e.DoubleClick(geom.Pt(4.1, 7)); err != nil || !sameLoop(e.Shapes()[0].Points, slices.Insert(anL(), 3, geom.Pt(4, 7))) {
		t.Fatalf("a new vertex gave %v (%v)", e.Shapes()[0].Points, err)
	}
	if err := errors.Join(e.Delete(), gestureAlong(e, geom.Pt(4, 4)), e.Delete()); err != nil || covered(e) != 82 || len(e.Map().Polygons) != 1 {
		t.Errorf("without the inner corner: %v (%v)", e.Map().Polygons, err)
	}
}

func TestFlip(t *testing.T) {
	for sideways, want := range map[bool][]geom.Point{true: points(0, 0, 0, 4, 6, 4, 6, 10, 10, 10, 10, 0), false: points(0, 0, 0, 10, 10, 10, 10, 6, 4, 6, 4, 0)} {
		e := blank()
		if err := errors.Join(draw(e, anL()...), e.Flip(sideways)); err != nil || !sameLoop(e.Shapes()[0].Points, want) || covered(e) != 64 {
			t.Errorf("sideways %v: %v (%v)", sideways, e.Shapes()[0].Points, err)
		}
	}
}

func TestPaintToolsAnswerOnAShape(t *testing.T) {
	e := blank()
	must.Do(errors.Join(draw(e, anL()...), e.shape("shape", points(20, 0, 20, 9, 20.2, 9, 20.2, 0)), draw(e, points(30, 0, 30, 9, 35, 9)...)))
	must.Do(e.always(func(t *draft) { t.Objects = []mapfmt.Object{{At: geom.Pt(15, 2)}, {At: geom.Pt(15, 20)}} }))
	use := func(tool Tool, way ...geom.Point) string {
		e.SetTool(tool)
		e.Remark = ""
		must.Do(gestureAlong(e, way...))
		return e.Remark
	}
	if remark := use(Brush, geom.Pt(2, 2), geom.Pt(8, 2)); !strings.Contains(remark, "under the shapes") || use(Brush, geom.Pt(12, 2)) != "" {
		t.Errorf("hidden paint: %q", remark)
	}
	e.Penalty = 30
	if use(Fill, geom.Pt(2, 8)); e.Map().Polygons[0].Penalty != 30 || e.Map().Polygons[1].Penalty != 30 {
		t.Errorf("filling the L gave %v", e.Map().Polygons)
	}
	before := e.Map()
	remark := use(Eraser, geom.Pt(2, 2), geom.Pt(25, 2))
	if m := e.Map(); len(m.Polygons) != 1 || m.Polygons[0].Name != "shape 3" || len(m.Objects) != 1 || m.Base != nil || !strings.Contains(remark, "2 shapes") {
		t.Errorf("the eraser left %+v, and said %q", m, remark)
	}
	if remark := use(Eraser, geom.Pt(30, 30)); !strings.Contains(remark, "nothing") {
		t.Errorf("on free ground it said %q", remark)
	}
	if e.Undo(); e.Map() != before {
		t.Error("a stroke is not one undo step")
	}
}
