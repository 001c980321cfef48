package script

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/fsmtest"
	"github.com/mooreland/mooreland/sim"
)

const duo = "role('cat', count = 2)\nrole('rat')\n" + bare

// lineup drives each role as it is told, and the rest by the first action alone.
func lineup(t *task, machines ...*fsm.Machine) (agents []sim.Agent) {
	for role, declared := range t.spec.Roles {
		m := idle()
		if role < len(machines) {
			m = machines[role]
		}
		agents = append(agents, slices.Repeat([]sim.Agent{{Role: role, Machine: m}}, must.Get(starlark.AsInt32(t.params[declared.Count])))...)
	}
	return agents
}

// A record is all that a search can see of an episode.
type record struct {
	outcomes []string
	tapes    []*fsm.Tape
	err      error
}

func watch(t *task, scene sim.Scene, err error, taped bool) (r record) {
	if err != nil {
		return record{outcomes: []string{err.Error()}, err: err}
	}
	things := scene.Things()
	for i := 0; i < len(things) && taped; i++ {
		spec := t.spec.For(things[i].Role)
		r.tapes = append(r.tapes, fsm.NewTape(len(spec.Conditions), len(spec.Sensors)))
		things[i].Runner.Record(r.tapes[i])
	}
	var out sim.Outcome
	for ticks := 1; !scene.Over(); ticks++ {
		scene.Tick()
		for i := 0; i < len(things) && (ticks%5 == 0 || scene.Over()); i++ {
			scene.(sim.Teamed).AgentOutcome(i, &out)
			r.outcomes = append(r.outcomes, described(out))
			if r.err == nil {
				r.err = out.Err
			}
		}
	}
	return r
}

// stageBothWays fails the test unless the stage plays as the interpreter does.
func stageBothWays(t *testing.T, g *stage, layout uint64, agents []sim.Agent, taped bool) record {
	t.Helper()
	scene, err := g.task.NewScene(layout, agents)
	want := watch(g.task, scene, err, taped)
	scene, err = g.Scene(t.Context(), layout, agents)
	got := watch(g.task, scene, err, taped)
	if !slices.Equal(got.outcomes, want.outcomes) || !reflect.DeepEqual(got.tapes, want.tapes) {
		t.Fatalf("%s\nstaged %q\nplayed %q, or the tapes differ", g.task.source.Text, got.outcomes, want.outcomes)
	}
	return got
}

func newStage(t *task) *stage { return must.Get(t.NewStage()).(*stage) }

