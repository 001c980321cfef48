package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/starbox"
)

// A routine is a function whose text is known while compiling: one from loading, or an
// inner one. An inner one has no value, so it can only be called or handed to a call in place.
type routine struct {
	definition *resolve.Function
	module     *starlark.Module
	defaults   []starlark.Value // by named parameter; nil for none

	loaded *starlark.Function // or else:
	outer  *frame
	marker *datum // is set once its def has run; nil for a lambda that is used where it stands
}

// routineOf returns nil for all but a function of the script.
func (c *compiler) routineOf(value starlark.Value) *routine {
	function, ok := value.(*starlark.Function)
	if !ok {
		return nil
	}
	r := &routine{definition: c.scene.definitions[placeOf(function.Position())], module: function.Module(), loaded: function}
	for i := range namedParams(r.definition) {
		r.defaults = append(r.defaults, function.ParamDefault(i))
	}
	return r
}

// namedParams are the first of a function's locals. Then come *args and **kwargs.
func namedParams(definition *resolve.Function) []syntax.Expr {
	return slices.DeleteFunc(slices.Clone(definition.Params), func(param syntax.Expr) bool {
		_, starred := param.(*syntax.UnaryExpr)
		return starred
	})
}

func (c *compiler) newInner(definition *resolve.Function) *routine {
	r := &routine{definition: definition, module: c.frame.module, outer: c.frame}
	for _, param := range namedParams(definition) {
		var otherwise starlark.Value
		if name, text := splitArgument(param); name != "" {
			if value := c.expr(text); value.constant {
				otherwise = value.at.box()
			} else {
				c.unsupported()
			}
		}
		r.defaults = append(r.defaults, otherwise)
	}
	return r
}

// define compiles an inner def, or a lambda that is given a name. That must be all that the name ever stands for.
func (c *compiler) define(name *syntax.Ident, function any) statement {
	first, definition := binding(name).First, c.frame.definition
	index := slices.IndexFunc(definition.Locals, func(local *resolve.Binding) bool { return local.First == first })
	if c.scene.assigned[first] != 1 || index < paramCount(definition) {
		return c.unsupported().statement()
	}
	inner := c.newInner(function.(*resolve.Function))
	inner.marker, c.frame.inner[first] = c.variable(), inner
	c.frame.markers = append(c.frame.markers, inner.marker)
	return store(inner.marker, constant(noneDatum()))
}

func paramCount(definition *resolve.Function) int {
	count := len(namedParams(definition))
	for _, has := range []bool{definition.HasVarargs, definition.HasKwargs} {
		if has {
			count++
		}
	}
	return count
}

// innerRoutine returns the inner function that an expression stands for, if there is one.
func (c *compiler) innerRoutine(e syntax.Expr) (*routine, bool) {
	switch e := starbox.Unparen(e).(type) {
	case *syntax.LambdaExpr:
		return c.newInner(e.Function.(*resolve.Function)), true
	case *syntax.Ident:
		first := binding(e).First
		inner := c.frame.holder(first).inner[first]
		return inner, inner != nil
	}
	return nil, false
}

// whenDefined is unset until the routine's def has run.
func (r *routine) whenDefined() operand {
	if r.marker == nil {
		return constant(noneDatum())
	}
	return operand{at: r.marker}
}

func (c *compiler) mustInline(r *routine, args []argument) operand {
	call, ok := c.inline(r, args)
	if !ok {
		return c.unsupported()
	} else if r.marker == nil {
		return call
	}
	return computed(func() datum {
		r.marker.defined()
		return call.get()
	})
}

