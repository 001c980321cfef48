package script

import (
	"fmt"
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
)

// me holds all of an episode that the script keeps. What is put in it is frozen,
// so a copy of the fields is a snapshot, and reading cannot change anything.
type me struct {
	opaque
	fields   []datum // by the outline's slots
	scene    *scene
	unboxes  bool // for compiled code; the interpreter would have to box a field at every read
	captured bool // by a value that was being frozen
}

var _ starlark.HasSetField = (*me)(nil)

func (m *me) Type() string   { return "me" }
func (m *me) String() string { return "me" }
func (m *me) Freeze()        { m.captured = true }

// field returns nil if the field is not set.
func (m *me) field(name string) starlark.Value {
	if slot, ok := m.scene.fieldSlots[name]; ok && m.fields[slot].ref != nil {
		return m.fields[slot].box()
	}
	return nil
}

// fieldNames lists those that are set.
func (m *me) fieldNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.scene.fieldSlots)), func(name string) bool { return m.field(name) == nil })
}

func (m *me) AttrNames() []string {
	return slices.Concat(m.fieldNames(), m.scene.params.Keys(), []string{"tick"})
}

func (m *me) Attr(name string) (starlark.Value, error) {
	if value := m.field(name); value != nil {
		return value, nil
	} else if name == "tick" {
		return starlark.MakeInt(m.scene.tick), nil
	}
	return m.scene.params[name], nil
}

func (m *me) isFixed(name string) bool { return name == "tick" || m.scene.params.Has(name) }

func (m *me) SetField(name string, value starlark.Value) error {
	m.captured = false
	if err := m.keep(value); err != nil {
		return fmt.Errorf("me.%s: %w", name, err)
	}
	field := &m.fields[m.scene.fieldSlots[name]]
	switch {
	case m.scene.reading:
		return fmt.Errorf("me.%s cannot be set here: only setup, tick and actions change anything", name)
	case field.ref == nil && m.isFixed(name):
		return fmt.Errorf("me.%s is a parameter or the time, and cannot be set", name)
	case m.captured:
		return fmt.Errorf("me.%s cannot hold me itself, or a function that uses it", name)
	case tooLong(value):
		return fmt.Errorf("me.%s has grown past the limit of %d", name, starbox.MaxLength)
	case m.unboxes:
		*field = unbox(value)
	default:
		*field = datum{ref: value}
	}
	return nil
}

// keep freezes a value. Whenever much has been kept, it adds up what me still holds.
func (m *me) keep(value starlark.Value) error {
	if !starbox.HoldsOthers(value) && value != starlark.Value(m) {
		return nil
	}
	s := m.scene
	bytes, err := s.thread.Freeze(value)
	s.kept += bytes
	if err != nil || s.kept < starbox.MostKept/2 {
		return err
	}
	s.kept = 0
	values := []starlark.Value{value}
	for _, field := range m.fields {
		if starbox.HoldsOthers(field.ref) {
			values = append(values, field.ref)
		}
	}
	if starbox.HeldBytes(values) > starbox.MostKept {
		return fmt.Errorf("stopped because me fills the memory, with more than %d MB", starbox.MostKept>>20)
	}
	return nil
}
