package trial

import (
	"context"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A Side is what one role is scored by. A world with no roles has one.
type Side struct {
	Spec    sim.Spec
	Weights setup.Weights
}

// A Tally is how one role did, in one episode or summed over several.
type Tally struct {
	Total
	Transitions int // of the machine that it played with, summed like the measures
}

// Add sums two tallies of one role.
func (t *Tally) Add(other Tally) {
	if t.Measures == nil {
		t.Measures = make([]float64, len(other.Measures))
	}
	for i, value := range other.Measures {
		t.Measures[i] += value
	}
	t.Episodes, t.Solved, t.Transitions = t.Episodes+other.Episodes, t.Solved+other.Solved, t.Transitions+other.Transitions
}

// Fitness is the mean over a tally's episodes.
func (s Side) Fitness(t Tally) float64 {
	return s.Weights.Fitness(t.Measures, t.Transitions) / float64(t.Episodes)
}

// tallies plays an episode, and tells how each role did.
func (p *Player) tallies(ctx context.Context, cast Cast, e Episode) ([]Tally, error) {
	played := cast
	if len(cast) == 0 {
		played = p.company.Lineup(nil, nil, e.Layout)[:1]
	}
	outcome := &p.outcome
	if _, err := p.play(ctx, played, e, nil, nil); err != nil { // here, since the scene is needed
		return nil, err
	}
	tallies := make([]Tally, len(p.arena.Sides))
	for role := range tallies {
		tally, side := &tallies[role], &p.arena.Sides[role]
		tally.Transitions = played.Transitions()
		if m := &p.match; len(side.Spec.Roles) > 0 {
			sim.RoleOutcome(m.teamed, m.agents, role, outcome, &m.spare)
			for _, agent := range m.agents {
				if agent.Role == role {
					tally.Transitions = agent.Transitions()
				}
			}
		}
		if outcome.Err != nil {
			return nil, outcome.Err
		} else if err := side.Spec.CheckOutcome(outcome); err != nil {
			return nil, err
		}
		tally.Measures, tally.Episodes = append([]float64{}, outcome.Measures...), 1
		if outcome.Solved {
			tally.Solved = 1
		}
	}
	return tallies, nil
}

// Meet plays every episode with every cast, and shows in order how each role did. In a
// world with roles, a cast may be empty: the scenario's machines then play them all.
func (b *Bench) Meet(ctx context.Context, casts []Cast, episodes []Episode, see func(cast, episode int, roles []Tally)) error {
	const atOnce = 1024
	plays, results := len(casts)*len(episodes), make([][]Tally, atOnce)
	for first := 0; first < plays; first += atOnce {
		count := min(atOnce, plays-first)
		err := b.Each(count, func(job int, player *Player) (err error) {
			results[job], err = player.tallies(ctx, casts[(first+job)%len(casts)], episodes[(first+job)/len(casts)])
			return err
		})
		if err != nil {
			return err
		}
		for job, roles := range results[:count] {
			see((first+job)%len(casts), (first+job)/len(casts), roles)
		}
	}
	return nil
}

// Tallies is [Bench.Meet], summed for each cast and role.
func (b *Bench) Tallies(ctx context.Context, casts []Cast, episodes []Episode) ([][]Tally, error) {
	sums := make([][]Tally, len(casts))
	for i := range sums {
		sums[i] = make([]Tally, len(b.Sides))
	}
	return sums, b.Meet(ctx, casts, episodes, func(cast, _ int, roles []Tally) {
		for role, tally := range roles {
			sums[cast][role].Add(tally)
		}
	})
}
