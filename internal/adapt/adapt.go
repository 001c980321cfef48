// Package adapt keeps a rival at the difficulty that a player has chosen. After each round of games
// it learns a model of the player, evolves the rival against that, and weakens it to the aim.
package adapt

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/variant"
)

// GamesARound is the default. With fewer, the luck of five rounds often moves the rival by over 0.15.
const GamesARound = 10

const (
	forecastLayouts = 300
	aimEpisodes     = 2400
	generations     = 13 // of each search for a strong rival
	remembered      = 8  // rounds, since people get better
)

// A Round is some games of the player against one rival.
type Round struct {
	Play       []tracefile.Episode
	Rival      *fsm.Machine // nil if it is not known
	Games, Won int          // 0 games if it is not known how they ended
}

// A Coach is the state of the loop between two rounds. Copy it to keep one.
type Coach struct {
	Plan          plan.Plan // with machines for any further roles
	Player, Rival int       // roles
	Share         float64   // of the games that the player is to win
	Rounds        []Round

	Strong *fsm.Design // the rival before it was weakened; nil until there is one
	last   *fsm.Design // the rival of the latest step
}

// A Step is the rival for the next round, and how it came about.
type Step struct {
	Machine   fsm.File `json:"machine"`
	Model     fsm.File `json:"model"` // of the player
	Agreement float64  `json:"agreement"`
	// Expected is the player's share of wins against the machine: the model's, set right by how the player has done beside it.
	Expected float64  `json:"expected"`
	Changes  []string `json:"changes,omitempty"` // to the rival that it was made from
	Warnings []string `json:"warnings,omitempty"`
}

// Check says why the loop cannot run.
func (c Coach) Check() error {
	switch spec := c.Plan.Spec(); {
	case len(spec.Roles) < 2:
		return fmt.Errorf("adapting to a player takes a role for them and one for their rival, and the %s world has no two roles", spec.Name)
	case c.Player == c.Rival:
		return fmt.Errorf("the role %s is the player's, so it cannot be the rival too", spec.Roles[c.Rival].Name)
	case !(c.Share >= 0.05 && c.Share <= 0.95):
		return fmt.Errorf("the player's share of wins must be from 0.05 to 0.95, not %v", c.Share)
	}
	return nil
}

// facing returns one role's plan against a machine of the other.
func (c Coach) facing(role, other int, m *fsm.Machine) plan.Plan {
	p := c.Plan.SeenBy(role)
	p.Scenario = p.Scenario.WithMachines(role).WithMachines(other, fsm.Design{Machine: m})
	p.Settings.OneRole, p.Settings.Start, p.TestMaps = true, plan.FromRandom, nil
	return p
}

// small returns a league that takes seconds.
func small(p plan.Plan) plan.Plan {
	p.TestMaps = nil
	s := &p.Settings
	s.Search, s.Encoding, s.Population, s.Episodes, s.Generations = plan.Auto, plan.Rules, 50, 4, generations
	s.OneRole, s.Start = false, plan.FromRandom
	s.UntilSolved, s.Target, s.Stagnation, s.Seconds = false, 0, 0, 0
	return p
}

// Opener evolves a rival for the first round, against a stand-in that evolves with it.
func (c Coach) Opener(ctx context.Context) (fsm.File, error) {
	return c.evolve(ctx, small(c.Plan))
}

// evolve returns the rival's champion in a league.
func (c Coach) evolve(ctx context.Context, p plan.Plan) (fsm.File, error) {
	run, err := lab.Start(p)
	for err == nil && !run.Done() {
		_, err = run.Step(ctx)
	}
	var result *lab.Result
	if err == nil {
		result, err = run.Champion(ctx)
	}
	if err != nil {
		return fsm.File{}, err
	}
	return result.Roles[p.Spec().Roles[c.Rival].Name].Machine, nil
}

// wins is the share of layouts in which a model of the player beats a rival.
func (c Coach) wins(ctx context.Context, model, rival *fsm.Machine) (player, theirs float64, err error) {
	report, err := lab.Score(ctx, c.facing(c.Player, c.Rival, rival), model, forecastLayouts)
	return report.Solved, report.Roles[c.Plan.Spec().Roles[c.Rival].Name].Solved, err
}

// Next returns the rival for another round.
func (c *Coach) Next(ctx context.Context) (*Step, error) {
	if err := c.Check(); err != nil {
		return nil, err
	} else if len(c.Rounds) == 0 {
		return nil, errors.New("there is no play to adapt to")
	}
	rounds := c.Rounds[max(0, len(c.Rounds)-remembered):]
	var play []tracefile.Episode
	for _, round := range rounds {
		play = append(play, round.Play...)
	}
	learning := c.Plan.SeenBy(c.Player)
	if last := rounds[len(rounds)-1].Rival; last != nil {
		learning = c.facing(c.Player, c.Rival, last)
	}
	learned, err := learn.FromPlay(ctx, learning, play)
	if err != nil {
		return nil, err
	}
	model := learned.Machine.Machine
	edge, err := c.edge(ctx, model, rounds)
	if err != nil {
		return nil, err
	}
	rival, err := c.nextRival(ctx, model, shifted(c.Share, -edge))
	if err != nil {
		return nil, err
	}
	c.last = new(rival.machine.Drawn())
	step := &Step{
		Machine: rival.machine, Changes: rival.changes, Expected: shifted(rival.share, edge),
		Model: learned.Machine, Agreement: learned.Agreement, Warnings: learned.Warnings,
	}
	if off := step.Expected - c.Share; math.Abs(off) > 0.15 {
		step.Warnings = append(step.Warnings, fmt.Sprintf("no rival was found that is %s enough: the player may expect to win %.0f %%", map[bool]string{true: "strong", false: "easy"}[off > 0], 100*step.Expected))
	}
	return step, nil
}

