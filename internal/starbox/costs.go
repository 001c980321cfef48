package starbox

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Sweep is asked before Starlark goes through a value so many times.
func (m *Meter) Sweep(kind sweep, value starlark.Value, repeats int64) error {
	weight, err := weigh(kind, value)
	if err != nil {
		return err
	} else if kind == printing && times(weight, repeats) > mostAtOnce {
		return fmt.Errorf("this %s is too large to write as text", value.Type())
	}
	return m.Spend(times(weight, repeats))
}

// Key is asked before a value is looked up.
func (m *Meter) Key(value starlark.Value) error {
	if _, nests := value.(starlark.Tuple); nests {
		return m.Sweep(hashing, value, 1)
	}
	return nil
}

// Keys is asked before a dict or a set is made from some items, or from pairs.
func (m *Meter) Keys(items starlark.Value, paired bool) error {
	table, isDict := items.(*starlark.Dict)
	if !isCollection(items) {
		return m.Spend(Length(items))
	} else if isDict && table.Len() <= FreeWork/4 && hasShortKeys(table) {
		return nil
	}
	return m.manyKeys(items, paired && !isDict)
}

func hasShortKeys(table *starlark.Dict) bool {
	short := true
	for key := range table.Entries() {
		short = short && !HoldsOthers(key) && ownBytes(key) < 2*ItemBytes
	}
	return short
}

func (m *Meter) manyKeys(items starlark.Value, paired bool) error {
	// Keys with one hash are compared with each other, and all floats between two ints have the same.
	var alike map[uint32]int64
	if Length(items) > 1000 {
		alike = map[uint32]int64{}
	}
	var work, clashes int64
	for key := range starlark.Elements(items.(starlark.Iterable)) {
		if pair, ok := key.(starlark.Indexable); ok && paired && pair.Len() > 0 {
			key = pair.Index(0)
		}
		weight, err := weigh(hashing, key)
		work += weight
		if err != nil || work+clashes/4 > mostAtOnce {
			return cmp.Or(err, m.Spend(work+clashes/4))
		}
		if alike != nil {
			hash, _ := key.Hash() // Starlark reports a key that has none
			clashes += alike[hash]
			alike[hash]++
		}
	}
	return m.Spend(work + clashes/4)
}

// Compare is [starlark.Compare].
func (m *Meter) Compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	if isCollection(x) && isCollection(y) && (Length(x) == Length(y) || op != syntax.EQL && op != syntax.NEQ) {
		shorter := x
		if Length(y) < Length(x) {
			shorter = y
		}
		if err := m.Sweep(Comparing, shorter, 1); err != nil {
			return false, err
		}
	}
	return starlark.Compare(op, x, y)
}

// comparisonCost is that of comparing a value with any other.
func comparisonCost(value starlark.Value) int64 {
	weight, _ := weigh(Comparing, value) // comparing never goes deep
	if weight <= FreeWork {
		return 1 + weight/8
	}
	return weight
}

// Search is the operator "in" on a list or a tuple. It pays only for as far as it looks.
func (m *Meter) Search(wanted starlark.Value, in starlark.Indexable) (starlark.Value, error) {
	each, owed := comparisonCost(wanted), int64(0)
	for i := range in.Len() {
		owed += each
		if owed > 4*FreeWork {
			if err := m.Spend(owed); err != nil {
				return nil, err
			}
			owed = 0
		}
		if same, err := starlark.Equal(in.Index(i), wanted); same || err != nil {
			return starlark.Bool(same), err
		}
	}
	return starlark.False, nil
}

// Binary is [starlark.Binary].
func (m *Meter) Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if op == syntax.IN {
		switch y.(type) {
		case *starlark.List, starlark.Tuple:
			return m.Search(x, y.(starlark.Indexable))
		}
	}
	if err := m.beforeBinary(op, x, y); err != nil {
		return nil, err
	}
	result, err := starlark.Binary(op, x, y)
	if err != nil {
		return nil, err
	}
	return result, m.Note(result)
}

