package fsm

import "slices"

// Senses is what a machine may know. Reading them must change nothing.
type Senses interface {
	Condition(number int) bool
	Sensor(number int) float64
}

// An Agent is the body that a machine drives.
type Agent interface {
	Senses
	Enter(action int)
	Update(action int)
	Exit(action int)
}

// Holds reports whether the test is true now, in a state that has updated so many times.
func (t Test) Holds(s Senses, updates int) bool {
	if t.Timed() {
		return (float64(updates) >= t.Threshold) == (t.Op == After)
	}
	if t.Numeric() {
		return (s.Sensor(t.Input) < t.Threshold) == (t.Op == Below)
	}
	return s.Condition(t.Input) == (t.Op == Is)
}

// Holds reports whether all the guard's tests are true now.
func (g Guard) Holds(s Senses, updates int) bool {
	for _, test := range g {
		if !test.Holds(s, updates) {
			return false
		}
	}
	return true
}

// A Runner is one machine at work. It may be loaded and started again and
// again, and then allocates nothing.
type Runner struct {
	machine *Machine
	state   int
	updates int // since the state was entered
	actions []int
	last    Edge
	changes int
	fired   []uint64 // a bit for each transition of each state
	order   []Edge
	tape    *Tape

	commanded []int // see Command
}

// NewRunner returns a runner loaded with m, which must pass [Machine.Check].
func NewRunner(m *Machine) *Runner {
	r := &Runner{}
	r.Load(m)
	return r
}

// Load makes m the runner's machine, and forgets which transitions fired.
func (r *Runner) Load(m *Machine) {
	r.machine, r.order = m, r.order[:0]
	r.fired = slices.Grow(r.fired[:0], len(m.States))[:len(m.States)]
	clear(r.fired)
	r.rewind()
}

func (r *Runner) rewind() {
	r.state, r.updates, r.changes, r.last = r.machine.Start, 0, 0, Edge{-1, -1}
	r.actions, r.commanded = r.machine.States[r.state].Actions, nil
}

// Start begins an episode. A Moore machine enters its start state's actions,
// which is no state change; a Mealy machine idles until a transition fires.
func (r *Runner) Start(a Agent) {
	r.rewind()
	r.Record(r.tape)
	for _, action := range r.actions {
		a.Enter(action)
	}
}

// Tick fires the first transition that holds: it exits the current actions,
// changes state and enters the new ones. If none holds, it updates the current
// actions. It reports whether a transition fired.
func (r *Runner) Tick(a Agent) bool { return r.Act(r.Sense(a), a) }

// A Choice is what a runner has made of its senses in one tick.
type Choice int // the index of a transition, or one of these

const (
	stay Choice = -1 - iota
	obey
)

// Sense is the first half of a tick, which changes nothing in the world. It lets all of a team sense before any acts.
func (r *Runner) Sense(senses Senses) Choice {
	if r.tape != nil {
		senses = r.tape.sense(senses)
	}
	if r.commanded != nil {
		if slices.Equal(r.commanded, r.actions) {
			return stay
		}
		return obey
	}
	transitions := r.machine.States[r.state].Transitions
	for i := range transitions {
		if transitions[i].Guard.Holds(senses, r.updates) {
			return Choice(i)
		}
	}
	return stay
}

// Act is the second half of a tick.
func (r *Runner) Act(choice Choice, a Agent) bool {
	switch choice {
	case stay:
		for _, action := range r.actions {
			a.Update(action)
		}
		r.updates++
		return false
	case obey:
		r.leave(a)
		r.enter(r.commanded, a)
	default:
		r.fire(int(choice), &r.machine.States[r.state].Transitions[choice], a)
	}
	return true
}

// Command puts a person in the machine's place until the next Start. The next tick
// changes to the action as a transition would, unless that is the current one.
func (r *Runner) Command(action int) { r.commanded = []int{action} }

// Commanded reports whether a person has taken over.
func (r *Runner) Commanded() bool { return r.commanded != nil }

func (r *Runner) leave(a Agent) {
	for _, action := range r.actions {
		a.Exit(action)
	}
}

func (r *Runner) enter(actions []int, a Agent) {
	r.updates, r.actions = 0, actions
	r.changes++
	if r.tape != nil {
		r.tape.changes++
	}
	for _, action := range actions {
		a.Enter(action)
	}
}

func (r *Runner) fire(index int, t *Transition, a Agent) {
	r.leave(a)
	r.last = Edge{r.state, index}
	if !r.HasFired(r.last) {
		r.fired[r.state] |= 1 << index
		r.order = append(r.order, r.last)
	}
	r.state = t.To
	if r.machine.Kind == Moore {
		r.enter(r.machine.States[t.To].Actions, a)
	} else {
		r.enter(t.Actions, a)
	}
}

// Record erases the tape, and has each tick read every sense onto it. Start
// erases it again. A nil tape ends the recording.
func (r *Runner) Record(tape *Tape) {
	r.tape = tape
	if tape != nil {
		tape.Erase()
	}
}

// Recording reports whether it has a tape.
func (r *Runner) Recording() bool { return r.tape != nil }

// Machine returns the loaded machine.
func (r *Runner) Machine() *Machine { return r.machine }

// State returns the current state's index.
func (r *Runner) State() int { return r.state }

// Updates counts the ticks since the current state was entered.
func (r *Runner) Updates() int { return r.updates }

// UntilTimer returns how many ticks, up to most, pass before another of the state's timers is up.
func (r *Runner) UntilTimer(most int64) int64 {
	transitions := r.machine.States[r.state].Transitions
	for i := range transitions {
		if after := transitions[i].Guard.After(); after > 0 && after >= r.updates {
			most = min(most, int64(after-r.updates))
		}
	}
	return most
}

// Skip counts ticks in which the caller knows that nothing fires. It updates no action.
func (r *Runner) Skip(ticks int64) { r.updates += int(min(ticks, MaxTimer)) }

// Actions returns the current actions; none while a Mealy machine idles.
func (r *Runner) Actions() []int { return r.actions }

// Changes counts the transitions fired since Start.
func (r *Runner) Changes() int { return r.changes }

// Last returns the latest transition to fire since Start.
func (r *Runner) Last() (Edge, bool) { return r.last, r.last.State >= 0 }

// HasFired reports whether a transition has fired since Load.
func (r *Runner) HasFired(e Edge) bool { return r.fired[e.State]>>e.Index&1 != 0 }

// Fired lists the transitions that have fired since Load, by their first
// firing. The list is valid until the runner is next used.
func (r *Runner) Fired() []Edge { return r.order }

// Clone returns a runner that goes on independently from the same point.
func (r *Runner) Clone() *Runner {
	clone := *r
	clone.fired, clone.order, clone.tape = slices.Clone(r.fired), slices.Clone(r.order), nil
	return &clone
}
