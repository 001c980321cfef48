package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
)

// A Charter is what no search may change: the world's rules for actions, the locks of
// the machine that it starts from, and what it is told to keep of that.
//
// A step opens its parent, to a draft with no locks and none of the tests that the
// rules add. It changes that freely, and closes it again, which may fail. States keep their numbers.
type Charter struct {
	vocabulary fsm.Vocabulary
	rules      fsm.Rules
	start      plan.Start
	seed       fsm.Design // brought within the rules; with no Machine if there is none
	held       []bool     // by state of the seed: it stays, with its name and actions
	live       liveness   // of the seed
}

// CharterOf returns the plan's.
func CharterOf(p plan.Plan) *Charter {
	spec := p.Spec()
	c := &Charter{vocabulary: spec.Vocabulary(), rules: spec.ActionRules(), start: p.Settings.Start}
	if p.StartMachine() == nil {
		return c
	}
	return c.from(p.Scenario.TraineeDesign())
}

// from returns the charter with another seed.
func (c Charter) from(seed fsm.Design) *Charter {
	c.seed = cloned(seed)
	for edge, tests := range c.rules.Due(c.seed) {
		if t := c.seed.At(edge); !t.Locked {
			t.Guard = t.Guard.With(tests)
		}
	}
	m := c.seed.Machine
	c.held, c.live = make([]bool, len(m.States)), livenessOf(c.seed)
	for i, state := range c.seed.Flatten().States {
		c.held[i] = c.held[i] || state.Locked || c.start.Keeps()
		for _, t := range state.Transitions {
			if t.Locked {
				c.held[i], c.held[t.To] = true, true
			}
		}
	}
	for _, group := range c.seed.Groups {
		for _, t := range group.Transitions {
			c.held[t.To] = c.held[t.To] || t.Locked // also where it is passed over
		}
	}
	// Names that a search gave would go stale.
	nameless := m.Clone()
	for i := range nameless.States {
		nameless.States[i].Name = ""
	}
	for i, state := range c.vocabulary.Named(nameless).States {
		if !c.held[i] && state.Name == m.States[i].Name {
			m.States[i].Name = ""
		}
	}
	return &c
}

// Seed returns the machine that the search starts from, if there is one.
func (c *Charter) Seed() (Rules, bool) {
	if c.seed.Machine == nil {
		return Rules{}, false
	}
	return rulesOf(c.seed), true
}

// lax reports whether any machine will do.
func (c *Charter) lax() bool { return c.seed.Machine == nil && len(c.rules) == 0 }

// holds reports whether a transition of the seed stays as it is.
func (c *Charter) holds(t fsm.Transition) bool { return t.Locked || c.start == plan.KeepingAll }

// reserves reports whether a state, though out of use, may not be made into another.
func (c *Charter) reserves(state int) bool {
	return state < len(c.held) && (c.held[state] || slices.ContainsFunc(c.seed.Groups, func(g fsm.Group) bool {
		return slices.Contains(g.Members, state) || slices.ContainsFunc(g.Transitions, func(t fsm.Transition) bool { return t.To == state })
	}))
}

func cloned(d fsm.Design) fsm.Design {
	d.Machine, d.Groups = d.Machine.Clone(), slices.Clone(d.Groups)
	for i := range d.Groups {
		d.Groups[i].Transitions = slices.Clone(d.Groups[i].Transitions)
	}
	return d
}

// lists returns the transitions of each state, and then of each superstate.
func lists(d fsm.Design) (all []*[]fsm.Transition) {
	for i := range d.Machine.States {
		all = append(all, &d.Machine.States[i].Transitions)
	}
	for i := range d.Groups {
		all = append(all, &d.Groups[i].Transitions)
	}
	return all
}

func (c *Charter) open(g Rules) fsm.Design {
	d := cloned(g.design())
	if c.lax() {
		return d
	}
	held, _ := c.heldIn(d)
	for edge, tests := range c.rules.Due(d) {
		if _, stays := held[edge]; !stays && c.start != plan.KeepingStructure {
			t := d.At(edge)
			t.Guard = slices.DeleteFunc(slices.Clone(t.Guard), func(test fsm.Test) bool { return slices.Contains(tests, test) })
		}
	}
	for edge := range held {
		d.At(edge).Locked = false
	}
	return d
}

// close reports false if the draft has lost what must stay.
func (c *Charter) close(d fsm.Design) (Rules, bool) {
	if c.lax() {
		return Rules{Machine: d.Machine}, true
	}
	if !c.restoreStates(&d) {
		return Rules{}, false
	}
	for _, list := range lists(d) {
		for i := range *list {
			(*list)[i].Locked = false // it may have come from a mate
		}
	}
	exempt, _ := c.heldIn(d)
	for edge, tests := range c.rules.Due(d) {
		if t := d.At(edge); !exempt[edge].Locked {
			t.Guard = t.Guard.With(tests)
		}
	}
	held, all := c.heldIn(d)
	for edge, original := range held {
		d.At(edge).Locked = original.Locked
	}
	startsAsSeed := c.seed.Machine != nil && slices.Equal(d.Machine.States[d.Machine.Start].Actions, c.seed.Machine.States[c.seed.Machine.Start].Actions)
	if !all || !startsAsSeed && !c.rules.AllowsStart(d.Machine) || !c.stillLive(d, held) {
		return Rules{}, false
	}
	return rulesOf(d), true
}

