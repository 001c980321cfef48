package fsm_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

var words = fsm.Vocabulary{Actions: []string{"Wait", "Go", "Stop"}, Conditions: []string{"Red", "Green"}, Sensors: []string{"Gap"}}

// recorder has settable senses, and logs the calls that it gets.
type recorder struct {
	conditions int
	sensor     float64
	calls      []string
}

func (r *recorder) Condition(n int) bool { return r.conditions>>(n-1)&1 != 0 }
func (r *recorder) Sensor(int) float64   { return r.sensor }
func (r *recorder) Enter(a int)          { r.calls = append(r.calls, fmt.Sprint("enter", a)) }
func (r *recorder) Update(a int)         { r.calls = append(r.calls, fmt.Sprint("update", a)) }
func (r *recorder) Exit(a int)           { r.calls = append(r.calls, fmt.Sprint("exit", a)) }

func decode(t testing.TB, genome string, policy fsm.Policy, priorities ...int) *fsm.Machine {
	t.Helper()
	x, err := fsm.ParseMatrix(genome)
	if err != nil {
		t.Fatal(err)
	}
	return x.Machine(policy, priorities)
}

func TestTickOrder(t *testing.T) {
	for genome, want := range map[string]string{
		"01,02":       "enter1 update1 exit1 enter2 update2 exit2 enter2",
		"01,02/03,01": "enter3 update3 exit3 enter1",
	} {
		agent, runner := &recorder{}, fsm.NewRunner(decode(t, genome, fsm.Priority))
		runner.Start(agent)
		for _, agent.conditions = range []int{0, 1, 0, 2} {
			runner.Tick(agent)
		}
		if got := strings.Join(agent.calls, " "); got != want || runner.Changes() != 2 {
			t.Errorf("%s: %s with %d changes, want %s with 2", genome, got, runner.Changes(), want)
		}
	}
}

func TestPolicies(t *testing.T) {
	for _, c := range []struct {
		policy     fsm.Policy
		priorities []int
		want       []int
	}{
		{fsm.Priority, nil, []int{3, 1, 2, 0}},
		{fsm.Priority, []int{9, 1}, []int{2, 0, 3, 1}},
		{fsm.First, nil, []int{0, 1, 2, 3}},
		{fsm.Last, nil, []int{3, 2, 1, 0}},
	} {
		var got []int
		for _, transition := range decode(t, "2121,0000,0000,0000", c.policy, c.priorities...).States[0].Transitions {
			got = append(got, transition.To)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: targets %v", c, got)
		}
	}
}

func TestNotation(t *testing.T) {
	for text, want := range map[string]string{
		"0201,3000,0000,4000/0205,3000,0000,4000": "0201,3000,0000,4000/0205,3000,0000,4000",
		" 0,2,0 || 0,0,3 || 0,2,0 ":               "020,003,020",
		"0,12 || 1,0":                             "0,12 || 1,0",
		"02, 10 / 03, 00":                         "02,10/03,00",
		"020,003":                                 "row 1 has 3 genes; with 2 rows it needs 2",
		"02,10/0":                                 "2 rows of conditions but 1 of actions",
		"0x,10":                                   `row 1 holds "x"`,
		"":                                        "there are no genes",
	} {
		x, err := fsm.ParseMatrix(text)
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && x.String() != want {
			t.Errorf("%q: got %v, %v; want %s", text, x, err, want)
		}
	}
}

// trace returns the calls that m makes on a random series of inputs.
func trace(m *fsm.Machine, seed uint64) []string {
	r, agent, runner := rand.New(rand.NewPCG(seed, 0)), &recorder{}, fsm.NewRunner(m)
	runner.Start(agent)
	for range 120 {
		agent.conditions, agent.sensor = r.IntN(4), float64(r.IntN(42)-1)/4
		agent.calls = append(agent.calls, fmt.Sprint(runner.Tick(agent)))
	}
	return agent.calls
}

// withTwin adds a copy of one state, and leads some transitions to the copy.
func withTwin(r *rand.Rand, m *fsm.Machine) *fsm.Machine {
	original := r.IntN(len(m.States))
	twin := (&fsm.Machine{Kind: m.Kind, Start: m.Start, States: append(slices.Clip(m.States), m.States[original])}).Clone()
	for _, state := range twin.States {
		for i := range state.Transitions {
			if state.Transitions[i].To == original && r.IntN(2) == 0 {
				state.Transitions[i].To = len(m.States)
			}
		}
	}
	return twin
}

func TestSimplifiedMachinesActAlike(t *testing.T) {
	r, shrunk := rand.New(rand.NewPCG(2, 2)), 0
	for seed := range uint64(3000) {
		base := fsmtest.Machine(r, words, 7)
		m := withTwin(r, base)
		simple := m.Simplify()
		if err := simple.Check(words); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(trace(m, seed), trace(simple, seed)) {
			t.Fatalf("these differ:\n%s\n%s", words.Describe(m), words.Describe(simple))
		}
		if len(simple.States) != len(base.Simplify().States) {
			t.Fatalf("the twin state was not merged:\n%s", words.Describe(m))
		}
		if len(simple.States) < len(m.Reachable()) {
			shrunk++
		}
	}
	if shrunk < 200 {
		t.Errorf("only %d machines had states to merge", shrunk)
	}
}

