package session

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/playback"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/variant"
	"github.com/mooreland/mooreland/sim"
)

// SetWish changes "aim", "tune" or "variety", from text as the flags take it. An aim and a variety replace each other.
func (s *Session) SetWish(key, text string) (err error) {
	wish, text := s.Wish, strings.TrimSpace(text)
	switch key {
	case "aim":
		wish = variant.Wish{}
		if text != "" {
			wish, err = variant.Wish{Tune: s.Wish.Tune}.WithAim(text)
		}
	case "tune":
		wish.Tune = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' })
	default:
		var count float64
		count, err = sim.Param{Name: key, Max: variant.Most, Whole: true}.Parse(cmp.Or(text, "0"))
		wish = variant.Wish{Variety: int(count)}
	}
	if err == nil {
		err = wish.Check(s.EditedPlan())
	}
	if err != nil {
		return err
	}
	s.Wish = wish
	if s.Plan.League() && !wish.IsZero() {
		s.SetTogether(false)
		s.Tell(Advice, "Variants are of one role, so Evolve now trains only the role "+s.Spec.RoleName()+", against the machines on the stage.")
	}
	return nil
}

func (s *Session) checkWish(next plan.Plan) error {
	if next.League() && !s.Wish.IsZero() {
		return errors.New("an aim or a variety is for one role, against the machines on the stage; untick together, or clear them under Difficulty and variety")
	}
	return s.Wish.Check(next)
}

// Command returns the command line that repeats the run.
func (r *Run) Command() string { return Command(r.Plan, r.Wish) }

// Command returns the command line for a plan and the variants that are wished of it.
func Command(p plan.Plan, wish variant.Wish) string { return (&lab.Result{Wish: wish}).Command(p) }

// Variant returns one of a finished run's, with the parameters that go with it.
func (r *Run) Variant(index int) Driver {
	v := r.Result.Variants[index]
	what := fmt.Sprint("variant ", index+1)
	if v.Aim != nil {
		what = fmt.Sprintf("%s %s", v.Aim.Measure, textfile.Rounded(v.Aim.Reached, 2))
	}
	if v.Tuning() != "" {
		what += " with " + v.Tuning()
	}
	d := r.named(what, v.Fitness, lab.Driver{Machine: v.Machine})
	d.tuned = v.Parameters
	return d
}

// retune puts a variant's parameters in force, in place of those of the one before.
func (s *Session) retune(parameters map[string]float64) {
	st := &s.Stage
	s.Plan = s.untuned(s.Plan)
	st.untuned = map[string]float64{}
	for name := range parameters {
		st.untuned[name] = s.Plan.Scenario.Params.Float(name)
	}
	s.Plan, _ = variant.Variant{Parameters: parameters}.InForce(s.Plan) // they were tuned within their ranges
}

// untuned returns the plan with the user's own values of the parameters that the variant on show has tuned.
func (s *Session) untuned(p plan.Plan) plan.Plan {
	p, _ = variant.Variant{Parameters: s.Stage.untuned}.InForce(p) // they were in force before
	return p
}

// A Parade is a run's variants side by side, on one layout and clock.
type Parade struct {
	Run     *Run
	Players []*playback.Player // by variant
	layout  int
}

// StageParade plays a run's variants from the start, on the same or a new layout.
func (s *Session) StageParade(run *Run, newLayout bool) {
	parade := &Parade{Run: run}
	if s.Parade != nil {
		parade.layout = s.Parade.layout
	}
	if newLayout {
		parade.layout++
	}
	for _, v := range run.Result.Variants {
		p, _ := v.InForce(run.Plan) // they were tuned within their ranges
		task, err := p.Scenario.Task(p.Scenario.Maps[0])
		if !s.Report(err) {
			return
		}
		layout := p.Layout(parade.layout)
		agents := lineup(p.Scenario, layout, p.Scenario.Trainee().DrivenAs(sim.Agent{Machine: v.Machine.Machine}))
		player, err := playback.New(func() (sim.Scene, error) { return task.NewScene(layout, agents) })
		if !s.Report(err) {
			return
		}
		parade.Players = append(parade.Players, player)
	}
	s.Parade, s.Stage.Clock.Paused = parade, false
}
