package script

import (
	"math"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A datum is a Starlark value whose numbers and vecs need no allocation. It is
// no larger than what Go keeps in registers. The zero datum is that of an unset
// variable: whatever uses or stores a datum gives up on it.
type datum struct {
	x   float64
	y   uint64         // a number's isFloat, or the bits of a vec's Y
	ref starlark.Value // a tag, or else the value itself
}

const isFloat = 1

// Floats hold the ints under this exactly. Larger ones stay boxed.
const exactInts = 1 << 53

type (
	tag       struct{ opaque }
	numberTag struct{ tag }
	vecTag    struct{ tag }
)

func (tag) Type() string   { return "tag" }
func (tag) String() string { return "tag" }

func intDatum(n int64) datum     { return datum{x: float64(n), ref: numberTag{}} }
func floatDatum(f float64) datum { return datum{f, isFloat, numberTag{}} }
func boolDatum(b bool) datum     { return datum{ref: starlark.Bool(b)} }
func noneDatum() datum           { return datum{ref: starlark.None} }

func vecDatum(p geom.Point) datum { return datum{p.X, math.Float64bits(p.Y), vecTag{}} }

func (d datum) isNumber() bool {
	_, ok := d.ref.(numberTag)
	return ok
}

func (d datum) isInt() bool { return d.isNumber() && d.y != isFloat }

func (d datum) isVec() bool {
	_, ok := d.ref.(vecTag)
	return ok
}

func (d datum) point() geom.Point { return geom.Point{X: d.x, Y: math.Float64frombits(d.y)} }

func unbox(value starlark.Value) datum {
	switch value := value.(type) {
	case starlark.Float:
		return floatDatum(float64(value))
	case starlark.Int:
		if n, ok := value.Int64(); ok && -exactInts < n && n < exactInts {
			return intDatum(n)
		}
	case vec:
		return vecDatum(value.Point)
	}
	return datum{ref: value}
}

// admit unboxes what the library gave. Since nothing too long comes in, no variable can hold it.
func admit(value starlark.Value, err error) datum {
	if err != nil || value == nil || tooLong(value) {
		giveUp()
	}
	return unbox(value)
}

func (d datum) box() starlark.Value {
	switch {
	case d.isInt():
		return starlark.MakeInt64(int64(d.x))
	case d.isNumber():
		return starlark.Float(d.x)
	case d.isVec():
		return newVec(d.point())
	}
	return d.defined().ref
}

func (d datum) defined() datum {
	if d.ref == nil {
		giveUp()
	}
	return d
}

func (d datum) truth() bool {
	if b, ok := d.ref.(starlark.Bool); ok {
		return bool(b)
	} else if d.isNumber() {
		return d.x != 0
	}
	return bool(d.defined().ref.Truth())
}

// isPlain reports that there is nothing in d to freeze.
func (d datum) isPlain() bool {
	switch d.ref.(type) {
	case numberTag, vecTag, starlark.Bool, starlark.String, starlark.NoneType:
		return true
	}
	return false
}

// asNumber is [number.Unpack].
func (d datum) asNumber() float64 {
	if !d.isNumber() || !usableNumber(d.x) {
		giveUp()
	}
	return d.x
}

// asPoint is [vec.Unpack].
func (d datum) asPoint() geom.Point {
	if !d.isVec() || !usablePoint(d.point()) {
		giveUp()
	}
	return d.point()
}

func (d datum) asInt32() int32 {
	if !d.isInt() || d.x < math.MinInt32 || d.x > math.MaxInt32 {
		giveUp()
	}
	return int32(d.x)
}