func TestFaultsOfRolesNameTheFileTheLineAndTheName(t *testing.T) {
	for _, c := range [][2]string{
		{"action('B', role = 'cats') #!", `unknown role "cats"; did you mean "cat"?`},
		{"sensor('S', len, 0, 1, role = ['cat', 'dog']) #!", `unknown role "dog"`},
		{"measure('n', len, role = 3) #!", "want a role's name"},
		{"role('rat') #!", `"rat" is declared twice`},
		{"role('big dog') #!", `"big dog" must be letters, digits and _`},
		{"role('dog', count = 498) #!", `with "dog" there are 501 agents in all, over the limit of 500`},
		{"role('dog', count = 0) #!", `the count of "dog" must be a whole number`},
		{"role('dog', count = 1.5) #!", `the count of "dog" must be a whole number`},
		{"[role('r%d' % i) for i in range(15)] #!", "limit of 16 roles"},
		{"action('a', role = 'rat') #!", `for the role rat: "a" is declared twice`},
		{"condition('D', len, role = 'cat')\naction('B', requires = ['D']) #!", `for the role rat: in requires: unknown condition "D"`},
		{"param('count_cat', 2) #!", `"count_cat" is declared twice`},
		{"param('index', 2) #!", "has a me.index already"},
		{"agents('cat') #!", "no episode yet"},
		{"role_color('dog') #!", `unknown role "dog"`},
		{"def tick(me):\n  agents('dog') #!", `unknown role "dog"`},
		{"def tick(me):\n  agents('rat')[0].x = 1 #!", "the .x of rat cannot be set here: what agents() gives is to read"},
		{"def tick(me):\n  for other in agents(me.role):\n    other.x = 1 #!", "the .x of cat 1 cannot be set"},
		{"def tick_shared(shared):\n  agents('rat')[0].x = 1 #!", "the .x of rat cannot be set"},
		{"def tick(me):\n  agents('rat').pop() #!", "frozen"},
		{"def tick(me):\n  me.index = 1 #!", "me.index is given to each agent"},
		{"def tick(me):\n  me.shared = 1 #!", "me.shared is given to each agent"},
		{"def tick(me):\n  me.shared.ticks = 1 #!", "shared.ticks is a parameter"},
		{"def solved(me):\n  me.shared.x = 1 #!", "shared.x cannot be set here"},
		{"def setup(me):\n  me.pos = agents('rat')[0].pos #!", "rat has no .pos field"},
		{"def tick(me):\n  me.x = 1 // (1 - me.index) #!", "division by zero (me is cat 1)"},
		{"def setup_shared(shared): #!\n  return 1", "setup_shared gave 1"},
		{"def tick(me):\n  agents('rat')[0].x = 1 if me.role == 'rat' else fail('mine') #!", "mine"},
	} {
		task, err := openTask("test.star", duo+c[0])
		if err == nil {
			err = stageBothWays(t, newStage(task), 1, lineup(task), true).err
		}
		wantError(t, duo+c[0], err, c[1])
	}
	const idler = "role('cat')\nrole('rat') #!\naction('A', role = 'cat')"
	_, err := openTask("test.star", idler)
	wantError(t, idler, err, "for the role rat: it has no actions")
	const none = bare + "action('B', role = 'cat') #!"
	_, err = openTask("test.star", none)
	wantError(t, none, err, `there is no role "cat"`)
}

func TestEachRoleKeepsItsOwnDeclarationsInOrder(t *testing.T) {
	spec := must.Get(openTask("test.star", `
action('Pounce', role = 'cat', requires = ['Near'])
action('Rest')
action('Bolt', role = ['rat'])
role('cat', count = 3)
role('rat', help = 'Small')
condition('Near', len, role = 'cat')
measure('meals', len, weight = 2, goal = True, role = 'cat')
measure('meals', len, weight = 3, goal = True, role = 'rat')
measure('naps', len, weight = 1, role = 'cat')
measure('naps', abs, weight = 1, role = 'rat')`)).spec
	var got []string
	for role := range spec.Roles {
		seen := spec.For(role)
		got = append(got, fmt.Sprint(seen.Vocabulary().Actions, len(seen.Conditions), len(seen.Rules), seen.Measures[0].Weight, " ", seen.Measures[1].Weight))
	}
	got = append(got, sim.Defaults(spec.Params).Names()...)
	want := []string{"[Pounce Rest] 1 1w_cat_meals w_naps", "[Rest Bolt] 0 0w_rat_meals w_naps",
		"count_cat", "count_rat", "w_cat_meals", "w_rat_meals", "w_naps", "w_ticks", "w_state_changes", "w_size", "ticks"}
	if !slices.Equal(got, want) || spec.Check() != nil {
		t.Errorf("%q, %v", got, spec.Check())
	}
}

func TestAnEpisodeCallsItsFunctionsInOrder(t *testing.T) {
	task := must.Get(openTask("test.star", `
role('cat', count = 2)
role('rat')
def say(what):
  return lambda me: print(what, me) or False
action('A', enter = say('enter'), update = say('update'))
condition('C', say('sense'))
measure('m', lambda me: 1, goal = True)
setup = lambda me: print('setup', me.role, me.index)
tick = lambda me: print('tick', me)
setup_shared = lambda shared: print('setup', shared)
tick_shared = lambda shared: print('tick', shared)
over = lambda me: me.role == 'cat' and me.index == 1`))
	m := idle()
	m.States[0].Transitions = []fsm.Transition{{Guard: fsm.Guard{{Input: 1}}}}
	var lines []string
	ctx := sim.WithLog(t.Context(), func(line string) { lines = append(lines, strings.TrimPrefix(line, "Tick 0: ")) })
	sim.TickWhile(must.Get(newStage(task).Scene(ctx, 1, lineup(task, m, m))), &sim.Outcome{}, nil)
	const want = "setup shared, setup cat 0, setup cat 1, setup rat 0, enter cat 0, enter cat 1, enter rat, sense cat 0, sense cat 1, sense rat, " +
		"update cat 0, update cat 1, update rat, tick cat 0, tick cat 1, tick rat, tick shared"
	if got := strings.Join(lines, ", "); got != want {
		t.Error(got)
	}
}

