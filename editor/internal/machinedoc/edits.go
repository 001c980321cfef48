package machinedoc

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
)

// firstAction is what a new state (Moore) or transition (Mealy) does.
func (t *draft) firstAction(place fsm.Kind) []int {
	if t.Machine.Kind == place {
		return []int{1}
	}
	return nil
}

// anyState names the superstate that has every state, and that new ones join.
const anyState = "Any state"

// anyGroup returns which superstate that is, or −1.
func (t *draft) anyGroup() int {
	return slices.IndexFunc(t.Groups, func(g fsm.Group) bool { return g.Name == anyState && len(g.Members) == len(t.Places) })
}

func (t *draft) addState(at geom.Point) int {
	if group := t.anyGroup(); group >= 0 {
		t.Groups[group].Members = append(slices.Clip(t.Groups[group].Members), len(t.Places))
	}
	t.Machine.States = append(t.Machine.States, fsm.State{Actions: t.firstAction(fsm.Moore)})
	t.Places = append(t.Places, [2]float64{math.Round(at.X), math.Round(at.Y)})
	t.Selection = Selection{[]int{len(t.Places) - 1}, None}
	return len(t.Places) - 1
}

// AddState adds one, and selects it.
func (d *Doc) AddState(at geom.Point) error {
	return d.edit(func(t *draft) error { t.addState(at); return nil })
}

// Connect adds a last transition from a node, and selects it. With to as None,
// it leads to a new state at the given place.
func (d *Doc) Connect(from, to int, at geom.Point) error {
	return d.edit(func(t *draft) error {
		if _, isGroup := d.Group(to); isGroup {
			return errors.New("a transition leads to a state, not to a superstate")
		}
		if _, isGroup := d.Group(from); to == None && isGroup {
			from++ // superstates come after the states
		}
		if to == None {
			to = t.addState(at)
		}
		t.connect(from, to, d.vocabulary)
		return nil
	})
}

// ConnectFromAny adds a transition from any state to one, and selects it.
func (d *Doc) ConnectFromAny(to int) error {
	return d.edit(func(t *draft) error {
		if t.anyGroup() < 0 {
			all := fsm.Group{Name: anyState}
			for state := range t.Places {
				all.Members = append(all.Members, state)
			}
			t.Groups = slices.Insert(t.Groups, 0, all)
		}
		t.connect(len(t.Places)+t.anyGroup(), to, d.vocabulary)
		return nil
	})
}

func (t *draft) connect(from, to int, v fsm.Vocabulary) {
	list := transitions(&t.Design, from)
	next := fsm.Transition{To: to, Actions: t.firstAction(fsm.Mealy)}
	for input := range v.Conditions { // the first that no earlier transition takes
		next.Guard = fsm.Guard{{Input: input + 1}}
		if !slices.ContainsFunc(*list, func(earlier fsm.Transition) bool { return slices.Equal(earlier.Guard, next.Guard) }) {
			break
		}
	}
	*list = append(*list, next)
	t.Selection = Selection{[]int{from}, len(*list) - 1}
}

// ToggleLock locks the selected transition, or else the selected states. If all are locked, it frees them.
func (d *Doc) ToggleLock() error {
	if d.Transition != None {
		return d.EditTransition(func(t *fsm.Transition) { t.Locked = !t.Locked })
	}
	states := d.selectedStates()
	if states == nil {
		return errors.New("select a state or a transition first")
	}
	lock := slices.ContainsFunc(states, func(state int) bool { return !d.Design.Machine.States[state].Locked })
	return d.edit(func(t *draft) error {
		for _, state := range states {
			t.Machine.States[state].Locked = lock
		}
		return nil
	})
}

func (d *Doc) editNode(change func(t *draft, node int)) error {
	if len(d.Nodes) != 1 {
		return errSelection
	}
	return d.edit(func(t *draft) error { change(t, d.Nodes[0]); return nil })
}

// Rename names the selected state or superstate.
func (d *Doc) Rename(name string) error {
	return d.editNode(func(t *draft, node int) {
		if group, is := d.Group(node); is {
			t.Groups[group].Name = strings.TrimSpace(name)
		} else {
			t.Machine.States[node].Name = strings.TrimSpace(name)
		}
	})
}

