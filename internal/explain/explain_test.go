package explain_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/worlds"
	"github.com/mooreland/mooreland/sim"
)

// In tick n, Clock is a sum of n − 1 tenths, with all the error of such a sum. Each update of Work earns 1.
const workshop = `
world(ticks = 40)
def setup(me):
    me.clock, me.count, me.earned = 0.0, 0, 0
def tick(me):
    me.clock += 0.1
    me.count += 1
def work(me):
    me.earned += 1
action("Rest")
action("Work", update = work)
condition("Late", lambda me: me.count >= 30)
sensor("Clock", lambda me: me.clock, min = 0, max = 4)
measure("earned", lambda me: me.earned, weight = 1, goal = True)
`

const worker = `{"format": "mooreland-machine", "version": 2, "kind": "moore", "start": 1,
	"states": [
		{"name": "Idle", "do": ["Rest"], "transitions": [{"when": [{"sensor": "Clock", "at_least": 0.8}], "to": 2}, {"when": [{"after": 99}], "to": 1}]},
		{"name": "Busy", "do": ["Work", "Rest"]},
		{"name": "Idle"}],
	"actions": ["Rest", "Work"], "conditions": ["Late"], "sensors": ["Clock"],
	"superstates": [{"name": "Day", "states": [1, 2, 3], "transitions": [{"when": [{"is": "Late"}], "to": 3}]}]}`

func open() (plan.Plan, fsm.File) {
	return must.Get(plan.Parse(worlds.All(), "workshop.star", []byte(workshop))), must.Get(fsm.ParseFile("worker", []byte(worker)))
}

func trace(t *testing.T, p plan.Plan, m *fsm.Machine, episodes int) string {
	t.Helper()
	var out bytes.Buffer
	if err := explain.WriteTrace(t.Context(), p, []sim.Agent{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}, episodes, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Eight tenths sum to just under 0.8, so Busy is entered in tick 10, updates 20 times, and is left in tick 31.
func TestAnExplanationHasTheRightFigures(t *testing.T) {
	p, file := open()
	e := must.Get(explain.Machine(t.Context(), p, file, 3))
	var got []string
	for _, s := range e.States {
		got = append(got, fmt.Sprintf("%s %v %s %s", s.Name, *s.Share*40, labtest.JSON(s.Worth), s.Sentence))
	}
	for _, t := range e.Transitions {
		got = append(got, fmt.Sprintf("%s>%s %d %v %s", t.From, t.To, *t.Fired, t.Worth, t.Sentence))
	}
	want := []string{
		"Idle 9 null It starts in Idle, where it does Rest.",
		"Busy 21 20 In Busy it does Work and then Rest.",
		"Idle 2 10 -10 In Idle 2 it does nothing; it never leaves.",
		"Day>Idle 2 3 -10 From anywhere else in Day, when Late is true, it goes to Idle 2.",
		"Idle>Busy 3 20 From Idle, when Clock is at least 0.8, it goes to Busy.",
		"Idle>Idle 0 0 From Idle, otherwise after 99 ticks, it starts Idle afresh.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestCheckFindsTheFirstWrongRowAndNoRightOne(t *testing.T) {
	p, file := open()
	own := trace(t, p, file.Machine, 2)
	rounded := regexp.MustCompile(`\d\.\d{15,}`).ReplaceAllStringFunc(own, func(number string) string {
		return fmt.Sprintf("%.15g", must.Get(strconv.ParseFloat(number, 64)))
	})
	for _, c := range []struct {
		how, text string
		row       int
	}{
		{"as written", own, 0},
		{"rounded by a spreadsheet", rounded, 0},
		{"with numbers for names", strings.ReplaceAll(own, ",Busy,", ",2,"), 0},
		{"cut short", strings.TrimSuffix(own, "le,\n"), 0},
		{"with an exact value on the threshold", strings.Replace(own, "0.7999999999999999", "0.8", 1), 10},
		{"rounded, and a tick late", strings.Replace(rounded, "0.9,Busy,Work+Rest", "0.9,Idle,Rest", 1), 11},
		{"with another state's number", strings.ReplaceAll(own, ",Busy,", ",3,"), 11},
		{"with actions in another order", strings.ReplaceAll(own, "Work+Rest", "Rest+Work"), 11},
		{"in the namesake of its state", strings.Replace(own, "Idle,\n2,1,", "Idle,Rest\n2,1,", 1), 41},
		{"with a condition that is lost", strings.Replace(own, "2,31,1", "2,31,0", 1), 72},
	} {
		got := must.Get(explain.Check(t.Context(), p, file.Machine, "t.csv", []byte(c.text), 1))
		if got.Agrees != (c.row == 0) || !got.Agrees && got.FirstDifference.Row != c.row {
			t.Errorf("%s: %+v", c.how, got.FirstDifference)
		}
	}
}

func TestCheckDoubtsAWrongHookThatTheMachineObeyed(t *testing.T) {
	p, _ := open()
	still := &fsm.Machine{States: []fsm.State{{}}}
	for want, senses := range map[string]func(late bool, clock float64) string{
		"[ ]": func(late bool, clock float64) string { return fmt.Sprint(late, ",", clock) },
		"[may be the wrong way round in the game":  func(late bool, clock float64) string { return fmt.Sprint(!late, ",", clock) },
		"[is never true in the game never changes": func(bool, float64) string { return "0,1" },
		"[ goes far outside":                       func(late bool, clock float64) string { return fmt.Sprint(late, ",", 32*clock) },
	} {
		text := "tick,Late,Clock,state,action\n"
		for tick := range 40 {
			text += fmt.Sprintf("%d,%s,1,\n", tick, senses(tick >= 30, float64(tick)/10))
		}
		c := must.Get(explain.Check(t.Context(), p, still, "t.csv", []byte(text), 1))
		if got := fmt.Sprint([]string{c.Senses[0].Doubt, c.Senses[1].Doubt}); !c.Agrees || !strings.HasPrefix(got, want) || *c.Senses[0].Sandbox.Share != 0.25 {
			t.Errorf("got %s, want %s", labtest.JSON(c), want)
		}
	}
}

func TestCheckDoubtsAStubForAConditionThatSeldomHolds(t *testing.T) {
	script := strings.NewReplacer("ticks = 40", "ticks = 400", "me.count >= 30", "me.count % 50 == 49").Replace(workshop)
	p := must.Get(plan.Parse(worlds.All(), "workshop.star", []byte(script)))
	for ticks, want := range map[int]string{100: "", 400: "is never true in the game"} {
		text := "tick,Late,state,action\n"
		for tick := range ticks {
			text += fmt.Sprintf("%d,0,1,\n", tick)
		}
		c := must.Get(explain.Check(t.Context(), p, &fsm.Machine{States: []fsm.State{{}}}, "t.csv", []byte(text), 1))
		if late := c.Senses[0]; late.Doubt != want || *late.Sandbox.Share != 0.02 {
			t.Errorf("in %d ticks: %s", ticks, labtest.JSON(late))
		}
	}
}

func TestAMealyStateIsToldByTheWaysIn(t *testing.T) {
	p, _ := open()
	m := &fsm.Machine{Kind: fsm.Mealy, States: []fsm.State{
		{Name: "A", Transitions: []fsm.Transition{{To: 1, Actions: []int{2}}}},
		{Name: "B", Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 1}}, To: 2, Actions: []int{1}}, {Guard: fsm.Guard{fsm.Timer(3)}, To: 2}}},
		{Name: "C"},
	}}
	states := must.Get(explain.Machine(t.Context(), p, fsm.File{Machine: m}, 1)).States
	if got := states[1].Sentence + " " + states[2].Sentence; got != "In B it does Work. In C it does Rest or does nothing, by the way that it came; it never leaves." {
		t.Error(got)
	}
}

