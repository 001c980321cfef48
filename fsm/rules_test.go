package fsm_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

func sentryWords() fsm.Vocabulary {
	return fsm.Vocabulary{Actions: []string{"Look", "Shoot", "Flee"}, Conditions: []string{"InRange", "Hurt"}, Sensors: []string{"Ammo"}}
}

// A referee senses at random, and fails the test if Shoot starts out of range or Look ends early.
type referee struct {
	*testing.T
	inRange, hurt bool
	looked        int
}

func (r *referee) Condition(number int) bool { return []bool{r.inRange, r.hurt}[number-1] }
func (r *referee) Sensor(int) float64        { return 3 }

func (r *referee) Enter(action int) {
	if action == 2 && !r.inRange {
		r.Fatal("it shoots out of range")
	} else if action == 1 {
		r.looked = 0
	}
}

func (r *referee) Update(int) { r.looked++ }

func (r *referee) Exit(action int) {
	if action == 1 && r.looked < 3 {
		r.Fatalf("it looked for %d ticks", r.looked)
	}
}

func TestAMachineWithWhatIsDueKeepsTheRulesInPlay(t *testing.T) {
	r, v, rules, broken := rand.New(rand.NewPCG(1, 1)), sentryWords(), fsm.Rules{{MinTicks: 3}, {Requires: []int{1}}}, 0
	for range 300 {
		d := *fsmtest.Design(r, v, 4)
		if !rules.AllowsStart(d.Machine) {
			continue
		}
		broken += len(rules.Breaches(d, v))
		for edge, tests := range rules.Due(d) {
			d.At(edge).Guard = d.At(edge).Guard.With(tests)
		}
		if left := rules.Breaches(d, v); left != nil {
			t.Fatal(left)
		}
		runner, judge := fsm.NewRunner(d.Flatten()), &referee{T: t}
		runner.Start(judge)
		for range 50 {
			judge.inRange, judge.hurt = r.IntN(2) == 0, r.IntN(2) == 0
			runner.Tick(judge)
		}
	}
	if broken == 0 {
		t.Error("no random machine broke a rule")
	}
}

func TestASuperstatesBreachIsToldOnceByItsName(t *testing.T) {
	d := fsm.Design{
		Machine: &fsm.Machine{States: []fsm.State{{Actions: []int{2}}, {Actions: []int{1}}, {Actions: []int{3}}}},
		Groups:  []fsm.Group{{Name: "Awake", Members: []int{0, 1, 2}, Transitions: []fsm.Transition{{To: 2}}}},
	}
	want := []string{"the transition from Awake to Flee ends an action whose min_ticks is 3, and has no timer that long"}
	if got := (fsm.Rules{{MinTicks: 3}}).Breaches(d, sentryWords()); !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestStatesAreNamedForTheirActionsAndWhatLeadsIn(t *testing.T) {
	v := sentryWords()
	m := &fsm.Machine{States: []fsm.State{
		{Actions: []int{1}, Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 2}}, To: 1}, {Guard: fsm.Guard{{Op: fsm.Below, Input: 1, Threshold: 2}}, To: 2}, {To: 3}}},
		{Actions: []int{3}}, {Actions: []int{3}}, {Name: "Mine", Actions: []int{2}},
	}}
	if names := v.StateNames(v.Named(m)); !slices.Equal(names, []string{"Look", "Flee when Hurt", "Flee when Ammo is low", "Mine"}) {
		t.Errorf("%q", names)
	}
	r, digit := rand.New(rand.NewPCG(2, 2)), regexp.MustCompile(`\d`)
	for range 300 {
		names := v.StateNames(v.Named(fsmtest.Machine(r, v, 12)))
		if slices.ContainsFunc(names, digit.MatchString) { // as a name that is missing or doubled would
			t.Fatalf("%q", names)
		}
	}
}
