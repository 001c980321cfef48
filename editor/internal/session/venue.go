package session

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// editedMark follows the name of a scenario or a map that was not as any file has it.
const editedMark = " (edited)"

// venueOf names a plan's task, with no folder of this computer.
func venueOf(p plan.Plan) fsm.Venue {
	v := fsm.Venue{Scenario: filepath.Base(p.Origin[0])}
	if p.Origin[0] == changedScene {
		v.Scenario = p.Scenario.Name + editedMark
	}
	if at := slices.Index(p.Origin, "--map"); at >= 0 {
		v.Map = filepath.Base(p.Scenario.Maps[0].Name)
		if p.Origin[at+1] == unsavedMap {
			v.Map += editedMark
		}
	}
	for _, change := range p.Changes() {
		if key, _, _ := strings.Cut(change, "="); !p.Form().Has(key) {
			v.Set = append(v.Set, change)
		}
	}
	return v
}

func describeVenue(v fsm.Venue) string {
	text := v.Scenario
	if v.Map != "" {
		text += " on " + v.Map
	}
	if len(v.Set) > 0 {
		text += " with " + strings.Join(v.Set, ", ")
	}
	return text
}

// Task words the one in hand, in which machines are scored.
func (s *Session) Task() string { return describeVenue(venueOf(s.EditedPlan())) }

// Label is a driver's name. If that has a score from another task than the one in hand, it says which.
func (s *Session) Label(d Driver) string {
	name, scored := strings.CutSuffix(d.Name, ")")
	if !scored || d.madeBy == nil || d.tuned != nil || s.Judged() {
		return d.Name
	}
	own, here := venueOf(*d.madeBy), venueOf(s.EditedPlan())
	if d.reweighed {
		isWeight := func(change string) bool {
			key, _, _ := strings.Cut(change, "=")
			return s.Spec.SizeWeight == key || slices.ContainsFunc(s.Spec.Measures, func(m sim.Measure) bool { return m.Weight == key })
		}
		own.Set, here.Set = slices.DeleteFunc(own.Set, isWeight), slices.DeleteFunc(here.Set, isWeight)
	}
	if describeVenue(own) == describeVenue(here) {
		return d.Name
	}
	return name + " in " + describeVenue(own) + ")"
}

// FileToSave is [Session.FileOf], and also says where the machine was made: by its search, or else here.
func (s *Session) FileToSave(d Driver) fsm.File {
	file, madeBy := s.FileOf(d), d.madeBy
	if shown := s.Stage.Driver; madeBy == nil && shown.Machine == d.Machine && (s.Workshop == nil || s.Workshop.Flat != d.Machine) {
		madeBy = shown.madeBy
	}
	if !s.Judged() { // whose command no file may name
		file.MadeIn = venueOf(*cmp.Or(madeBy, new(s.EditedPlan())))
	}
	return file
}

// A Venue is a task in which a machine could be opened.
type Venue struct {
	Name, About string

	plan     plan.Plan
	ground   *Opening // nil for the scenario's own map
	keepsMap bool     // in hand
}

// A Placing is where a machine belongs, as far as its file says.
type Placing struct {
	MadeIn  string   // in words, or "" if it does not say
	Own     *Venue   // that task, if it can be had
	Problem error    // why it cannot
	Here    bool     // the machine fits the world in hand
	AtHome  bool     // and that is its own task
	Others  []*Venue // the built-in scenarios that it fits
}

// Place returns nil unless the file is a machine.
func (s *Session) Place(o *Opening) *Placing {
	if o.machine.Machine == nil {
		return nil
	}
	made, p := o.machine.MadeIn, &Placing{}
	_, misfit := fitting(s.Plan, o)
	p.Here = misfit == nil && (o.World == nil || o.World.Spec().Name == s.Spec.Name)
	if made.Scenario != "" {
		p.MadeIn, p.AtHome = describeVenue(made), p.Here && reflect.DeepEqual(made, venueOf(s.EditedPlan()))
	}
	if p.AtHome {
		return p
	} else if made.Scenario != "" {
		p.Own, p.Problem = s.ownVenue(o)
	}
	for _, scenario := range s.Scenarios {
		if scenario.World.Spec().Name != cmp.Or(o.machine.World, s.Spec.Name) {
			continue
		}
		if own, err := plan.New(scenario); err == nil {
			if own, err = fitting(own, o); err == nil {
				p.Others = append(p.Others, &Venue{Name: scenario.Name, About: scenario.About, plan: own, keepsMap: s.KeepsMap(scenario)})
			}
		}
	}
	return p
}

// fitting returns the plan as the machine's role sees it, or says why the machine cannot play there.
func fitting(p plan.Plan, o *Opening) (plan.Plan, error) {
	if role, err := p.Spec().FindRole(o.machine.Role); err == nil {
		p = p.SeenBy(role)
	}
	_, err := setup.Adopt(p.Spec(), o.Path, o.machine)
	return p, err
}

// ownVenue looks for what is not built in beside the machine's file.
func (s *Session) ownVenue(o *Opening) (*Venue, error) {
	made := o.machine.MadeIn
	beside := func(name string) (string, error) {
		path := filepath.Join(filepath.Dir(o.Path), filepath.Base(name))
		if original, edited := strings.CutSuffix(name, editedMark); edited {
			return "", fmt.Errorf("the edits to %s were not saved then", original)
		} else if !safefile.Exists(path) {
			return "", fmt.Errorf("%s is not beside it", name)
		}
		return path, nil
	}
	name, err := made.Scenario, error(nil)
	if !slices.ContainsFunc(s.Scenarios, func(scenario setup.Scenario) bool { return scenario.Name == name }) {
		name, err = beside(name)
	}
	if err != nil {
		return nil, err
	}
	v := &Venue{Name: describeVenue(made)}
	v.plan, _, err = lab.Open(s.Worlds, name)
	for i := 0; i < len(made.Set) && err == nil; i++ {
		key, value, _ := strings.Cut(made.Set[i], "=")
		v.plan, err = v.plan.With(setup.Setting{Key: key, Value: value})
	}
	if err == nil {
		v.plan, err = fitting(v.plan, o)
	}
	switch {
	case err != nil || made.Map == "":
	case slices.Contains(library.MapNames(), made.Map):
		v.ground, err = s.ExamineBuiltin(made.Map)
	default:
		name, err = beside(made.Map)
		if err == nil {
			v.ground, err = s.examineMap(name)
		}
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

// examineMap refuses one that would need questions.
func (s *Session) examineMap(path string) (*Opening, error) {
	data, err := safefile.Read(path)
	if err != nil {
		return nil, err
	}
	o, err := s.Examine(path, data)
	if err == nil && (o.Decoded == nil || o.Decoded.Binary || o.HasChoices()) {
		err = fmt.Errorf("%s can be read in more ways than one, so open that first", filepath.Base(path))
	}
	return o, err
}

func (s *Session) openMachine(o *Opening) error {
	if v := o.Venue; v != nil {
		if err := s.adopt(v.plan, v.keepsMap); err != nil {
			return err
		}
		if v.ground != nil {
			v.ground.World = nil // it is for the world in hand
			if err := s.openMap(v.ground); err != nil {
				return err
			}
		}
	}
	if role, err := s.Spec.FindRole(o.machine.Role); err == nil {
		s.SetRole(role)
	}
	file, err := setup.Adopt(s.Spec, o.Path, o.machine)
	if err != nil {
		return err
	}
	s.Tell(Info, filepath.Base(o.Path)+" plays in "+s.Task()+".")
	s.Watch(s.read(o.Path, file))
	return nil
}
