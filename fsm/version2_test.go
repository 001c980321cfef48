package fsm_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

func sampleOfVersion2() string { return string(must.Get(os.ReadFile("testdata/design-v2.json"))) }

func parse(text string) (fsm.File, error) { return fsm.ParseFile("m.json", []byte(text)) }

func TestVersion2HasTimersLocksAndPassesOverItsOwnTarget(t *testing.T) {
	m := must.Get(parse(sampleOfVersion2())).Machine
	want := `Driving (start, locked)
  Red -> Braking
  Gap < 1 -> Braking
Braking
  Gap < 1 -> Braking
  after 3 ticks -> Waiting (locked)
Waiting
  Green and after 1 tick -> Driving
`
	if got := words.Describe(m); got != want || m.Wait() != 4 {
		t.Errorf("got a wait of %d in\n%s", m.Wait(), got)
	}
	agent, runner := &recorder{conditions: 1}, fsm.NewRunner(m)
	for _, agent.sensor = range []float64{5, 5, 0, 5, 5, 5, 5} {
		runner.Tick(agent)
	}
	if got := strings.Join(agent.calls, " "); got != "exit2 enter3 update3 exit3 enter3 update3 update3 update3 exit3 enter1" {
		t.Errorf("the calls were %s", got)
	}
}

func TestVersion1SuperstatesMigrateToRestart(t *testing.T) {
	old := must.Get(parse(strings.Replace(sampleOfVersion2(), `"version": 2`, `"version": 1`, 1)))
	saved := string(must.Get(json.Marshal(old)))
	if !strings.Contains(saved, `"version":2`) || strings.Count(saved, `"restart":true`) != 2 {
		t.Errorf("it is saved as %s", saved)
	}
	for _, file := range []fsm.File{old, must.Get(parse(saved)), must.Get(old.For(words))} {
		if got := words.Describe(file.Machine); !strings.Contains(got, "Braking\n  Red -> Braking\n") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestAnOuterSuperstateComesFirstWhereverItIsListed(t *testing.T) {
	leadsTo := func(to int, members ...int) fsm.Group {
		return fsm.Group{Members: members, Transitions: []fsm.Transition{{To: to}}}
	}
	design := fsm.Design{Machine: &fsm.Machine{States: make([]fsm.State, 8)},
		Groups: []fsm.Group{leadsTo(4, 0), leadsTo(5, 1, 3), leadsTo(6, 0, 1, 2), leadsTo(7, 0, 1)}}
	for state, want := range [][]int{{6, 7, 4}, {5, 6, 7}} {
		var got []int
		for _, transition := range design.Flatten().States[state].Transitions {
			got = append(got, transition.To)
		}
		if !slices.Equal(got, want) {
			t.Errorf("state %d tries %v, want %v", state, got, want)
		}
	}
}

func TestDesignRoundTrip(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		design := fsmtest.Design(r, words, 6)
		want := fsm.File{Vocabulary: words, Machine: design.Flatten(), Design: design}
		data := must.Get(json.Marshal(want))
		if got, err := parse(string(data)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s: got %+v, %v", data, got, err)
		}
		plain := string(must.Get(want.PlainJSON()))
		if strings.Contains(plain, `"version":1`) == strings.Contains(plain, "after") || strings.Contains(plain, "locked") || strings.Contains(plain, "superstates") ||
			!slices.Equal(trace(must.Get(parse(plain)).Machine, 1), trace(want.Machine, 1)) {
			t.Fatalf("%s is plainly %s", data, plain)
		}
	}
}

func TestSimplifyKeepsWhatIsLocked(t *testing.T) {
	locked := func(m *fsm.Machine) (list []string) {
		for _, state := range m.States {
			if state.Locked {
				list = append(list, state.Name+words.ActionText(state.Actions))
			}
			for _, t := range state.Transitions {
				if t.Locked {
					list = append(list, state.Name+words.GuardText(t.Guard)+m.States[t.To].Name+words.ActionText(t.Actions))
				}
			}
		}
		return list
	}
	r := rand.New(rand.NewPCG(6, 6))
	for seed := range uint64(500) {
		m := withTwin(r, fsmtest.Design(r, words, 6).Flatten())
		for i := range m.States {
			m.States[i].Name = strconv.Itoa(i)
		}
		simple := m.Simplify()
		if simple.Check(words) != nil || !slices.Equal(locked(m), locked(simple)) || !slices.Equal(trace(m, seed), trace(simple, seed)) {
			t.Fatalf("these differ:\n%s\n%s", words.Describe(m), words.Describe(simple))
		}
	}
}

func TestSimplifyKnowsTimers(t *testing.T) {
	red := fsm.Test{Input: 1}
	m := &fsm.Machine{States: []fsm.State{{Transitions: []fsm.Transition{
		{Guard: fsm.Guard{fsm.Timer(6)}, To: 1}, // the last fires a tick sooner
		{Guard: fsm.Guard{fsm.Timer(2), red, fsm.Timer(5)}},
		{Guard: fsm.Guard{fsm.Timer(5)}},
	}}, {}}}
	if got := words.Describe(m.Simplify()); got != "idle (start)\n  Red and after 5 ticks -> idle\n  after 5 ticks -> idle\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestBadAdditionsNameTheCause(t *testing.T) {
	for want, change := range map[string][2]string{
		"state 2: transition 1: its timer is 0; it needs a whole number from 1 to 1000000": {`"after": 3`, `"after": 0`},
		"its timer is 2.5;":                 {`"after": 3`, `"after": 2.5`},
		"its timer is 1000001;":             {`"after": 3`, `"after": 1000001`},
		"each test needs exactly one of":    {`"after": 3`, `"after": 3, "is": "Red"`},
		`"restart" belongs on a superstate`: {`"to": 3`, `"to": 3, "restart": true`},
	} {
		if _, err := parse(strings.Replace(sampleOfVersion2(), change[0], change[1], 1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
