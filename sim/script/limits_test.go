package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

const bare = "action('A')\ncondition('C', lambda me: True)\nmeasure('m', lambda me: 1, goal = True)\n"

// playBoth plays on the scorer and on the scene, and fails the test if they differ.
func playBoth(t *testing.T, task *task) error {
	t.Helper()
	fast, reference := newScorer(task), task.blankScene(&router{task: task})
	fast.Record(newTape(task))
	reference.runner.Record(newTape(task))
	var got, want sim.Outcome
	fast.Score(idle(), 1, &got)
	reference.play(idle(), 1, &want, nil)
	if described(got) != described(want) {
		t.Errorf("scored %+v and played %+v", got, want)
	}
	return got.Err
}

// wantError takes "" for none. The line of the error is the one marked #!.
func wantError(t *testing.T, text string, err error, cause string) {
	t.Helper()
	before, _, _ := strings.Cut(text, "#!")
	place := fmt.Sprintf("test.star:%d:", 1+strings.Count(before, "\n"))
	if (err == nil) != (cause == "") || err != nil && !(strings.HasPrefix(err.Error(), place) && strings.Contains(err.Error(), cause)) {
		t.Errorf("%s\ngot %.300v, want %s %s", text, err, place, cause)
	}
}

func TestWrongTypesAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"def far(me): #!\n  me.tick > 5\ncondition('Far', far)", `the condition "Far" gave None, which is neither True nor False; is a return missing?`},
		{"condition('D', lambda me: 'no') #!", `gave "no", which is neither`},
		{"condition('D', lambda me: 0.5) #!", "gave 0.5"},
		{"condition('D', lambda me: me.tick) #!", "gave 2"},
		{"condition('D', lambda me: me.tick < 1 or []) #!", "gave []"},
		{"condition('D', lambda me: me.tick % 2)", ""},
		{"condition('D', lambda me: me.tick > 1 and not [] or me.tick == 0)", ""},
		{"def far(me):\n  return True\ndef solved(me): #!\n  return far", "solved gave a function, which is neither True nor False; to call it, write far(me)"},
		{"def over(me): #!\n  pass", "over gave None"},
		{"sensor('S', lambda me: vec(1, 1), min = 0, max = 1) #!", `the sensor "S" gave vec(1, 1)`},
		{"measure('n', lambda me: '1') #!", `the measure "n" gave "1"`},
		{"def setup(me): #!\n  return {'hp': 1}", `setup gave {"hp": 1}, but what it gives is never used`},
		{"def tick(me): #!\n  return me.tick > 1", "tick gave False"},
	} {
		text := bare + c[0]
		wantError(t, text, playBoth(t, must.Get(openTask("test.star", text))), c[1])
	}
	for _, c := range [][2]string{{"lambda me: len) #!", `the action "First" gave a function`}, {"lambda me: 3)", ""}} {
		text := "action('First', update = " + c[0] + "\n" + bare
		wantError(t, text, playBoth(t, must.Get(openTask("test.star", text))), c[1])
	}
}

func TestOneErrorNamesEachWrongAnswer(t *testing.T) {
	err := playBoth(t, must.Get(openTask("test.star", bare+"def far(me):\n  pass\ncondition('Far', far)\ndef solved(me):\n  return far")))
	if lines := strings.Split(fmt.Sprint(err), "\n"); len(lines) != 2 || !strings.Contains(lines[0], `"Far" gave None`) || !strings.Contains(lines[1], "solved gave a function") {
		t.Error(err)
	}
}