func TestAScriptWithNoRolesMayUseTheirNames(t *testing.T) {
	const text = bare + `
role, setup_shared = 5, 7
def agents(x):
  return x + 1
def tick_shared(shared):
  fail('no hook')
def setup(me):
  me.index, me.role, me.shared = agents(role), 'x', [setup_shared]
def tick(me):
  me.index += me.shared[0]
measure('n', lambda me: me.index + len(me.role))
world(ticks = 2)`
	task := must.Get(openTask("test.star", text))
	var out sim.Outcome
	fast := newScorer(task)
	if err := fast.Score(idle(), 1, &out); err != nil || out.Measures[1] != 21 || fast.pause > 0 || playBoth(t, task) != nil {
		t.Errorf("%+v", out)
	}
}

// tangle has agents and shared fields in every place that the compiler treats apart.
const tangle = `
role('cat', count = 3)
role('rat', count = 2)
world(ticks = 25)
param('step', 0.5)
def setup_shared(shared):
  shared.n, shared.log, shared.index, shared.it = 0, [], 4, agents('rat')[1]
def setup(me):
  me.pos, me.n, me.foe, me.by = random_place(), me.index, None, {a: a.index for a in agents('cat')}
  me.far = interpreted(me)
def interpreted(me):
  def interpreted(other):  # past the first few of these, each new one is
    return distance(me.pos, other.pos)
  return interpreted
def rivals(me):
  return agents('rat' if me.role == 'cat' else 'cat')
def chase(me):
  me.foe = min(rivals(me), key = lambda other: distance(other.pos, me.pos))
  me.pos = walk(me.pos, me.foe.pos, me.step)
def common(me):
  me.shared.n += 1
  return me.shared
def count(me):
  common(me).n += random_int(0, 3)
  mine = agents(me.role)[me.index]
  mine.n += 1
  me.shared.it = me
def note(me):
  me.shared.log = me.shared.log[-3:] + [(me, me.tick)]
  me = me.shared
  me.index += 1
action('Chase', update = chase, role = 'cat')
action('Count', enter = count, update = count)
action('Note', exit = note)
condition('It', lambda me: me.shared.it == me)
condition('Hunted', lambda me: any([cat.foe == me for cat in agents('cat')]), role = 'rat')
sensor('Far', lambda me: me.far(agents('rat')[0]), 0, 50, role = 'cat')
sensor('Far', lambda me: me.shared.it.far(me), 0, 50, role = 'rat')
def tick(me):
  me.n += me.by.get(me.shared.it, 0) + agents('cat')[0].n % 2
def tick_shared(shared):
  shared.n += len([a for a, _ in shared.log if a.role == 'rat' and a.n > shared.tick]) * shared.step + random()
measure('n', lambda me: me.n + me.shared.n + me.shared.index + me.shared.it.n + me.count_rat, goal = True)
measure('foe', lambda me: me.foe.pos.x if me.foe else -1, role = 'cat')
solved = lambda me: me.n > 9
over = lambda me: me.n > 60
`

func randomLineup(r *rand.Rand, t *task) []sim.Agent {
	var machines []*fsm.Machine
	for role := range t.spec.Roles {
		machines = append(machines, fsmtest.Machine(r, t.spec.For(role).Vocabulary(), 4))
	}
	return lineup(t, machines...)
}

func TestTheStageAndTheSceneAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, task := range append(teamTasks(), must.Get(openTask("test.star", tangle))) {
		g := newStage(task)
		task.ticks = min(task.ticks, 60)
		for i := range 12 {
			task.byLine = i%3 == 0
			if err := stageBothWays(t, g, r.Uint64(), randomLineup(r, task), i%2 == 0).err; err != nil || !g.quick {
				t.Fatalf("%s: the compiled script gave up: %v", task.spec.Name, err)
			}
			g.thread.SetMaxExecutionSteps(1)
			g.thread.OnMaxSteps = func(thread *starlark.Thread) {
				if name := thread.CallFrame(0).Name; name != "interpreted" {
					t.Fatalf("%s: %s is interpreted", task.spec.Name, name)
				}
			}
		}
	}
}

func teamTasks() (tasks []*task) {
	for _, path := range must.Get(filepath.Glob("../../examples/teams/*.star")) {
		tasks = append(tasks, readTask(path))
	}
	return tasks
}

func TestAStageThatGivesUpGoesOnUnnoticed(t *testing.T) {
	// The interpreter allows this, though it is longer than compiled code takes.
	const long = "len(['x'][0] * 100001)"
	r := rand.New(rand.NewPCG(7, 8))
	for _, more := range []string{
		"condition('D', lambda me: me.tick == 3 and me.index == 1 and " + long + " > 0)",
		"measure('long', lambda me: " + long + " if me.tick > 4 and me.role == 'rat' else 0)",
	} {
		task := must.Get(openTask("test.star", strings.Replace(tangle, "me.n > 60", "False", 1)+more))
		g, tries := newStage(task), 0
		for range 12 {
			paused := g.paused
			if err := stageBothWays(t, g, r.Uint64(), randomLineup(r, task), true).err; err != nil || g.quick {
				t.Fatalf("%s: %v, and it never gave up", more, err)
			} else if paused == 0 {
				tries++
			}
		}
		if tries > 5 {
			t.Errorf("it was tried %d times", tries)
		}
	}
}

func TestAStageForgetsItsTapesAndHeedsItsContext(t *testing.T) {
	task := must.Get(openTask("test.star", duo))
	g := newStage(task)
	tapes := stageBothWays(t, g, 1, lineup(task), true).tapes
	task.ticks = 7
	stageBothWays(t, g, 1, lineup(task), false)
	stageBothWays(t, g, 1, lineup(task)[1:], false)
	if tapes[0].Ticks() != 500 {
		t.Errorf("the tape has %d ticks", tapes[0].Ticks())
	}
	task.ticks = maxTicks
	var out sim.Outcome
	sim.TickWhile(must.Get(g.Scene(&fuse{t.Context(), 100}, 1, lineup(task))), &out, nil)
	if out.Err != context.Canceled || g.tick > 2000 {
		t.Errorf("%v at tick %d", out.Err, g.tick)
	}
}

func TestSnapshotsKeepTheAgentsThatFieldsHold(t *testing.T) {
	task, r := must.Get(openTask("test.star", tangle)), rand.New(rand.NewPCG(1, 2))
	for i := range 10 {
		task.byLine = i%2 == 0
		agents, layout := randomLineup(r, task), r.Uint64()
		var got, want sim.Outcome
		sim.TickWhile(must.Get(task.NewScene(layout, agents)), &want, nil)
		scene := must.Get(task.NewScene(layout, agents))
		for !scene.Over() {
			left := scene
			scene = left.(sim.Snapshotter).Snapshot()
			left.Tick()
			left.Tick()
			scene.Tick()
			left.Inspect(2)
		}
		scene.Outcome(&got)
		if described(got) != described(want) || got.Err != nil {
			t.Fatalf("%+v, not %+v", got, want)
		}
	}
}

