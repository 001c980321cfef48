package park

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/paint"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/simtest"
)

// starlarkFiles stands for the language of scripted worlds, which this world may not import.
type starlarkFiles struct{ setup.Language }

func (starlarkFiles) Name() string      { return "script" }
func (starlarkFiles) Extension() string { return ".star" }

func (starlarkFiles) ReadWorld(setup.Source) (sim.World, error) {
	return nil, errors.New("no park script")
}

func parse(name, text string) (setup.Scenario, error) {
	return setup.Worlds{List: []sim.World{World{}}, Readers: []setup.WorldReader{starlarkFiles{}}}.ParseScenario(name, []byte(text))
}

func iceCream() string { return string(must.Get(os.ReadFile("../../examples/park/ice-cream.star"))) }

// withScript is staged, under a script's rules.
func withScript(text, picture string, settings ...string) setup.Scenario {
	scenario, stage := must.Get(parse("test.star", "park()\n"+text)), staged(picture, settings...)
	scenario.Maps, scenario.Agents = stage.Maps, stage.Agents
	for _, name := range stage.Params.Names() {
		scenario.Params = must.Get(scenario.Params.With(name, stage.Params.Text(name)))
	}
	return scenario
}

func TestTheCartServesItsQueueInTurn(t *testing.T) {
	s := scenes(must.Get(parse("ice-cream.star", iceCream())))(1)
	cart := firstFixture + id(len(s.fixtures)-1)
	u, longest, served := newAudit(s), 0, 0
	for range 10 * minute {
		before := *s.use(cart)
		if err := u.follow(1); err != nil {
			t.Fatal(err)
		}
		now := s.use(cart)
		longest = max(longest, now.waiting)
		if customer := now.holders[0]; customer != 0 && customer != before.holders[0] && s.agent(customer).errand().spent == 0 {
			served++
			if before.waiting > 0 && before.queue[0] != customer {
				t.Fatalf("%s jumped the queue at %s", s.agent(customer).name, clock(s.now))
			}
		}
	}
	var out sim.Outcome
	s.Outcome(&out)
	eaten := int(out.Measures[len(out.Measures)-1])
	t.Logf("%d served, %d eaten, and at most %d waiting", served, eaten, longest)
	if out.Err != nil || longest < 4 || eaten < 30 || eaten > served {
		t.Error(out.Err)
	}
}

func TestAScriptedParkKeepsAWorldsPromises(t *testing.T) {
	scenario := must.Get(parse("ice-cream.star", iceCream()))
	saved := must.Get(parse("saved.xml", string(must.Get(scenario.Encode()))))
	plain, watched := scenes(scenario)(1).run(minute), scenes(saved)(1)
	for watched.now < plain.now {
		watched = watched.Snapshot().(*scene).run(30)
		observe(watched, nil)
	}
	observe(watched, paint.NewPicture(300, 200))
	if !sameAgents(plain, watched) || len(plain.fixtures) != len(watched.fixtures) {
		t.Error("saving, snapshots or looking changed the scene")
	}
	spec := scenario.World.Spec()
	if words := spec.Vocabulary(); words.Actions[11] != "IceCream" || words.Conditions[8] != "Craves" || spec.Objects[kinds].Name != "cart" {
		t.Errorf("%v, %v", words, spec.Objects)
	}
	if err := simtest.CheckWorld(scenario.World, 2, "ticks=40"); err != nil {
		t.Error(err)
	}
}

func TestAnyEditLeavesAQueueInOrder(t *testing.T) {
	scenario := must.Get(parse("ice-cream.star", iceCream()))
	scenario.Maps, scenario.Params = staged(twoRooms).Maps, must.Get(scenario.Params.With("craving", "100"))
	s, random := scenes(scenario)(1), rand.New(rand.NewPCG(1, 0))
	waited := 0
	for edit := range 300 {
		if edit%30 == 0 {
			_, _ = s.AddObject("cart", sim.Point{X: 21 * random.Float64(), Y: 7 * random.Float64()}) // there may be no room
		}
		_ = meddle(s, random, []sim.Task{s.task})
		s.run(random.IntN(30))
		if edit%30 == 0 {
			observe(s, nil)
		}
		for i, u := range s.uses {
			waited += u.waiting
			if slices.ContainsFunc(u.queue[:u.waiting], func(who id) bool { return s.agent(who).gone || s.agent(who).queuing != firstFixture+id(i) }) {
				t.Fatalf("edit %d: someone who has left is in a queue", edit)
			}
		}
	}
	if err := (&audit{scene: s, closest: 1}).checkBodies(); err != nil || waited == 0 || s.err != nil {
		t.Error(err, waited, s.err)
	}
}

