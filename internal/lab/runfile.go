package lab

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/version"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// RunFormat is the one that saved runs name.
const RunFormat = "mooreland-run"

func runHeader() jsonfile.Header { return jsonfile.Header{Format: RunFormat, Version: 2} }

// A RunFile is a finished run, which replays by itself.
type RunFile struct {
	jsonfile.Header
	Program string `json:"mooreland"`
	Name    string `json:"name"`
	Command string `json:"command"`
	Result
	InputWarnings []string `json:"input_warnings,omitempty"` // from reading its scenario and maps
	plan.Saved
	Ending []byte `json:"ending,omitempty"` // the search as it ended, packed
}

// EncodeRun returns the file of a finished run.
func EncodeRun(p plan.Plan, result *Result) ([]byte, error) {
	saved, err := p.Save()
	if err != nil {
		return nil, err
	}
	saved.Edition, saved.Evaluator = result.edition, cmp.Or(saved.Evaluator, result.evaluator)
	return jsonfile.Encode(RunFile{runHeader(), version.String(), p.Scenario.Name, result.Command(p), *result, p.Scenario.Warnings, saved, result.ending})
}

// CheckSavable reports, before the work, a run whose file could not be read back.
func (r *Run) CheckSavable() error { return r.checkSavable(safefile.MaxSize) }

func (r *Run) checkSavable(limit int) error {
	const forResults = 16 << 20
	saved, err := r.saved()
	if err != nil {
		return err
	}
	data, err := jsonfile.EncodeLine(saved)
	if len(data) > limit-forResults {
		return fmt.Errorf("the maps take %d MiB, so the run would be over the limit of %d MiB; a study has no such limit", len(data)>>20, limit>>20)
	}
	return err
}

// ParseRunFile needs no world, so that a report can cover worlds that this program lacks.
func ParseRunFile(path string, data []byte) (*RunFile, error) {
	file, err := jsonfile.DecodeExact[RunFile](path, data, runHeader())
	if err != nil {
		return nil, err
	}
	if err := file.Result.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if file.Version == 1 {
		file.RecallEvaluator(file.Command)
	}
	file.edition, file.evaluator, file.ending = file.Edition, file.Evaluator, file.Ending
	return file, nil
}

// drivers lists all that a result holds.
func (r *Result) drivers() []*Driver {
	drivers := driversOf(&r.Driver, r.Front, r.Leaders, r.Milestones)
	for _, name := range slices.Sorted(maps.Keys(r.Roles)) {
		own := cmp.Or(r.Roles[name], &RoleResult{})
		drivers = append(drivers, driversOf(&own.Driver, own.Front, own.Leaders, own.Milestones)...)
	}
	return drivers
}

func driversOf(champion *Driver, front, leaders []Candidate, milestones []Milestone) []*Driver {
	drivers := []*Driver{champion}
	for _, list := range [][]Candidate{front, leaders} {
		for i := range list {
			drivers = append(drivers, &list[i].Driver)
		}
	}
	for i := range milestones {
		drivers = append(drivers, &milestones[i].Driver)
	}
	return drivers
}

// Check reports what a result that was read from a file lacks.
func (r *Result) Check() error {
	if slices.ContainsFunc(r.drivers(), func(d *Driver) bool { return (d.Machine.Machine == nil) == (d.Builtin == "") }) {
		return errors.New("a run lacks a machine")
	}
	if len(r.Best) == 0 || r.Mean != nil && len(r.Mean) != len(r.Best) {
		return errors.New("a run lacks the fitness of some generations")
	}
	for name, own := range r.Roles {
		if own.Machine.Role != name || own.Mean != nil && len(own.Mean) != len(own.Best) {
			return fmt.Errorf("a run's role %q is damaged", name)
		}
	}
	for _, table := range r.Matchups {
		if n := len(table.Generations); len(table.Cells) != n || slices.ContainsFunc(table.Cells, func(row []Meeting) bool { return len(row) != n }) {
			return errors.New("a run's matchups lack some cells")
		}
	}
	return r.checkVariants()
}

func decodeRun(worlds setup.Worlds, path string, data []byte) (plan.Plan, *Result, error) {
	file, err := ParseRunFile(path, data)
	if err != nil {
		return plan.Plan{}, nil, err
	}
	layoutSeed := uint64(1)
	if file.Version == 1 {
		layoutSeed = file.Seed // which fixed the layouts too
		worlds.FirstRules = true
	}
	p, err := file.Load(worlds, path, layoutSeed)
	if err != nil {
		return plan.Plan{}, nil, err
	}
	p.Seed, file.search = file.Seed, p.Settings.Search
	for _, warning := range file.InputWarnings {
		// Reading the maps again has given some of them, without the folder.
		if !slices.ContainsFunc(p.Scenario.Warnings, func(again string) bool { return strings.HasSuffix(warning, again) }) {
			p.Scenario.Warnings = append(p.Scenario.Warnings, warning)
		}
	}
	for _, driver := range file.drivers() {
		if err := driver.adopt(path, p); err != nil {
			return plan.Plan{}, nil, err
		}
	}
	return p, &file.Result, file.adoptVariants(path, p)
}

// adopt fits a saved driver to the plan's world.
func (d *Driver) adopt(path string, p plan.Plan) error {
	spec := p.Spec()
	if len(spec.Roles) > 0 {
		role, err := spec.FindRole(d.Machine.Role)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		spec = spec.For(role)
	}
	if d.Builtin == "" {
		var err error
		d.Machine, err = setup.Adopt(spec, path, d.Machine)
		return err
	}
	builtin, err := setup.Builtin(spec, d.Builtin)
	d.Builtin = builtin.Name
	for _, name := range slices.Sorted(maps.Keys(d.Parameters)) {
		_, rangeErr := p.Scenario.Params.With(name, textfile.Format(d.Parameters[name]))
		err = cmp.Or(err, rangeErr)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
