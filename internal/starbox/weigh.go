package starbox

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"
)

// maxDepth is of values inside values. Starlark goes into them on Go's stack, and running out of that ends the process.
const maxDepth = 10_000

var errTooDeep = fmt.Errorf("this value is nested more than %d deep", maxDepth)

// A sweep is a way in which Starlark goes through all of a value. One that is
// held twice is gone through twice, so a few lines can make a sweep take years.
type sweep uint8

const (
	hashing sweep = iota
	Comparing
	printing
)

// A scale adds up the items in a sweep, or the letters that it prints. It stops when they are too many.
type scale struct {
	sweep
	most, total int64
	path        []starlark.Value // the lists and dicts being printed
}

// weigh returns a weight above mostAtOnce for all that is too heavy.
func weigh(p sweep, value starlark.Value) (int64, error) {
	s := scale{sweep: p, most: mostAtOnce}
	err := s.add(value, 0)
	return s.total, err
}

func (s *scale) add(value starlark.Value, depth int) error {
	s.total++
	switch value.(type) {
	case starlark.Tuple:
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if s.sweep == hashing || s.sweep == printing && slices.Contains(s.path, value) {
			s.total += int64(len(s.path))
			return nil
		}
		if s.sweep == printing {
			s.path = append(s.path, value)
			s.total += int64(len(s.path) / 16)
			defer func() { s.path = s.path[:len(s.path)-1] }()
		}
	default:
		if s.sweep == printing {
			s.total += 4 + 3*ownBytes(value)/2
		} else {
			s.total += ownBytes(value) / ItemBytes
		}
		return nil
	}
	if s.sweep == Comparing && depth == starlark.CompareLimit {
		return nil
	} else if depth == maxDepth {
		return errTooDeep
	}
	items := Inside(value)
	for i := 0; i < items.Len() && s.total <= s.most; i++ {
		if err := s.add(items.At(i), depth+1); err != nil {
			return err
		}
	}
	return nil
}

// Contents are the values that one holds. Those of a list or a tuple are not copied.
type Contents struct {
	List  *starlark.List
	Other starlark.Tuple
}

func (c Contents) Len() int {
	if c.List != nil {
		return c.List.Len()
	}
	return len(c.Other)
}

func (c Contents) At(i int) starlark.Value {
	if c.List != nil {
		return c.List.Index(i)
	}
	return c.Other[i]
}

func Inside(value starlark.Value) Contents {
	switch value := value.(type) {
	case starlark.Tuple:
		return Contents{Other: value}
	case *starlark.List:
		return Contents{List: value}
	}
	return Contents{Other: gather(value)}
}

func gather(value starlark.Value) (items starlark.Tuple) {
	switch value := value.(type) {
	case *starlark.Dict:
		items = make(starlark.Tuple, 0, 2*value.Len())
		for key, item := range value.Entries() {
			items = append(items, key, item)
		}
	case *starlark.Set:
		items = slices.Collect(value.Elements())
	case *starlark.Builtin:
		items = append(items, value.Receiver())
	case *starlark.Function:
		for i := range value.NumParams() {
			items = append(items, value.ParamDefault(i))
		}
		for i := range value.NumFreeVars() {
			_, item := value.FreeVar(i)
			items = append(items, item)
		}
	}
	return slices.DeleteFunc(items, func(item starlark.Value) bool { return item == nil })
}

func isCollection(value starlark.Value) bool {
	switch value.(type) {
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set:
		return true
	}
	return false
}

// Brief is a value as text, or only its type and length if that text would be long.
func Brief(value starlark.Value) string {
	s := scale{sweep: printing, most: 20_000}
	if isCollection(value) && (s.add(value, 0) != nil || s.total > s.most) {
		return fmt.Sprintf("a large %s of %d items", value.Type(), Length(value))
	}
	return value.String()
}
