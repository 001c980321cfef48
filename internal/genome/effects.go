package genome

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
)

// Effects are what each action was seen to do to the senses. An action is mostly worth
// starting when there is something for it to change, and worth ending when it has.
type Effects struct {
	of [][]effect // by action, from 0
}

// An effect is a change of one sense during an action.
type effect struct {
	done      fsm.Test // holds after it; a sensor's has no threshold yet
	own       float64  // from 0 to 1: how surely it is this action that brings it about
	follows   float64  // the same, for a change that comes with it and depends on what the agent does
	low, high float64  // the sensor's values during the action
}

// A tally sums the changes of one sense, in one direction, during one action.
type tally struct {
	ticks, sum, squares, low, high float64
	past                           float64 // the ticks in which a condition could not change so, since it already had
}

func (t *tally) add(change, value float64) {
	if t.ticks == 0 {
		t.low, t.high = value, value
	}
	t.ticks, t.sum, t.squares = t.ticks+1, t.sum+change, t.squares+float64(change*change)
	t.low, t.high = min(t.low, value), max(t.high, value)
}

// EffectsIn reads the examples' tapes.
func EffectsIn(spec sim.Spec, examples []Example) Effects {
	conditions := len(spec.Conditions)
	senses := 2*conditions + len(spec.Sensors) // a condition's rise and its fall are apart
	tallies := make([]tally, len(spec.Actions)*senses)
	for _, example := range examples {
		tape := example.Tape
		if tape == nil || !tape.Whole() {
			continue
		}
		walker := walk(example.Machine)
		for tick := range min(tape.Len()-1, studiedTicks) {
			now, next := tape.At(tick), tape.At(tick+1)
			walker.step(now)
			for _, action := range walker.actions {
				row := tallies[(action-1)*senses:]
				for i := range conditions {
					row[2*i+int(now[0]>>i&1)].add(float64((now[0]^next[0])>>i&1), 0)
				}
				for i := range spec.Sensors {
					sensor := &spec.Sensors[i]
					from, to := min(max(now.Sensor(i+1), sensor.Min), sensor.Max), min(max(next.Sensor(i+1), sensor.Min), sensor.Max)
					if !math.IsNaN(to - from) {
						row[2*conditions+i].add(to-from, to)
					}
				}
			}
		}
	}
	effects := Effects{make([][]effect, len(spec.Actions))}
	column := make([]tally, len(spec.Actions))
	for sense := range senses {
		for action := range column {
			column[action] = tallies[action*senses+sense]
			if sense < 2*conditions {
				column[action].past = tallies[action*senses+(sense^1)].ticks
			}
		}
		if sense < 2*conditions {
			effects.compare(column, fsm.Test{Op: fsm.Op(sense % 2), Input: 1 + sense/2})
		} else {
			effects.compare(column, fsm.Test{Op: fsm.AtLeast, Input: 1 + sense - 2*conditions})
		}
	}
	return effects
}

// compare sets each action's rate of one change beside the usual one.
func (e Effects) compare(byAction []tally, rise fsm.Test) {
	var rates []float64
	var all tally
	for _, t := range byAction {
		if t.ticks >= 3 {
			rates = append(rates, t.sum/t.ticks)
			all.ticks, all.sum, all.squares = all.ticks+t.ticks, all.sum+t.sum, all.squares+t.squares
		}
	}
	if all.squares == 0 {
		return
	}
	slices.Sort(rates)
	usual := rates[(len(rates)-1)/2]
	if rise.Numeric() {
		usual = (usual + rates[len(rates)/2]) / 2
	}
	// unusual is near 1 for a rate that is far from the usual one, and not by chance.
	unusual := func(t tally) float64 {
		gap := t.sum/t.ticks - usual
		if t.ticks < 3 || gap == 0 {
			return 0
		}
		size, evidence := gap/(math.Abs(t.sum/t.ticks)+math.Abs(usual)), float64(gap*gap)*t.ticks/(all.squares/all.ticks)
		return float64(size*size) * evidence / (evidence + doubtOfEffects)
	}
	controlled := 0.0
	for _, t := range byAction {
		controlled = max(controlled, unusual(t))
	}
	for action, t := range byAction {
		if t.sum == 0 {
			continue
		}
		found := effect{done: rise, follows: controlled * t.ticks / (t.ticks + t.past), low: t.low, high: t.high}
		if t.sum < 0 {
			found.done = rise.Negated()
		}
		if t.sum > 0 == (t.sum/t.ticks > usual) {
			found.own = unusual(t)
		}
		e.of[action] = append(e.of[action], found)
	}
}

// drawEffect draws one of an action's effects by its weight. Weights that add up to less than 1 may give none.
func (e Effects) drawEffect(actions []int, weight func(effect) float64, r *rand.Rand) (effect, bool) {
	if len(actions) == 0 || e.of == nil {
		return effect{}, false
	}
	list, sum := e.of[actions[r.IntN(len(actions))]-1], 0.0
	for _, one := range list {
		sum += weight(one)
	}
	lot := float64(r.Float64() * max(sum, sureEffect))
	for _, one := range list {
		lot -= weight(one)
		if lot < 0 {
			return one, true
		}
	}
	return effect{}, false
}

// controls reports whether what the agent does was seen to bear on a test of the guard.
func (e Effects) controls(guard fsm.Guard) bool {
	for _, list := range e.of {
		for _, one := range list {
			if one.follows > sureEffect/2 && slices.ContainsFunc(guard, func(t fsm.Test) bool { return t.Input == one.done.Input && t.Numeric() == one.done.Numeric() }) {
				return true
			}
		}
	}
	return false
}

// remedy draws an action that was seen to undo what the test finds.
func (e Effects) remedy(found fsm.Test, r *rand.Rand) (action int, ok bool) {
	if found.Timed() {
		return 0, false
	}
	undone, sum := fsm.Test{Op: found.Negated().Op, Input: found.Input}, 0.0
	for i, list := range e.of {
		for _, one := range list {
			if one.done == undone && one.own > 0 {
				sum += one.own
				if float64(r.Float64()*sum) < one.own {
					action = i + 1
				}
			}
		}
	}
	return action, float64(r.Float64()*sureEffect) < sum
}
