package tracefile

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
)

func guard() fsm.File {
	return fsm.File{
		Vocabulary: fsm.Vocabulary{Actions: []string{"Walk", "=Run"}, Conditions: []string{"Sees", "Hears"}, Sensors: []string{"Range"}},
		Machine: &fsm.Machine{States: []fsm.State{
			{Name: "a, b", Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 1}, {Op: fsm.Below, Input: 1, Threshold: 2}}, To: 1}}},
			{Actions: []int{2, 1}},
		}},
	}
}

func rows(text string, file fsm.File) (string, error) {
	log, err := Open("t.csv", []byte(text), file)
	if err != nil {
		return "", err
	}
	var all []string
	err = log.Each(func(row *Row) error {
		all = append(all, fmt.Sprint(row.Starts, row.Sensed.Condition(1), row.Sensed.Sensor(1), *cmp.Or(row.State, new("?")), "/", *cmp.Or(row.Action, new("?"))))
		return nil
	})
	return strings.Join(append(all, log.Warnings...), "\n"), err
}

const clean = "episode,tick,Sees,Hears,Range,state,action\n1,1,0,0,1234.5,\"a, b\",\n1,2,1,0,0.25,2,'=Run+Walk\n"

func TestTheFormat(t *testing.T) {
	tape := fsm.NewLongTape(2, 1)
	record := recorder(tape)
	record(fsm.Moment{0, math.Float64bits(1234.5)})
	record(fsm.Moment{1, math.Float64bits(0.25)})
	var out strings.Builder
	must.Do(NewWriter(&out, guard()).Episode(tape))
	if out.String() != clean || !Recognizes([]byte(clean)) {
		t.Errorf("got\n%s", &out)
	}
}

func TestEveryNumberAndAwkwardNameComesBack(t *testing.T) {
	file := fsm.File{
		Vocabulary: fsm.Vocabulary{Actions: []string{"A"}, Conditions: []string{"tick", "-x;y"}, Sensors: []string{"state", "a_b", "ab"}},
		Machine:    &fsm.Machine{States: []fsm.State{{Name: "two\n\"lines\""}}},
	}
	random, tape := rand.New(rand.NewPCG(1, 2)), fsm.NewLongTape(2, 3)
	record := recorder(tape)
	record(fsm.Moment{0, math.Float64bits(math.Inf(1)), math.Float64bits(math.Inf(-1)), 1})
	for range 3000 {
		record(fsm.Moment{random.Uint64N(4), random.Uint64() &^ (1 << 62), math.Float64bits(random.NormFloat64()), math.Float64bits(float64(random.IntN(1e6)) / 1000)})
	}
	var out bytes.Buffer
	must.Do(NewWriter(&out, file).Episode(tape))
	count := 0
	must.Do(must.Get(Open("t.csv", out.Bytes(), file)).Each(func(row *Row) error {
		if !slices.Equal(row.Sensed, tape.At(count)) || *row.State != file.Machine.States[0].Name {
			t.Fatalf("row %d reads %+v", count+1, row)
		}
		count++
		return nil
	}))
	if count != 3001 {
		t.Errorf("%d rows were read", count)
	}
}

func TestTracesAsPeopleSaveThem(t *testing.T) {
	want := must.Get(rows(clean, guard()))
	for how, text := range map[string]string{
		"from Windows":        "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"in German":           "sep=;\nMy log\n\nEpisode;Tick;Sees;Hears;Range;State;Action;\n1;1;0;0;1234,5;a, b;;\n;;;;\n1;2;1;0;0,25;2;=Run+Walk;",
		"with tabs":           "tick\tsees\trange\tstate\taction\n0\tFALSE\t1.2345E+03\ta, b\n1\ttrue\t0.25\t2\t=Run+Walk\n",
		"by pandas, from 0":   ",state,action,episode,tick,Sees,Range\n0,\"a, b\",,0,0.0,0.0,1234.5\n1,2,=Run+Walk,0,1.0,1.0,0.25\n",
		"with spaces":         strings.ReplaceAll(strings.ReplaceAll(clean, ",", ", "), ",  b", ", b"),
		"with a header again": clean + "episode,tick,Sees,Hears,Range,state,action\n",
	} {
		if got, err := rows(text, guard()); got != want {
			t.Errorf("%s: %v\n%s", how, err, got)
		}
	}
	for _, c := range [][3]string{
		{"Sees,", "Seen,", `t.csv:1: there is no column for "Sees", which the machine tests; the world has no Seen`},
		{"Hears,", "Heard,", `unknown column "Heard"; did you mean "Hears"?`},
		{"Hears,", "Sees,", `t.csv:1: the column "Sees" stands twice`},
		{"1,2,1", "1,3,1", "t.csv:3: tick 3 follows tick 1 of episode 1"},
		{"1,2,1", "n/a,2,1", `t.csv:3: episode: "n/a" is not a whole number`},
		{"1,1,0", "1,7,0", "t.csv:2: episode 1 starts at tick 7"},
		{"1,2,1", "1,2,2", `t.csv:3: Sees: "2" is not 0, 1, true or false`},
		{"0.25", "", `t.csv:3: Range: "" is not a number`},
		{"0.25", "0,25", "t.csv:3: the row has 8 cells, and the header 7"},
		{"0.25", `"0,25"`, `t.csv:3: Range: "0,25" has ',' where other rows have '.'`},
		{"1234.5", `"1,234"`, "may be thousands or a fraction"},
		{",2,'=Run+Walk\n", "", "t.csv:3: the last row is cut short"},
		{",2,'=Run+Walk", "", "t.csv:3: the row ends early"},
		{"tick", "time", "this is not a trace"},
	} {
		if got, err := rows(strings.Replace(clean, c[0], c[1], 1), guard()); !strings.Contains(fmt.Sprint(got, err), c[2]) {
			t.Errorf("%s for %s: %v\n%s", c[1], c[0], err, got)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(clean)
	f.Add("title\ntick;action;Sees;Range\n0;A;true;1,5\n1;;0;nan")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := rows(text, guard()); err != nil && !strings.HasPrefix(err.Error(), "t.csv") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// An idler has no actions, so the methods for those are never called.
type idler struct {
	fsm.Agent
	at fsm.Moment
}

func (i idler) Condition(number int) bool { return i.at.Condition(number) }
func (i idler) Sensor(number int) float64 { return i.at.Sensor(number) }

func recorder(tape *fsm.Tape) func(fsm.Moment) {
	runner := fsm.NewRunner(&fsm.Machine{States: []fsm.State{{}}})
	runner.Record(tape)
	return func(at fsm.Moment) { runner.Tick(idler{at: at}) }
}
