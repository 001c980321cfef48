package script

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// intrinsic compiles a positional call of a common built-in function, if it is one.
func (c *compiler) intrinsic(builtin *starlark.Builtin, args []operand, line int32) (operand, bool) {
	var eval func() datum
	m := c.meter()
	table, ofDict := builtin.Receiver().(*starlark.Dict)
	switch {
	case ofDict && builtin.Name() == "get" && (len(args) == 1 || len(args) == 2):
		key, otherwise := args[0], append(args, constant(noneDatum()))[1]
		eval = func() datum { return m.lookUp(table, key.get(), otherwise.get().defined()) }
	case builtin.Receiver() != nil:
		return operand{}, false
	case builtin.Name() == "agents" && len(args) == 1:
		return c.team(args[0]), true
	case len(args) == 1:
		eval = c.pureOfOne(builtin, args[0])
	case len(args) == 2:
		eval = c.pureOfTwo(builtin, args[0], args[1])
	}
	if eval != nil {
		return computed(eval).folded(args...), true
	}
	eval = c.ofScene(builtin.Name(), args)
	if eval == nil && !c.reading {
		eval = c.ofChance(builtin.Name(), args, line)
	}
	return computed(eval), eval != nil
}

// callPure is for the arguments that an intrinsic has no short way for.
func (t *thread) callPure(builtin *starlark.Builtin, args ...datum) datum {
	boxed := make(starlark.Tuple, len(args))
	for i, arg := range args {
		boxed[i] = arg.box()
	}
	return admit(builtin.CallInternal(&t.Thread, boxed, nil))
}

func (c *compiler) pureOfOne(builtin *starlark.Builtin, x operand) func() datum {
	t := c.scene.thread
	if builtin.Name() == "len" {
		return func() datum {
			length := starlark.Len(x.get().ref)
			if length < 0 {
				giveUp()
			}
			return intDatum(int64(length))
		}
	}
	toFloat, toInt := floatFunction(builtin.Name()), rounding(builtin.Name())
	switch {
	case builtin.Name() == "abs":
		return func() datum {
			a := x.get()
			if a.isNumber() {
				return like(a, a, math.Abs(a.x))
			}
			return t.callPure(builtin, a)
		}
	case toFloat != nil:
		return func() datum {
			a := x.get()
			if a.isNumber() {
				return floatDatum(toFloat(a.x))
			}
			return t.callPure(builtin, a)
		}
	case toInt != nil:
		return func() datum {
			a := x.get()
			if exact(a, a, a.x) {
				return intDatum(int64(toInt(a.x)))
			}
			return t.callPure(builtin, a)
		}
	}
	return nil
}

func floatFunction(name string) func(float64) float64 {
	return map[string]func(float64) float64{
		"sqrt": math.Sqrt, "exp": math.Exp, "sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "tanh": math.Tanh,
		"asin": math.Asin, "acos": math.Acos, "atan": math.Atan, "fabs": math.Abs, "round": math.Round,
		"float":   func(x float64) float64 { return x },
		"radians": func(x float64) float64 { return 2 * math.Pi * x / 360 },
		"degrees": func(x float64) float64 { return 360 * x / (2 * math.Pi) },
	}[name]
}

func rounding(name string) func(float64) float64 {
	return map[string]func(float64) float64{"int": math.Trunc, "floor": math.Floor, "ceil": math.Ceil}[name]
}

// extremeOrder is how a later argument of min or max must compare, to win.
func extremeOrder(name string) syntax.Token {
	if name == "min" {
		return syntax.LT
	}
	return syntax.GT
}

func (c *compiler) pureOfTwo(builtin *starlark.Builtin, x, y operand) func() datum {
	t := c.scene.thread
	switch name := builtin.Name(); name {
	case "min", "max":
		op := extremeOrder(name)
		return func() datum {
			a, b := x.get(), y.get()
			if a.isNumber() && b.isNumber() && (a.x < b.x || b.x < a.x) {
				if (b.x < a.x) == (op == syntax.LT) {
					return b
				}
			} else if t.meter.ordered(op, b, a) {
				return b
			}
			return a
		}
	case "vec":
		return func() datum { return vecDatum(geom.Pt(x.get().asNumber(), y.get().asNumber())) }
	case "polar":
		return func() datum { return vecDatum(geom.Polar(x.get().asNumber(), y.get().asNumber())) }
	case "distance":
		return func() datum { return floatDatum(x.get().asPoint().Dist(y.get().asPoint())) }
	case "atan2", "hypot", "pow":
		function := map[string]func(a, b float64) float64{"atan2": math.Atan2, "hypot": math.Hypot, "pow": math.Pow}[name]
		return func() datum {
			a, b := x.get(), y.get()
			if a.isNumber() && b.isNumber() {
				return floatDatum(function(a.x, b.x))
			}
			return t.callPure(builtin, a, b)
		}
	}
	return nil
}

func (c *compiler) ofScene(name string, args []operand) func() datum {
	s := c.scene
	switch {
	case name == "ground" && len(args) == 1:
		return func() datum { return intDatum(int64(s.penalty(args[0].get().asPoint()))) }
	case name == "sees" && len(args) == 2:
		c.metered = true
		return func() datum { return boolDatum(s.sees(args[0].get().asPoint(), args[1].get().asPoint())) }
	case name == "ray" && len(args) == 3:
		c.metered = true
		return func() datum {
			return floatDatum(s.ray(args[0].get().asPoint(), args[1].get().asNumber(), args[2].get().asNumber()))
		}
	case name == "walk" && len(args) == 3:
		c.metered = true
		return func() datum {
			return vecDatum(s.walk(args[0].get().asPoint(), args[1].get().asPoint(), args[2].get().asNumber()))
		}
	}
	return nil
}

func (c *compiler) ofChance(name string, args []operand, line int32) func() datum {
	s := c.scene
	switch {
	case name == "random" && len(args) == 0:
		return func() datum {
			s.chance.line = line
			return floatDatum(s.random.Float64())
		}
	case name == "random_place" && len(args) == 0:
		return func() datum {
			s.chance.line = line
			return vecDatum(s.randomPlace())
		}
	case name == "random_int" && len(args) == 2:
		return func() datum {
			low, high := args[0].get().asInt32(), args[1].get().asInt32()
			if high < low {
				giveUp()
			}
			s.chance.line = line
			return intDatum(s.randomInt(low, high))
		}
	}
	return nil
}
