// Package learn finds a small machine that plays as some traces do.
//
// It cuts the play into visits to states, at first one state for each action (visits.go). For each state it
// finds the transitions that best foretell when its visits end, allowing for a late player (fit.go), and it
// splits states where that pays (split.go). The machines that this gives are then run along the whole play and
// pruned (polish.go), and slowed to the player's pace (pace.go). What no trace shows is settled by playing in the world (world.go). One measure decides
// throughout: the bits that it takes to write down the machine and its errors.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

const (
	leastTicks = 50
	mostTicks  = 30_000 // that are learned from
	mostSeries = 32     // different actions, or series of them
	heldShare  = 5      // one part in so many is held out
)

// ErrTooLittle is wrapped by the error for play that is too short to learn from.
var ErrTooLittle = errors.New("there is too little play to learn from")

// A Result is a model of a player.
type Result struct {
	Machine     fsm.File `json:"machine"`
	States      int      `json:"states"`
	Transitions int      `json:"transitions"`
	// Agreement is the share of the held-out ticks in which a machine that was learned without them has the
	// player's action. Baseline is the share of their commonest action. Machine is learned from all the play.
	Agreement    float64  `json:"agreement"`
	Baseline     float64  `json:"baseline"`
	Episodes     int      `json:"episodes"`
	Ticks        int      `json:"ticks"`
	HeldOutTicks int      `json:"held_out_ticks"`
	Warnings     []string `json:"warnings,omitempty"`
}

// FromPlay learns a machine for the plan's trainee. It never looks at fitness, and the same play gives the same machine.
func FromPlay(ctx context.Context, p plan.Plan, episodes []tracefile.Episode) (*Result, error) {
	spec := p.Spec()
	episodes = slices.DeleteFunc(slices.Clone(episodes), func(e tracefile.Episode) bool { return len(e) == 0 })
	if err := check(spec, episodes); err != nil {
		return nil, err
	}
	result := &Result{Episodes: len(episodes), Ticks: ticksIn(episodes)}
	if result.Ticks > mostTicks {
		episodes = sample(episodes)
		result.Warnings = append(result.Warnings, fmt.Sprintf("the play has %d ticks, of which %d are used", result.Ticks, ticksIn(episodes)))
	}

	var checking sync.WaitGroup
	checking.Go(func() {
		seen, held, from := holdOut(episodes)
		result.compare(newLearner(ctx, spec, seen).finalists()[0].Machine, held, from)
	})
	l := newLearner(ctx, spec, episodes)
	m, err := l.audition(p, l.finalists())
	if err != nil {
		result.Warnings = append(result.Warnings, "the machine comes from the traces alone, since it could not be tried in the world: "+err.Error())
	}
	checking.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m = spec.Vocabulary().Named(tidy(m))
	result.Machine, result.States, result.Transitions = setup.MachineFile(spec, m), len(m.States), m.Transitions()
	if l.changes == 0 {
		result.Warnings = append(result.Warnings, "the player never changes action, so neither does the machine")
	} else if result.Agreement <= result.Baseline {
		result.Warnings = append(result.Warnings, "what was learnt agrees with the player no more than their commonest action does; record more play, or give the world a sense for what the player goes by")
	}
	return result, nil
}

func ticksIn(episodes []tracefile.Episode) (ticks int) {
	for _, episode := range episodes {
		ticks += len(episode)
	}
	return ticks
}

func check(spec sim.Spec, episodes []tracefile.Episode) error {
	if len(spec.Actions) == 0 {
		return fmt.Errorf("%s has no actions for a machine to take", spec.Name)
	} else if len(spec.Conditions) > fsm.MaxTaped {
		return fmt.Errorf("the world is over the limit of %d conditions for a trace", fsm.MaxTaped)
	} else if ticks := ticksIn(episodes); ticks < leastTicks {
		return fmt.Errorf("%w: %s, where it takes %d or more; record a few whole episodes", ErrTooLittle, textfile.Count(ticks, "tick"), leastTicks)
	}
	var series repertoire
	for e, episode := range episodes {
		for t, tick := range episode {
			if len(tick.Sensed) != 1+len(spec.Sensors) || slices.ContainsFunc(tick.Actions, func(a int) bool { return a < 1 || a > len(spec.Actions) }) {
				return fmt.Errorf("episode %d, tick %d: its sensors or actions are not those of %s", e+1, t+1, spec.Name)
			} else if series.index(tick.Actions) >= mostSeries {
				return fmt.Errorf("episode %d, tick %d: the play is over the limit of %d different actions", e+1, t+1, mostSeries)
			}
		}
	}
	return nil
}

// sample takes episodes from all over the play, up to mostTicks.
func sample(episodes []tracefile.Episode) (some []tracefile.Episode) {
	every, room := (ticksIn(episodes)+mostTicks-1)/mostTicks, mostTicks
	for i := 0; i < len(episodes) && room > 0; i += every {
		episode := episodes[i][:min(room, len(episodes[i]))]
		some, room = append(some, episode), room-len(episode)
	}
	return some
}

// holdOut sets every fifth episode aside, or the last of fewer. Where that leaves under a third of the
// play, it sets the end of the longest aside, which then counts from the tick that it returns.
func holdOut(episodes []tracefile.Episode) (seen, held []tracefile.Episode, from int) {
	for i, episode := range episodes {
		if (i+1)%min(heldShare, len(episodes)) == 0 {
			held = append(held, episode)
		} else {
			seen = append(seen, episode)
		}
	}
	if 3*ticksIn(seen) >= ticksIn(episodes) {
		return seen, held, 0
	}
	longest := slices.MaxFunc(held, func(a, b tracefile.Episode) int { return cmp.Compare(len(a), len(b)) })
	from = len(longest) - max(1, len(longest)/heldShare)
	return append(seen, longest[:from]), []tracefile.Episode{longest}, from
}

// compare runs the machine on the senses of each episode, and never sets it right.
func (r *Result) compare(m *fsm.Machine, episodes []tracefile.Episode, from int) {
	var series repertoire
	var counts [mostSeries]int
	same := 0
	for _, episode := range episodes {
		player := tracefile.NewPlayer(m)
		for i, tick := range episode {
			player.Tick(tick.Sensed)
			if i < from {
				continue
			}
			r.HeldOutTicks++
			counts[series.index(tick.Actions)]++
			if slices.Equal(player.Actions, tick.Actions) {
				same++
			}
		}
	}
	r.Agreement, r.Baseline = float64(same)/float64(r.HeldOutTicks), float64(slices.Max(counts[:]))/float64(r.HeldOutTicks)
}

// tidy simplifies a machine, and puts its states in the order in which they are reached.
func tidy(m *fsm.Machine) *fsm.Machine {
	m = m.Simplify().Clone()
	order, tidied := m.Reachable(), &fsm.Machine{Kind: m.Kind}
	for _, index := range order {
		state := m.States[index]
		for i := range state.Transitions {
			state.Transitions[i].To = slices.Index(order, state.Transitions[i].To)
		}
		tidied.States = append(tidied.States, state)
	}
	return tidied
}