// beforeBinary is asked before x op y.
func (m *Meter) beforeBinary(op syntax.Token, x, y starlark.Value) error {
	a, xIsInt := x.(starlark.Int)
	b, yIsInt := y.(starlark.Int)
	switch text, isText := x.(starlark.String); {
	case xIsInt && yIsInt:
		if op == syntax.STAR && bigBits(a)+bigBits(b) > mostMade {
			return allow(bigBits(a) + bigBits(b))
		} else if op != syntax.STAR && op != syntax.SLASHSLASH && op != syntax.PERCENT {
			return nil
		}
		return m.Spend(times(bigBits(a)/1024, bigBits(b)/1024))
	case op == syntax.PLUS:
		return allow(Length(x) + Length(y))
	case op == syntax.STAR && xIsInt:
		return allow(times(Length(y), repeats(a)))
	case op == syntax.STAR && yIsInt:
		return allow(times(Length(x), repeats(b)))
	case op == syntax.PERCENT && isText:
		return m.Sweep(printing, y, int64(max(1, strings.Count(string(text), "%("))))
	case op == syntax.IN:
		if text, isText := y.(starlark.String); isText {
			return m.Spend(int64(len(text) / ItemBytes))
		}
		return m.Key(x)
	case isCollection(x) && isCollection(y): // dicts or sets
		return cmp.Or(m.Keys(x, false), m.Keys(y, false))
	}
	return nil
}

// repeats is 0 for a count that Starlark refuses.
func repeats(n starlark.Int) int64 {
	count, _ := starlark.AsInt32(n)
	return int64(max(0, count))
}

// BeforeChange is asked before x op= y, which may work in place.
func (m *Meter) BeforeChange(op syntax.Token, x, y starlark.Value) error {
	if _, grows := x.(*starlark.List); grows && op == syntax.PLUS {
		return cmp.Or(allow(Length(x)+Length(y)), m.Take(ItemBytes*Length(y)))
	} else if _, grows := x.(*starlark.Dict); grows && op == syntax.PIPE {
		return cmp.Or(m.Keys(y, false), m.Note(y))
	} else if err := m.beforeBinary(op, x, y); err != nil {
		return err
	}
	if count, ok := y.(starlark.Int); ok && op == syntax.STAR && Length(x) > 0 {
		return m.Take(times(ownBytes(x), repeats(count)))
	} else if count, ok := x.(starlark.Int); ok && op == syntax.STAR && Length(y) > 0 {
		return m.Take(times(ownBytes(y), repeats(count)))
	}
	return cmp.Or(m.Note(x), m.Note(y))
}

// costlyFunctions are those of Starlark's own whose work grows with their arguments.
func costlyFunctions() []string {
	return strings.Fields("all any bytes dict enumerate fail float hash int list max min print repr reversed set sorted str tuple zip")
}

// IsCostlyMethod is false for a name that no such method has.
func IsCostlyMethod(name string) bool {
	return name != "append" && slices.ContainsFunc([]starlark.HasAttrs{starlark.String(""), &starlark.List{}, &starlark.Dict{}, &starlark.Set{}},
		func(of starlark.HasAttrs) bool {
			method, _ := of.Attr(name)
			return method != nil
		})
}

// MeteredMethod has the calls of a bound method metered. It leaves any other value as it is.
func MeteredMethod(value starlark.Value) starlark.Value {
	if method, ok := value.(*starlark.Builtin); ok && method.Receiver() != nil {
		return metered(method).BindReceiver(method.Receiver())
	}
	return value
}

func metered(inner *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(inner.Name(), func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return meterOf(t).Invoke(inner, t, args, kwargs)
	})
}