func TestNoOperationIsTooLargeToStop(t *testing.T) {
	const made = "world(ticks = 1)\ndef doubled(kind):\n  x = 0\n  for i in range(40):\n    x = kind([x, x])\n  return x\n" +
		"def nested(kind):\n  x = 0\n  for i in range(10001):\n    x = kind([x])\n  return x\ndef tick(me):\n  "
	const deep, long = "nested more than", "longer than the limit"
	for _, c := range [][2]string{
		{"def f():\n    return f\n  me.f = f #!", "the inner function f, of line 16, refers to itself"},
		{"def f():\n    return g\n  def g():\n    return f\n  me.f = [{1: f}] #!", "refers to itself"},
		{"a = []\n  a.append({'back': a})\n  me.a = a\n  print(a, '%s' % a)", ""},
		{"me.a = doubled(list)\n  me.b = [[0] * 9000] * 9000", ""},
		{"me.a = nested(list) #!", deep},
		{"me.a = nested(tuple) #!", deep},
		{"me.a = doubled(tuple) #!", "as often as it is held"},
		{"str(doubled(list)) #!", "too large to write"},
		{"print(1, nested(tuple)) #!", deep},
		{"fail(nested(list)) #!", deep},
		{"'%r' % [nested(tuple)] #!", deep},
		{"'{x}'.format(x = nested(tuple)) #!", deep},
		{"getattr('{}', 'format')(nested(tuple)) #!", deep},
		{"{nested(tuple): 1} #!", deep},
		{"{}[nested(tuple)] #!", deep},
		{"d = {}\n  d[nested(tuple)] = 1 #!", deep},
		{"{}.get(nested(tuple)) #!", deep},
		{"nested(tuple) not in {} #!", deep},
		{"dict([(nested(tuple), 1)]) #!", deep},
		{"set().union([nested(tuple)]) #!", deep},
		{"set([i / 20000 for i in range(20000)]) #!", "items at once"},
		{"a = [[[0] * 999] * 999] * 999\n  a == a #!", "items at once"},
		{"a = ['x' * 99999] * 9999\n  a in [a] #!", "items at once"},
		{"a = ['x' * 99999] * 9999\n  [a].index(a) #!", "items at once"},
		{"a = ['x' * 99999] * 9999\n  sorted([a, a]) #!", "items at once"},
		{"a = ['x' * 99999] * 9999\n  max([1, 2], key = lambda i: a) #!", "items at once"},
		{"a, n = [0], 1000000000\n  a * n #!", long},
		{"a = [0]\n  a *= 1000000000 #!", long},
		{"a = [[0]]\n  a[len(a) - 1] *= 1000000000 #!", long},
		{"s = 'x' * 9999\n  s.replace('x', s) #!", long},
		{"s = 'x' * 9999\n  s.join(s.elems()) #!", long},
		{"s = 'x' * 9999\n  ('{0}' * 9999).format(s) #!", "too large to write"},
		{"s = 'x' * 9999\n  print(sep = s, *range(9999)) #!", long},
		{"n = 1 << 500\n  for i in range(9):\n    n = n * n * n * n * n * n #!", long},
		{"s = 'x' * 99999\n  for i in range(50000):\n    'y' in s #!", "is this loop endless?"},
	} {
		text := bare + made + c[0]
		wantError(t, text, newScorer(must.Get(openTask("test.star", text))).Score(idle(), 1, &sim.Outcome{}), c[1])
	}
}

func TestGuardsChangeNoResult(t *testing.T) {
	const text = bare + `def f(a, b = 1 + len([0, 0]), *rest, c = [1] * 2, **named):
  return a + b + len(rest) + len(c) + len(named)
def tick(me):
  d, calls, s = {'k': [1], (1, 2): 3}, [], set([1, 2])
  def key():
    calls.append(1)
    return 'k'
  d[key()] += [2]
  d[1, 2] *= f(*[1, 2, 3], **{'x': 1})
  d |= {'z': f(0)}
  s -= set([1])
  me.count = 1
  me.count += me.count
  for d['i'], [x, y] in [(1, (2, 3))]:
    fail(d, calls, s, me.count, x not in d, '%s-%d' % ('a', y), sorted([1, 2], lambda v: -v), 'abc'[::-1], 7 // x)`
	const want = `fail: {"k": [1, 2], (1, 2): 21, "z": 5, "i": 1} [1] set([2]) 2 True a-3 [2, 1] cba 3`
	if err := playBoth(t, must.Get(openTask("test.star", text))); !strings.HasSuffix(fmt.Sprint(err), want) {
		t.Error(err)
	}
}

func TestLoadingRefusesAFunctionThatHoldsItself(t *testing.T) {
	const maker = "def make():\n  def f(me):\n    return f\n  return f\n"
	for _, text := range []string{bare + maker + "F = [make()] #!", bare + strings.Replace(maker, "(me):", "(me): #!", 1) + "condition('D', make())"} {
		_, err := openTask("test.star", text)
		wantError(t, text, err, "refers to itself")
	}
}

