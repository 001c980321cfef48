package race

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

const (
	header = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n"
	rows   = "0,0,5.5,5.5\n200.5,0,5,6\n200,120.25,5.5,5.5\n-10,120,4,4\n"
)

func read(text string) (*mapfmt.Decoded, error) { return World{}.ReadMap("t.csv", []byte(text)) }

func TestEveryWayOfSavingACircuitReadsAlike(t *testing.T) {
	want := must.Get(read(header + rows)).Map.Objects
	// The second node moves half a metre to the left of its corner, which is inwards.
	if len(want) != 4 || want[1].At.Dist(geom.Pt(200.146, 0.353)) > 0.002 || want[1].Attrs[0].Value != "5.5" {
		t.Fatalf("read %v", want)
	}
	swap := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	for name, text := range map[string]string{
		"semicolons and decimal commas": swap(header+rows, ",", ";", ".", ","),
		"tabs and decimal commas":       swap(header+rows, ",", "\t", ".", ","),
		"spaces":                        swap(header+rows, ",", "  "),
		"a byte order mark and CRLF":    "\uFEFF" + swap(header+rows, "\n", "\r\n"),
		"quotes":                        `"` + strings.TrimSuffix(swap(header+rows, ",", `","`, ".", ",", "\n", "\"\n\""), `"`),
		"no header":                     rows,
		"no header, semicolons":         swap(rows, ",", ";", ".", ","),
		"a title, gaps and comments":    "My circuit\n\n" + header + swap(rows, "\n", "\n,,,\n# on\n"),
		"other columns":                 "No,W TR Left (m),Y,X,w_tr_right_m\n1,5.5,0,0,5.5\n2,6,0,200.5,5\n3,5.5,120.25,200,5.5\n4,4,120,-10,4",
		"the first point again":         header + rows + "0,0,5.5,5.5",
	} {
		if got, err := read(text); err != nil || got == nil || got.Warnings != nil || !slices.EqualFunc(got.Map.Objects, want, mapfmt.Object.Equal) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadCircuitsAreRefusedOrRepaired(t *testing.T) {
	for text, want := range map[string]string{
		header:                                   "t.csv: a track needs at least three nodes",
		header + "0,0,5,5\n100,0,5,5":            "t.csv: a track needs at least three nodes in different places, and this one has 2",
		header + "1,1,5,5\n1,1,5,5\n1,1,5,5":     "and this one has 1",
		header + "0,0,5,5\n90,0,5,5\n200,0,5,5":  "all lie on one line",
		header + "0,0,5,5\n1,0,5,5\n1,1,5,5":     "it must be from 30 to 50000 m",
		header + "0,0,5,5\n1e300,0,5,5\n1,9,5,5": "t.csv: ",
		header + rows + "7,x,5,5":                `t.csv:6: y_m: "x" is not a number`,
		header + rows + "7,NaN,5,5":              `t.csv:6: y_m: "NaN" is not a number`,
		header + rows + "#N/A,7,5,5":             `t.csv:6: x_m: "#N/A" is not a number`,
		header + rows + "7,7,5":                  "t.csv:6: w_tr_left_m is missing",
		header + rows + "7,7,-1,5":               "t.csv:6: w_tr_right_m is -1; a width must be from 0 to 100 m",
		header + "0,5,0,5,5,5,5,5":               "t.csv:2: it has 8 values for 4 columns",
		header + rows + "-10,120,4,4":            "t.csv:6: left out 1 repeated point",
		header + rows + "-20,60,0,0":             "t.csv:6: the road has no width",
		"x_m,y_m\n0,0\n100,0\n100,100":           "t.csv:2: the road has no width, or under 0.2 m, at 3 points",
	} {
		got := ""
		if decoded, err := read(text); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(decoded.Warnings, "\n")
			cleanLap(t, text, taskOn(decoded.Map, "laps=1"), tunedName)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, not %q", text, got, want)
		}
	}
}

func TestAFileHasLimits(t *testing.T) {
	for want, text := range map[string]string{
		"t.csv:50002: the track is over the limit of 50000 points": strings.Repeat(rows, mostPoints/4+1),
		"t.csv: the file is over the limit of 8 MiB":               rows + strings.Repeat("\n", mostBytes),
	} {
		if _, err := read(header + text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestOtherMapsAreNotClaimed(t *testing.T) {
	for _, text := range []string{"", "0,0,100,0\n0,50,100,0\n0,0,0,0", "#..#\n....", `<World x_m y_m/>`, "type octile\nheight 1\nwidth 1\nmap\n."} {
		if decoded, err := read(text); decoded != nil || err != nil {
			t.Errorf("%q gives %v, %v", text, decoded, err)
		}
	}
}

func TestBadNodesAreRefusedOrRepaired(t *testing.T) {
	corners := geom.XYWH(0, 0, 200, 120).Corners()
	for want, m := range map[string]*mapfmt.Map{
		"this map has no track": mapfmt.New(9, 9),
		"this one has 2":        trackThrough(5, corners[:2]...),
		`node 1: radius must be a number from 0.1 to 100, not "0"`: trackThrough(0, corners...),
		"left out 1 repeated point, from node 5 on":                trackThrough(5, append(corners[:4:4], corners[3])...),
		"narrower than a car":                                      trackThrough(0.8, corners...),
		"tighter than a car can turn":                              trackThrough(1.5, geom.Pt(0, 0), geom.Pt(200, 0), geom.Pt(200, 6), geom.Pt(0, 6)),
	} {
		got := ""
		if course, err := (World{}).NewTask(m, sim.Defaults(spec.Params)); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(course.(sim.Reviewer).Warnings(), "\n")
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %q, not %q", got, want)
		}
		picture := paint.NewPicture(60, 40)
		World{}.DrawMap(paint.Fit(m.Bounds, picture.Box(), 0).Canvas(picture), m, sim.View{Pixel: 2})
	}
}

func apply(name string, m *mapfmt.Map) *mapfmt.Map {
	return must.Get(spec.MapTools[slices.IndexFunc(spec.MapTools, func(tool sim.MapTool) bool { return tool.Name == name })].Apply(m))
}

func TestMarkingFromCurvature(t *testing.T) {
	for radius, want := range map[float64]string{40: "sharp", 200: "gentle", 900: "straight"} {
		var points []sim.Point
		for i := range 40 {
			points = append(points, geom.Polar(radius, float64(i)*math.Pi/20))
		}
		m := trackThrough(5, points...)
		saved := must.Get(mapfmt.Decode("t.mp", must3(mapfmt.Encode("t.mp", apply("Mark curves", m))), mapfmt.Options{})).Map
		for i, object := range saved.Objects {
			if got := must.Get(nodeKind().Values(object)).Text(bendAttr); got != want || len(m.Objects[i].Attrs) != 1 {
				t.Fatalf("on a circle of %g m a node is %s", radius, got)
			}
		}
	}
}

func must3(data []byte, _ []string, err error) []byte { return must.Get(data, err) }

func TestTheBasicDriverHeedsMarks(t *testing.T) {
	m := load("oval")
	auto := alone(taskOn(m, "laps=1"), basicName).seconds()
	m.Objects[1] = m.Objects[1].With(bendAttr, "sharp")
	if marked := alone(taskOn(m, "laps=1"), basicName).seconds(); marked < auto+5 {
		t.Errorf("a lap takes %g s, and %g s with a sharp node on the straight", auto, marked)
	}
}

func TestTrackTools(t *testing.T) {
	m := load("eight")
	before := taskOn(m).road
	reversed, wider := taskOn(apply("Reverse", m)).road, taskOn(apply("Wider road", m)).road
	if reversed.Middle[0].At != before.Middle[0].At || reversed.Middle[0].Along.Dot(before.Middle[0].Along) > -0.99 || wider.Radius[9] != 6.5 {
		t.Errorf("reversed it starts at %v, and wider its radius is %g", reversed.Middle[0], wider.Radius[9])
	}
	m.Bounds = geom.XYWH(0, 0, 10, 10)
	if fitted, cleared := apply("Fit the map", m), apply("Clear the track", m); fitted.Bounds.Union(before.Bounds) != fitted.Bounds || len(cleared.Objects) > 0 || len(m.Objects) == 0 {
		t.Errorf("fitted to %v, and cleared to %v", fitted.Bounds, cleared.Objects)
	}
	if len(before.Bridges()) != 1 || len(taskOn(load("hairpins")).road.Bridges()) != 0 {
		t.Errorf("the eight has the bridges %v", before.Bridges())
	}
}

func TestCuttingAcrossGainsNoLap(t *testing.T) {
	r := lineUp(taskOn(load("eight")), 1, sim.Agent{Builtin: tunedName})
	c, crossing := &r.cars[0], geom.Pt(291, 161)
	for c.At.Dist(crossing) > 5 {
		r.tick()
	}
	before, other := c.progress, c.road.Middle[c.road.Bridges()[0][1]%len(c.road.Middle)].At
	from := c.At
	for step := range 21 {
		c.At = from.Lerp(other, float64(step)/20)
		c.advance()
	}
	if math.Abs(c.progress-before) > 20 || !c.driver.OnRoad() {
		t.Errorf("turning off at the crossing gained %g m; on the road: %v", c.progress-before, c.driver.OnRoad())
	}
}

func FuzzReadMap(f *testing.F) {
	f.Add(header + rows)
	f.Add(strings.NewReplacer(",", ";", ".", ",").Replace(rows))
	f.Fuzz(func(t *testing.T, text string) {
		if decoded, err := read(text); err == nil && decoded != nil {
			if _, err := (World{}).NewTask(decoded.Map, sim.Defaults(spec.Params)); err != nil || decoded.Map.Check() != nil {
				t.Fatal(err, decoded.Map.Check())
			}
		}
	})
}
