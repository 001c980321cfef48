package session

import (
	"fmt"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/sim"
)

// A Shelf has the searches of one world. It stays when another is opened.
type Shelf struct {
	Runs    []*Run   // oldest first
	Studies []*Study // oldest first
}

// worldKey is equal for worlds whose machines can be exchanged.
func worldKey(spec sim.Spec) string {
	key := fmt.Sprintf("%q %q %d", spec.Name, spec.Vocabulary(), spec.Role())
	for role := range spec.Roles {
		key += fmt.Sprintf(" %q", spec.For(role).Vocabulary())
	}
	return key
}

// turnShelves puts the work in hand away, and takes up that of another world.
func (s *Session) turnShelves(spec sim.Spec) {
	s.stopRuns()
	s.stopStudies()
	s.Workshop.rest()
	s.WorldChanges++
	s.Wish, s.Parade = variant.Wish{}, nil
	s.Shelf, s.Workshop, s.Run = s.shelf(spec), s.workshops[worldKey(spec)], nil
}

func (s *Session) shelf(spec sim.Spec) *Shelf {
	key := worldKey(spec.For(0))
	if s.shelves[key] == nil {
		s.shelves[key] = &Shelf{}
	}
	return s.shelves[key]
}

// A Tally counts pieces of work.
type Tally struct{ Runs, Machines, Studies, Games int }

// Words returns such as "2 runs" for each kind that there is any of.
func (t Tally) Words() (words []string) {
	if t.Runs > 0 {
		words = append(words, textfile.Count(t.Runs, "run"))
	}
	if t.Machines > 0 {
		words = append(words, textfile.Count(t.Machines, "edited machine"))
	}
	if t.Studies == 1 {
		words = append(words, "1 study")
	} else if t.Studies > 1 {
		words = append(words, fmt.Sprint(t.Studies, " studies"))
	}
	if t.Games > 0 {
		words = append(words, textfile.Count(t.Games, "game")+" of yours")
	}
	return words
}

// Unsaved counts the work, of any world, that is in no file. Maps are not among it.
func (s *Session) Unsaved() (t Tally) {
	for _, shelf := range s.shelves {
		for _, run := range shelf.Runs {
			if !run.saved {
				t.Runs++
			}
		}
		for _, study := range shelf.Studies {
			if !study.saved {
				t.Studies++
			}
		}
	}
	for _, w := range s.workshops {
		t.Machines += len(w.Unsaved())
	}
	for _, play := range s.plays {
		t.Games += len(play.Games) - play.saved
	}
	return t
}