// restoreStates gives the draft's states their names, locks, places and superstates.
func (c *Charter) restoreStates(d *fsm.Design) bool {
	seed, states := c.seed.Machine, d.Machine.States
	if seed == nil {
		return true
	}
	for i := range states {
		states[i].Name, states[i].Locked = "", false
	}
	for i, original := range seed.States {
		same := i < len(states) && slices.Equal(states[i].Actions, original.Actions)
		if !same && c.held[i] || i >= len(states) && (c.reserves(i) || c.seed.Places != nil) {
			return false
		} else if same {
			states[i].Name, states[i].Locked = original.Name, original.Locked
		}
	}
	for i, group := range c.seed.Groups {
		d.Groups[i].Members = group.Members
		if everywhere(group, seed) { // "from any state" holds for new ones too
			for state := len(seed.States); state < len(states); state++ {
				d.Groups[i].Members = append(slices.Clip(d.Groups[i].Members), state)
			}
		}
	}
	d.Places = placed(c.seed.Places, len(states))
	return !c.start.Keeps() || d.Machine.Start == seed.Start
}

func everywhere(group fsm.Group, m *fsm.Machine) bool {
	for state := range m.States {
		if !slices.Contains(group.Members, state) {
			return false
		}
	}
	return true
}

// placed puts new states in a row under those that were drawn.
func placed(places [][2]float64, states int) [][2]float64 {
	const across, down = 320, 120 // pixels; an evolved name is long
	if len(places) == 0 {
		return nil
	}
	left, bottom := places[0][0], places[0][1]
	for _, at := range places {
		left, bottom = min(left, at[0]), max(bottom, at[1])
	}
	for i := range states - len(places) {
		places = append(slices.Clip(places), [2]float64{left + float64(i%3*across), bottom + float64((1+i/3)*down)})
	}
	return places
}

// A heldTransition is one of the seed's, and its place there.
type heldTransition struct {
	fsm.Transition
	origin fsm.Edge
}

// heldIn finds the seed's held transitions in a design, and reports whether all are there, in their order.
func (c *Charter) heldIn(d fsm.Design) (found map[fsm.Edge]heldTransition, all bool) {
	if c.seed.Machine == nil {
		return nil, true
	}
	found, own := map[fsm.Edge]heldTransition{}, lists(d)
	for holder, list := range lists(c.seed) {
		at := fsm.Edge{State: holder}
		if seeded := len(c.seed.Machine.States); holder >= seeded {
			at.State += len(d.Machine.States) - seeded
		}
		for index, t := range *list {
			if !c.holds(t) {
				continue
			}
			skipped := slices.IndexFunc((*own[at.State])[at.Index:], func(u fsm.Transition) bool {
				return u.To == t.To && slices.Equal(u.Guard, t.Guard) && slices.Equal(u.Actions, t.Actions)
			})
			if skipped < 0 {
				return found, false
			}
			at.Index += skipped
			found[at] = heldTransition{t, fsm.Edge{State: holder, Index: index}}
			at.Index++
		}
	}
	return found, true
}

// A liveness is what some inputs would bring into play.
type liveness struct {
	states      []int
	transitions map[fsm.Edge]bool
}

func livenessOf(d fsm.Design) liveness {
	flat := d.Flatten()
	live := liveness{flat.Reachable(), map[fsm.Edge]bool{}}
	for _, state := range live.states {
		for index, source := range d.Sources(state) {
			live.transitions[source] = live.transitions[source] || flat.CanFire(fsm.Edge{State: state, Index: index})
		}
	}
	return live
}

// stillLive refuses a design that keeps something only by going round it.
func (c *Charter) stillLive(d fsm.Design, held map[fsm.Edge]heldTransition) bool {
	if !slices.Contains(c.held, true) {
		return true
	}
	live := livenessOf(d)
	for edge, original := range held {
		if c.live.transitions[original.origin] && !live.transitions[edge] {
			return false
		}
	}
	return !slices.ContainsFunc(c.live.states, func(state int) bool { return c.held[state] && !slices.Contains(live.states, state) })
}

// without drops those of the states' own transitions that are not needed, and need not stay.
// It also returns the flat machine's transitions that are left.
func (c *Charter) without(g Rules, needed func(fsm.Edge) bool) (_ Rules, left []fsm.Edge) {
	whole := g.design()
	d := cloned(whole)
	held, _ := c.heldIn(d)
	for state := range d.Machine.States {
		var kept []fsm.Transition
		for index, source := range whole.Sources(state) {
			_, stays := held[source]
			if edge := (fsm.Edge{State: state, Index: index}); source.State != state {
				left = append(left, edge)
			} else if stays || c.start == plan.KeepingStructure || needed(edge) {
				kept, left = append(kept, *whole.At(source)), append(left, edge)
			}
		}
		d.Machine.States[state].Transitions = kept
	}
	if len(left) < g.Machine.Transitions() && !c.stillLive(d, nil) {
		return c.without(g, func(fsm.Edge) bool { return true })
	}
	return rulesOf(d), left
}
