package script

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/sim"
)

const prelude = `
world(ticks = 3)
param('speed', 1.5)
param('count', 3)
action('A')
condition('C', lambda me: True)
measure('m', lambda me: 1, goal = True)
NAN, INF, TABLE, ROW = float('nan'), float('inf'), {'a': 1, 2: 2.5, None: [3]}, [4, 5.0, 'a']
def same(x):
  return x
def pick(x, y = 2, z = None):
  if x:
    return y
  y = [y, z]
  return y
def bump(me):
  me.n += 1
  return me.n
def interpreted(function, *args):
  (lambda: 0).unknown if False else 0  # as a value, it is not compiled
  return function(*args)
def spread(a, b = 2, *rest, c = 3, **named):
  return a, b, rest, c, named
def pair(a, b):
  return b, a
def twice(function, x):
  return function(function(x))
HOOKS = {'same': same, 'pick': pick, 'abs': abs, 'more': lambda x: x + 1}
def adder(k):
  return lambda x: k(x) + 1
def watcher(items):
  return lambda: items[0]
ONE_MORE = adder(abs)
TWO_MORE = adder(ONE_MORE)
def setup(me):
  me.n, me.f, me.s, me.v, me.l = 3, -2.5, 'a', vec(3, 4), [1, 2.0]
`

// edges are values at which a short way might differ from the library.
func edges() []string {
	return strings.Fields(`0 1 -1 2 -3 7 0.0 -0.0 1.0 0.5 -2.5 2147483647 2147483648 -2147483649 94906267 1000000000000001
		9007199254740991 -9007199254740991 9007199254740992 9007199254740993 9007199254740992.0 18446744073709551616 1e308 5e-324
		NAN INF -INF True False None '' 'a' b'a' vec(0,0) vec(3,-4.5) vec(1,1)*NAN () (1,'a') [] [1.0,2] ROW TABLE me`)
}

func idle() *fsm.Machine { return &fsm.Machine{States: []fsm.State{{Actions: []int{1}}}} }

// withFunctions loads the prelude, and f0(me), f1(me) and so on with these bodies.
func withFunctions(bodies []string) (*task, error) {
	var text strings.Builder
	text.WriteString(prelude)
	for i, body := range bodies {
		fmt.Fprintf(&text, "def f%d(me):\n  %s\n", i, strings.ReplaceAll(body, "\n", "\n  "))
	}
	return openTask("test.star", text.String())
}

// exactly prints a value without rounding its vecs.
func exactly(value starlark.Value) string {
	switch value := value.(type) {
	case vec:
		return fmt.Sprintf("vec(%v, %v)", value.X, value.Y)
	case starlark.Float:
		return fmt.Sprintf("float(%v)", float64(value))
	}
	return value.String()
}

// A trial is what a call came to.
type trial struct {
	accepted bool
	state    string // the result, me and chance
	steps    uint64
}

func attempt(s *scene, call func() starlark.Value) (t trial) {
	s.begin(1, sim.Agent{Machine: idle()})
	t.accepted = try(func() { t.state = exactly(call()) })
	t.steps = s.thread.Steps
	s.thread.Resume()
	for _, name := range s.me.fieldNames() {
		t.state += fmt.Sprint(" ", name, "=", exactly(s.me.field(name)))
	}
	t.state += fmt.Sprint(" ", s.chance.Uint64())
	return t
}

// bothWays calls a function on me. It fails the test if the compiled call accepts more or gives another result.
func bothWays(t *testing.T, s *scene, name, source string, reading bool) (fast, reference trial, inlined bool) {
	t.Helper()
	function := s.globals[name].(starlark.Callable)
	s.unboxes = false
	reference = attempt(s, func() starlark.Value {
		value := s.run(function, reading)
		if s.err != nil {
			giveUp()
		}
		return value
	})
	c := &compiler{scene: s, room: mostCompiled}
	entry := c.entry(function, reading)
	s.unboxes = true
	fast = attempt(s, func() starlark.Value {
		s.thread.Steps = c.steps
		return entry.get().box()
	})
	if fast.accepted && (!reference.accepted || fast.state != reference.state || fast.steps < reference.steps) {
		t.Errorf("%s\n   compiled: %.300s\ninterpreted: %.300s", source, fmt.Sprintf("%+v", fast), fmt.Sprintf("%+v", reference))
	}
	_, inlined = c.inline(c.routineOf(function), []argument{{operand: constant(datum{ref: s.me})}})
	return fast, reference, inlined
}

