package starbox

import (
	"fmt"
	"reflect"

	"go.starlark.net/starlark"
)

// MostKept is the bytes that me may hold.
const MostKept = 128 << 20

// A freezer goes the way that Starlark's Freeze is about to, which would never
// end in a function that holds itself, and takes years in tuples that share their parts.
type freezer struct {
	seen         map[starlark.Value]bool // the lists, dicts and sets that it may be worth not going through twice
	work, bytes  int64
	lastFunction *starlark.Function
}

// IsFrozen looks at the flag itself, since Starlark can be asked only by trying a change.
func IsFrozen(collection starlark.Value) bool {
	inside := reflect.ValueOf(collection).Elem()
	if _, isList := collection.(*starlark.List); isList {
		return inside.Field(1).Bool()
	}
	return inside.Field(0).Field(6).Bool()
}

// Freeze returns about the bytes of all that was not frozen before.
func (m *Meter) Freeze(value starlark.Value) (bytes int64, err error) {
	if value == nil {
		return 0, nil
	}
	var f freezer
	if err := f.check(value, 0); err != nil {
		return 0, err
	} else if f.work > mostAtOnce {
		return 0, fmt.Errorf("this holds more than %d items, if each is counted as often as it is held", mostAtOnce)
	} else if err := m.Spend(f.work); err != nil {
		return 0, err
	}
	value.Freeze()
	return f.bytes, nil
}

func HoldsOthers(value starlark.Value) bool {
	switch value.(type) {
	case starlark.Tuple, *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *starlark.Builtin:
		return true
	}
	return false
}

func (f *freezer) mark(collection starlark.Value) {
	if f.seen == nil {
		f.seen = map[starlark.Value]bool{}
	}
	f.seen[collection] = true
}

func (f *freezer) check(value starlark.Value, depth int) error {
	marked := true
	switch value := value.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if f.seen[value] || IsFrozen(value) {
			return nil
		}
		marked = depth > 0 && Length(value) > FreeWork
		if marked {
			f.mark(value)
		}
	case *starlark.Function:
		f.lastFunction = value
		f.bytes += EntryBytes
	}
	if depth == maxDepth && f.lastFunction != nil {
		return fmt.Errorf("the inner function %s, of line %d, refers to itself or to too many others, so it cannot be kept; define it at the top of the script",
			f.lastFunction.Name(), f.lastFunction.Position().Line)
	} else if depth == maxDepth {
		return errTooDeep
	}
	f.bytes += ownBytes(value)
	if table, ok := value.(*starlark.Dict); ok && f.checkFlat(table) {
		return nil
	}
	items := Inside(value)
	for i := 0; i < items.Len() && f.work <= mostAtOnce; i++ {
		f.work++
		item := items.At(i)
		if !HoldsOthers(item) {
			f.bytes += ownBytes(item)
			continue
		}
		if !marked {
			f.mark(value)
			marked = true
		}
		if err := f.check(item, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// checkFlat is all that a dict of plain values needs, and reports whether this is one.
func (f *freezer) checkFlat(table *starlark.Dict) bool {
	flat, bytes := true, int64(0)
	for key, item := range table.Entries() {
		flat, bytes = flat && !HoldsOthers(key) && !HoldsOthers(item), bytes+ownBytes(key)+ownBytes(item)
	}
	if flat {
		f.work, f.bytes = f.work+2*int64(table.Len()), f.bytes+bytes
	}
	return flat
}

// HeldBytes is about the memory of some values and all inside them, each counted once. It stops above MostKept.
func HeldBytes(values []starlark.Value) (bytes int64) {
	type address struct {
		at     uintptr
		length int64
	}
	seen := map[address]bool{}
	for len(values) > 0 && bytes <= MostKept {
		value := values[len(values)-1]
		values = values[:len(values)-1]
		if shared := reflect.ValueOf(value); shared.Kind() != reflect.Struct {
			where := address{shared.Pointer(), Length(value)}
			if seen[where] {
				continue
			}
			seen[where] = true
		}
		bytes += ItemBytes + ownBytes(value)
		items := Inside(value)
		for i := range items.Len() {
			if item := items.At(i); HoldsOthers(item) || ownBytes(item) > ItemBytes {
				values = append(values, item)
			}
		}
	}
	return bytes
}
