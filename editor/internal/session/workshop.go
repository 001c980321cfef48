package session

import (
	"cmp"
	"context"
	"fmt"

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
	Breaches       []string   // of the rules of the world's actions
	Keep           plan.Start // how much a search from it must keep
	Insight        Insight

	piece  string // of the recovery copy
	shown  *fsm.Machine
	scored scoredOn
	stop   context.CancelFunc
}

func (w *Workshop) driver() Driver {
	return Driver{Name: "Edited machine", Agent: sim.Agent{Machine: w.Flat}, Design: w.Design}
}

// rest calls off the workshop's work in the background, until its edits are next tried.
func (w *Workshop) rest() {
	if w != nil && w.stop != nil {
		w.stop()
		w.scored = scoredOn{}
		w.Insight.forget()
	}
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
	if drawn := cmp.Or(d.Design, s.DesignOf(d.Machine)); drawn != nil {
		design = *drawn
	}
	if design.Places == nil {
		design.Places = s.AutomaticPlaces(design)
	}
	if w == nil {
		s.Workshop = &Workshop{Doc: machinedoc.New(&design, d.Machine, s.Spec.Vocabulary()), Keep: plan.FromMachine, shown: shown}
		s.workshops[worldKey(s.Spec)] = s.Workshop
		return
	}
	if w.Dirty() {
		s.Tell(Info, "This is the machine that was on show. Undo brings back your unsaved one.")
	}
	w.Replace(&design, d.Machine)
}

// TryEdits plays the workshop's machine and scores and explains it, whenever it or its task has changed.
func (s *Session) TryEdits() {
	w := s.Workshop
	s.SyncMap()
	if w.shown != w.Flat {
		w.shown = w.Flat
		s.Watch(w.driver())
	}
	now := scoredOn{w.Flat, s.Editor.Map(), fmt.Sprint(s.watched.stamps, s.Stage.editCount, s.EditedPlan().Scenario.Agents) + s.EditedPlan().Command()}
	if w.scored != now {
		w.rest()
		w.scored, w.Scoring, w.Breaches = now, true, s.Spec.ActionRules().Breaches(*w.Design, s.Spec.Vocabulary())
		edited := s.EditedPlan()
		w.stop = background(s, func(ctx context.Context) (lab.Report, error) {
			return lab.Score(ctx, edited, now.machine, lab.UnseenEpisodes)
		},
			func(report lab.Report, err error) {
				w.Before, w.Report, w.Problem, w.Scoring = w.Report, &report, err, false
				if err != nil {
					w.Report = nil
				}
			})
	}
	s.explainEdits()
}
