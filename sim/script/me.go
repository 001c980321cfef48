package script

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/starbox"
	"github.com/mooreland/mooreland/sim"
)

// me holds all of an episode that the script keeps for one agent, or for all of them. What
// is put in it is frozen, so a copy of the fields is a snapshot, and reading cannot change anything.
type me struct {
	opaque
	fields      []datum // by the outline's slots
	scene       *scene
	role, index int
	captured    bool // by a value that was being frozen
}

// noRole is that of the shared fields.
const noRole = -1

var _ starlark.HasSetField = (*me)(nil)

func (m *me) Freeze() { m.captured = true }

// called is what a script calls it.
func (m *me) called() string {
	if m.role == noRole {
		return "shared"
	}
	return "me"
}

// isOfRole reports whether it is an agent in a script with roles.
func (m *me) isOfRole() bool { return m.role != noRole && m.scene.hasRoles() }

func (m *me) Type() string {
	if m.isOfRole() {
		return "agent"
	}
	return m.called()
}

func (m *me) String() string {
	if !m.isOfRole() {
		return m.called()
	}
	name := m.scene.spec.Roles[m.role].Name
	if m.scene.teams[m.role].Len() == 1 {
		return name
	}
	return name + " " + strconv.Itoa(m.index)
}

func (m *me) Hash() (uint32, error) {
	if m.isOfRole() {
		return uint32(m.role*sim.MostAgents + m.index), nil
	}
	return m.opaque.Hash()
}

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
	names := slices.Concat(m.fieldNames(), m.scene.params.Keys(), []string{"tick"})
	if m.isOfRole() {
		return append(names, reservedFields()...)
	}
	return names
}

func (m *me) Attr(name string) (starlark.Value, error) {
	if value := m.field(name); value != nil {
		return value, nil
	} else if name == "tick" {
		return starlark.MakeInt(m.scene.tick), nil
	} else if value := m.fixed(name); value != nil || !m.isOfRole() {
		return value, nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("%s has no .%s field", m, name))
}

// reservedFields are those that every agent has in a script with roles.
func reservedFields() []string { return []string{"role", "index", "shared"} }

// fixed returns nil unless the name has one value for all of the episode.
func (m *me) fixed(name string) starlark.Value {
	switch s := m.scene; {
	case !m.isOfRole():
	case name == "role":
		return s.roleValues[m.role]
	case name == "index":
		return starlark.MakeInt(m.index)
	case name == "shared":
		return s.common.me
	}
	return m.scene.params[name]
}

func (m *me) isFixed(name string) bool { return name == "tick" || m.fixed(name) != nil }

func (m *me) SetField(name string, value starlark.Value) error {
	s := m.scene
	if m != s.me && m.role != noRole {
		return fmt.Errorf("the .%s of %s cannot be set here: what agents() gives is to read, and each sets only its own fields; pass anything else through the shared ones", name, m)
	}
	m.captured = false
	if err := m.keep(value); err != nil {
		return fmt.Errorf("%s.%s: %w", m.called(), name, err)
	}
	field := &m.fields[s.fieldSlots[name]]
	switch {
	case s.reading:
		return fmt.Errorf("%s.%s cannot be set here: only setup, tick and actions change anything", m.called(), name)
	case field.ref == nil && m.isOfRole() && slices.Contains(reservedFields(), name):
		return fmt.Errorf("me.%s is given to each agent of a script with roles, and cannot be set", name)
	case field.ref == nil && m.isFixed(name):
		return fmt.Errorf("%s.%s is a parameter or the time, and cannot be set", m.called(), name)
	case m.captured && !s.hasRoles():
		return fmt.Errorf("me.%s cannot hold me itself, or a function that uses it", name)
	case tooLong(value):
		return fmt.Errorf("%s.%s has grown past the limit of %d", m.called(), name, starbox.MaxLength)
	case s.unboxes:
		*field = unbox(value)
	default:
		*field = datum{ref: value}
	}
	return nil
}

// keep freezes a value. Whenever much has been kept, it adds up what all the fields still hold.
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
	for _, field := range s.memories {
		if starbox.HoldsOthers(field.ref) {
			values = append(values, field.ref)
		}
	}
	if starbox.HeldBytes(values) > starbox.MostKept {
		return fmt.Errorf("stopped because me fills the memory, with more than %d MB", starbox.MostKept>>20)
	}
	return nil
}
