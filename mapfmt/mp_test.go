package mapfmt

import (
	"bytes"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

func read(t testing.TB, name, text string) *Decoded {
	t.Helper()
	decoded, err := Decode(name, []byte(text), Options{})
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

func refuses(t *testing.T, name, text, want string) {
	t.Helper()
	if _, err := Decode(name, []byte(text), Options{}); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestOriginalMP(t *testing.T) {
	original := must.Get(os.ReadFile(testenv.Data(t, "mp/original.mp")))
	decoded := read(t, "original.mp", string(original))
	g, slow := decoded.Map.Grid(), 0
	for _, penalty := range g.Penalty {
		if penalty == 58 {
			slow++
		} else if penalty != 0 {
			t.Fatalf("a cell has the penalty %d", penalty)
		}
	}
	if g.Width != 100 || g.Height != 200 || slow != 1500 || decoded.Warnings != nil {
		t.Errorf("%d×%d cells, %d slow, warnings %v", g.Width, g.Height, slow, decoded.Warnings)
	}
	if saved := encodeMP(decoded.Map); !slices.Equal(strings.Fields(string(saved)), strings.Fields(string(original))) {
		t.Errorf("a save changed it:\n%s", saved)
	}
}

const cleanMP = `<World min_X="0" max_X="10" min_Y="0" max_Y="8">
  <polygon place="café" name="pond" penalty="58">
    <vertex x="1.5" y="1"/>
    <vertex x="1.5" y="5"/>
    <vertex x="6" y="5"/>
  </polygon>
</World>
`

func TestMPAsPeopleWriteIt(t *testing.T) {
	want := read(t, "a.mp", cleanMP).Map
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanMP) }
	for name, text := range map[string]string{
		"letter case":    replaced("polygon", "Polygon", "vertex", "VERTEX", "min_X", "MIN_x", "World", "world", " y=", " Y="),
		"anticlockwise":  replaced(`x="1.5" y="5"`, `x="6" y="5"`, `x="6" y="5"`, `x="1.5" y="5"`),
		"closing vertex": replaced("</polygon>", `<vertex x="1.5" y="1"/></polygon>`),
		"spaces":         replaced(`"1.5"`, `" 1.5 "`, `="58"`, ` = " 58 "`),
		"decimal comma":  replaced("1.5", "1,5"),
		"percent":        replaced("58", "58%"),
		"BOM and CRLF":   "\uFEFF" + replaced("\n", "\r\n"),
		"UTF-16":         must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + cleanMP)),
		"Latin-1":        must.Get(charmap.ISO8859_1.NewEncoder().String("\n<?xml version='1.0' encoding='ISO-8859-1'?>\n" + cleanMP)),
	} {
		if got := read(t, name, text); !reflect.DeepEqual(got.Map, want) || got.Warnings != nil {
			t.Errorf("%s: got %+v", name, got)
		}
	}
	collinear := read(t, "a.mp", replaced(`<vertex x="1.5" y="5"/>`, `<vertex x="1.5" y="2.1"/><vertex x="1.5" y="5"/>`))
	if len(collinear.Map.Polygons) != 1 || !reflect.DeepEqual(collinear.Map.Grid(), want.Grid()) {
		t.Errorf("collinear points: got %+v", collinear.Map)
	}
	concave := read(t, "a.mp", replaced("</polygon>", `<vertex x="2" y="4"/></polygon>`))
	if len(concave.Map.Polygons) != 2 || !strings.Contains(concave.Warnings[0], `a.mp:2: polygon "pond" is concave`) {
		t.Errorf("concave: got %+v", concave)
	}
}