func TestWhatAScriptCanDeclare(t *testing.T) {
	const lawn = ".......... .1.....b.. ....2..... .......f.."
	for _, c := range []struct{ script, story string }{
		{`goal("Rest", desire = 100)`, "Chose Rest (Bench 1): feasibility 100 × desire 100"},
		{`goal("Rest", desire = 100, feasibility = lambda me: 77)`, "feasibility 77 × desire 100"},
		{`goal("Rest", desire = 100, feasibility = lambda me: (me.time < 3, "closing time"))`, "Gave up Rest: closing time"},
		{`goal("Read", desire = 100, until = lambda me: me.spent >= 2)`, "0:10  Achieved Read"},
		{`goal("Rest", desire = 100, steps = [stay(2, pose = "resting")])`, "0:03  Achieved Rest."},
		{`goal("Tour", desire = 100, steps = [use("fountain", 1), use("bench", 1), approach("adult"), say("Hi")])`, "Achieved Tour"},
		{`goal("Peer", desire = 100, steps = [approach("fountain", within = 1, run = True)])`, "0:04  Achieved Peer (Fountain 1)"},
		{`goal("Wait", desire = 100, steps = [stay(50)])`, "Gave up Wait: bored"},
		{`goal("Wait", desire = 100, steps = [stay(50)], patience = 2)`, "Achieved Wait"},
		{`goal("Greet", desire = lambda me: 100 * me.near("people"), omega = False, steps = [roam(1)])`, "Chose Greet"},
		{`feeling("itch", rate = 10)
def scratch(me):
    me.itch = 0
goal("Scratch", desire = lambda me: 100 if me.itch == 100 else 0, urgent = True, steps = [stay(1), scratch])`, "Went back to"},
	} {
		s := scenes(withScript(c.script, lawn, "facing=e", "energy=50", "sociability=20", "dynamism=20"))(1)
		if !s.until(minute, func() bool { return s.now%second == 0 && strings.Contains(s.storyOf(s.agent(1)), c.story) }) {
			t.Errorf("%s: %v\n%s", c.script, s.err, s.storyOf(s.agent(1)))
		}
	}
}

func TestAMachineCanChooseAScriptsGoal(t *testing.T) {
	scenario := withScript(`goal("Bathe", who = "bird", desire = 100, steps = [stay(1, pose = "pecking")])
goal("Wave", desire = 0, steps = [stay(1)])`, "1...")
	scenario.Agents[0].Machine = &fsm.Machine{States: []fsm.State{{Actions: []int{slices.Index(scenario.World.Spec().Vocabulary().Actions, "Wave") + 1}}}}
	if s := scenes(scenario)(1).run(10 * second); !strings.Contains(s.storyOf(s.agent(1)), "Achieved Wave") {
		t.Error(s.storyOf(s.agent(1)))
	}
}

