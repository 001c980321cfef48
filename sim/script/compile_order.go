package script

import (
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// orderingByKey compiles min, max and sorted as loops, where their key is a function of the script.
func (c *compiler) orderingByKey(name string, args []syntax.Expr) (operand, bool) {
	if name != "min" && name != "max" && name != "sorted" || len(args) < 2 {
		return operand{}, false
	}
	given := map[string]syntax.Expr{}
	for _, arg := range args {
		name, value := splitArgument(arg)
		given[name] = value
	}
	items, function, reverse := given[""], given["key"], constant(boolDatum(false))
	wanted := 2
	if flag, ok := given["reverse"].(*syntax.Ident); ok && name == "sorted" {
		reverse, wanted = c.name(flag), 3
	}
	if items == nil || function == nil || len(args) != wanted || !reverse.constant {
		return operand{}, false
	}
	key, ok := c.innerRoutine(function)
	if name, isName := function.(*syntax.Ident); !ok && isName {
		if value := c.name(name); value.constant {
			key = c.routineOf(value.at.ref)
		}
	}
	descending, isBool := reverse.at.ref.(starlark.Bool)
	if key == nil || !isBool {
		return operand{}, false
	}
	item := c.variable()
	keyOfItem := func() operand {
		c.steps += callSteps
		return c.mustInline(key, []argument{{operand: operand{at: item}}})
	}
	if name == "sorted" {
		return c.sorted(item, items, keyOfItem, key.whenDefined(), bool(descending)), true
	}
	return c.extreme(item, items, keyOfItem, extremeOrder(name)), true
}

func (c *compiler) extreme(item *datum, items syntax.Expr, compileKey func() operand, op syntax.Token) operand {
	best, bestKey, m := c.variable(), c.variable(), c.meter()
	search := c.loop(item, items, func() statement {
		key := compileKey()
		return func() flow {
			k := key.get().defined()
			if !k.isNumber() {
				check(m.Sweep(starbox.Comparing, k.ref, 1))
			}
			if best.ref == nil || m.ordered(op, k, *bestKey) {
				*best, *bestKey = *item, k
			}
			return onward
		}
	})
	return computed(func() datum {
		best.ref = nil
		search()
		return best.defined()
	})
}

func (c *compiler) sorted(item *datum, items syntax.Expr, compileKey func() operand, defined operand, descending bool) operand {
	type keyed struct {
		value starlark.Value
		key   datum
	}
	var all []keyed
	var rounds int64
	next, m, iterable := 0, c.meter(), c.expr(items)
	turn := c.turnWith(item, func() statement {
		key := compileKey()
		return func() flow {
			k := key.get().defined()
			if !k.isNumber() {
				check(m.Sweep(starbox.Comparing, k.ref, rounds))
			}
			all[next].key = k
			return onward
		}
	})
	// Each pair is compared as by Starlark's stable sort, which asks only whether one is less.
	order := func(a, b keyed) int {
		if descending {
			a, b = b, a
		}
		if m.ordered(syntax.LT, a.key, b.key) {
			return -1
		}
		return 0
	}
	return computed(func() datum {
		source := iterable.get()
		defined.get().defined()
		iterator := iterate(source) // which keeps the key from changing them
		defer iterator.Done()
		rounds = int64(1 + bits.Len64(uint64(starbox.Length(source.ref)))/2)
		check(m.Spend(starbox.Length(source.ref) * rounds))
		values := make([]starlark.Value, starbox.Length(source.ref)+1)
		all = all[:0]
		for iterator.Next(&values[len(all)]) {
			all = append(all, keyed{value: values[len(all)]})
			if len(all) == len(values) { // it has no length
				values = append(values, nil)
			}
		}
		for next = range all {
			turn(admit(all[next].value, nil))
		}
		slices.SortStableFunc(all, order)
		for i := range all {
			values[i] = all[i].value
		}
		clear(all)
		return m.admitNew(starlark.NewList(values[:len(all)]))
	})
}