// Invoke calls one of Starlark's own functions or methods.
func (m *Meter) Invoke(inner *starlark.Builtin, t *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	name, c := inner.Name(), call{args, kwargs}
	var err error
	if inner.Receiver() != nil {
		err = m.beforeMethod(inner.Receiver(), name, &c)
	} else {
		err = m.beforeFunction(name, &c)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	result, err := inner.CallInternal(t, c.args, c.kwargs)
	switch {
	case err != nil:
		return nil, err
	case name == "get" || name == "pop" || name == "setdefault" || name == "min" || name == "max": // these make nothing
		return result, nil
	case name == "zip" || name == "enumerate" || name == "items":
		return result, m.Take(times(Length(result), ItemBytes*int64(2+len(c.args))))
	}
	return result, m.Note(result)
}

// A call is the arguments of one.
type call struct {
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// arg is None for one that is not given.
func (c call) arg(i int) starlark.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return starlark.None
}

// all lists the arguments, with the named ones.
func (c call) all() starlark.Tuple {
	all := slices.Clip(c.args)
	for _, pair := range c.kwargs {
		all = append(all, pair[1])
	}
	return all
}

func (c call) totalLength() int64 { return TotalLength(c.args, c.kwargs) }

// TotalLength adds up the lengths of a call's arguments.
func TotalLength(args starlark.Tuple, kwargs []starlark.Tuple) (total int64) {
	for _, arg := range args {
		total += Length(arg)
	}
	for _, pair := range kwargs {
		total += Length(pair[1])
	}
	return total
}

func (m *Meter) beforeFunction(name string, c *call) error {
	switch name {
	case "str", "repr", "print", "fail":
		for _, pair := range c.kwargs { // sep
			if err := allow(times(Length(pair[1]), int64(len(c.args)))); err != nil {
				return err
			}
		}
		if len(c.args) == 1 {
			return m.Sweep(printing, c.args[0], 1)
		}
		return m.Sweep(printing, c.args, 1)
	case "min", "max", "sorted":
		return m.beforeOrdering(name, c)
	case "dict", "set":
		return m.Keys(c.arg(0), name == "dict")
	case "int":
		return m.Spend(times(c.totalLength()/32, c.totalLength()/32))
	}
	return cmp.Or(allow(c.totalLength()), m.Spend(c.totalLength()/4))
}

// beforeOrdering also has the results of a key function weighed as they come.
func (m *Meter) beforeOrdering(name string, c *call) error {
	items, rounds := starlark.Value(c.args), int64(1)
	if len(c.args) == 1 || name == "sorted" {
		items = c.arg(0)
		if len(c.args) == 0 && len(c.kwargs) > 0 {
			items = c.kwargs[0][1]
		}
	}
	if name == "sorted" {
		rounds = int64(1 + bits.Len64(uint64(Length(items)))/2)
	}
	weighed := func(key *starlark.Value) {
		inner := *key
		*key = starlark.NewBuiltin("key", func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			value, err := starlark.Call(t, inner, args, nil)
			if err != nil {
				return nil, err
			}
			return value, cmp.Or(m.Sweep(Comparing, value, rounds), m.Halted())
		})
	}
	if index := slices.IndexFunc(c.kwargs, func(pair starlark.Tuple) bool { return pair[0] == starlark.String("key") }); index >= 0 && IsCallable(c.kwargs[index][1]) {
		c.kwargs = slices.Clone(c.kwargs)
		c.kwargs[index] = slices.Clone(c.kwargs[index])
		weighed(&c.kwargs[index][1])
	} else if name == "sorted" && IsCallable(c.arg(1)) {
		c.args = slices.Clone(c.args)
		weighed(&c.args[1])
	} else if isCollection(items) {
		return m.Sweep(Comparing, items, rounds)
	}
	return m.Spend(Length(items) * rounds)
}

func IsCallable(value starlark.Value) bool {
	_, ok := value.(starlark.Callable)
	return ok
}

func (m *Meter) beforeMethod(of starlark.Value, name string, c *call) error {
	switch of := of.(type) {
	case starlark.String:
		return m.beforeTextMethod(string(of), name, c)
	case *starlark.List:
		switch name {
		case "extend":
			return m.BeforeChange(syntax.PLUS, of, c.arg(0))
		case "index", "remove":
			return m.Spend(times(Length(of), comparisonCost(c.arg(0))))
		case "insert", "pop":
			return m.Spend(Length(of) / 256)
		}
		return nil
	}
	switch name {
	case "get", "pop", "setdefault", "add", "discard", "remove":
		return m.Key(c.arg(0))
	case "clear", "popitem", "keys", "values", "items":
		return nil
	case "update":
	default:
		if err := m.Keys(of, false); err != nil {
			return err
		}
	}
	_, paired := of.(*starlark.Dict)
	for _, items := range c.args {
		if err := cmp.Or(m.Keys(items, paired), m.Take(EntryBytes*Length(items))); err != nil {
			return err
		}
	}
	return nil
}

func (m *Meter) beforeTextMethod(text, name string, c *call) error {
	size := int64(len(text))
	switch name {
	case "format":
		// Only a field with a number or a name can repeat an argument.
		return m.Sweep(printing, c.all(), int64(max(1, strings.Count(text, "{")-strings.Count(text, "{}"))))
	case "replace":
		old, _ := starlark.AsString(c.arg(0))
		count := int64(strings.Count(text, old))
		if most, ok := c.arg(2).(starlark.Int); ok && most.Sign() >= 0 {
			count = min(count, repeats(most))
		}
		return cmp.Or(allow(size+times(count, Length(c.arg(1)))-count*int64(len(old))), m.Spend(size/4))
	case "join":
		total := int64(0)
		if parts, ok := c.arg(0).(starlark.Iterable); ok {
			for part := range starlark.Elements(parts) {
				total += size + Length(part)
			}
		}
		return cmp.Or(allow(total), m.Spend(Length(c.arg(0))))
	case "strip", "lstrip", "rstrip":
		return m.Spend(times(size, c.totalLength()) / 1024)
	case "startswith", "endswith":
		return m.Sweep(Comparing, c.args, 1)
	}
	return m.Spend(size / 4)
}