func play(text string, ticks int) error {
	scenario, err := parse("test.star", text)
	if err != nil {
		return err
	}
	scenario.Params = must.Get(must.Get(scenario.Params.With("people", "10")).With("birds", "1"))
	task, err := scenario.Task(scenario.Maps[0])
	if err != nil {
		return err
	}
	started, err := task.NewScene(1, []sim.Agent{{}})
	if err != nil {
		return err
	}
	s := started.(*scene).run(ticks)
	s.Inspect(1)
	return s.err
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	const steps = ", steps = [stay(1)])"
	for text, want := range map[string]string{
		`park()`:                                                                        "calls this once",
		`goal("Rst", desire = 1)`:                                                       `did you mean "Rest"`,
		`goal("a b", desire = 1` + steps:                                                "letters, digits",
		`goal("Goals", desire = 1` + steps:                                              "too like",
		`goal("A", desire = "1"` + steps:                                                "a number or a function",
		`goal("A", desire = lambda: 1` + steps:                                          "must take me",
		`goal("A", desire = lambda a, b: 1` + steps:                                     "missing 1 argument",
		`goal("A", desire = 1, steps = [stay])`:                                         "step 1 is",
		`goal("A", desire = 1, steps = [])`:                                             "1 to 32 steps",
		`goal("A", who = "kid", desire = 1` + steps:                                     "unknown role",
		`goal("Rest"); goal("rest")`:                                                    "declared twice",
		`goal("Rest", who = "bird")`:                                                    "between people and birds",
		`goal("Stroll", who = "adult")`:                                                 "fall back on",
		`goal("Rest", steps = [use("food", 1)])`:                                        "an adult takes no notice of any food",
		`goal("Eat", steps = [stay(1, pose = "reading")])`:                              "a bird cannot be reading",
		`use("bnech", 1)`:                                                               `did you mean "bench"`,
		`stay()`:                                                                        "say how long",
		`param("people", 1)`:                                                            "in use already",
		`param("n", 5, max = 2)`:                                                        "n must be",
		`feeling("time")`:                                                               "in use already",
		`feeling("a", start = (60, 20))`:                                                "from 0 to 100",
		`object_kind("bench")`:                                                          "in use already",
		`object_kind("a", queue = 99)`:                                                  "queue must be from 0 to 8",
		`object_kind("a", sit = True, seats = 2)`:                                       "seats must be from 1 to 1",
		`circle(0, 0, 1e9)`:                                                             "radius must be from 0 to 8",
		`box(0, 0, 1, 1, "pink")`:                                                       "a colour such as",
		`condition("Free", lambda me: True)`:                                            "in use already",
		`[goal("G%d" % i, desire = 1` + steps + ` for i in range(9)]`:                   "an adult has at most 16 goals",
		`goal("Read", desire = lambda me: me.enrgy)`:                                    "did you mean .energy",
		`goal("Read", desire = lambda me: None)`:                                        "gave None; want a number",
		`goal("Read", desire = lambda me: float("nan"))`:                                "want a number",
		`goal("Read", desire = lambda me: me.finds("cart"))`:                            "unknown kind",
		`goal("Stroll", until = lambda me: 1)`:                                          "want True or False",
		`goal("Stroll", feasibility = lambda me: "no")`:                                 "and a reason",
		`goal("Stroll", steps = [lambda me: me.energy == 0])`:                           "want nothing",
		`goal("Read", desire = lambda me: stay(1))`:                                     "belongs at the top",
		`goal("Read", desire = lambda me, seen = []: seen.append(1))`:                   "frozen",
		"def f(me): me.energy = 1\ngoal('Read', desire = f)":                            "cannot be set here",
		"def f(me): me.money = 1\ngoal('Stroll', steps = [f])":                          "no trait or feeling",
		`x = "a" * 1000000000`:                                                          "limit",
		`[0 for i in range(9999) for j in range(9999)]`:                                 "is this loop endless",
		`feeling("a", rate = lambda me: [0 for i in range(9999) for j in range(9999)])`: "is this loop endless",
		"F = lambda me: len([0 for i in range(300) for j in range(250)])\n[feeling('a%d' % i, rate = F) for i in range(8)]": "in one tick",
	} {
		if err := play("park()\n"+text, 50); err == nil || !strings.HasPrefix(err.Error(), "test.star:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	for text, want := range map[string]string{
		"\npark(set = {'peple': 3})":          "test.star:2",
		"\npark(map = 'nowhere')":             "test.star:2",
		"def park(): pass\npark()":            "no park script",
		"def f(me): park()\n# park()\nf(1)\n": "no park script",
	} {
		if err := play(text, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestAScriptCanBeStoppedInACall(t *testing.T) {
	scenario := withScript("def f(me):\n  print('in')\n  while True:\n    pass\nfeeling('a', rate = f)", "1.")
	ctx, stop := context.WithCancel(t.Context())
	s := must.Get(sim.NewScene(sim.WithLog(ctx, func(string) { stop() }), must.Get(scenario.Task(scenario.Maps[0])), 1, scenario.Agents))
	var out sim.Outcome
	sim.TickWhile(s, &out, nil)
	if !errors.Is(out.Err, context.Canceled) {
		t.Error(out.Err)
	}
}

func TestLookingAtAFaultEndsNothing(t *testing.T) {
	s := scenes(withScript(`goal("Read", desire = lambda me: 1 // 0)`, "1."))(1)
	insight, _ := s.Inspect(1)
	if shown := fmt.Sprint(insight.Panels[0].Rows); !strings.Contains(shown, "test.star:2") || s.Over() {
		t.Error(shown, s.err)
	}
}

func FuzzScript(f *testing.F) {
	f.Add(iceCream())
	f.Add("park(map = 'house')\nobject_kind('a', sit = True, queue = 2)\nplace('a', 3, 3)\ngoal('Stroll', steps = [use('a', 1), approach('child')])")
	f.Fuzz(func(_ *testing.T, text string) { _ = play(text, 60) })
}