func TestAlignedKeepsEachAgentsLuckApart(t *testing.T) {
	task := must.Get(openTask("test.star", duo+`
def draw_one(me):
  me.luck = random()
setup, tick = draw_one, draw_one
action('Draw', update = draw_one)
measure('luck', lambda me: me.luck)`))
	luck := func(task sim.Task, agents []sim.Agent) (all []float64) {
		scene := must.Get(task.NewScene(1, agents))
		var out sim.Outcome
		scene.Tick()
		for i := range agents {
			scene.(sim.Teamed).AgentOutcome(i, &out)
			all = append(all, out.Measures[1])
		}
		return all
	}
	calm, busy := lineup(task), lineup(task, &fsm.Machine{States: []fsm.State{{Actions: []int{2}}}})
	aligned := luck(task.Aligned(), calm)
	if aligned[0] == aligned[1] || aligned[2] != luck(task.Aligned(), busy)[2] || luck(task, calm)[2] == luck(task, busy)[2] {
		t.Error(aligned, luck(task.Aligned(), busy))
	}
}

func TestEachAgentHasTheWholeOfALimit(t *testing.T) {
	task := must.Get(openTask("test.star", "role('cat', count = 30)\nworld(ticks = 1)\nROW = [''] * 99999\ndef tick(me):\n  for i in range(20):\n    ROW.index('')\n"+bare))
	g := newStage(task)
	if err := stageBothWays(t, g, 1, lineup(task), false).err; err != nil || !g.quick {
		t.Errorf("%v, or the compiled script gave up", err)
	}
}

func FuzzStage(f *testing.F) {
	f.Add("me.shared.n += agents('rat')[me.index % 2].n\nme.foe = [a for a in agents(me.role) if a != me][0]", uint64(1))
	f.Add("a = agents('cat')[me.tick % 3]\na.n = 1", uint64(2))
	f.Add("me.shared.it, me.n = me.shared, getattr(me.shared.it, 'n', 0)", uint64(3))
	f.Fuzz(func(t *testing.T, body string, layout uint64) {
		task, err := openTask("test.star", tangle+"def fuzzed(me):\n  "+strings.ReplaceAll(body, "\n", "\n  ")+"\naction('Fuzzed', enter = fuzzed, update = fuzzed)")
		if err == nil {
			task.ticks = 6
			stageBothWays(t, newStage(task), layout, randomLineup(rand.New(rand.NewPCG(layout, 1)), task), true)
		}
	})
}

// BenchmarkAgents gives what an agent's tick costs among 2 and among 200, and their ratio.
func BenchmarkAgents(b *testing.B) {
	const text = `
role('guard', count = %d)
role('thief')
world(ticks = 200)
def setup_shared(shared):
  shared.steps = 0
def setup(me):
  me.pos, me.goal = random_place(), random_place()
def roam(me):
  me.pos = walk(me.pos, me.goal, 0.3)
  me.shared.steps += 1
  if me.pos == me.goal:
    me.goal = agents(me.role)[me.index - 1].pos
action('Roam', enter = roam, update = roam)
condition('Near', lambda me: distance(me.pos, agents('thief')[0].pos) < 3)
measure('steps', lambda me: me.shared.steps, goal = True)`
	m := idle()
	m.States[0].Transitions = []fsm.Transition{{Guard: fsm.Guard{{Input: 1}}}}
	for _, way := range []string{"compiled", "interpreted"} {
		b.Run(way, func(b *testing.B) {
			var spent [2]time.Duration
			var plays [2]func()
			for i, count := range []int{2, 200} {
				task := must.Get(openTask("test.star", fmt.Sprintf(text, count-1)))
				g, agents := newStage(task), lineup(task, m, m)
				plays[i] = func() {
					for layout := range uint64(400 / count) {
						if way == "interpreted" {
							g.paused = 1
						}
						scene, out := must.Get(g.Scene(b.Context(), layout, agents)), sim.Outcome{}
						sim.TickWhile(scene, &out, nil)
						sim.RoleOutcome(g, agents, 0, &out, &sim.Outcome{})
						must.Do(out.Err)
					}
				}
				plays[i]() // finds the routes
			}
			for b.Loop() {
				for i, play := range plays {
					start := time.Now()
					play()
					spent[i] += time.Since(start)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent[0])/float64(b.N*400*200), "ns/agent-tick-of-2")
			b.ReportMetric(float64(spent[1])/float64(b.N*400*200), "ns/agent-tick-of-200")
			b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
		})
	}
}