// compareAll also fails if a body is not compiled, or gives up though the interpreter accepts it.
func compareAll(t *testing.T, bodies []string) (accepted int) {
	t.Helper()
	task := must.Get(withFunctions(bodies))
	s := task.blankScene(&router{task: task})
	for i, body := range bodies {
		fast, reference, inlined := bothWays(t, s, fmt.Sprint("f", i), body, false)
		if reference.accepted && (!fast.accepted || !inlined) {
			t.Errorf("%s\nis left to the interpreter", body)
		} else if fast.accepted {
			accepted++
		}
	}
	return accepted
}

func TestCompiledOperatorsAgreeOnEdgeValues(t *testing.T) {
	forms := strings.Fields(`a+b a-b a*b a/b a//b a%b a&b a<b a<=b a>b a>=b a==b a!=b a[b] a[b:] a[:b] a[::b] a[b::-1] a[:b:-1] ROW[a:b:-1] ROW[a:b:2] pair(a,*b) dict(a,**b) min(a,b) max(a,b) vec(a,b) polar(a,b)
		distance(a,b) math.atan2(a,b) math.hypot(a,b) math.pow(a,b) TABLE.get(a,b) random_int(a,b) sees(a,b) ray(vec(9,9),a,b) walk(vec(9,9),a,b)
		-a +a ~a abs(a) len(a) int(a) float(a) ground(a) a.x a.y a.length a.angle a.unit a=='a' TABLE.get(a)`)
	forms = append(forms, "a < 1", "a <= 1", "a > 0.5", "a >= 0.5", "a < -0.0", "a >= 0", "a < INF", "a <= INF", "a < -INF", "a < NAN", "a in b", "a not in b", "a and b", "a or b", "not a", "1 if a else 2", "a in (1, 'a', None, NAN, vec(0, 0))", "min([a, b], key = lambda x: x)",
		"sorted([a, b, a], key = lambda x: x)", "sorted([a, b], key = same, reverse = True)", "sorted(a, key = same)", "{x: b for x in a}",
		"any(a)", "all([a, b])", "any((a, b))", "min([a, b])", "max(a, b, 1)", "min(a)", "dict(a)", "dict(a, k = b)", "a.keys()", "a.values()", "a % (b,)",
		"'%d' % a", "'<%s>' % a", "'%s,%d' % (a, b)", "'%d%%' % a", "'%s' % (a, b)", "'%s %s' % a", "'%s %' % a", "[(j, i) for i, j in enumerate(a)]", "[(j, i) for i, j in a.items()]")
	for _, name := range strings.Fields("sqrt exp sin cos tan tanh asin acos atan fabs round radians degrees floor ceil") {
		forms = append(forms, "math."+name+"(a)")
	}
	// One script serves all pairs, which go in through me.
	bodies := []string{"a, b = me.a, me.b\na += b\nreturn a", "me.a, me.b = 0, 0\nreturn [" + strings.Join(edges(), ", ") + "]"}
	for _, form := range forms {
		bodies = append(bodies, "a, b = me.a, me.b\nreturn "+form)
	}
	task := must.Get(withFunctions(bodies))
	s := task.blankScene(&router{task: task})
	values := must.Get(s.thread.Call(s.globals["f1"].(starlark.Callable), s.args)).(*starlark.List)
	values.Freeze()
	for i, body := range bodies {
		function := s.globals[fmt.Sprint("f", i)].(starlark.Callable)
		entry := (&compiler{scene: s, room: mostCompiled}).entry(function, false)
		for a := range values.Elements() {
			for b := range values.Elements() {
				_, aIsInt := a.(starlark.Int)
				_, bIsInt := b.(starlark.Int)
				if strings.HasSuffix(body, "a*b") && (aIsInt && starlark.Len(b) > 0 || bIsInt && starlark.Len(a) > 0) {
					continue // could take gigabytes
				}
				result := func(call func() datum) (shown string) {
					s.reset(1, sim.Agent{Machine: idle()})
					s.me.fields[s.fieldSlots["a"]], s.me.fields[s.fieldSlots["b"]] = unbox(a), unbox(b)
					try(func() { shown = exactly(call().box()) })
					return shown
				}
				if got, want := result(entry.get), result(func() datum { return admit(s.thread.Call(function, s.args)) }); got != want {
					t.Errorf("%s\nof %v and %v: got %q, want %q", body, a, b, got, want)
				}
				if !strings.Contains(strings.TrimPrefix(body, "a, b = me.a, me.b"), "b") {
					break
				}
			}
		}
	}
}

