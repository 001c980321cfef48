package learn

import (
	"errors"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

const (
	auditionEpisodes = 16
	auditionTicks    = 8_000   // after which a machine begins no further episode
	mostPlayed       = 300_000 // ticks, by all machines
	striking         = 12      // a squared difference, in standard errors, that is no luck
)

// An audition plays machines in the world, to see which makes it go as it went for the player. It reads no score.
type audition struct {
	*learner
	plan   plan.Plan
	bench  *trial.Bench
	player [][]float64 // the looks of each episode
	played int
}

// audition settles what a trace cannot show: a start that is left in the first tick, and an action that begins anew.
// With an error it still returns the best machine so far.
func (l *learner) audition(p plan.Plan, finalists []draft) (*fsm.Machine, error) {
	best, a := finalists[0], &audition{learner: l, plan: p}
	arena, err := lab.ArenaFor(p, a.cast(best.Machine), auditionEpisodes)
	if err != nil {
		return best.Machine, err
	}
	a.bench = arena.NewBench(1)
	first := 0
	for _, end := range l.ends {
		a.player, first = append(a.player, l.looks(l.ticks[first:end])), end
	}
	unlike, err := a.unlikeness(best.Machine)
	for before := math.Inf(1); err == nil && unlike > 0 && unlike < before; {
		before = unlike
		for _, other := range l.doubles(best, finalists) {
			if a.played > mostPlayed || unlike == 0 {
				break
			}
			// Only a far better likeness counts, since the player's world may not have been this one.
			if u, err := a.unlikeness(other.Machine); err == nil && u < min(unlike, before/2) {
				best, unlike = other, u
			}
		}
	}
	return best.Machine, err
}

// doubles lists other machines that fit the play nearly as well as the draft.
func (l *learner) doubles(d draft, finalists []draft) (others []draft) {
	errs := d.course.astray(d.Machine)
	slack := statePrice + errs/20
	offer := func(m *fsm.Machine) {
		if d.course.astray(l.lawful(m)) <= errs+slack {
			others = append(others, draft{m, d.course, d.cost})
		}
	}
	for state, s := range d.States {
		if m := d.Clone(); state != d.Start && l.mayStartWith(s.Actions) {
			m.Start = state
			offer(m)
		}
	}
	reachable := d.Reachable()
	for _, state := range reachable {
		guards := []fsm.Guard{nil}
		for _, from := range reachable {
			for _, t := range d.States[from].Transitions {
				if t.To == state && !slices.ContainsFunc(guards, func(g fsm.Guard) bool { return slices.Equal(g, t.Guard) }) {
					guards = append(guards, t.Guard)
				}
			}
		}
		for _, guard := range guards {
			m := d.Clone()
			s := &m.States[state]
			s.Transitions = append(s.Transitions, fsm.Transition{Guard: guard, To: state})
			if s.Actions != nil && m.CanFire(fsm.Edge{State: state, Index: len(s.Transitions) - 1}) {
				offer(m)
			}
		}
	}
	for _, other := range finalists {
		if other.cost <= d.cost+slack+d.cost/10 && !slices.Equal(other.AppendKey(nil), d.AppendKey(nil)) {
			others = append(others, other)
		}
	}
	return others
}

func (a *audition) cast(m *fsm.Machine) trial.Cast {
	return trial.Cast{a.plan.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}
}

// unlikeness sums the striking differences between the machine's episodes and the player's. It is 0 if there is none.
func (a *audition) unlikeness(m *fsm.Machine) (sum float64, err error) {
	var own [][]float64
	err = a.bench.Each(1, func(_ int, player *trial.Player) error {
		ticks := 0
		defer func() { a.played += ticks }()
		for _, e := range a.bench.Episodes(auditionEpisodes, a.plan.Layout) {
			_, tape, err := player.Follow(a.ctx, a.cast(m), e)
			if err != nil {
				return err
			} else if tape == nil || tape.Len() == 0 {
				return errBlind
			}
			own, ticks = append(own, a.looks(tracefile.Played(m, tape))), ticks+tape.Len()
			if ticks > auditionTicks && len(own) > 2 {
				break
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	const slight = 0.02 // a difference that is never striking
	for look := range own[0] {
		ours, ourSpread := moments(own, look)
		theirs, theirSpread := moments(a.player, look)
		n, k := float64(len(own)), float64(len(a.player))
		variance := (ourSpread+theirSpread)/(n+k-2+0.5)*(1/n+1/k) + slight*slight
		sum += max(0, math.Log((ours-theirs)*(ours-theirs)/variance/striking))
	}
	return sum, nil
}

var errBlind = errors.New("the world does not tell what its machine senses")

// moments returns the mean of one look, and the sum of its squared deviations.
func moments(episodes [][]float64, look int) (mean, spread float64) {
	for _, looks := range episodes {
		mean += looks[look] / float64(len(episodes))
	}
	for _, looks := range episodes {
		spread += float64((looks[look] - mean) * (looks[look] - mean))
	}
	return mean, spread
}

// looks sums an episode up in numbers that span about 1: its length, each action's share, and each sense's mean and first value.
func (l *learner) looks(episode tracefile.Episode) []float64 {
	senses := func(at fsm.Moment, do func(sense int, value float64)) {
		for i := range l.spec.Conditions {
			do(i, float64(at[0]>>i&1))
		}
		for i, s := range l.scales {
			do(len(l.spec.Conditions)+i, float64(level(s.cuts, at.Sensor(i+1)))/float64(len(s.cuts)+1))
		}
	}
	count, ticks := len(l.spec.Conditions)+len(l.scales), float64(len(episode))
	shares, means, firsts := make([]float64, len(l.spec.Actions)), make([]float64, count), make([]float64, count)
	senses(episode[0].Sensed, func(sense int, value float64) { firsts[sense] = value })
	for _, tick := range episode {
		senses(tick.Sensed, func(sense int, value float64) { means[sense] += value / ticks })
		for _, action := range tick.Actions {
			shares[action-1] += 1 / ticks
		}
	}
	return slices.Concat([]float64{math.Log(ticks) / 2}, shares, means, firsts)
}
