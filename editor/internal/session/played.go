package session

import (
	"context"
	"errors"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/adapt"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// A Play is the games that a person has played in one role of one world.
type Play struct {
	Games []tracefile.Episode
	blank fsm.File // with the role, and its names
	piece string
	saved int // games
}

// Role returns the name of the one that was played, or "".
func (p *Play) Role() string { return p.blank.Role }

func (p *Play) trace(name string) ([]byte, error) {
	buffer := &tracefile.Buffer{Path: name, Advice: "forget some play first"}
	writer := tracefile.NewWriter(buffer, p.blank)
	for _, game := range p.Games {
		if err := writer.Play(game); err != nil {
			return nil, err
		}
	}
	return buffer.Data, nil
}

// Play returns the person's games in the world in hand, in the role that they last played.
func (s *Session) Play() *Play {
	for role := range max(1, len(s.Spec.Roles)) {
		if play := s.playOf((s.Stage.playedRole + role) % max(1, len(s.Spec.Roles))); play.Games != nil {
			return play
		}
	}
	return s.playOf(0)
}

func (s *Session) playOf(role int) *Play {
	spec := s.Spec.For(role)
	key := worldKey(spec)
	if s.plays[key] == nil {
		s.plays[key] = &Play{blank: setup.MachineFile(spec, s.still)}
	}
	return s.plays[key]
}

// CanRecord reports whether what the person does is a machine's actions.
func (s *Session) CanRecord() bool {
	person, playing := s.PersonsAgent()
	return playing && person.Runner != nil && person.Runner.Commanded()
}

// followPlay keeps a game as soon as it has ended.
func (s *Session) followPlay() {
	if st := &s.Stage; st.Playing && st.Player != nil && st.Player.Tick() > 0 && st.Player.Scene().Over() {
		s.keepGame()
	}
}

// keepGame plays the person's game again from its timeline, to see what they sensed.
func (s *Session) keepGame() {
	const leastTicks = 10
	st := &s.Stage
	person, _ := s.PersonsAgent()
	if !s.CanRecord() || st.kept == st.Player || st.Player.End() < leastTicks && !st.Player.Finished() {
		return
	}
	st.kept, st.playedRole = st.Player, person.Role
	play, spec := s.playOf(person.Role), s.Spec.For(person.Role)
	var recorder *adapt.Recorder
	var over, won bool
	err := st.Player.Replay(func(scene sim.Scene) (err error) {
		things := scene.Things()
		index := slices.IndexFunc(things, func(t sim.Thing) bool { return t.ID == person.ID })
		if recorder == nil && index >= 0 {
			recorder, err = adapt.NewRecorder(spec, things[index].Runner)
		} else if recorder != nil && !over {
			recorder.Note()
		}
		if scene.Over() && !over && len(spec.Roles) > 0 {
			won = hasWon(scene, person.ID)
		}
		over = over || scene.Over()
		return err
	})
	if !s.Report(err) || recorder == nil {
		return
	}
	game, err := recorder.Episode()
	if !s.Report(err) || !over && isUntouched(game) {
		return
	}
	play.Games = append(play.Games, game)
	s.countGame(game, over, won)
}

// isUntouched reports whether the person only looked on.
func isUntouched(game tracefile.Episode) bool {
	return !slices.ContainsFunc(game, func(tick tracefile.Tick) bool { return !slices.Equal(tick.Actions, game[0].Actions) })
}

// SavePlay writes the person's games as a trace.
func (s *Session) SavePlay(path string) error {
	play := s.Play()
	if play.Games == nil {
		return errNoPlay
	}
	trace, err := play.trace(path)
	err = s.write(path, trace, err)
	if err == nil {
		play.saved = len(play.Games)
	}
	return err
}

var errNoPlay = errors.New("there is no play yet; click Play yourself, and finish a game")

// ForgetPlay drops the games of the role that was last played.
func (s *Session) ForgetPlay() {
	play := s.Play()
	play.Games, play.saved = nil, 0
}

// Learn finds in the background a machine that plays as the person did, or with a path as in that trace, and puts it on the stage.
func (s *Session) Learn(path string, then func(*learn.Result, error)) (callOff func()) {
	play := *s.Play()
	if role, err := s.Spec.FindRole(play.Role()); err == nil && path == "" {
		s.SetRole(role)
	}
	edited := s.EditedPlan()
	var warnings []string
	return background(s, func(ctx context.Context) (*learn.Result, error) {
		if path != "" {
			data, err := safefile.Read(path)
			if err == nil {
				play.Games, warnings, err = tracefile.ReadPlay(ctx, path, data, edited.Spec().Vocabulary())
			}
			if err != nil {
				return nil, err
			}
		} else if play.Games == nil {
			return nil, errNoPlay
		}
		return learn.FromPlay(ctx, edited, play.Games)
	}, func(result *learn.Result, err error) {
		if err == nil && worldKey(edited.Spec()) == worldKey(s.Spec) {
			for _, warning := range append(result.Warnings, warnings...) {
				s.Tell(Warning, "Learning: "+warning+".")
			}
			s.Join(false)
			s.Watch(filed("Learned from play", result.Machine))
		}
		then(result, err)
	})
}