func TestCompiledStatementsAgree(t *testing.T) {
	compareAll(t, []string{
		"'A doc string.'", "pass", "return", "me.unset", "x = me.unset", "return me.unset == None", "return None == me.unset", "same(me.unset)",
		"return me.unset in ()", "return TABLE.get('a', me.unset)", "me.unset = me.unset", "return me.nowhere", "if me.n > 5:\n  x = 1\nreturn x",
		"return me.speed, me.count, me.ticks, me.tick", "me.speed = 1", "me.tick = 1", "me.x = me", "me.x = [me]", "me.v.x = 1",
		"me.n, me.f = me.f, me.n", "a, (b, [c]) = 1, (2, [3])\nreturn a, b, c", "a, b = me.l\nreturn b", "a, b = ROW", "a, b, c = me.l", "a, b = 'ab'", "() = []",
		"me.n += bump(me)", "return me.n + bump(me) * me.n", "return pick(y = bump(me), x = bump(me))", "return pick(0, z = 1), pick(pick(0), pick(1, 5))",
		"pick()", "pick(1, 2, 3, 4)", "pick(1, x = 1)", "pick(1, w = 1)", "return ONE_MORE(-2)", "return TWO_MORE(-2)", "f = same\nreturn f(1)", "me.n()",
		"a = [1]\nb = a\na += (2,)\nreturn b", "me.l += [1]", "me.l.append(1)", "a = [1]\nme.a = a\na.append(2)", "ROW[0] = 1", "a = [1]\na += a\nreturn a",
		"a = [0] * 3\na[bump(me) - 4] += bump(me)\na[-1] = 2\nreturn a", "a = {}\na[bump(me)] = bump(me)\na[5] *= 2\nreturn a", "return {1: 2, 1.0: 3}", "return {[]: 1}",
		"a = [1, 2]\nfor x in a:\n  a.append(x)", "a = [1, 2]\nfor x in a:\n  break\na.append(x)\nreturn a", "for x in 3:\n  pass",
		"for i in range(9, -4, -3):\n  if i == 6:\n    continue\n  me.n = me.n * 2 + i\n  i = 0", "for i in range(2, 1):\n  pass\nreturn i", "for i in range(1, 2, 0):\n  pass",
		"for i in range(1.0):\n  pass", "for i in range(100001):\n  break", "for i in range(3):\n  for j in range(3):\n    if j > i:\n      break\n    me.n += j\n  if i == 1:\n    return j",
		"while me.n < 50:\n  me.n *= 2\n  if me.n == 12 or me.n == 6:\n    continue\n  me.f += 1", "for k in TABLE:\n  me.k = k", "for i, x in enumerate(ROW):\n  me.k = i, x",
		"return [x * y for x in range(4) if x != 2 for y in me.l]", "return [[y for y in range(x)] for x in (1, 2)]", "return [x for y in [1] if x for x in [2]]",
		"return max([1, 2, -2], key = lambda x: x * x + me.n)", "return min([], key = lambda x: x)", "return min(range(5), key = lambda x: random())", "return max(ROW, key = lambda x: x)",
		"return {'a': 1}.get(me.s), {'a': me.n}[me.s], [1, 2][me.n - 2], me.s in ['a'], me.s in {'b': 1}", "return [1].get(1)", "return sorted(me.l, reverse = True)",
		"return 'abcd'[1:-1], ROW[-9:9], ROW[2:1], range(9)[2:4]", "return min(3, 2, 1), max(me.l), int('12'), vec(y = 1, x = 2).x, '%d' % me.n", "print(me.n)",
		"return interpreted(bump, me) + me.n", "return getattr(me, 'n'), hasattr(me, 'unset'), dir(me)", "other = [me][0]\nreturn other.n",
		"return spread(1), spread(1, 2, 3, 4, c = 5, d = bump(me), e = bump(me)), spread(b = 1, a = 2), spread(1, 2, 3, *me.l)", "spread()", "spread(1, a = 1)", "spread(1, 2, *3)",
		"return spread(*ROW), spread(**{'a': 1, 'z': 2}), pair(*me.l), pair(1, *(2,)), pick(*[0]), max(*me.l)", "pair(*ROW)", "pair(1, 2, 3)", "spread(1, **{1: 2})",
		"def f(x, y = 2):\n  return x * y + k\nk = 1\na = f(1)\nk = 5\nreturn a, f(2, y = 3), twice(f, 1)", "if me.n > 5:\n  def f():\n    pass\nf()", "f()\ndef f():\n  pass",
		"if me.n > 5:\n  f = lambda x: x\nreturn sorted([], key = f)",
		"def f(n):\n  if n:\n    g = lambda: 1\n  return g()\nf(1)\nf(0)", "def f():\n  return g() + 1\ndef g():\n  return bump(me)\nreturn f(), (lambda: f())()",
		"def f(x):\n  f(x)\nf(1)", "return twice(lambda x: [x + y for y in (1, 2)][bump(me) % 2], 1)", "a = []\ndef add(x):\n  a.append(x)\nadd(1)\nadd(2)\nreturn a",
		"return [HOOKS[k](-1) for k in HOOKS]", "me.g = same\nreturn me.g(bump(me)), me.g(x = 1)", "HOOKS['same']()",
		"return sorted(range(40), key = lambda x: (x % 3, bump(me) % 2), reverse = True), sorted('abc'.elems(), key = same), sorted(TABLE, key = lambda k: str(k))",
		"a = [2, 1]\nsorted(a, key = lambda x: a.append(1))", "return {k: bump(me) for k in (1, 2, 1) if k}", "return {[k]: 1 for k in (1,)}",
		"a = {1: 2}\nb = a\na |= {3: 4}\na |= a\nreturn b", "a = TABLE\na |= {}", "a = {1: 2}\nfor k in a:\n  a |= {}", "a = 1\na |= 2\nreturn a",
		"a = {'k': 1}\nreturn a.get('k'), a.get('z', 2), a.items(), a.pop('k'), me.s.upper(), '{} {x}'.format(1, x = 2), ROW[::-1]", "me.l.get(1)", "me.v.x()", "me.s.nothing()",
		"b = body(vec(9, 9))\nreturn b.move(b.follow([b.pos, vec(20, 9)], 1) + b.seek(target = me.v) + b.separate([b])).pos", "body(me.v).seek(1)",
		"a = {1: 2}\nfor k, v in a.items():\n  a[k + 1] = v\nreturn a", "a = [1, 2]\nfor i, x in enumerate(a):\n  a[1] = 7\n  a.append(x)\nreturn a",
		"return [x for x, (y, z) in enumerate([(1, 2)] * 70)]", "dict(a = 1, **{'a': 2})", "return dict(), dict(a = 1), dict(TABLE, **{'a': 2})", "min()", "any()",
		"return [f(-2) for f in (ONE_MORE, TWO_MORE, adder(same))]", "a = [1]\nf = watcher(a)\nx = f()\na[0] = 2\nreturn x, f()",
		"me.b = body(random_place()).move(vec(1, 0))\nreturn me.b.pos", "return walk(random_place(), random_place(), 9)", "return route(random_place(), random_place())",
	})
}

