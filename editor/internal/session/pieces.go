package session

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mooreland/mooreland/editor/internal/home"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/variant"
)

// A PieceKind is a kind of work that a recovery copy holds. It starts the piece's name.
type PieceKind string

const (
	MapPiece     PieceKind = home.MapPiece
	RunPiece     PieceKind = "run"
	MachinePiece PieceKind = "machine"
	StudyPiece   PieceKind = "study"
	PlayPiece    PieceKind = "play"
	planPiece    PieceKind = "plan" // in hand, as a [plan.Whole]
)

// A keptRun has either a file or the rest.
type keptRun struct {
	Number     int             `json:"number"`
	File       string          `json:"file,omitempty"`
	Provenance plan.Provenance `json:"provenance,omitzero"`

	Plan       *plan.Whole  `json:"plan,omitempty"`
	Checkpoint *checkpoint  `json:"checkpoint,omitempty"`
	Wish       variant.Wish `json:"wish,omitzero"`
}

// A checkpoint is a search under way, and what the window shows of it.
type checkpoint struct {
	File      string        `json:"file"`
	Track     track         `json:"track"`
	Tracks    []track       `json:"tracks,omitempty"`
	Diversity []float64     `json:"diversity,omitempty"`
	Matchups  []lab.Matchup `json:"matchups,omitempty"`
}

type keptMachines struct {
	World    string     `json:"world"`    // its worldKey
	Machines []fsm.File `json:"machines"` // the last is the latest
}

type keptPlay struct {
	World   string   `json:"world"`   // its worldKey
	Machine fsm.File `json:"machine"` // an empty one, for its role and names
	Trace   string   `json:"trace"`
}

type keptStudy struct {
	Plans    [2]plan.Whole      `json:"plans"`
	Settings [2][]setup.Setting `json:"settings"`
	File     string             `json:"file"`
}

// pieces lists the unsaved work, after the plan and the map that it is done on.
func (s *Session) pieces() (pieces []piece) {
	for key, w := range s.workshops {
		if w.Unsaved() != nil {
			pieces = append(pieces, s.machinePiece(key, w))
		}
	}
	for key, play := range s.plays {
		if len(play.Games) > play.saved {
			pieces = append(pieces, s.playPiece(key, play))
		}
	}
	for _, shelf := range s.shelves {
		for _, run := range shelf.Runs {
			if !run.saved && (run.Result != nil || run.checkpoint != nil) {
				pieces = append(pieces, s.runPiece(run))
			}
		}
		for _, study := range shelf.Studies {
			if !study.saved && study.Done > 0 {
				pieces = append(pieces, s.studyPiece(study))
			}
		}
	}
	if pieces == nil && !s.Editor.Dirty() {
		return nil
	}
	if s.Editor.Dirty() || s.File.Chosen {
		pieces = slices.Insert(pieces, 0, s.mapPiece())
	}
	return slices.Insert(pieces, 0, s.planPiece())
}

func jsonPiece[T any](name, title string, e edition, content func() (T, error)) piece {
	return piece{name, title, e, func(to *home.Recovery) error {
		value, err := content()
		if err != nil {
			return err
		}
		data, err := jsonfile.EncodeLine(value)
		if err != nil {
			return err
		}
		return to.Keep(name, data)
	}}
}

func (s *Session) mapPiece() piece {
	m, f := s.Editor.Map(), s.File
	work := home.Work{World: s.Spec.Name, Name: f.Name, Path: f.Path, Stamp: f.stamp, Time: time.Now(), Map: m, OfScenario: !f.Chosen, Unedited: !s.Editor.Dirty()}
	if m == f.opened {
		work.Words = f.words
	}
	return piece{home.MapPiece, "The map " + f.Name, edition{ground: m, rest: fmt.Sprint(work.Unedited, f.Path)}, func(to *home.Recovery) error { return to.KeepMap(work) }}
}

func (s *Session) planPiece() piece {
	p := s.Plan
	p.Origin = s.origin
	return jsonPiece(string(planPiece), "The scenario", edition{ground: p.Scenario.Maps[0].Map, rest: fmt.Sprint(s.watched.stamps) + p.Command()}, p.Whole)
}

func (s *Session) machinePiece(key string, w *Workshop) piece {
	kept, designs := keptMachines{World: key}, w.Unsaved()
	for _, design := range designs {
		kept.Machines = append(kept.Machines, fsm.File{Vocabulary: w.Vocabulary(), Design: design})
	}
	e := edition{design: designs[len(designs)-1], rest: fmt.Sprint(len(designs))}
	return jsonPiece(s.autosave.name(&w.piece, MachinePiece), "The edited machine", e, func() (keptMachines, error) { return kept, nil })
}

func (s *Session) playPiece(key string, play *Play) piece {
	kept := *play
	return jsonPiece(s.autosave.name(&play.piece, PlayPiece), "Your play", edition{rest: fmt.Sprint(len(kept.Games), len(kept.Games[0]))}, func() (keptPlay, error) {
		trace, err := kept.trace("your play")
		return keptPlay{key, kept.blank, string(trace)}, err
	})
}

func (s *Session) runPiece(run *Run) piece {
	number, p, wish, result, checkpoint := run.Number, run.Plan, run.Wish, run.Result, run.checkpoint
	e := edition{checkpoint: checkpoint, result: result}
	return jsonPiece(s.autosave.name(&run.piece, RunPiece), fmt.Sprint("Run ", number), e, func() (keptRun, error) {
		if result == nil {
			whole, err := p.Whole()
			return keptRun{Number: number, Plan: &whole, Checkpoint: checkpoint, Wish: wish}, err
		}
		file, err := lab.EncodeRun(p, result)
		return keptRun{Number: number, File: string(file), Provenance: p.Provenance()}, err
	})
}

func (s *Session) studyPiece(study *Study) piece {
	plans, settings, results := study.Studied, study.settings, study.Results
	return jsonPiece(s.autosave.name(&study.piece, StudyPiece), "The study", edition{results: results}, func() (keptStudy, error) {
		left, errLeft := plans[0].Whole()
		right, errRight := plans[1].Whole()
		file, err := results.Encode()
		return keptStudy{[2]plan.Whole{left, right}, settings, string(file)}, cmp.Or(errLeft, errRight, err)
	})
}
