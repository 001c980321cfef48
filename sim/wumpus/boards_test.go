package wumpus

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func sameBoard(t *testing.T, what string, got, want *mapfmt.Map) {
	t.Helper()
	a, b := newTask(t, got, "").fixed, newTask(t, want, "").fixed
	if a.Width != b.Width || a.entry != b.entry || a.exit != b.exit || !slices.Equal(a.cells, b.cells) {
		t.Errorf("%q is read as %v", what, got.Objects)
	}
}

func read(text string) (*mapfmt.Decoded, error) {
	return setup.DecodeMap([]sim.World{World{}}, "b.txt", []byte(text), mapfmt.Options{})
}

func TestThePublicBoardIsTheTextbookOne(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "wumpus/testworld.txt"))
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := read(string(data))
	if err != nil {
		t.Fatal(err)
	}
	sameBoard(t, "testworld.txt", decoded.Map, textbook(t))
}

func TestBoardFilesAsPeopleWriteThem(t *testing.T) {
	usual := drawn("W . T", "EX P .")
	for text, want := range map[string]*mapfmt.Map{
		"size 3 2\nwumpus 1 2\ngold 3 2\npit 2 1\n":                                        usual,
		"\uFEFF# a cave\r\n\r\nPIT\t2\t1 # deep\r\nWumpus: (1, 2)\r\nGold;3;2\r\nSize 3×2": usual,
		"size = 3 x 2\rpit 2.0 1\rpit 2 1\rtreasure 3 2\rwumpus 1 2":                       usual,
		"size 2\nentry 2 2\ngold 1 1":                                                      drawn(". EX", "T ."),
		"size 2\nexit 2 1\ngold 1 2\ngold 2 2":                                             drawn("T T", "E X"),
	} {
		decoded, err := read(text)
		if err != nil {
			t.Fatal(err)
		}
		sameBoard(t, text, decoded.Map, want)
		data, _, _ := mapfmt.Encode("b.mp", decoded.Map)
		decoded, err = read(string(data))
		if err != nil {
			t.Fatal(err)
		}
		sameBoard(t, string(data), decoded.Map, want)
	}
	for _, other := range []string{"Size of the hall\n0 0\n0 100\n", "type octile\nheight 1\nwidth 1\nmap\n.\n", "#.\n.#\n", `<World min_X="0"/>`, ""} {
		if decoded, err := (World{}).ReadMap("b.txt", []byte(other)); decoded != nil || err != nil {
			t.Errorf("%q is claimed as a board (%v)", other, err)
		}
	}
}