func TestEveryWorldsOwnTraceAgreesAndItsWorthsAreTrue(t *testing.T) {
	const episodes = 2
	for _, name := range []string{"fire-mealy-refill", "fire-timed", "pong", "ant", "wumpus", "race", "flock", "park-bench", "angler"} {
		p := labtest.Open(t, name)
		random := rand.New(rand.NewPCG(3, 4))
		for range 2 {
			m := fsmtest.Machine(random, p.Spec().Vocabulary(), 2)
			c := must.Get(explain.Check(t.Context(), p, m, name, []byte(trace(t, p, m, episodes)), episodes))
			if !c.Agrees || c.Episodes != episodes || c.Warnings != nil || slices.ContainsFunc(c.Senses, func(s explain.Sense) bool { return labtest.JSON(s.Game) != labtest.JSON(s.Sandbox) }) {
				t.Errorf("%s: %s", name, labtest.JSON(c))
			}
			e := must.Get(explain.Machine(t.Context(), p, fsm.File{Machine: m}, episodes))
			score := func(m *fsm.Machine) float64 { return must.Get(lab.Score(t.Context(), p, m, episodes)).Fitness }
			if math.Abs(e.Fitness-score(m)) > 1e-9 || math.Abs((e.Worst.Fitness+e.Best.Fitness)/2-e.Fitness) > 1e-9 || e.Worst.Fitness > e.Best.Fitness {
				t.Errorf("%s scores %v: %s", name, score(m), labtest.JSON(e))
			}
			for _, transition := range e.Transitions[:min(1, len(e.Transitions))] {
				less, state := m.Clone(), transition.Edge.State
				less.States[state].Transitions = less.States[state].Transitions[1:]
				if want := e.Fitness - score(less) - setup.WeightsOf(p.Spec(), p.Scenario.Params).Size*float64(max(1, len(p.Scenario.Agents))); math.Abs(transition.Worth-want) > 1e-6 {
					t.Errorf("%s: a worth of %v, not %v", name, transition.Worth, want)
				}
			}
		}
	}
}