// inline compiles a call in place, if it can.
func (c *compiler) inline(r *routine, args []argument) (operand, bool) {
	if r == nil || c.room < 0 || c.frame.within(placeOf(r.definition.Pos)) {
		return operand{}, false
	}
	f := &frame{caller: c.frame, routine: r, names: map[*syntax.Ident]operand{}, inner: map[*syntax.Ident]*routine{}}
	c.frame = f
	defer func() { c.frame = f.caller }()
	prologue := c.bindArguments(args)
	for i := 0; r.loaded != nil && i < r.loaded.NumFreeVars(); i++ { // guards may have changed their order
		captured, value := r.loaded.FreeVar(i)
		index := slices.IndexFunc(r.definition.FreeVars, func(free *resolve.Binding) bool { return free.First.Name == captured.Name })
		f.names[r.definition.FreeVars[index].First] = c.frozen(value)
	}
	if f.unsupported {
		return operand{}, false
	}
	prologue = append(prologue, c.declare(r.definition.Locals[paramCount(r.definition):])...)
	call := c.body(prologue, r.definition.Body)
	return call, !f.unsupported
}

// bindArguments returns the statements that set the parameters, in the order of the arguments.
func (c *compiler) bindArguments(args []argument) (prologue []statement) {
	f, m := c.frame, c.meter()
	locals, named := f.definition.Locals, f.definition.Locals[:len(f.defaults)]
	positional := len(named) - f.definition.NumKwonlyParams
	hold := func(value operand) operand {
		statements, held := c.held(value)
		prologue = append(prologue, statements...)
		return held
	}
	bind := func(param *syntax.Ident, arg argument) {
		value, changes := arg.operand, c.scene.assigned[param] > 0
		if _, twice := f.names[param]; twice || arg.inner != nil && changes {
			c.unsupported()
		}
		if !c.isSteady(value) || changes {
			variable := c.variable()
			prologue, value = append(prologue, store(variable, value)), operand{at: variable}
		}
		f.names[param], f.inner[param] = value, arg.inner
	}
	var items, pairs []operand // for *args and **kwargs
	var rest *operand          // for *args, after the items
	placed := 0
	for _, arg := range args {
		index := slices.IndexFunc(named, func(param *resolve.Binding) bool { return param.First.Name == arg.name })
		switch {
		case arg.name == "" && placed < positional:
			bind(named[placed].First, arg)
			placed++
		case index >= 0:
			bind(named[index].First, arg)
		case arg.inner != nil || arg.name == spreadPairs:
			c.unsupported()
		case arg.name == "" && f.definition.HasVarargs:
			items = append(items, hold(arg.operand))
		case arg.name == spreadItems && f.definition.HasVarargs && placed == positional:
			rest = new(hold(arg.operand))
		case arg.name == spreadItems && !f.definition.HasVarargs && placed < positional && f.defaults[positional-1] == nil && isByPlace(args):
			parts := make([]*datum, positional-placed)
			prologue = append(prologue, func() flow {
				unpackInto(parts, arg.get())
				return onward
			})
			for i := range parts {
				parts[i] = c.variable()
				f.names[named[placed+i].First] = operand{at: parts[i]}
			}
		case arg.name != "" && arg.name != spreadItems && f.definition.HasKwargs:
			pairs = append(pairs, constant(datum{ref: starlark.String(arg.name)}), hold(arg.operand))
		default:
			c.unsupported()
		}
	}
	for i, param := range named {
		if _, given := f.names[param.First]; !given {
			bind(param.First, argument{operand: c.frozen(f.defaults[i])})
		}
	}
	if f.definition.HasVarargs {
		all := m.tuple(items).folded(items...)
		if rest != nil {
			all = computed(func() datum {
				return admit(append(starlark.Tuple(boxAll(items)), m.spreadItems(rest.get().box())...), nil)
			})
		}
		bind(locals[len(named)].First, argument{operand: all})
	}
	if f.definition.HasKwargs {
		bind(locals[paramCount(f.definition)-1].First, argument{operand: m.dict(pairs)})
	}
	return prologue
}

func isByPlace(args []argument) bool {
	return !slices.ContainsFunc(args, func(arg argument) bool { return arg.name != "" && arg.name != spreadItems })
}
