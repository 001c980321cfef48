package script

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/starbox"
)

// opaque has what our values share: they are true, frozen and no keys.
type opaque struct{}

func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("this cannot be a key") }

// A vec is a point or a direction.
type vec struct {
	opaque
	geom.Point
}

var (
	_ starlark.HasAttrs  = vec{}
	_ starlark.HasBinary = vec{}
	_ starlark.HasUnary  = vec{}
	_ starlark.Unpacker  = (*vec)(nil)
)

func newVec(p geom.Point) vec { return vec{Point: p} }

func (v vec) Type() string { return "vec" }

func (v vec) String() string {
	return "vec(" + textfile.Rounded(v.X, 2) + ", " + textfile.Rounded(v.Y, 2) + ")"
}

func (v vec) Hash() (uint32, error) {
	return starlark.Tuple{starlark.Float(v.X), starlark.Float(v.Y)}.Hash()
}

func usablePoint(p geom.Point) bool { return p.Dot(p) <= maxNumber*maxNumber }

func (v *vec) Unpack(value starlark.Value) error {
	got, ok := value.(vec)
	if !ok {
		return fmt.Errorf("got %s, want a vec", value.Type())
	} else if !usablePoint(got.Point) {
		return fmt.Errorf("got %s, want a vec within 1e15 of 0", got)
	}
	*v = got
	return nil
}

func (v vec) AttrNames() []string { return []string{"angle", "length", "unit", "x", "y"} }

func (v vec) Attr(name string) (starlark.Value, error) {
	switch name {
	case "x":
		return starlark.Float(v.X), nil
	case "y":
		return starlark.Float(v.Y), nil
	case "length":
		return starlark.Float(v.Len()), nil
	case "angle":
		return starlark.Float(v.Angle()), nil
	case "unit":
		return newVec(v.Unit()), nil
	}
	return nil, nil
}

func (v vec) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	w, isVec := other.(vec)
	k, isNumber := starlark.AsFloat(other)
	switch {
	case isVec && op == syntax.PLUS:
		return newVec(v.Add(w.Point)), nil
	case isVec && op == syntax.MINUS:
		return newVec(v.Sub(w.Point)), nil
	case isNumber && op == syntax.STAR:
		return newVec(v.Mul(k)), nil
	case isNumber && op == syntax.SLASH && side == starlark.Left && k == 0:
		return nil, errors.New("division by zero")
	case isNumber && op == syntax.SLASH && side == starlark.Left:
		return newVec(geom.Pt(v.X/k, v.Y/k)), nil
	}
	return nil, nil
}

func (v vec) Unary(op syntax.Token) (starlark.Value, error) {
	if op == syntax.MINUS {
		return newVec(v.Mul(-1)), nil
	}
	return nil, nil
}

// points is a list of vecs.
type points []geom.Point

var _ starlark.Unpacker = (*points)(nil)

func (p *points) Unpack(value starlark.Value) error {
	*p = slices.Grow((*p)[:0], int(starbox.Length(value)))
	return each(value, func(item starlark.Value) error {
		var v vec
		err := v.Unpack(item)
		*p = append(*p, v.Point)
		return err
	})
}

func (p points) list() *starlark.List {
	values := make([]starlark.Value, len(p))
	for i, point := range p {
		values[i] = newVec(point)
	}
	return starlark.NewList(values)
}

// A nameList is a list of strings, each kept once.
type nameList []string

var _ starlark.Unpacker = (*nameList)(nil)

func (n *nameList) Unpack(value starlark.Value) error {
	return each(value, func(item starlark.Value) error {
		name, ok := item.(starlark.String)
		switch {
		case !ok:
			return fmt.Errorf("got a list with a %s, want one of names in quotes", item.Type())
		case len(*n) == maxDeclared:
			return fmt.Errorf("there are more than the limit of %d", maxDeclared)
		case !slices.Contains(*n, string(name)):
			*n = append(*n, string(name))
		}
		return nil
	})
}

func each(list starlark.Value, do func(starlark.Value) error) error {
	if items, ok := list.(*starlark.List); ok { // with no iterator to allocate
		for i := range items.Len() {
			if err := do(items.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	iterable, ok := list.(starlark.Iterable)
	if !ok {
		return fmt.Errorf("got %s, want a list", list.Type())
	}
	for item := range starlark.Elements(iterable) {
		if err := do(item); err != nil {
			return err
		}
	}
	return nil
}