// strengthen evolves the rival against the model, unless it is already more than a match. The model
// goes on evolving too, or the rival would only learn the quirks in which it differs from the player.
func (c *Coach) strengthen(ctx context.Context, model *fsm.Machine, wanted float64) (err error) {
	p := small(c.Plan)
	p.Seed = rng.Derive(p.Seed, uint64(len(c.Rounds)))
	if c.Strong != nil {
		share, _, err := c.wins(ctx, model, c.Strong.Flatten())
		if err != nil || shifted(share, 0.2) < wanted {
			return err
		}
		p, err = p.RoleStartingFrom(c.Rival, *c.Strong, plan.FromMachine)
		if err != nil {
			return err
		}
	}
	p, err = p.RoleStartingFrom(c.Player, fsm.Design{Machine: model}, plan.FromMachine)
	if err != nil {
		return err
	}
	strong, err := c.evolve(ctx, p)
	if err == nil {
		c.Strong = new(strong.Drawn())
	}
	return err
}

// A fit is a rival, with the model's share of wins against it.
type fit struct {
	machine fsm.File
	changes []string
	share   float64
}

func (f fit) miss(wanted float64) float64 { return math.Abs(f.share - wanted) }

// nextRival changes the last rival a little, if that will do. The model misjudges each kind of
// weakness in another way, and the player's games only tell how it misjudges those that they met.
func (c *Coach) nextRival(ctx context.Context, model *fsm.Machine, wanted float64) (fit, error) {
	const nearEnough = 0.08
	nudged := fit{share: math.Inf(1)}
	if c.last != nil {
		var err error
		nudged, err = c.aim(ctx, *c.last, model, wanted)
		if err != nil || nudged.miss(wanted) <= nearEnough {
			return nudged, err
		}
	}
	if err := c.strengthen(ctx, model, wanted); err != nil {
		return fit{}, err
	}
	fresh, err := c.aim(ctx, *c.Strong, model, wanted)
	if nudged.miss(wanted) <= fresh.miss(wanted) {
		return nudged, err
	}
	return fresh, err
}

// aim changes a rival until the model's share of wins against it is near the wanted one.
func (c Coach) aim(ctx context.Context, from fsm.Design, model *fsm.Machine, wanted float64) (best fit, err error) {
	const tries, near = 3, 0.05
	p := c.facing(c.Rival, c.Player, model)
	best.machine = setup.MachineFile(p.Spec(), from.Flatten())
	best.machine.Design = &from
	best.share, _, err = c.wins(ctx, model, best.machine.Machine)
	// Where games can be drawn, the rival's share is not the rest of the player's.
	for try, aim := 0, 1-wanted; err == nil && try < tries && best.miss(wanted) > near; try++ {
		set, err := variant.Aim(ctx, p, []fsm.Design{from}, variant.Wish{Measure: "solved", Values: []float64{aim}}, variant.AimOptions{Episodes: aimEpisodes})
		if err != nil {
			return fit{}, err
		}
		found := set.Variants[0]
		player, theirs, err := c.wins(ctx, model, found.Machine.Machine)
		if err != nil {
			return fit{}, err
		} else if next := (fit{found.Machine, found.Aim.Changes, player}); next.miss(wanted) < best.miss(wanted) {
			best = next
		}
		aim, p.Seed = min(max(theirs+player-wanted, 0), 1), p.Seed+1
	}
	return best, err
}

// edge is how much better than the model the player has done against the same rivals, in log odds.
func (c Coach) edge(ctx context.Context, model *fsm.Machine, rounds []Round) (float64, error) {
	const (
		trust = 0.6 // in a model that no game has contradicted: one over the variance of its error
		fade  = 0.8 // of a round's weight with each later one, since its rival is less like the next
	)
	rounds = slices.DeleteFunc(slices.Clone(rounds), func(r Round) bool { return r.Games == 0 || r.Rival == nil })
	forecasts := make([]float64, len(rounds))
	for i, round := range rounds {
		var err error
		forecasts[i], _, err = c.wins(ctx, model, round.Rival)
		if err != nil {
			return 0, err
		}
	}
	low, high := -4.0, 4.0
	for range 30 {
		edge := (low + high) / 2
		surplus := 0.0
		for i, round := range rounds {
			surplus = float64(fade*surplus) + float64(round.Won) - float64(float64(round.Games)*shifted(forecasts[i], edge))
		}
		if surplus > trust*edge {
			low = edge
		} else {
			high = edge
		}
	}
	return low, nil
}

// shifted adds to a share's log odds. A machine may win or lose every game, and a person does not.
func shifted(share, by float64) float64 {
	share = min(max(share, 0.03), 0.97)
	odds := share / (1 - share) * math.Exp(by)
	return odds / (1 + odds)
}