func TestBadBoardFiles(t *testing.T) {
	for text, want := range map[string]string{
		"size 4\ngold 2 2\npit 5 1":  "b.txt:3: pit 5 1 is outside the board, whose cells count from 1 1 to 4 4",
		"size 4\ngold 0 2":           "b.txt:2: gold 0 2 is outside the board",
		"size 4\ngold 2 2\nwampus 1": `b.txt:3: unknown word "wampus"; did you mean "wumpus"?`,
		"size 4\ngold 2":             "b.txt:2: gold takes two whole numbers",
		"size 4\ngold 2.5 2":         "b.txt:2: gold takes two whole numbers",
		"gold 2 2\npit 1 2":          "b.txt: the board has no size",
		"size 4\nsize 5":             "b.txt:2: the size is given twice",
		"size 1e9":                   "b.txt:1: the size must be from 1 to 100",
		"size four":                  "b.txt:1: size takes a whole number",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestBadAndHopelessBoards(t *testing.T) {
	with := func(kind string, x, y float64) *mapfmt.Map {
		m := drawn("EX T")
		return withObjects(m, append(m.Objects, mapfmt.Object{Kind: kind, At: geom.Pt(x, y)}))
	}
	for _, c := range []struct {
		m                      *mapfmt.Map
		settings, fault, doubt string
	}{
		{m: drawn("X T"), fault: "the board has no entry"},
		{m: drawn("E T"), fault: "the board has no exit"},
		{m: drawn("EX P"), fault: "the board has no treasure"},
		{m: drawn("EXP T"), fault: "a pit or a wumpus is on the entry"},
		{m: drawn("EX ET"), fault: "the board has an entry at (0,0) and another at (1,0)"},
		{m: drawn("EX WWT"), fault: "two wumpuses are at (1,0)"},
		{m: with(pitKind, 2, 0), fault: "the pit at (2,0) is outside the board, whose cells are (0,0) to (1,0)"},
		{m: with(wumpusKind, 0.5, -0.5), fault: "the wumpus at (0,-1) is outside the board"},
		{m: with("pitt", 1, 0), fault: `unknown kind of object "pitt"; did you mean "pit"?`},
		{m: drawn("EX T" + strings.Repeat(" .", maxSide)), fault: "the board is 102×1 cells, over the limit"},
		{m: dealt(), settings: "wumpuses=16", fault: "a 4×4 board has 15 cells beside the entry"},
		{m: dealt(), settings: "width=1 height=1", fault: "a 1×1 board has 0 cells"},
		{m: drawn("EX PT"), doubt: "the board is hopeless: no pit-free way leads to a treasure"},
		{m: drawn("E T P X"), doubt: "the board is hopeless: no pit-free way leads to the exit"},
		{m: drawn("EX W T"), settings: "arrows=0", doubt: "the board is hopeless: a wumpus bars the way, and arrows is 0"},
		{m: drawn("EX T"), settings: "width=9", doubt: "width and height are for random boards; this one is fixed, and 2×1"},
		{m: mapfmt.New(8, 8), doubt: "with no objects the map is not used: boards are random, and 4×4 by width and height"},
		{m: drawn("EX W T")},
		{m: dealt(), settings: "width=9"},
	} {
		made, err := World{}.NewTask(c.m, values(t, c.settings))
		if err != nil && (c.fault == "" || !strings.HasPrefix(err.Error(), c.fault)) {
			t.Errorf("%v, where the fault is %q", err, c.fault)
		} else if err == nil && (c.fault != "" || strings.Join(made.(sim.Reviewer).Warnings(), "\n") != c.doubt) {
			t.Errorf("%+v: no error, and the warnings %q", c, made.(sim.Reviewer).Warnings())
		}
	}
}

func TestDealingGivesAnotherSolvableBoardEachTime(t *testing.T) {
	m := drawn(". . . . .", ". W . W .", ". . . . .", "EX . T . .")
	m.Bounds, m.CellSize = geom.XYWH(-1, -1, 1.5, 1.2), 0.3
	for range 50 {
		next, err := dealObjects(m)
		if err != nil {
			t.Fatal(err)
		}
		if task := newTask(t, next, ""); task.warnings != nil || len(task.fixed.wumpuses) != 2 || slices.EqualFunc(m.Objects, next.Objects, mapfmt.Object.Equal) {
			t.Fatalf("%v: %v", task.warnings, next.Objects)
		}
		m = next
	}
}

func FuzzBoard(f *testing.F) {
	f.Add("size 3 2\nwumpus 1 2\ngold 3 2\npit 2 1 # deep\n")
	f.Add("Size: 5x1\r\nentry (3, 1)\r\nexit 1 1\r\nwumpus 2 1\r\nwumpus 4 1\r\ntreasure 5 1")
	params := sim.Defaults(World{}.Spec().Params)
	f.Fuzz(func(t *testing.T, text string) {
		decoded, err := World{}.ReadMap("b.txt", []byte(text))
		if err != nil && !strings.HasPrefix(err.Error(), "b.txt:") {
			t.Fatal(err)
		} else if decoded == nil {
			return
		}
		if made, err := (World{}).NewTask(decoded.Map, params); err == nil && made.(*task).fixed.Cells() < 200 {
			if s := made.(*task).stage(0, sim.Agent{Builtin: bayes}).finish(); s.solvable != (s.ending == won) {
				t.Fatal(s.story())
			}
		}
	})
}
