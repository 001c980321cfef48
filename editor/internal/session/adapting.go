package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/adapt"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/tracefile"
)

// Adapting is Adapt to me: rounds of the person's games, after each of which their rival changes.
type Adapting struct {
	Percent int // of the games that the person is to win
	Games   int // in a round

	On       bool
	Coach    adapt.Coach // has the rounds that have ended
	Round    adapt.Round // under way
	Expected []float64   // the person's share in each round after the first
	Changes  []string    // that made the rival on the stage
	Warnings []string    // about that rival

	stop context.CancelFunc // while a rival is being made
}

// Busy reports whether the next rival is being made.
func (a *Adapting) Busy() bool { return a.stop != nil }

// Stop ends it, and keeps the chart.
func (a *Adapting) Stop() {
	if a.Busy() {
		a.stop()
	}
	a.On, a.stop = false, nil
}

// StartAdapting seats the person, if they are not playing yet. Their rival is the next role.
// Against the rival that it was stopped at, it goes on with that round.
func (s *Session) StartAdapting() error {
	if !s.Stage.Playing {
		s.Join(true)
	}
	a := &s.Adapting
	person, _ := s.PersonsAgent()
	coach := s.briefed(adapt.Coach{Player: person.Role, Rival: (person.Role + 1) % max(1, len(s.Spec.Roles))})
	if err := coach.Check(); err != nil {
		return err
	} else if !s.HasGoal() {
		return errors.New("nobody can win in this world; define solved(me) in its script")
	} else if !s.CanRecord() {
		return errNoPlay
	}
	rival := s.Team()[coach.Rival]
	if rival.Driven() && rival.Machine == a.Round.Rival && coach.Player == a.Coach.Player {
		a.On = true
		s.faceRival(rival)
		return nil
	}
	*a = Adapting{Percent: a.Percent, Games: a.Games, On: true, Coach: coach}
	if rival.Driven() {
		a.Coach.Strong = cmp.Or(rival.Design, &fsm.Design{Machine: rival.Machine})
		s.beginRound(rival)
		return nil
	}
	s.Stage.Clock.Paused = true
	a.stop = background(s, coach.Opener, func(opener fsm.File, err error) {
		a.stop = nil
		if a.On = s.Report(err); a.On {
			a.Coach.Strong = new(opener.Drawn())
			s.beginRound(filed("Rival of round 1", opener))
		}
	})
	return nil
}

// briefed returns a coach with the aim, the world and the further roles as they are now.
func (s *Session) briefed(coach adapt.Coach) adapt.Coach {
	coach.Plan, coach.Share = s.mapPlan(), float64(s.Adapting.Percent)/100
	for role, d := range s.Team() {
		if role != coach.Player && role != coach.Rival {
			coach.Plan.Scenario = coach.Plan.Scenario.WithMachines(role, fsm.Design{Machine: cmp.Or(d.Machine, s.still)})
		}
	}
	return coach
}

func (s *Session) beginRound(rival Driver) {
	s.Adapting.Round = adapt.Round{Rival: rival.Machine}
	s.faceRival(rival)
}

// faceRival sets up a game that waits for the person.
func (s *Session) faceRival(rival Driver) {
	s.Stage.kept = s.Stage.Player // a game that was begun meanwhile is against the old rival
	s.Stage.layout++
	s.Meet(s.Adapting.Coach.Rival, rival)
	s.Stage.Clock.Paused = true
}

// followAdapting ends it once the games would no longer count.
func (s *Session) followAdapting() {
	if a := &s.Adapting; a.On && !s.Stage.Playing {
		a.Stop()
	} else if a.On && !a.Busy() && s.Team()[a.Coach.Rival].Machine != a.Round.Rival {
		a.Stop()
		s.Tell(Advice, "You have another rival now, so Adapt to me has stopped. Start it again to go on from this one.")
	}
}

// countGame adds to the round, and at its end has the next rival made. A game that was broken off is neither won nor lost.
func (s *Session) countGame(game tracefile.Episode, over, won bool) {
	a := &s.Adapting
	if !a.On || a.Busy() || s.Stage.playedRole != a.Coach.Player || s.Stage.rivalOf(a.Coach.Rival) != a.Round.Rival {
		return
	}
	a.Round.Play = append(a.Round.Play, game)
	if !over {
		return
	}
	a.Round.Games++
	if won {
		a.Round.Won++
	}
	if a.Round.Games < a.Games {
		return
	}
	coach := s.briefed(a.Coach)
	coach.Rounds = append(slices.Clip(coach.Rounds), a.Round)
	a.stop = background(s, coach.Next, func(step *adapt.Step, err error) {
		a.stop = nil
		if errors.Is(err, learn.ErrTooLittle) {
			s.Tell(Advice, "That is too little play to learn from, so the round has one more game.")
		} else if a.On = s.Report(err); a.On {
			a.Coach, a.Expected, a.Changes, a.Warnings = coach, append(a.Expected, step.Expected), step.Changes, step.Warnings
			s.beginRound(filed(fmt.Sprint("Rival of round ", len(coach.Rounds)+1), step.Machine))
		}
	})
}

// rivalOf returns the machine that a role has in the scene on show.
func (st *Stage) rivalOf(role int) *fsm.Machine {
	for _, thing := range st.Player.Scene().Things() {
		if thing.Runner != nil && thing.Role == role {
			return thing.Runner.Machine()
		}
	}
	return nil
}
