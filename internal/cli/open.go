package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// open reads a scenario or a saved run, and the maps that the flags name.
func (p *program) open(name string, f *planFlags) (plan.Plan, *lab.Result, error) {
	if f.workers < 0 || f.workers > maxWorkers {
		return plan.Plan{}, nil, fmt.Errorf("--workers must be a whole number from 0 to %d, not %d", maxWorkers, f.workers)
	}
	plan, result, err := p.base(name, f)
	if err == nil {
		plan, result, err = p.openVariants(name, plan, result, f)
	}
	if err != nil {
		return plan, nil, err
	}
	p.warn(plan.Scenario.Warnings...)
	p.readsPlan(name, plan)
	earlier := p.warned(nil)
	plan.Workers, plan.Stepwise = f.workers, f.stepwise
	reading := f.mapOptions.Flags()
	if reading != nil && f.maps == nil && f.testMaps == nil {
		return plan, nil, usagef("%s says how to read a --map, and there is none", reading[0])
	}
	plan.Origin = slices.Concat(plan.Origin, words(f.set, func(name string) bool { return name == "map" || name == "test-map" }), reading)
	if f.maps != nil {
		plan.Scenario.Maps, err = p.loadMaps(plan.Scenario.World, f.maps, f.mapOptions)
	}
	if f.testMaps != nil && err == nil {
		plan.TestMaps, err = p.loadMaps(plan.Scenario.World, f.testMaps, f.mapOptions)
	}
	p.readsPlan(name, plan)
	if err == nil {
		plan, result, err = p.castRoles(plan, result, f)
	}
	p.reads(f.seedMachine)
	if f.maps != nil {
		plan.Scenario.Warnings = nil // they were about the scenario's own maps
	}
	plan.Scenario.Warnings = slices.Concat(plan.Scenario.Warnings, p.warned(earlier))
	if err == nil {
		plan, err = p.seeded(plan, f)
	}
	return plan, result, err
}

// plan is open with the flags' settings applied.
func (p *program) plan(name string, f *planFlags) (plan.Plan, *lab.Result, error) {
	settings, err := f.settings()
	if err != nil {
		return plan.Plan{}, nil, err
	}
	plan, result, err := p.open(name, f)
	if err == nil {
		plan, err = plan.With(settings...)
	}
	if err == nil {
		p.review(plan.Scenario)
	}
	return plan, result, err
}

// playing is plan for the commands that search for nothing: a seed given to them picks the layouts.
func (p *program) playing(name string, f *planFlags) (plan.Plan, *lab.Result, error) {
	opened, result, err := p.plan(name, f)
	if result != nil {
		p.warn(result.Warnings...)
	}
	settings, _ := f.settings() // plan has reported what is wrong with them
	if slices.ContainsFunc(settings, func(s setup.Setting) bool { return strings.EqualFold(strings.TrimSpace(s.Key), "seed") }) {
		opened.LayoutSeed = opened.Seed
	}
	return opened, result, err
}

func ignoredByAll(key string, plans []plan.Plan) bool {
	return !slices.ContainsFunc(plans, func(one plan.Plan) bool { return !one.Ignores(key) })
}

func neverRead(key string, one plan.Plan) string {
	if one.Tunes(key) {
		return fmt.Sprintf("the search chooses %s for %s, whatever it is set to ('mooreland run' scores a value of yours)", strings.TrimSpace(key), one.Settings.Agent)
	}
	return fmt.Sprintf("the %s search never reads %s, which is a setting of --search classic", one.Settings.Search, strings.TrimSpace(key))
}

func (p *program) warnOfIgnored(f *planFlags, plans ...plan.Plan) {
	settings, _ := f.settings() // they have been applied
	for _, setting := range settings {
		if ignoredByAll(setting.Key, plans) {
			p.warn("--set: " + neverRead(setting.Key, plans[0]))
		}
	}
}

// warnOfChange is for a plan that came from a saved run, and is about to search.
func (p *program) warnOfChange(opened plan.Plan, saved *lab.Result) {
	if saved != nil && saved.Unrepeatable(opened) != "" {
		p.warnInPassing(opened.Origin[0] + ": " + saved.Unrepeatable(opened))
	}
}

// review passes on the world's doubts about the maps. Its errors come later.
func (p *program) review(scenario setup.Scenario) {
	for _, named := range scenario.Maps {
		warnings, _ := scenario.Review(named)
		for _, warning := range warnings {
			p.warnInPassing(named.Name + ": " + warning)
		}
	}
}

func (p *program) loadMaps(world sim.World, names []string, options mapfmt.Options) (maps []setup.NamedMap, err error) {
	for _, name := range names {
		decoded, err := setup.LoadMap([]sim.World{world}, name, options)
		if err != nil {
			return nil, err
		}
		p.warn(decoded.Warnings...)
		maps = append(maps, setup.NewNamedMap(world, name, decoded, options))
	}
	return maps, nil
}

// base opens a scenario, and hands its judging to the evaluator if there is one.
// An evaluator needs no scenario.
func (p *program) base(name string, f *planFlags) (opened plan.Plan, result *lab.Result, err error) {
	var known *plan.Plan
	if name != "" || f.evaluator == "" {
		opened, result, err = lab.Open(p.worlds, name)
		if err != nil || f.evaluator == "" {
			return opened, result, err
		}
		known = &opened
	}
	if f.maps != nil || f.testMaps != nil || f.stepwise || f.patience <= 0 {
		return opened, nil, usagef("--evaluator takes no --map, --test-map or --stepwise, and a timeout above 0")
	}
	opened, err = plan.Judged(known, p.judge(f))
	return opened, result, err
}

// judge returns the evaluator, which ends when the command does.
func (p *program) judge(f *planFlags) *evaluator.Pool {
	pool := &evaluator.Pool{Command: f.evaluator, Timeout: f.patience, Log: p.log, Warn: func(warning string) { p.warn(warning) }}
	p.locked(func() { p.pools = append(p.pools, pool) })
	return pool
}

func (p *program) seeded(opened plan.Plan, f *planFlags) (plan.Plan, error) {
	start, err := plan.Keeping(f.keep)
	switch {
	case err != nil:
		return opened, fmt.Errorf("--keep: %w", err)
	case f.seedMachine == "" && f.keep == "":
		return opened, nil
	case opened.League():
		opened.Settings.Start = start
		return opened, opened.Check()
	case f.seedMachine == "" && opened.Scenario.Trainee().Machine == nil:
		return opened, usagef("--keep needs the machine to keep; give it with --machine")
	case f.seedMachine == "":
		return opened.StartingFrom(opened.Scenario.TraineeDesign(), start)
	}
	file, err := p.readMachine(opened, f.seedMachine)
	if err != nil {
		return opened, err
	}
	p.warn(file.Warnings...)
	if broken := breaches(opened, f.seedMachine, file.Drawn()); broken != nil {
		for _, warning := range append(broken, "the search adds what a guard lacks, unless it is locked") {
			p.warnInPassing(warning) // what is left of them in the champion is among the run's own warnings
		}
	}
	if role := opened.Spec().RoleName(); role != "" {
		opened.Origin = append(opened.Origin, "--machine", role+"="+f.seedMachine)
	} else {
		opened.Origin = append(opened.Origin, "--machine", f.seedMachine)
	}
	return opened.StartingFrom(file.Drawn(), start)
}

// scenarioArgs lets a command go without its scenario when there is an evaluator.
func (f *planFlags) scenarioArgs(otherwise cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) == 0 && f.evaluator != "" {
			return nil
		}
		return otherwise(command, args)
	}
}
