package session

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/farm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
)

// A Study is the two sides of a comparison, each evolved with many seeds.
type Study struct {
	Results       *study.Results // nil before the first run has ended
	Summary       *study.Summary
	Curves        [2][]study.Band
	Studied       [2]plan.Plan
	Done, Planned int

	settings [2][]setup.Setting // of the sides
	stop     context.CancelFunc // nil unless it is under way
	saved    bool
	piece    string // of the recovery copy
}

// Running reports whether it is under way.
func (st *Study) Running() bool { return st.stop != nil }

// Stop ends it, and keeps the runs so far.
func (st *Study) Stop() {
	if st.Running() {
		st.stop()
	}
}

// Label names it in a list.
func (st *Study) Label() string {
	return fmt.Sprintf("%s: %s against %s, %s", st.Studied[0].Scenario.Name, Subject(st.Studied[0]), Subject(st.Studied[1]), textfile.Count(st.Done, "run"))
}

func (st *Study) note(results *study.Results, summary *study.Summary) {
	st.Results, st.Summary = results, summary
	st.Done, st.Planned = results.Progress()
	st.Curves = [2][]study.Band{summary.Arms[0].Curve(), summary.Arms[1].Curve()}
}

// best returns the fittest of a side's champions, once the study has ended.
func (st *Study) best(side int) Driver {
	if st.Running() || st.Summary == nil || st.Summary.Arms[side].Champion == nil {
		return Driver{}
	}
	arm := st.Summary.Arms[side]
	name := fmt.Sprintf("Best of %s (%s, %s)", textfile.Count(arm.Runs, "seed"), Subject(st.Studied[side]), textfile.Rounded(arm.BestFitness, 1))
	return Driver{Name: name, Agent: arm.Champion.Agent(), Design: arm.Champion.Machine.Design, madeBy: &st.Studied[side]}
}

func (s *Session) stopStudies() {
	for _, study := range s.Studies {
		study.Stop()
	}
}

// resetComparison turns to the latest study of the scenario in hand, if it has one.
func (s *Session) resetComparison() {
	s.Comparison = Comparison{Seeds: s.Comparison.Seeds, Study: &Study{}}
	for _, study := range s.Studies {
		if of := study.Studied[0].Scenario; of.Name == s.Plan.Scenario.Name && of.Role == s.Role() {
			s.Comparison.turnTo(study)
		}
	}
}

func (c *Comparison) turnTo(study *Study) {
	c.Study = study
	for side := range c.Sides {
		c.Sides[side] = Side{settings: slices.Clone(study.settings[side])}
	}
}

// ShowStudy brings back one of this world's, with its sides.
func (s *Session) ShowStudy(study *Study) {
	s.SetRole(study.Studied[0].Scenario.Role)
	s.Comparison.turnTo(study)
	s.Comparison.Seeds = study.Planned / 2
	s.StageComparison(false)
}

// Outdated says how the study on show is not of the two plans, or is "".
func (c *Comparison) Outdated(plans [2]plan.Plan) string {
	if c.Summary == nil {
		return ""
	}
	then, now := c.Studied[0].Scenario, plans[0].Scenario
	switch {
	case then.Name != now.Name:
		return "These runs are of " + then.Name + "."
	case !reflect.DeepEqual(texts(then), texts(now)):
		return "The script has changed since these runs."
	case plans[0].Command() != c.Studied[0].Command() || plans[1].Command() != c.Studied[1].Command() || then.Maps[0].Map != now.Maps[0].Map:
		return "The settings or the map have changed since these runs."
	}
	return ""
}

// texts returns those that a scenario's world was read from.
func texts(scenario setup.Scenario) (texts []string) {
	if sourced, ok := scenario.World.(setup.Sourced); ok {
		source, _ := sourced.Source()
		texts = append(texts, strings.TrimSpace(source.Text))
		for _, file := range source.Loaded {
			texts = append(texts, strings.TrimSpace(file.Text))
		}
	}
	return texts
}

// StartStudy evolves each side with many seeds, off the drawing thread. If the
// study on show has some of those very runs, it goes on from there.
func (s *Session) StartStudy() {
	s.stopStudies()
	s.followCrew(s.EditedPlan())
	c, shelf := &s.Comparison, s.Shelf
	ctx, stop := context.WithCancel(s.ctx)
	earlier, done := c.Study, c.Results
	started := &Study{Studied: [2]plan.Plan{s.SidePlan(0), s.SidePlan(1)}, Planned: 2 * c.Seeds, stop: stop}
	started.settings = [2][]setup.Setting{slices.Clone(c.Sides[0].settings), slices.Clone(c.Sides[1].settings)}
	c.Study, shelf.Studies = started, append(shelf.Studies, started)
	asked := s.studyOf(started.Studied)
	report := func(results *study.Results) {
		results = results.Clone()
		summary := results.Summary()
		s.Post(func() { started.note(results, &summary) })
	}
	go func() {
		defer stop()
		results, err := asked.Begin()
		if err == nil && done != nil && results.Continue("", done) == nil {
			report(results)
			s.Post(func() { shelf.remove(earlier) })
		}
		if reported := (time.Time{}); err == nil {
			err = farm.Study(ctx, s.Pool, asked, results, func(study.Record) error {
				if time.Since(reported) > 150*time.Millisecond {
					report(results)
					reported = time.Now()
				}
				return nil
			})
			report(results)
		}
		if ctx.Err() != nil {
			err = nil
		}
		s.Post(func() { s.endStudy(shelf, started, err) })
	}()
}

func (s *Session) studyOf(plans [2]plan.Plan) study.Study {
	asked := study.Study{Runs: s.Comparison.Seeds, Workers: s.Plan.Workers}
	var commands []string
	for side, plan := range plans {
		name := Subject(plan)
		if Subject(plans[0]) == Subject(plans[1]) {
			name = [2]string{"Left", "Right"}[side]
		}
		asked.Arms = append(asked.Arms, study.Arm{Name: name, Plan: plan})
		commands = append(commands, strings.Replace(plan.Command(), "evolve", "study", 1)+" "+shellwords.Join([]string{"--runs", fmt.Sprint(asked.Runs)}))
	}
	asked.Command = strings.Join(commands, "\n")
	return asked
}

func (shelf *Shelf) remove(study *Study) {
	shelf.Studies = slices.DeleteFunc(shelf.Studies, func(other *Study) bool { return other == study })
}

func (s *Session) endStudy(shelf *Shelf, ended *Study, err error) {
	ended.stop = nil
	if ended.Done == 0 {
		shelf.remove(ended)
	}
	if s.Report(err) && s.Comparison.Study == ended {
		s.StageComparison(false)
	}
}
