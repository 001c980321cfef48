package script

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/starbox"
)

func unary(op syntax.Token, x operand) operand {
	if op == syntax.NOT {
		holds := x.test()
		return boolean(func() bool { return !holds() })
	}
	return computed(func() datum {
		a := x.get()
		switch {
		case op == syntax.MINUS && a.isInt():
			return intDatum(-int64(a.x))
		case op == syntax.MINUS && a.isNumber():
			return floatDatum(-a.x)
		}
		return admit(starlark.Unary(op, a.box()))
	}).folded(x)
}

func logical(op syntax.Token, x, y operand) operand {
	decisive, first, second := op == syntax.OR, x.test(), y.test()
	return operand{
		isBool: x.isBool && y.isBool,
		eval: func() datum {
			a := x.get()
			if a.truth() == decisive {
				return a
			}
			return y.get()
		},
		holds: func() bool {
			if first() == decisive {
				return decisive
			}
			return second()
		},
	}
}

// exact reports whether two numbers have this result, be they ints or floats.
func exact(a, b datum, result float64) bool {
	return a.isNumber() && b.isNumber() && math.Abs(result) < exactInts
}

// like returns a float if a or b is one, and else an int.
func like(a, b datum, result float64) datum { return datum{result, a.y | b.y, numberTag{}} }

// arithmetic has a closure for each common operator, which handles plain numbers itself.
func (m *meter) arithmetic(op syntax.Token, x, y operand) operand {
	eval := func() datum { return m.operate(op, x.get(), y.get()) }
	switch op {
	case syntax.PLUS:
		eval = func() datum {
			a, b := x.get(), y.get()
			if sum := a.x + b.x; exact(a, b, sum) {
				return like(a, b, sum)
			}
			return m.operate(op, a, b)
		}
	case syntax.MINUS:
		eval = func() datum {
			a, b := x.get(), y.get()
			if difference := a.x - b.x; exact(a, b, difference) {
				return like(a, b, difference)
			}
			return m.operate(op, a, b)
		}
	case syntax.STAR:
		eval = func() datum {
			a, b := x.get(), y.get()
			product := float64(a.x * b.x)
			if !exact(a, b, product) {
				return m.operate(op, a, b)
			} else if a.y|b.y != isFloat {
				return intDatum(int64(product)) // no int is -0
			}
			return floatDatum(product)
		}
	case syntax.SLASH:
		eval = func() datum {
			a, b := x.get(), y.get()
			if a.isNumber() && b.isNumber() && b.x != 0 {
				return floatDatum(a.x / b.x)
			}
			return m.operate(op, a, b)
		}
	}
	if x.constant && y.constant && x.at.isNumber() && y.at.isNumber() {
		return computed(eval).folded()
	}
	return computed(eval)
}

// operate is [starlark.Binary].
func (m *meter) operate(op syntax.Token, a, b datum) datum {
	divisible := a.isNumber() && b.isNumber() && b.x != 0
	switch {
	case op == syntax.PLUS && a.isVec() && b.isVec():
		return vecDatum(a.point().Add(b.point()))
	case op == syntax.MINUS && a.isVec() && b.isVec():
		return vecDatum(a.point().Sub(b.point()))
	case op == syntax.STAR && a.isVec() && b.isNumber():
		return vecDatum(a.point().Mul(b.x))
	case op == syntax.STAR && a.isNumber() && b.isVec():
		return vecDatum(b.point().Mul(a.x))
	case op == syntax.SLASH && a.isVec() && b.isNumber() && b.x != 0:
		return vecDatum(geom.Pt(a.x/b.x, a.point().Y/b.x))
	case op == syntax.PERCENT && divisible && a.isInt() && b.isInt():
		_, remainder := floorDivide(int64(a.x), int64(b.x))
		return intDatum(remainder)
	case op == syntax.PERCENT && divisible:
		return floatDatum(float64(starlark.Float(a.x).Mod(starlark.Float(b.x))))
	case op == syntax.SLASHSLASH && divisible && a.isInt() && b.isInt():
		quotient, _ := floorDivide(int64(a.x), int64(b.x))
		return intDatum(quotient)
	case op == syntax.SLASHSLASH && divisible:
		return floatDatum(math.Floor(a.x / b.x))
	}
	if text, ok := a.ref.(starlark.String); ok && op == syntax.PERCENT {
		if result := shortFormat(string(text), b); result.ref != nil {
			return result
		}
	}
	return admit(m.Binary(op, a.box(), b.box()))
}