func TestSimplifyFindsTransitionsThatCannotFire(t *testing.T) {
	red, near := fsm.Test{Input: 1}, fsm.Test{Op: fsm.Below, Input: 1, Threshold: 5}
	m := &fsm.Machine{Kind: fsm.Mealy, States: []fsm.State{{Transitions: []fsm.Transition{
		{Guard: fsm.Guard{red, red.Negated()}, To: 1},
		{Guard: fsm.Guard{red, near, red}},
		{Guard: fsm.Guard{red.Negated()}},
		{Guard: fsm.Guard{{Op: fsm.Below, Input: 1, Threshold: 3}}, To: 1},
	}}, {}}}
	want := "S1 (start)\n  Gap < 5 and Red -> S1 / idle\n  not Red -> S1 / idle\n"
	if got := m.Simplify(); words.Describe(got) != want || len(got.States) != 1 {
		t.Errorf("got\n%s", words.Describe(got))
	}
}

func TestEqualKeysMeanEqualBehaviour(t *testing.T) {
	r, seen, repeats := rand.New(rand.NewPCG(3, 3)), map[string]*fsm.Machine{}, 0
	for seed := range uint64(5000) {
		m := fsmtest.Machine(r, words, 3)
		key := string(m.AppendKey(nil))
		if other := seen[key]; other != nil {
			repeats++
			if !slices.Equal(trace(m, seed), trace(other, seed)) {
				t.Fatalf("these share a key:\n%s\n%s", words.Describe(m), words.Describe(other))
			}
		}
		seen[key] = m
	}
	if repeats < 500 {
		t.Errorf("only %d keys repeated", repeats)
	}
}

func TestFileRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		want := fsm.File{World: "lights", Vocabulary: words, Machine: fsmtest.Machine(r, words, 6)}
		want.Machine.States[0].Name = "<\"é\">\n"
		data, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fsm.ParseFile("m.json", data); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %+v, %v", data, got, err)
		}
	}
}

func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/machine-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1FileOpensUnderAnotherNumbering(t *testing.T) {
	file, err := fsm.ParseFile("m.json", []byte(sample(t)))
	if err != nil {
		t.Fatal(err)
	}
	other := fsm.Vocabulary{Actions: []string{"Stop", "Honk", "Go"}, Conditions: []string{"Green", "Red"}, Sensors: []string{"Gap"}}
	m, err := file.For(other)
	want := "Waiting (start)\n  Green and Gap >= 2.5 -> Go\nGo\n  not Green -> Waiting\n  Gap < 1 -> Waiting\n"
	if err != nil || other.Describe(m.Machine) != want || m.Machine.States[1].Actions[0] != 3 {
		t.Errorf("got %+v, %v", m, err)
	}
}

func TestVersion1DesignKeepsItsSuperstatesAndPlaces(t *testing.T) {
	data, _ := os.ReadFile("testdata/design-v1.json")
	file, err := fsm.ParseFile("m.json", data)
	if err != nil {
		t.Fatal(err)
	}
	want := "Out (start)\n  Alarm -> Hidden / Hide\n  Tired -> Back / Walk\nBack\n  Alarm -> Hidden / Hide\n"
	if got := file.Vocabulary.Describe(file.Machine); got != want || file.Design.Groups[0].Name != "Patrol" || file.Design.Places[2][1] != 150.5 {
		t.Errorf("got %s%+v", got, file.Design)
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	good := sample(t)
	for want, text := range map[string]string{
		"m.json: the file is empty":                      "",
		"the file ends too early":                        good[:len(good)/2],
		"version 3 is newer":                             strings.Replace(good, `"version": 1`, `"version": 3`, 1),
		"this is not a mooreland-machine file":           `{"layers": []}`,
		`unknown condition "Gren"; did you mean "Green"`: strings.Replace(good, `"is": "Green"`, `"is": "Gren"`, 1),
		"state 1: transition 1: there is no state 7":     strings.Replace(good, `"to": 2`, `"to": 7`, 1),
		`m.json:8: "start" cannot be a JSON string`:      strings.Replace(good, `"start": 1`, `"start": "a"`, 1),
	} {
		if _, err := fsm.ParseFile("m.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParseMatrix(f *testing.F) {
	f.Add("0201,3000,0000,4000/0205,3000,0000,4000")
	f.Add("0,12 || 1,0")
	f.Add("12|")
	f.Fuzz(func(t *testing.T, text string) {
		x, err := fsm.ParseMatrix(text)
		if err != nil {
			return
		}
		x.Machine(fsm.Priority, nil).Simplify()
		if again, err := fsm.ParseMatrix(x.String()); err != nil || !reflect.DeepEqual(x, again) {
			t.Errorf("%q reads back as %v, %v", x, again, err)
		}
	})
}

func FuzzParseFile(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := fsm.ParseFile("m.json", data); err == nil && !slices.Equal(trace(file.Machine, 1), trace(file.Machine.Simplify(), 1)) {
			t.Error("simplifying changed the machine")
		}
	})
}

func ExampleParseMatrix() {
	x, _ := fsm.ParseMatrix("02,10")
	lights := fsm.Vocabulary{Actions: []string{"Wait", "Go"}, Conditions: []string{"Red", "Green"}}
	fmt.Print(lights.Describe(x.Machine(fsm.Priority, nil)))
	// Output:
	// Wait (start)
	//   Green -> Go
	// Go
	//   Red -> Wait
}
