package mapfmt_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/lafriks/go-tiled"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
)

func encode(t testing.TB, name string, m *mapfmt.Map) []byte {
	t.Helper()
	data, _, err := mapfmt.Encode(name, m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t testing.TB, data []byte) *mapfmt.Map {
	t.Helper()
	decoded, err := mapfmt.Decode("file", data, mapfmt.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return decoded.Map
}

func TestASaveThenALoadGivesTheSameMap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		m := maptest.Map(r)
		for _, name := range []string{"a.mp", "a.tmx", "a.tmj"} {
			if data := encode(t, name, m); !reflect.DeepEqual(decode(t, data), m) {
				t.Fatalf("%+v\nreads back as\n%+v\nfrom\n%s", m, decode(t, data), data)
			}
		}
		for _, name := range []string{"a.tga", "a.png", "a.txt", "a.csv"} {
			if got, want := decode(t, encode(t, name, m)).Grid(), m.Grid(); got.Width != want.Width || !slices.Equal(got.Penalty, want.Penalty) {
				t.Fatalf("%s: the cells differ", name)
			}
		}
	}
}

func TestAGridAsPolygonsHasTheSameCells(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		m := maptest.Map(r)
		want := m.Grid()
		var err error
		m.Polygons, err = want.Polygons("grid")
		if err != nil {
			t.Fatal(err)
		}
		m.Base = nil
		if !reflect.DeepEqual(m.Grid(), want) {
			t.Fatal("the cells differ")
		}
	}
}

func TestAnotherLibraryReadsOurTMX(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		m := maptest.Map(r)
		m.Base = nil
		theirs, err := tiled.LoadReader(".", bytes.NewReader(encode(t, "a.tmx", m)))
		if err != nil {
			t.Fatal(err)
		}
		objects := theirs.ObjectGroups[0].Objects
		if len(objects) != len(m.Polygons) || float64(theirs.Width) != math.Ceil(m.Bounds.Dx()) {
			t.Fatalf("%d objects on a map %d wide", len(objects), theirs.Width)
		}
		for i, polygon := range m.Polygons {
			object := objects[i]
			if object.Name != polygon.Name || object.Properties.GetInt("penalty") != polygon.Penalty {
				t.Fatalf("object %d: %+v", i, object)
			}
			for j, p := range *object.Polygons[0].Points {
				at := m.Bounds.Min.Add(geom.Pt((object.X+p.X)/float64(theirs.TileWidth), float64(theirs.Height)-(object.Y+p.Y)/float64(theirs.TileHeight)))
				if at.Dist(polygon.Points[j]) > 1e-9 {
					t.Fatalf("object %d: vertex %v, want %v", i, at, polygon.Points[j])
				}
			}
		}
	}
}

// fuzzReader holds a reader to this: an error names the file, and a map that is
// accepted can be used and saved.
func fuzzReader(f *testing.F, name string, seeds ...string) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 6 {
		if data, _, err := mapfmt.Encode(name, maptest.Map(r)); err == nil {
			f.Add(data)
		}
	}
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := mapfmt.Decode(name, data, mapfmt.Options{})
		if err != nil {
			if !strings.HasPrefix(err.Error(), name) {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		if width, height := decoded.Map.Cells(); width*height > 1<<16 {
			return
		}
		if again := decode(t, encode(t, "a.mp", decoded.Map)); !reflect.DeepEqual(again.Grid(), decoded.Map.Grid()) {
			t.Fatal("the cells changed in a save")
		}
	})
}

func FuzzMP(f *testing.F) {
	sample, _ := os.ReadFile("testdata/everything-v1.mp")
	fuzzReader(f, "a.mp", string(sample), `<World min_X="0" max_X="9" min_Y="0" max_Y="9"><polygon><vertex x="0" y="0"/><vertex x="4" y="8"/><vertex x="8" y="0"/><vertex x="4" y="3"/></polygon></World>`)
}

func FuzzTGA(f *testing.F) {
	fuzzReader(f, "a.tga", "\x00\x01\x09\x00\x00\x02\x00\x18\x00\x00\x00\x00\x02\x00\x01\x00\x08\x20abcdef\x81\x01", "\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x01\x00\x20\x08\x81abcd")
}
func FuzzPNG(f *testing.F)  { fuzzReader(f, "a.png") }
func FuzzText(f *testing.F) { fuzzReader(f, "a.txt", "Title\n# c\n0;58,5;100;\n1;2;3%") }
func FuzzMovingAI(f *testing.F) {
	fuzzReader(f, "a.map", "type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n")
}
func FuzzTMX(f *testing.F) {
	fuzzReader(f, "a.tmx", `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" infinite="1"><group offsetx="1"><layer width="2" height="1"><properties><property name="penalty" value="9"/></properties>`+
		`<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,0</chunk></data></layer><objectgroup><object width="9" height="4" rotation="7"><ellipse/></object></objectgroup></group></map>`)
}
func FuzzTMJ(f *testing.F) {
	fuzzReader(f, "a.tmj", `{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","width":1,"height":1,"data":"AQAAAA==","properties":{"penalty":5}}]}`)
}

// BenchmarkTenTimesTheInput loads and rasterises a map and one ten times as
// large, in turn, and reports the ratio of their times.
func BenchmarkTenTimesTheInput(b *testing.B) {
	r := rand.New(rand.NewPCG(5, 5))
	polygons := func(scale int) *mapfmt.Map {
		m := mapfmt.New(1000, 1000)
		for range 10_000 * scale {
			m.Polygons = append(m.Polygons, maptest.Polygon(r, m.Bounds, 5))
		}
		return m
	}
	cells := func(scale int) *mapfmt.Map {
		g := mapfmt.NewGrid(4000, 400*scale)
		for i := range g.Penalty {
			g.Penalty[i] = uint8(i / 7 % 101)
		}
		return mapfmt.FromGrid(g)
	}
	for _, c := range []struct {
		name string
		make func(int) *mapfmt.Map
	}{{"polygons.mp", polygons}, {"polygons.tmx", polygons}, {"cells.tga", cells}, {"cells.png", cells}, {"cells.txt", cells}, {"cells.mp", cells}} {
		b.Run(c.name, func(b *testing.B) {
			files, took := [2][]byte{encode(b, c.name, c.make(1)), encode(b, c.name, c.make(10))}, [2]time.Duration{}
			for b.Loop() {
				for i, data := range files {
					runtime.GC()
					began := time.Now()
					decode(b, data).Grid()
					took[i] += time.Since(began)
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "times-the-time")
			b.ReportMetric(float64(took[1].Milliseconds())/float64(b.N), "ms-large")
		})
	}
}

func ExampleDecode() {
	decoded, _ := mapfmt.Decode("pond.txt", []byte("0 58 100\n0  0 100\n"), mapfmt.Options{})
	grid := decoded.Map.Grid()
	cell, _ := grid.CellAt(mapfmt.Point{X: 1.5, Y: 1.5})
	fmt.Println(grid.Width, grid.Height, grid.Penalty[cell])
	// Output: 3 2 58
}