func TestBadMPNamesThePlaceAndTheCause(t *testing.T) {
	for want, change := range map[string][]string{
		`a.mp:2: polygon "pond": it crosses itself`:           {"</polygon>", `<vertex x="0" y="3"/></polygon>`},
		`a.mp:2: polygon "pond": it has fewer than three`:     {`<vertex x="6" y="5"/>`, ""},
		`a.mp:5: polygon "pond": x: "six" is not a number`:    {`"6"`, `"six"`},
		`a.mp:5: polygon "pond": x: "NaN" is not a number`:    {`"6"`, `"NaN"`},
		`a.mp:2: polygon "pond": the penalty "158" is not`:    {"58", "158"},
		"a.mp:1: <World> has no max_Y":                        {`max_Y="8"`, ""},
		"a.mp:1: the bounds are empty":                        {`"10"`, `"0"`},
		"is 5000×8 cells, over the limit of 4096×4096":        {`"10"`, `"5000"`},
		"broken XML: the file ends too early":                 {"</World>", ""},
		"a.mp:6: broken XML: element <polygon> closed by":     {"</polygon>", "</poly>"},
		"version 2 is newer":                                  {"<World", `<World mooreland_version="2"`},
		"nested over the limit of 64":                         {"</World>", strings.Repeat("<a>", 70) + strings.Repeat("</a>", 70) + "</World>"},
		"row 1 of the base grid: it has 3 cells, but the wid": {"</World>", `<base_grid width="2" height="1" x="0" y="0" cell_size="1"><row>3*0</row></base_grid></World>`},
	} {
		refuses(t, "a.mp", strings.Replace(cleanMP, change[0], change[1], 1), want)
	}
	refuses(t, "a.mp", must.Get(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(cleanMP)), "UTF-16 with no byte order mark")
	refuses(t, "a.mp", must.Get(charmap.ISO8859_1.NewEncoder().String(cleanMP)), "a.mp:2: the text here is not UTF-8")
	refuses(t, "a.mp", " \n", "a.mp: the file is empty")
	triangle := `<polygon penalty="1"><vertex x="0" y="0"/><vertex x="0" y="1"/><vertex x="1" y="0"/></polygon>`
	refuses(t, "a.mp", strings.Replace(cleanMP, "</World>", strings.Repeat(triangle, maxPolygons)+"</World>", 1), "over the limit of 100000 polygons")
}

func TestVersion1MPSurvivesEditsAndASave(t *testing.T) {
	sample := must.Get(os.ReadFile("testdata/everything-v1.mp"))
	m := read(t, "a.mp", string(sample)).Map
	if g := m.Grid(); g.Width != 8 || g.Penalty[0] != 30 || g.Penalty[g.Cell(0, 1)] != Wall || m.Objects[0].Attrs[0] != (Attr{"seats", "2"}) {
		t.Errorf("got %+v", m)
	}
	if saved := encodeMP(m); !bytes.Equal(saved, sample) {
		t.Errorf("a save changed it:\n%s", saved)
	}
	m.Polygons[0].Points = append([]Point{{X: 2.25, Y: 0}}, m.Polygons[0].Points[1], Point{X: 3.75, Y: 2.5})
	for _, kept := range []string{"<!-- top -->", `author="me"`, "<!-- the tip -->", `<vertex x="3.75" y="2.5" z="7"/>`, "<note>wet &amp; cold</note>", `tint="blue"`, "<!-- end -->"} {
		if saved := string(encodeMP(m)); !strings.Contains(saved, kept) {
			t.Errorf("%s is gone from\n%s", kept, saved)
		}
	}
}

func TestVersion1TiledFilesOpenWhole(t *testing.T) {
	want := must.Get(Load("testdata/everything-v1.mp", Options{})).Map
	for _, name := range []string{"testdata/everything-v1.tmx", "testdata/everything-v1.tmj"} {
		got := must.Get(Load(name, Options{})).Map
		if !reflect.DeepEqual(got.Grid(), want.Grid()) || len(got.Polygons) != len(want.Polygons) || !slices.EqualFunc(got.Objects, want.Objects, Object.Equal) {
			t.Errorf("%s gives %+v", name, got)
		}
	}
}

func TestCellsTakeTheLastPolygonThatHoldsTheirCentre(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		m := &Map{Bounds: geom.XYWH(-3.3, 2, 5+140*r.Float64(), 9.1), CellSize: 0.7}
		for range 12 {
			a := m.Bounds.Min.Add(geom.Pt(r.Float64()*m.Bounds.Dx(), r.Float64()*9))
			points := geom.Tidy([]Point{a, a.Add(geom.Polar(70*r.Float64(), 7*r.Float64())), a.Add(geom.Polar(9, 7*r.Float64()))})
			m.Polygons = append(m.Polygons, Polygon{Penalty: r.IntN(101), Points: points})
		}
		g := m.Grid()
		for c, got := range g.Penalty {
			want := 0
			for _, polygon := range m.Polygons {
				if geom.Contains(polygon.Points, g.Center(Cell(c))) {
					want = polygon.Penalty
				}
			}
			if int(got) != want {
				t.Fatalf("cell %d has %d, want %d", c, got, want)
			}
		}
	}
}

