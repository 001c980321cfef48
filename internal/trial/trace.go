package trial

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// A Trace is how an episode went for one machine. It never changes.
type Trace struct {
	Fired    []fsm.Edge // by first firing
	Ended    int        // the last state
	Tape     *fsm.Tape  // nil where the world cannot tell what was sensed
	Setbacks []int      // in rising order, the ticks after which fitness had fallen most; only with a tape

	// In a team, the above are those of the first agent, but for what fired in any.
	mates   []*fsm.Tape
	partial bool // some have no tape
}

// Foresee returns the trace that another machine would leave in the episode that
// m played, if it would make the same calls in the same ticks. Its outcome is then the same.
func (t Trace) Foresee(m, other *fsm.Machine) (Trace, bool) {
	if t.Tape == nil || t.partial || !slices.Equal(m.States[m.Start].Actions, other.States[other.Start].Actions) {
		return Trace{}, false
	}
	var room [32]fsm.Edge
	var hasFired [fsm.MaxStates]uint64
	fired, ended, same := actsAlike(t.Tape, m, other, room[:0], &hasFired)
	for i := 0; i < len(t.mates) && same; i++ {
		fired, _, same = actsAlike(t.mates[i], m, other, fired, &hasFired)
	}
	if !same {
		return Trace{}, false
	}
	t.Fired, t.Ended = slices.Clone(fired), ended
	return t, true
}

// actsAlike follows two machines along a tape, and adds to fired what is new in the other.
func actsAlike(tape *fsm.Tape, m, other *fsm.Machine, fired []fsm.Edge, hasFired *[fsm.MaxStates]uint64) (_ []fsm.Edge, ended int, same bool) {
	if !tape.Whole() {
		return nil, 0, false
	}
	ours, theirs := fsm.Cursor{State: m.Start}, fsm.Cursor{State: other.Start}
	for tick := range tape.Len() {
		at, ourState, theirState := tape.At(tick), ours.State, theirs.State
		i, j := ours.Step(m, at), theirs.Step(other, at)
		if i < 0 && j < 0 {
			continue
		} else if i < 0 || j < 0 {
			return nil, 0, false
		}
		a, b := &m.States[ourState].Transitions[i], &other.States[theirState].Transitions[j]
		if !slices.Equal(a.Actions, b.Actions) || !slices.Equal(m.States[a.To].Actions, other.States[b.To].Actions) {
			return nil, 0, false
		}
		if hasFired[theirState]>>j&1 == 0 {
			hasFired[theirState] |= 1 << j
			fired = append(fired, fsm.Edge{State: theirState, Index: j})
		}
	}
	return fired, theirs.State, true
}

// Among returns the trace of the same machine with only the kept transitions,
// which must include all that fired.
func (t Trace) Among(kept []fsm.Edge) Trace {
	fired := make([]fsm.Edge, len(t.Fired))
	for i, edge := range t.Fired {
		fired[i].State = edge.State
		for _, other := range kept {
			if other.State == edge.State && other.Index < edge.Index {
				fired[i].Index++
			}
		}
	}
	t.Fired = fired
	return t
}
