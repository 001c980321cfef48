package script

import (
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// Shortcuts do the usual cases of common functions and methods without the library's
// allocations. One gives the zero datum for any other case, and has then changed nothing.

// few returns the items of a list or a tuple that is too short for the meter to count.
func few(value starlark.Value) (items starbox.Contents, ok bool) {
	switch value.(type) {
	case starlark.Tuple, *starlark.List:
		items = starbox.Inside(value)
		return items, items.Len() <= starbox.FreeWork
	}
	return items, false
}

// shortFunction returns nil if there is no shortcut.
func (m *meter) shortFunction(name string) func(c call) datum {
	switch name {
	case "any", "all":
		decisive := name == "any"
		return func(c call) datum {
			items, ok := few(c.arg(0))
			if !ok || len(c.args) != 1 || len(c.kwargs) > 0 {
				return datum{}
			}
			for i := range items.Len() {
				if bool(items.At(i).Truth()) == decisive {
					return boolDatum(decisive)
				}
			}
			return boolDatum(!decisive)
		}
	case "min", "max":
		op := extremeOrder(name)
		return func(c call) (best datum) {
			items, ok := starbox.Contents{Other: c.args}, true
			if len(c.args) == 1 {
				items, ok = few(c.args[0])
			}
			if !ok || items.Len() >= starbox.FreeWork || len(c.kwargs) > 0 {
				return datum{}
			}
			for i := range items.Len() {
				item := unbox(items.At(i))
				if !item.isNumber() {
					return datum{}
				} else if i == 0 || m.ordered(op, item, best) {
					best = item
				}
			}
			return best
		}
	case "dict":
		return m.copyOfDict
	}
	return nil
}

func (m *meter) copyOfDict(c call) datum {
	original, isDict := c.arg(0).(*starlark.Dict)
	if len(c.args) > 1 || len(c.args) == 1 && !isDict || len(c.kwargs) > 8 {
		return datum{}
	}
	made := &starlark.Dict{}
	if isDict {
		check(m.Keys(original, false))
		made = original.Union(made)
	}
	for i, pair := range c.kwargs {
		if slices.ContainsFunc(c.kwargs[:i], func(other starlark.Tuple) bool { return other[0] == pair[0] }) {
			giveUp()
		}
		check(made.SetKey(pair[0], pair[1]))
	}
	return m.admitNew(made)
}

// shortMethod returns nil if there is no shortcut. One works out no argument for a receiver that it does not know.
func (c *compiler) shortMethod(name string, site *callSite) func(of starlark.Value) datum {
	if slices.ContainsFunc(site.args, func(arg argument) bool { return arg.name != "" }) {
		return nil
	}
	s, m, args := c.scene, c.meter(), c.values(site.args)
	switch {
	case name == "get" && (len(args) == 1 || len(args) == 2):
		key, otherwise := args[0], append(args, constant(noneDatum()))[1]
		return func(of starlark.Value) datum {
			if table, ok := of.(*starlark.Dict); ok {
				return m.lookUp(table, key.get(), otherwise.get().defined())
			}
			return datum{}
		}
	case (name == "keys" || name == "values") && len(args) == 0:
		return func(of starlark.Value) datum {
			table, ok := of.(*starlark.Dict)
			if !ok {
				return datum{}
			}
			items := make([]starlark.Value, 0, table.Len())
			for key, value := range table.Entries() {
				if name == "keys" {
					value = key
				}
				items = append(items, value)
			}
			return m.admitNew(starlark.NewList(items))
		}
	case name == "append" && len(args) == 1:
		return func(of starlark.Value) datum {
			if list, ok := of.(*starlark.List); ok {
				admit(list, list.Append(args[0].get().box()))
				return noneDatum()
			}
			return datum{}
		}
	case isBodyMethod(name):
		return func(of starlark.Value) datum {
			b, ok := of.(*body)
			if !ok {
				return datum{}
			}
			site.load()
			check(m.Spend(starbox.TotalLength(site.call.args, site.call.kwargs)))
			if name == "move" {
				return admit(b.move(s, site.call))
			}
			force, err := b.force(name, s, site.call)
			check(err)
			return vecDatum(force)
		}
	}
	return nil
}

// shortFormat is text % values, where each field is %s of a string or an int, or %d of an int.
func shortFormat(text string, values datum) datum {
	items, isTuple := values.ref.(starlark.Tuple)
	var room [starbox.FreeWork]byte
	made, used := room[:0], 0
	for {
		before, after, found := strings.Cut(text, "%")
		made = append(made, before...)
		if !found {
			break
		} else if after == "" || used >= 4 || used >= len(items) && (isTuple || used > 0) {
			return datum{}
		}
		item := values
		if isTuple {
			item = unbox(items[used])
		}
		if word, ok := item.ref.(starlark.String); ok && after[0] == 's' && len(word) <= 16 {
			made = append(made, word...)
		} else if item.isInt() && (after[0] == 's' || after[0] == 'd') {
			made = strconv.AppendInt(made, int64(item.x), 10)
		} else {
			return datum{}
		}
		text, used = after[1:], used+1
	}
	if used == 0 || isTuple && used < len(items) || len(made) > len(room) {
		return datum{}
	}
	return datum{ref: starlark.String(made)}
}

// pairLoop compiles "for a, b in enumerate(items)" and "for a, b in table.items()", which then make no tuples.
func (c *compiler) pairLoop(target, over syntax.Expr, compile func() statement) (statement, bool) {
	targets, _ := starbox.SequenceItems(target)
	call, isCall := starbox.Unparen(over).(*syntax.CallExpr)
	if len(targets) != 2 || !isCall || !isPositional(call) {
		return nil, false
	}
	var source operand
	name, isName := call.Fn.(*syntax.Ident)
	method, isMethod := call.Fn.(*syntax.DotExpr)
	switch {
	case isName && name.Name == "enumerate" && len(call.Args) == 1 && builtinName(c.name(name)) == "enumerate":
		source = c.expr(call.Args[0])
	case isMethod && method.Name.Name == "items" && len(call.Args) == 0:
		if _, isField := c.scene.fieldSlots["items"]; isField { // which might hold a function
			return nil, false
		}
		source = c.expr(method.X)
	default:
		return nil, false
	}
	c.steps += callSteps
	first, second, m := c.variable(), c.variable(), c.meter()
	turn := c.turnWith(second, func() statement {
		return sequence(c.assign(targets[0], operand{at: first}), c.assign(targets[1], operand{at: second}), compile())
	})
	var copied []starlark.Value // since the loop may change the source
	return func() flow {
		from := source.get().box()
		table, isDict := from.(*starlark.Dict)
		copied = copied[:0]
		defer func() { clear(copied) }()
		if items, ok := few(from); ok && isName {
			for i := range items.Len() {
				copied = append(copied, starlark.MakeInt(i), items.At(i))
			}
		} else if isName {
			for i, item := range m.spreadItems(from) {
				copied = append(copied, starlark.MakeInt(i), item)
			}
			check(m.Spend(int64(len(copied) / 8)))
		} else if isDict {
			for key, value := range table.Entries() {
				copied = append(copied, key, value)
			}
		} else {
			giveUp()
		}
		check(m.Take(int64(len(copied)/2) * 3 * starbox.ItemBytes))
		for i := 0; i < len(copied); i += 2 {
			*first = admit(copied[i], nil)
			next := turn(admit(copied[i+1], nil))
			if next.endsLoop() {
				return next.afterLoop()
			}
		}
		return onward
	}, true
}

// arg is None for one that is not given.
func (c call) arg(i int) starlark.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return starlark.None
}
