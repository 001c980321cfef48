package genome_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/worlds"
)

// A sentry is paid for breaking its rules, if it has any.
const sentry = `
world(ticks = 30)
def setup(me):
    me.foe, me.hits, me.turns = 5, 0, 0
def tick(me):
    me.foe = random_int(0, 9)
def shoot(me):
    me.hits += 1
def turn(me):
    me.turns += 1
action("Stand", enter = turn)
action("Look", enter = turn, min_ticks = %d)
action("Shoot", enter = shoot, update = shoot, requires = %s)
condition("InRange", lambda me: me.foe < 3)
condition("Far", lambda me: me.foe > 7)
sensor("Foe", lambda me: me.foe, min = 0, max = 10, step = 1)
measure("hits", lambda me: me.hits, weight = 1, goal = True)
measure("turns", lambda me: me.turns, weight = 2)
`

func openSentry(t *testing.T, ruled bool, settings ...string) plan.Plan {
	path, source := filepath.Join(t.TempDir(), "sentry.star"), fmt.Sprintf(sentry, 0, "[]")
	if ruled {
		source = fmt.Sprintf(sentry, 4, `["InRange"]`)
	}
	must.Do(os.WriteFile(path, []byte(source), 0o666))
	return labtest.Open(t, path, append(settings, "population=6", "generations=5", "episodes=1")...)
}

func search(i int) string { return "search=" + []string{"auto", "auto", "classic", "random"}[i%4] }

// shown lists every machine of a result.
func shown(t *testing.T, p plan.Plan) []fsm.Design {
	result := must.Get(lab.Evolve(t.Context(), p))
	all := []fsm.Design{result.Machine.Drawn()}
	for _, candidate := range slices.Concat(result.Leaders, result.Front) {
		all = append(all, candidate.Machine.Drawn())
	}
	for _, milestone := range result.Milestones {
		all = append(all, milestone.Machine.Drawn())
	}
	for _, d := range all {
		must.Do(d.Check(p.Spec().Vocabulary()))
	}
	return all
}

func TestSearchesMakeOnlyMachinesThatKeepTheRules(t *testing.T) {
	for i := range 16 {
		p := openSentry(t, true, search(i), fmt.Sprint("seed=", i), "machine="+[]string{"moore", "mealy"}[i/4%2])
		for _, d := range shown(t, p) {
			if breaches := p.Spec().ActionRules().Breaches(d, p.Spec().Vocabulary()); breaches != nil {
				t.Fatalf("%s: %s", p.Command(), breaches)
			}
		}
	}
	free, ruled := openSentry(t, false), openSentry(t, true).Spec()
	if ruled.ActionRules().Breaches(shown(t, free)[0], ruled.Vocabulary()) == nil {
		t.Error("the champion keeps the rules unasked")
	}
}

// parts words what a design has that must stay, by the names of its states.
func parts(d fsm.Design, v fsm.Vocabulary, start plan.Start) (all []string) {
	word := func(from string, list []fsm.Transition) {
		for _, t := range list {
			guard := slices.Clone(t.Guard)
			for i := range guard {
				if start == plan.KeepingStructure && !t.Locked {
					guard[i].Threshold = 0
				}
			}
			if t.Locked || start.Keeps() {
				all = append(all, fmt.Sprint(from, " if ", v.GuardText(guard), " to ", d.Machine.States[t.To].Name, t.Actions, t.Locked, t.Restart))
			}
		}
	}
	for i, state := range d.Machine.States {
		if state.Locked || start.Keeps() {
			all = append(all, fmt.Sprint(state.Name, state.Actions, state.Locked, d.Places[i]))
		}
		word(state.Name, state.Transitions)
	}
	for _, group := range d.Groups {
		for _, member := range group.Members {
			if name := d.Machine.States[member].Name; start.Keeps() {
				all = append(all, group.Name+" holds "+name)
			}
		}
		word(group.Name, group.Transitions)
	}
	return all
}

func TestLocksHoldAndWhatIsKeptStays(t *testing.T) {
	r, changed := rand.New(rand.NewPCG(1, 2)), map[plan.Start]int{}
	for i := range 120 {
		p, start := openSentry(t, false, search(i), fmt.Sprint("seed=", i)), []plan.Start{plan.FromMachine, plan.KeepingStructure, plan.KeepingAll}[i%3]
		v := p.Spec().Vocabulary()
		seed := fsmtest.Design(r, v, 4)
		for i := range seed.Machine.States {
			seed.Machine.States[i].Name = fmt.Sprint("state ", i)
		}
		for i := range seed.Groups {
			seed.Groups[i].Name = fmt.Sprint("group ", i)
		}
		before, wanted := labtest.JSON(seed), parts(*seed, v, start)
		// The plan goes through a file, as that of a saved run does.
		p = must.Get(plan.Parse(worlds.All(), "saved.xml", must.Get(must.Get(p.StartingFrom(*seed, start)).Encode())))
		all := shown(t, p)
		for _, d := range all {
			got := parts(d, v, start)
			if slices.ContainsFunc(wanted, func(part string) bool { return !slices.Contains(got, part) }) || start == plan.KeepingStructure && len(got) != len(wanted) {
				t.Fatalf("run %d, %s: of\n%q\nthere is\n%q", i, start, wanted, got)
			}
		}
		if labtest.JSON(seed) != before {
			t.Fatalf("run %d changed its seed", i)
		}
		if v.Describe(all[0].Flatten()) != v.Describe(seed.Flatten()) {
			changed[start]++
		}
	}
	if len(changed) != 3 {
		t.Errorf("the champions that are not their seeds: %v", changed)
	}
}

func TestASeedIsBroughtWithinTheRulesUnlessItIsLocked(t *testing.T) {
	m := &fsm.Machine{States: []fsm.State{
		{Name: "Looking", Actions: []int{2}, Transitions: []fsm.Transition{{To: 1}}},
		{Name: "Shooting", Actions: []int{3}, Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 2}}, To: 1, Locked: true}, {To: 0}}},
	}}
	p := must.Get(openSentry(t, true).StartingFrom(fsm.Design{Machine: m}, plan.KeepingStructure))
	got := p.Spec().Vocabulary().Describe(shown(t, p)[0].Machine)
	if want := "Looking (start)\n  InRange and after 4 ticks -> Shooting\nShooting\n  Far -> Shooting (locked)\n  always -> Looking\n"; got != want {
		t.Errorf("got\n%s", got)
	}
}
