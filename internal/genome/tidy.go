package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// Tidied drops what cannot matter and need not stay, and puts the start state first. A matrix fixes its machine's shape.
func (c *Charter) Tidied(p Phenotype) Phenotype {
	if p.Machine == nil || p.Notation != "" {
		return p
	}
	if p.Design == nil && !c.start.Keeps() {
		simple := p.Machine.Simplify()
		order := simple.Reachable()
		for state := range simple.States {
			if !slices.Contains(order, state) { // but locked
				order = append(order, state)
			}
		}
		return arranged(fsm.Design{Machine: simple}, order).Phenotype()
	}
	// What was drawn keeps its order, and none of its states are merged.
	g, _ := c.without(Rules{p.Machine, p.Design}, p.Machine.CanFire)
	order := []int{g.Machine.Start}
	for state, held := range c.held {
		if held {
			order = append(order, state)
		}
	}
	for i := 0; i < len(order); i++ {
		for _, t := range g.Machine.States[order[i]].Transitions {
			if !slices.Contains(order, t.To) {
				order = append(order, t.To)
			}
		}
	}
	slices.Sort(order)
	order = slices.Compact(order)
	if start := g.Machine.Start; start != c.seed.Machine.Start {
		order = slices.Insert(slices.DeleteFunc(order, func(state int) bool { return state == start }), 0, start)
	}
	return arranged(g.design(), order).Phenotype()
}

// arranged returns a design with only these states, in this order. None of them may lead to another.
func arranged(d fsm.Design, order []int) Rules {
	renumbered := func(list []fsm.Transition) (moved []fsm.Transition) {
		for _, t := range list {
			t.To = slices.Index(order, t.To)
			moved = append(moved, t)
		}
		return moved
	}
	result := fsm.Design{Machine: &fsm.Machine{Kind: d.Machine.Kind, Start: slices.Index(order, d.Machine.Start)}}
	for _, old := range order {
		state := d.Machine.States[old]
		state.Transitions = renumbered(state.Transitions)
		result.Machine.States = append(result.Machine.States, state)
		if d.Places != nil {
			result.Places = append(result.Places, d.Places[old])
		}
	}
	for _, group := range d.Groups {
		var members []int
		for _, member := range group.Members {
			if slices.Contains(order, member) {
				members = append(members, slices.Index(order, member))
			}
		}
		if members != nil {
			result.Groups = append(result.Groups, fsm.Group{Name: group.Name, Members: members, Transitions: renumbered(group.Transitions)})
		}
	}
	return rulesOf(result)
}

// Smaller lists what is left of a tidied machine as it loses any one transition that it may.
func (c *Charter) Smaller(p Phenotype) (smaller []Phenotype) {
	c = c.from(Rules{p.Machine, p.Design}.design()) // its states are numbered anew
	for from, state := range p.Machine.States {
		for index := range state.Transitions {
			cut, left := c.without(Rules{p.Machine, p.Design}, func(e fsm.Edge) bool { return e != fsm.Edge{State: from, Index: index} })
			if len(left) < p.Machine.Transitions() {
				smaller = append(smaller, c.Tidied(cut.Phenotype()))
			}
		}
	}
	return smaller
}

// Named gives a name to each state that has none. A matrix's states go by their rows.
func (c *Charter) Named(p Phenotype) Phenotype {
	if p.Machine == nil || p.Notation != "" {
		return p
	}
	p.Machine = c.vocabulary.Named(p.Machine)
	if p.Design != nil {
		d := cloned(*p.Design)
		for i, state := range p.Machine.States {
			d.Machine.States[i].Name = state.Name
		}
		p.Design = &d
	}
	return p
}