func TestSharedEdgesThroughCellCentresLeaveNoGap(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 500 {
		m := New(3, 3)
		m.CellSize = 0.1
		hub, corners := geom.Pt(float64(1+r.IntN(58))*0.05, float64(1+r.IntN(58))*0.05), m.Bounds.Corners()
		for i, a := range corners {
			b := corners[(i+1)%4]
			// The middle point makes a T with the neighbour's whole edge.
			m.Polygons = append(m.Polygons, Polygon{Penalty: Wall, Points: []Point{hub, a, hub.Lerp(b, 0.3)}}, Polygon{Penalty: Wall, Points: []Point{hub.Lerp(b, 0.3), a, b}})
		}
		if gap := slices.Index(m.Grid().Penalty, 0); gap >= 0 {
			t.Fatalf("with the hub at %v, cell %d is free", hub, gap)
		}
	}
}

func TestThinWalls(t *testing.T) {
	m := New(20, 20)
	for _, outline := range [][]Point{
		geom.XYWH(2.6, 0, 0.5, 20).Corners(),  // between centres
		geom.XYWH(5.25, 0, 0.5, 20).Corners(), // thin, but on them
		{{X: 8, Y: 0}, {X: 14, Y: 20}, {X: 14.3, Y: 20}, {X: 8.3, Y: 0}},
		{{X: 15, Y: 2}, {X: 17.1, Y: 19}, {X: 19, Y: 2}}, // only its tip is thin
	} {
		m.Polygons = append(m.Polygons, Polygon{Penalty: Wall, Points: outline})
	}
	if got := m.ThinWalls(m.Grid()); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("thin walls: %v", got)
	}
	if warnings := read(t, "a.mp", string(encodeMP(m))).Warnings; len(warnings) != 2 || !strings.Contains(warnings[0], "polygon 1 is too thin") {
		t.Errorf("warnings: %v", warnings)
	}
}

func TestWhatAnMPMeantForUsIsNotDroppedInSilence(t *testing.T) {
	for want, change := range map[string][2]string{
		"a.mp:1: the attribute cellsize is kept and not used; did you mean cell_size?": {"<World", `<World cellsize="2"`},
		"a.mp:2: the attribute plcae is kept":                                          {"place", "plcae"},
		"a.mp:6: <vertx> is kept and not used; did you mean <vertex>?":                 {"</polygon>", `<vertx x="6" y="1"/></polygon>`},
		"a.mp:6: <point> holds vertices or places":                                     {"</polygon>", `<point x="6" y="1"/></polygon>`},
		`a.mp:2: the text "6,1" inside <polygon>`:                                      {"</polygon>", `6,1</polygon>`},
		"a.mp:7: <vertex> does not belong inside <World>":                              {"</World>", `<vertex x="6" y="1"/></World>`},
		"a.mp:7: <room> holds vertices":                                                {"</World>", `<room><polygon><VERTEX/></polygon></room></World>`},
		"a.mp:7: this object has no kind":                                              {"</World>", `<world_object type="door" x="1" y="1"/></World>`},
		"a.mp:5: <vertex> has x twice":                                                 {`x="6"`, `x="6" x="7"`},
		`a.mp: polygon "pond" lies outside the bounds, 0,0 to 1,8`:                     {`max_X="10"`, `max_X="1"`},
		`a.mp: polygon "pond" lies partly outside`:                                     {`max_X="10"`, `max_X="3"`},
	} {
		if got := read(t, "a.mp", strings.Replace(cleanMP, change[0], change[1], 1)).Warnings; len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestThousandsAreNotTakenForFractions(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanMP) }
	refuses(t, "a.mp", replaced(`"10"`, `"1,000"`), `a.mp:1: "1,000" may be thousands or a fraction; write 1000, or 1,0000`)
	refuses(t, "a.mp", replaced(`"10"`, `"1,000"`, "1.5", "2"), `"1,000" may be thousands`)
	refuses(t, "a.mp", replaced(`"10"`, `"1.000"`, "1.5", "1,5"), `"1.000" may be thousands`)
	for _, text := range []string{replaced(`"10"`, `"9,125"`, "1.5", "1,5"), replaced(`"10"`, `"9.125"`)} {
		if got := read(t, "a.mp", text).Map.Bounds.Max.X; got != 9.125 {
			t.Errorf("%s: got %g", text, got)
		}
	}
}
