package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/machinedoc"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Workshop is the machine being edited, and how well it does.
type Workshop struct {
	*machinedoc.Doc
	Report, Before *lab.Report // of the latest machine to be scored, and of the one before it
	Problem        error
	Scoring        bool

	shown  *fsm.Machine
	scored scoredOn
	stop   context.CancelFunc
}

// scoredOn is all that a report depends on.
type scoredOn struct {
	machine *fsm.Machine
	ground  *mapfmt.Map
	task    string
}

// AutomaticPlaces lays a machine out for the editor.
func (s *Session) AutomaticPlaces(design fsm.Design) [][2]float64 {
	return diagram.Places(s.ctx, design, s.Spec.Vocabulary(), geom.Pt(900, 440))
}

// EditMachine puts a driver's machine in the workshop, or with none a blank one
// if the workshop is empty. What was there is an undo away.
func (s *Session) EditMachine(d Driver) {
	w := s.Workshop
	if w != nil && (d.Machine == nil || d.Machine == w.Flat) {
		return
	}
	shown := s.Stage.Driver.Machine
	if d.Machine == nil {
		d.Machine = StillMachine(s.Plan.Settings.Kind)
		shown = d.Machine // a built-in agent plays on until the first edit
	}
	design := fsm.Design{Machine: d.Machine}
	if d.Design != nil {
		design = *d.Design
	}
	if design.Places == nil {
		design.Places = s.AutomaticPlaces(design)
	}
	if w == nil {
		s.Workshop = &Workshop{Doc: machinedoc.New(&design, d.Machine, s.Spec.Vocabulary()), shown: shown}
		return
	}
	if w.Dirty() {
		s.Tell(Info, "This is the machine that was on show. Undo brings back your unsaved one.")
	}
	w.Replace(&design, d.Machine)
}

// TryEdits plays the workshop's machine and scores it, whenever it or its task has changed.
func (s *Session) TryEdits() {
	w := s.Workshop
	s.SyncMap()
	if w.shown != w.Flat {
		w.shown = w.Flat
		s.Watch(Driver{Name: "Edited machine", Agent: sim.Agent{Machine: w.Flat}, Design: w.Design})
	}
	now := scoredOn{w.Flat, s.Editor.Map(), fmt.Sprint(s.watched.stamps) + s.EditedPlan().Command()}
	if w.scored == now {
		return
	}
	if w.stop != nil {
		w.stop()
	}
	ctx, stop := context.WithCancel(s.ctx)
	w.scored, w.stop, w.Scoring = now, stop, true
	plan := s.EditedPlan()
	go func() {
		defer stop()
		report, err := lab.Score(ctx, plan, now.machine, lab.UnseenEpisodes)
		s.Post(func() {
			if w.scored == now {
				w.Before, w.Report, w.Problem, w.Scoring = w.Report, &report, err, false
				if err != nil {
					w.Report = nil
				}
			}
		})
	}()
}

// unsavedMachine stands in a command for a machine that is in no file.
const unsavedMachine = "EDITED-MACHINE.json"

// EvolveFromEdited starts a search from the workshop's machine.
func (s *Session) EvolveFromEdited() error {
	seeded, err := s.EditedPlan().StartingFrom(*s.Workshop.Design, plan.FromMachine)
	if err == nil {
		seeded.Origin = append(slices.Clip(seeded.Origin), "--machine", unsavedMachine)
		s.start(seeded, false)
	}
	return err
}