// A generator writes functions at random. Most of their values are small numbers, so that most of them run to the end.
type generator struct{ *rand.Rand }

func (g generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

// fill replaces each E with an expression, and each B with a block.
func (g generator) fill(form string, depth int) string {
	var text strings.Builder
	for _, letter := range form {
		switch letter {
		case 'E':
			text.WriteString(g.expression(depth - 1))
		case 'B':
			text.WriteString(strings.ReplaceAll("\n"+g.statement(depth-1)+"\n"+g.statement(depth-1), "\n", "\n  "))
		default:
			text.WriteRune(letter)
		}
	}
	return text.String()
}

func (g generator) expression(depth int) string {
	if g.IntN(60) == 0 {
		return "(" + g.oneOf(edges()[:28]...) + ")"
	} else if depth <= 0 {
		return g.oneOf("a", "b", "me.n", "me.f", "me.speed", "0", "1", "2", "-3", "0.1", "-0.0", "random()", "bump(me)")
	}
	return g.fill(g.oneOf(
		"(E + E)", "(E - E)", "(E * E)", "(E / 3)", "(E // 2)", "(E % -3)", "(-E)", "(E and E)", "(E or E)", "(E if E < E else E)", "(E if not E or E >= E else E)",
		"(E if E in (0, 1.0) and E != E else E)", "min(E, E)", "max(E, E)", "abs(E)", "int(E)", "same(E)", "pick(1, y = E)", "interpreted(same, E)", "[E, E][1]",
		"(me.v * E - polar(E, E)).length", "len([E for i in range(2) if E])", "max((E, E), key = lambda a: E)",
		"sorted([E, E], key = lambda b: E)[0]", "(lambda a: E)(E)", "twice(lambda a: a + b, E)", "pair(*[E, E])[0]", "spread(E, c = E)[3]", "HOOKS['more'](E)", "{i: E for i in (1, 2)}[2]",
	), depth)
}

func (g generator) statement(depth int) string {
	if depth <= 0 {
		return g.fill(g.oneOf("a = E", "b += E", "me.n -= E", "me.f = E", "a, me.f = E, E", "E"), 3)
	}
	return g.fill(g.oneOf(
		"if E:B", "if E > E:B\nelif E:B\nelse:B", "for a in range(3):B", "for b in [E, 2]:B\n  if E:\n    break", "for i in (1, 2):\n  if E:\n    continueB",
		"while random() < 0.6:B", "if E == E:\n  return E",
	), depth)
}

func (g generator) function() string {
	return "a, b = 2, 0.5\n" + g.statement(g.IntN(3)) + "\n" + g.statement(g.IntN(3)) + "\nreturn a, b"
}

func TestCompiledRandomFunctionsAgree(t *testing.T) {
	g, bodies := generator{rand.New(rand.NewPCG(5, 6))}, make([]string, 400)
	for i := range bodies {
		bodies[i] = g.function()
	}
	if accepted := compareAll(t, bodies); accepted < len(bodies)/2 {
		t.Errorf("only %d functions ran to the end", accepted)
	}
}

// scoreBothWays fails the test unless a scorer, three times over, has the scene's outcome and tape.
func scoreBothWays(t *testing.T, text string) (*scorer, error) {
	t.Helper()
	task := must.Get(openTask("test.star", prelude+text))
	fast, reference, gotTape, wantTape := newScorer(task), task.blankScene(&router{task: task}), newTape(task), newTape(task)
	fast.Record(gotTape)
	reference.runner.Record(wantTape)
	var got, want sim.Outcome
	reference.play(idle(), 1, &want, nil)
	for range 3 {
		err := fast.Score(idle(), 1, &got)
		if described(got) != described(want) || err != got.Err || !reflect.DeepEqual(gotTape, wantTape) {
			t.Errorf("%s\nscored %+v and played %+v, or the tapes differ", text, got, want)
		}
	}
	return fast, got.Err
}

func TestTheScorerHasTheInterpretersErrorsAndLimits(t *testing.T) {
	const slowly = "\n  for i in range(30):\n    pass" // lengths are checked only in long calls
	for _, c := range [][2]string{
		{"sensor('S', lambda me: 1 // (2 - me.tick), min = 0, max = 1)", "floored division by zero"},
		{"sensor('S', lambda me: NAN if me.tick else 0, min = 0, max = 1)", `the sensor "S" gave nan`},
		{"condition('D', lambda me: me.tick and me.unset)\ndef never(me):\n  me.unset = 1", "has no .unset field"},
		{"condition('D', lambda me: random())", "may use chance"},
		{"condition('D', bump)", "cannot be set here"},
		{"condition('D', lambda me: interpreted(bump, me))", "cannot be set here"},
		{"condition('D', lambda: 1)", "accepts no arguments"},
		{"measure('n', lambda me: 1e16)", "no usable number"},
		{"def tick(me):\n  while True:\n    pass", "is this loop endless?"},
		{"def tick(me):\n  for i in range(90000):\n    ray(vec(1.5, 1.5), 0.3, 99)", "is this loop endless?"},
		{"def tick(me):\n  for i in range(500):\n    x = [0] * 50000", "is this loop endless?"},
		{"def tick(me):\n  for i in range(90000):\n    me.n += 1 if i else 2", ""},
		{"def tick(me, again = True):\n  if again:\n    tick(me, False)", "recursively"},
		{"def tick(me, again = True):\n  if again:\n    interpreted(tick, me, False)", "recursively"},
		{"def tick(me):\n  if me:\n    sorted([0], key = tick)", "recursively"},
		{"def tick(me):\n  s = 'x' * 60000\n  s += s" + slowly, "s has grown past"},
		{"def tick(me):\n  s = 'x'\n  n = 100001\n  s = s * n", ""},
		{"def tick(me):\n  a = [0] * 60000\n  [a][0].extend(a)" + slowly, "a has grown past"},
		{"def tick(me):\n  a = [0] * 60000\n  interpreted(a.extend, a)" + slowly, "a has grown past"},
		{"LONG = ['x' * 60000 + 'x' * 60000]\ndef tick(me):\n  s = LONG[0]" + slowly, "s has grown past"},
		{"def tick(me):\n  a = [1]\n  me.n = len(a + [2] + [a.append(3)])\nmeasure('n', lambda me: me.n)", ""},
	} {
		if _, err := scoreBothWays(t, c[0]); (err == nil) != (c[1] == "") || err != nil && !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\n%v", c[0], err)
		}
	}
}

