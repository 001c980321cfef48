// Package explain says why a machine scores as it does, and whether a game runs it as the sandbox does.
package explain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/internal/trial"
	"github.com/mooreland/mooreland/sim"
)

// A sitting is some agents on the layouts that a plan reports on.
type sitting struct {
	*trial.Bench
	cast     trial.Cast
	episodes []trial.Episode
}

func trainee(p plan.Plan, m *fsm.Machine) trial.Cast {
	return trial.Cast{p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: m})}
}

func sit(p plan.Plan, cast trial.Cast, episodes int) (sitting, error) {
	arena, err := lab.ArenaFor(p, cast, episodes)
	if err != nil {
		return sitting{}, err
	}
	if cast[0].Machine == nil {
		return sitting{}, fmt.Errorf("the built-in agent %s has no states; give a machine", cast[0].Builtin)
	}
	return sitting{arena.NewBench(p.Workers), cast, arena.Episodes(episodes, p.Layout)}, nil
}

// follow plays a few episodes at a time side by side, and shows them in order. There is a tape for each of the team, or none.
func (s sitting) follow(ctx context.Context, see func(episode int, outcome sim.Outcome, tapes []*fsm.Tape) error) error {
	const few = 16
	var outcomes [few]sim.Outcome
	var tapes [few][]*fsm.Tape
	for first := 0; first < len(s.episodes); first += few {
		count := min(few, len(s.episodes)-first)
		err := s.Each(count, func(job int, player *trial.Player) error {
			outcome, team, err := player.FollowTeam(ctx, s.cast, s.episodes[first+job])
			if err == nil {
				tapes[job] = team
				outcomes[job] = sim.Outcome{Measures: slices.Clone(outcome.Measures), Solved: outcome.Solved, Fired: slices.Clone(outcome.Fired)}
			}
			return err
		})
		for job := 0; job < count && err == nil; job++ {
			err = see(first+job, outcomes[job], tapes[job])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

const blind = `the world does not tell what its machine senses, as a judge does with "senses"`

// WriteTrace writes the trace of the first agent's machine, on the layouts that a score uses.
func WriteTrace(ctx context.Context, p plan.Plan, cast trial.Cast, episodes int, to io.Writer) error {
	s, err := sit(p, cast, episodes)
	if err != nil {
		return err
	}
	writer := tracefile.NewWriter(to, setup.MachineFile(s.Spec, cast[0].Machine))
	return s.follow(ctx, func(_ int, _ sim.Outcome, tapes []*fsm.Tape) error {
		if tapes == nil {
			return errors.New("there can be no trace: " + blind)
		}
		return writer.Episode(tapes[0])
	})
}