func TestFillingTheMemoryIsStopped(t *testing.T) {
	for _, c := range [][2]string{
		{"def tick(me):\n  s = 'x' * 99999\n  all = [s + str(i) for i in range(50000)] #!", "this fills the memory"},
		{"def tick(me):\n  s = 'x' * 99999\n  for i in range(2000):\n    s + str(i)\nworld(ticks = 1)", ""},
		{"def setup(me):\n  me.a = []\ndef tick(me):\n  me.a = [me.a, [0] * 99999] #!", "me fills the memory"},
		{"def tick(me):\n  me.a = [[0] * 99999]\nworld(ticks = 60)", ""},
	} {
		text := bare + c[0]
		task := must.Get(openTask("test.star", text))
		task.heapCeiling = starbox.LiveHeap()*2 + starbox.LeastToBlame
		wantError(t, text, newScorer(task).Score(idle(), 1, &sim.Outcome{}), c[1])
	}
}

func TestIsFrozenReadsTheRightFlag(t *testing.T) {
	for _, value := range []starlark.Value{starlark.NewList(nil), &starlark.Dict{}, &starlark.Set{}} {
		before := starbox.IsFrozen(value)
		value.Freeze()
		if before || !starbox.IsFrozen(value) {
			t.Error(value.Type())
		}
	}
}

func TestTheInspectorShowsOnlyTheSizeOfAHugeValue(t *testing.T) {
	task := must.Get(openTask("test.star", bare+"def setup(me):\n  me.a = []\n  for i in range(60):\n    me.a = [me.a, me.a]"))
	insight, _ := must.Get(task.NewScene(1, []sim.Agent{{Machine: idle()}})).Inspect(agentID)
	if got := insight.Panels[0].Rows[0][1]; got != "a large list of 2 items" {
		t.Error(got)
	}
}

// A fuse is a context that ends when it has been asked so often.
type fuse struct {
	context.Context
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestAContextStopsAScriptWhereverItIs(t *testing.T) {
	const loop, search = "  for i in range(90000):\n    pass\n", "  -1 in list(range(99999))\n"
	for _, text := range []string{
		"world(ticks = 1000000)", "def setup(me):\n" + loop, "def tick(me):\n" + loop, "def tick(me, *interpreted):\n" + loop, "def setup(me):\n" + search,
		"def solved(me):\n  return sorted(range(999), key = abs) == []", "def work():\n" + loop + "work()", "def work():\n" + search + "work()",
	} {
		worlds, ctx := setup.NewWorlds(Language()), &fuse{t.Context(), 100}
		worlds.Reading.Context = ctx
		if !strings.Contains(text, "ticks") {
			text += "\nworld(ticks = 1)"
		}
		scenario, err := worlds.ParseScenario("test.star", []byte(bare+text))
		if loads := strings.Contains(text, "work()"); loads || err != nil {
			if !loads || !errors.Is(err, context.Canceled) {
				t.Errorf("%s\nloading: %v", text, err)
			}
			continue
		}
		task := must.Get(scenario.Task(scenario.Maps[0])).(*task)
		fast := newScorer(task)
		fast.StopWith(ctx)
		if err := fast.Score(idle(), 1, &sim.Outcome{}); err != context.Canceled || ctx.left < -20 {
			t.Errorf("%s\nscoring: %v, after %d more looks", text, err, -ctx.left)
		}
		fast.StopWith(t.Context())
		if !strings.Contains(text, "1000000") {
			must.Do(fast.Score(idle(), 1, &sim.Outcome{}))
		}
		var out sim.Outcome
		scene, _ := sim.NewScene(&fuse{t.Context(), 100}, task, 1, []sim.Agent{{Machine: idle()}})
		sim.TickWhile(scene, &out, nil)
		if out.Err != context.Canceled {
			t.Errorf("%s\nticking: %v", text, out.Err)
		}
	}
}

func TestPrintingGoesToTheLogOnce(t *testing.T) {
	task := must.Get(openTask("test.star", bare+"print('early')\ndef tick(me):\n  print('at', me.tick)\n  1 // (1 - me.tick)"))
	var lines []string
	fast := newScorer(task)
	fast.StopWith(sim.WithLog(t.Context(), func(line string) { lines = append(lines, line) }))
	fast.Score(idle(), 1, &sim.Outcome{})
	if early, more := task.Prints(); !slices.Equal(early, []string{"early"}) || !more || !slices.Equal(lines, []string{"Tick 0: at 0", "Tick 1: at 1"}) {
		t.Errorf("%q, %v, %q", early, more, lines)
	}
}
