package park

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/dialect"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

// The types here are those of a script's arguments: each is a [starlark.Unpacker].

// opaque is most of a [starlark.Value] of ours.
type opaque struct{}

func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("this cannot be a key") }

func quoted(text string) string { return dialect.Brief(starlark.String(text)) }

// oneLine cuts a script's words to what fits a bubble or a cell of a table.
func oneLine(words string) string {
	const longest = 60
	letters := []rune(strings.Join(strings.Fields(words[:min(len(words), 8*longest)]), " "))
	if len(letters) > longest {
		letters = append(letters[:longest-1], '…')
	}
	return string(letters)
}

// An amount is a finite int or float.
type amount float64

func (n *amount) Unpack(value starlark.Value) error {
	f, ok := starlark.AsFloat(value)
	if !ok || !(math.Abs(f) <= 1e15) {
		return fmt.Errorf("got %s, want a number within 1e15 of 0", dialect.Brief(value))
	}
	*n = amount(f)
	return nil
}

// A flag is a bool that may be left out.
type flag struct{ given, on bool }

func (f *flag) Unpack(value starlark.Value) error {
	on, ok := value.(starlark.Bool)
	if !ok {
		return fmt.Errorf("got %s, want True or False", dialect.Brief(value))
	}
	*f = flag{true, bool(on)}
	return nil
}

// A callback is a function of me, or none.
type callback struct{ *starlark.Function }

func (c *callback) Unpack(value starlark.Value) error {
	c.Function, _ = value.(*starlark.Function)
	if c.Function == nil {
		return fmt.Errorf("got %s, want a function of me", dialect.Brief(value))
	} else if c.NumParams() == 0 {
		return fmt.Errorf("%s must take me, as in lambda me: …", c.Name())
	}
	return nil
}

// A formula is a number, or a function of me that gives one.
type formula struct {
	callback
	fixed amount
	given bool
}

func (f *formula) Unpack(value starlark.Value) error {
	f.given = true
	if _, ok := value.(*starlark.Function); ok {
		return f.callback.Unpack(value)
	} else if f.fixed.Unpack(value) != nil {
		return fmt.Errorf("got %s, want a number or a function of me", dialect.Brief(value))
	}
	return nil
}

// A span is a level, or the two ends between which the layout chooses.
type span [2]amount

func (s *span) Unpack(value starlark.Value) error {
	ends, ok := value.(starlark.Indexable)
	if !ok {
		ends = starlark.Tuple{value, value}
	}
	if ends.Len() != 2 || s[0].Unpack(ends.Index(0)) != nil || s[1].Unpack(ends.Index(1)) != nil || s[0] < 0 || s[0] > s[1] || s[1] > intent.Full {
		return fmt.Errorf("got %s, want a number from 0 to 100, or two, as in (20, 60)", dialect.Brief(value))
	}
	return nil
}

func roleNames() []string { return []string{"adult", "child", "people", "bird"} }

func (r *role) Unpack(value starlark.Value) error {
	name, ok := starlark.AsString(value)
	if !ok {
		return fmt.Errorf(`got %s, want "adult", "child", "people" or "bird"`, dialect.Brief(value))
	}
	index := slices.Index(roleNames(), name)
	if index < 0 {
		return kit.Unknown("role", name, roleNames())
	}
	*r = role(index + 1)
	return nil
}

func (r role) article() string {
	if r == adult {
		return "an adult"
	}
	return "a " + r.String()
}

// A settingList is a dict of keys and values, as --set would take them.
type settingList [][2]string

func (list *settingList) Unpack(value starlark.Value) error {
	dict, ok := value.(*starlark.Dict)
	if !ok || dict.Len() > 1000 {
		return fmt.Errorf(`got %s, want a dict such as {"people": 30}`, dialect.Brief(value))
	}
	text := func(value starlark.Value) string {
		if words, ok := starlark.AsString(value); ok {
			return oneLine(words)
		}
		return dialect.Brief(value)
	}
	for key, item := range dict.Entries() {
		if err := checkKey(text(key)); err != nil {
			return err
		}
		*list = append(*list, [2]string{text(key), text(item)})
	}
	return nil
}

// listed returns the items of a list or a tuple.
func listed(value starlark.Value, things string, most int) (starlark.Tuple, error) {
	switch value.(type) {
	case *starlark.List, starlark.Tuple:
		if length := starlark.Len(value); length >= 1 && length <= most {
			return slices.Collect(starlark.Elements(value.(starlark.Iterable))), nil
		}
	}
	return nil, fmt.Errorf("got %s, want a list of 1 to %d %s", dialect.Brief(value), most, things)
}

// A tint is "#rrggbb".
type tint kit.Color

const noTint = tint(art.Untinted)

func (t *tint) Unpack(value starlark.Value) error {
	text, _ := starlark.AsString(value)
	if !regexp.MustCompile(`^#[[:xdigit:]]{6}$`).MatchString(text) {
		return fmt.Errorf(`got %s, want a colour such as "#e75480"`, dialect.Brief(value))
	}
	rgb, err := strconv.ParseUint(text[1:], 16, 24)
	*t = tint(rgb)
	return err
}

// A shape is part of an object's picture, or of a goal's icon.
type shape struct {
	opaque
	art.Mark
}

func (*shape) Type() string   { return "shape" }
func (*shape) String() string { return "shape" }

type markList []art.Mark

func (list *markList) Unpack(value starlark.Value) error {
	items, err := listed(value, "shapes", 64)
	for _, item := range items {
		s, ok := item.(*shape)
		if !ok {
			return fmt.Errorf("got %s, want circle(…), box(…) or triangle(…)", dialect.Brief(item))
		}
		*list = append(*list, s.Mark)
	}
	return err
}

// shaper makes a function that takes some named numbers, and then a colour.
func shaper(c dialect.Call, names string, mark func(n []float64) art.Mark) (starlark.Value, error) {
	const furthest = 2 * maxSide
	words, color := strings.Fields(names), noTint
	given, numbers := make([]amount, len(words)), make([]float64, len(words))
	var pairs []any
	for i, word := range words {
		pairs = append(pairs, word, &given[i])
	}
	if err := c.Unpack(append(pairs, "color?", &color)...); err != nil {
		return nil, err
	}
	for i, word := range words {
		numbers[i] = float64(given[i])
		if least := -furthest * int(truth(word[0] == 'x' || word[0] == 'y')); numbers[i] < float64(least) || numbers[i] > furthest {
			return nil, fmt.Errorf("%s must be from %d to %d, not %v", word, least, furthest, numbers[i])
		}
	}
	s := &shape{Mark: mark(numbers)}
	s.Color = kit.Color(color)
	return s, nil
}

func circle(c dialect.Call) (starlark.Value, error) {
	return shaper(c, "x y radius", func(n []float64) art.Mark { return art.Mark{Points: []sim.Point{kit.Pt(n[0], n[1])}, Radius: n[2]} })
}

func box(c dialect.Call) (starlark.Value, error) {
	return shaper(c, "x y width height", func(n []float64) art.Mark {
		return art.Mark{Points: kit.Around(kit.Pt(n[0], n[1]), kit.Pt(n[2], n[3])).Corners()}
	})
}

func triangle(c dialect.Call) (starlark.Value, error) {
	return shaper(c, "x1 y1 x2 y2 x3 y3", func(n []float64) art.Mark {
		return art.Mark{Points: []sim.Point{kit.Pt(n[0], n[1]), kit.Pt(n[2], n[3]), kit.Pt(n[4], n[5])}}
	})
}