func floorDivide(a, b int64) (quotient, remainder int64) {
	quotient, remainder = a/b, a%b
	if remainder != 0 && (a < 0) != (b < 0) {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// addInPlace is +=, which extends a list.
//
//go:noinline
func (m *meter) addInPlace(x, y operand) operand {
	return computed(func() datum {
		a, b := x.get(), y.get()
		if sum := a.x + b.x; exact(a, b, sum) {
			return like(a, b, sum)
		}
		list, ok := a.ref.(*starlark.List)
		if !ok {
			return m.operate(syntax.PLUS, a, b)
		}
		check(m.BeforeChange(syntax.PLUS, list, b.box()))
		extend, _ := list.Attr("extend")
		admit(extend.(*starlark.Builtin).CallInternal(nil, starlark.Tuple{b.box()}, nil))
		return admit(list, nil)
	})
}

// uniteInPlace is |=, which updates a dict.
func (m *meter) uniteInPlace(x, y operand) operand {
	return computed(func() datum {
		a, b := x.get(), y.get()
		table, isDict := a.ref.(*starlark.Dict)
		more, both := b.ref.(*starlark.Dict)
		if !isDict || !both {
			return m.operate(syntax.PIPE, a, b)
		}
		check(m.BeforeChange(syntax.PIPE, table, more))
		_, _, err := table.Delete(absentKey{}) // fails if the dict cannot change now
		check(err)
		for _, pair := range more.Items() {
			check(table.SetKey(pair[0], pair[1]))
		}
		return admit(table, nil)
	})
}

type absentKey struct{ tag }

func (absentKey) Hash() (uint32, error) { return 1, nil }

func (m *meter) equality(op syntax.Token, x, y operand) operand {
	wanted := op == syntax.EQL
	if y.constant {
		if text, ok := y.at.ref.(starlark.String); ok {
			return boolean(func() bool {
				got, ok := x.get().defined().ref.(starlark.String)
				return (ok && got == text) == wanted
			})
		}
	}
	return boolean(func() bool {
		a, b := x.get(), y.get()
		if a.isInt() && b.isNumber() {
			return (a.x == b.x) == wanted
		}
		return m.equal(a, b) == wanted
	})
}

// equal is [starlark.Equal].
func (m *meter) equal(a, b datum) bool {
	switch value := a.defined().ref.(type) {
	case numberTag:
		if b.isNumber() {
			return a.x == b.x || math.IsNaN(a.x) && math.IsNaN(b.x)
		}
	case vecTag:
		return b.defined().isVec() && a.point() == b.point()
	case starlark.String:
		other, ok := b.defined().ref.(starlark.String)
		return ok && value == other
	case starlark.NoneType:
		return b.defined().ref == starlark.None
	}
	return b.ref != starlark.None && m.libraryCompare(syntax.EQL, a, b)
}

func (m *meter) ordering(op syntax.Token, x, y operand) operand {
	ifLess, ifEqual := op == syntax.LT || op == syntax.LE, op == syntax.LE || op == syntax.GE
	if y.constant && y.at.isNumber() && y.at.x > math.Inf(-1) {
		return m.threshold(op, x, y.at)
	}
	return boolean(func() bool {
		a, b := x.get(), y.get()
		if a.isNumber() && b.isNumber() {
			if a.x == b.x {
				return ifEqual
			} else if !math.IsNaN(a.x - b.x) {
				return (a.x < b.x) == ifLess
			}
		}
		return m.libraryCompare(op, a, b)
	})
}

// threshold is the usual ordering, against a constant number. NaN is above all others.
func (m *meter) threshold(op syntax.Token, x operand, limit *datum) operand {
	ifBelow, bound := op == syntax.LT || op == syntax.LE, limit.x
	if op == syntax.LT || op == syntax.GE {
		bound = math.Nextafter(bound, math.Inf(-1))
	}
	return boolean(func() bool {
		a := x.get()
		if a.isNumber() {
			return (a.x <= bound) == ifBelow
		}
		return m.libraryCompare(op, a, *limit)
	})
}

// ordered is [starlark.Compare] for < and >.
func (m *meter) ordered(op syntax.Token, a, b datum) bool {
	if !a.isNumber() || !b.isNumber() || math.IsNaN(a.x-b.x) {
		return m.libraryCompare(op, a, b)
	} else if op == syntax.LT {
		return a.x < b.x
	}
	return a.x > b.x
}

func (m *meter) libraryCompare(op syntax.Token, a, b datum) bool {
	holds, err := m.Compare(op, a.box(), b.box())
	if err != nil {
		giveUp()
	}
	return holds
}

func (m *meter) membership(x, in operand) operand {
	items, ok := constantItems(in)
	if !ok {
		return boolean(func() bool { return m.operate(syntax.IN, x.get(), in.get()).truth() })
	}
	return boolean(func() bool {
		a := x.get().defined()
		for _, item := range items {
			if m.equal(item, a) {
				return true
			}
		}
		return false
	})
}

func attribute(of operand, name string) operand {
	var ofVec func(geom.Point) datum
	switch name {
	case "x":
		ofVec = func(p geom.Point) datum { return floatDatum(p.X) }
	case "y":
		ofVec = func(p geom.Point) datum { return floatDatum(p.Y) }
	case "length":
		ofVec = func(p geom.Point) datum { return floatDatum(p.Len()) }
	case "angle":
		ofVec = func(p geom.Point) datum { return floatDatum(p.Angle()) }
	case "unit":
		ofVec = func(p geom.Point) datum { return vecDatum(p.Unit()) }
	}
	costly := starbox.IsCostlyMethod(name)
	return computed(func() datum {
		a := of.get()
		if ofVec != nil && a.isVec() {
			return ofVec(a.point())
		}
		if b, ok := a.ref.(*body); ok && name == "pos" {
			return vecDatum(b.At)
		}
		holder, ok := a.ref.(starlark.HasAttrs)
		if !ok {
			giveUp()
		}
		value, err := holder.Attr(name)
		if costly {
			value = starbox.MeteredMethod(value)
		}
		return admit(value, err)
	})
}