// MakeStart has the machine start in the selected state.
func (d *Doc) MakeStart() error {
	return d.editNode(func(t *draft, node int) { t.Machine.Start = node })
}

// SetActions sets those of the selected state.
func (d *Doc) SetActions(actions []int) error {
	return d.editNode(func(t *draft, node int) {
		if node < len(t.Machine.States) {
			t.Machine.States[node].Actions = actions
		}
	})
}

// EditTransition changes the selected one, whose guard and actions must be replaced and not edited.
func (d *Doc) EditTransition(change func(*fsm.Transition)) error {
	if d.Transition == None {
		return errSelection
	}
	return d.editNode(func(t *draft, node int) { change(&(*transitions(&t.Design, node))[t.Transition]) })
}

// Reorder has the selected transition tried one place earlier (−1) or later (1).
func (d *Doc) Reorder(by int) error {
	if to := d.Transition + by; d.Transition == None || to < 0 || to >= len(d.Transitions(d.Nodes[0])) {
		return nil
	}
	return d.editNode(func(t *draft, node int) {
		list, to := *transitions(&t.Design, node), t.Transition+by
		list[to], list[t.Transition], t.Transition = list[t.Transition], list[to], to
	})
}

// Gather makes a superstate of the selected states. It goes before any that lies
// within it, so that the outer one's transitions come first.
func (d *Doc) Gather() error {
	members := d.selectedStates()
	return d.edit(func(t *draft) error {
		if members == nil {
			return errors.New("select the states first; Shift+click adds one")
		}
		index := slices.IndexFunc(t.Groups, func(g fsm.Group) bool {
			return !slices.ContainsFunc(g.Members, func(state int) bool { return !slices.Contains(members, state) })
		})
		if index < 0 {
			index = len(t.Groups)
		}
		t.Groups, t.Selection = slices.Insert(t.Groups, index, fsm.Group{Members: members}), Selection{[]int{len(t.Places) + index}, None}
		return nil
	})
}

// ToggleMember puts a state into the selected superstate, or takes it out.
func (d *Doc) ToggleMember(state int) error {
	return d.editNode(func(t *draft, node int) {
		if group, is := d.Group(node); is {
			t.Groups[group].Members = toggled(t.Groups[group].Members, state)
		}
	})
}

// Delete removes the selected transition, or else the selected nodes with all
// that leads to them. A superstate's members stay.
func (d *Doc) Delete() error {
	if len(d.Nodes) == 0 {
		return nil
	}
	return d.edit(func(t *draft) error {
		if list := transitions(&t.Design, t.Nodes[0]); t.Transition != None {
			*list, t.Transition = slices.Delete(*list, t.Transition, t.Transition+1), None
			return nil
		}
		for _, node := range slices.Backward(slices.Sorted(slices.Values(t.Nodes))) {
			if group, is := d.Group(node); is {
				t.Groups = slices.Delete(t.Groups, group, group+1)
			} else {
				t.removeState(node)
			}
		}
		t.Nodes = nil
		if len(t.Places) == 0 {
			return errors.New("a machine needs at least one state")
		}
		return nil
	})
}

func (t *draft) removeState(gone int) {
	renumbered := func(state int) int {
		if state > gone {
			return state - 1
		}
		return state
	}
	m := t.Machine
	m.States, t.Places = slices.Delete(m.States, gone, gone+1), slices.Delete(t.Places, gone, gone+1)
	if m.Start == gone {
		m.Start = 0
	}
	m.Start = renumbered(m.Start)
	for node := range len(m.States) + len(t.Groups) {
		list := transitions(&t.Design, node)
		*list = slices.DeleteFunc(*list, func(next fsm.Transition) bool { return next.To == gone })
		for i := range *list {
			(*list)[i].To = renumbered((*list)[i].To)
		}
	}
	for i, group := range t.Groups {
		t.Groups[i].Members = nil
		for _, member := range group.Members {
			if member != gone {
				t.Groups[i].Members = append(t.Groups[i].Members, renumbered(member))
			}
		}
	}
	t.Groups = slices.DeleteFunc(t.Groups, func(g fsm.Group) bool { return g.Members == nil })
}