func TestCallsInCallsDoNotMultiplyWithoutEnd(t *testing.T) {
	text := "def g0(me):\n  return 1\n"
	for i := range 40 {
		text += fmt.Sprintf("def g%d(me):\n  return g%d(me) if me.n else g%[2]d(me)\n", i+1, i)
	}
	if _, err := scoreBothWays(t, text+"measure('n', g40)"); err != nil {
		t.Error(err)
	}
}

func TestAScriptThatKeepsGivingUpIsRarelyTried(t *testing.T) {
	s, _ := scoreBothWays(t, "def tick(me):\n  fail()")
	tries := 0
	s.compiled.setup = func() flow {
		tries++
		return onward
	}
	for range 500 {
		s.Score(idle(), 1, &sim.Outcome{})
	}
	if tries < 5 || tries > 15 {
		t.Errorf("it was tried %d times", tries)
	}
}

func FuzzCompiled(f *testing.F) {
	g := generator{rand.New(rand.NewPCG(7, 8))}
	for range 10 {
		f.Add(g.statement(0)+"\nreturn "+g.expression(2), false)
		f.Add(g.function(), false)
	}
	f.Add("a = [x % 2 for x in ROW[:2]]\na[0] += TABLE.get(me.s, 0)\nreturn a, me.v.unit", true)
	f.Fuzz(func(t *testing.T, body string, reading bool) {
		if task, err := withFunctions([]string{"a, b = 1, 2.0\n" + body}); err == nil {
			bothWays(t, task.blankScene(&router{task: task}), "f0", body, reading)
		}
	})
}
