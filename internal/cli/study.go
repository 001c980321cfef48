package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/study"
)

const confirmingRuns = 100

func (p *program) study() *cobra.Command {
	command := &cobra.Command{
		Use: "study SCENARIO... --runs N", Short: "Run many seeds of each arm, and compare the arms", Args: cobra.MinimumNArgs(1),
		Example: "  mooreland study fire-mealy-refill --runs 100 --vary search=classic,auto --out study.json\n" +
			"  mooreland study fire-mealy-refill --search classic --tune k2,k3,k4 --out race.json",
	}
	flags, asJSON := p.addPlanFlags(command).addSearchFlags(), addJSONFlag(command)
	runs := command.Flags().Int("runs", 0, "do `N` runs of each arm; with --tune, confirm the winner on N fresh seeds (100)")
	vary := command.Flags().StringArray("vary", nil, "an arm for each value, as `KEY=A,B`, or for each of a range, as KEY=FROM:TO[:STEP]; may repeat")
	tune := command.Flags().StringArray("tune", nil, "race values of `KEY,…`, drop the losers early, and confirm the winner; --vary gives a key's values")
	shard := command.Flags().String("shard", "", "do only part `I/N` of the runs, with I from 1")
	out := command.Flags().String("out", "", "save each run to `FILE` as it ends")
	resume := command.Flags().Bool("resume", false, "keep the runs that --out already holds")
	p.addForceFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		races := command.Flags().Changed("tune")
		if races && !command.Flags().Changed("runs") {
			*runs = confirmingRuns
		} else if !command.Flags().Changed("runs") {
			return usagef("say how many runs of each arm with --runs N")
		}
		if *resume && *out == "" {
			return usagef("--resume needs the --out file of the study")
		}
		if slices.Contains([]string{".csv", ".html", ".svg", ".png"}, strings.ToLower(filepath.Ext(*out))) && !(*resume && holdsData(*out)) {
			return usagef("a study is saved as JSON; give --out study.json, and then run 'mooreland report study.json --out %s'", shellwords.Join([]string{*out}))
		}
		repeatable := words(command.Flags(), func(name string) bool {
			return !slices.Contains([]string{"shard", "out", "resume", "force", "json", "workers"}, name)
		})
		asked := study.Study{Runs: *runs, Race: races, Workers: flags.workers, Command: shellwords.Join(slices.Concat([]string{"mooreland", "study"}, args, repeatable))}
		if command.Flags().Changed("shard") {
			asked.Shard, err = study.ParseShard(*shard)
			if err != nil {
				return usageError{err}
			}
		}
		if races {
			asked.Arms, err = p.racers(args, flags, *vary, *tune)
		} else {
			asked.Arms, err = p.arms(args, flags, *vary)
		}
		if err != nil {
			return err
		}
		results, err := p.runStudy(command.Context(), asked, *out, *resume)
		if err != nil {
			return err
		}
		return p.printSummary(results.Summary(), *asJSON)
	}
	return command
}

func readAxes(vary []string) (axes []study.Axis, err error) {
	for _, text := range vary {
		setting, err := splitSetting("vary", text)
		if err != nil {
			return nil, err
		}
		axis, err := study.ParseAxis(setting.Key, setting.Value)
		if err != nil {
			return nil, fmt.Errorf("--vary: %w", err)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

// racers returns the arms of a race.
func (p *program) racers(scenarios []string, flags *planFlags, vary, tune []string) ([]study.Arm, error) {
	settings, errSet := flags.settings()
	axes, errVary := readAxes(vary)
	if err := cmp.Or(errSet, errVary); err != nil {
		return nil, err
	}
	keys := strings.FieldsFunc(strings.Join(tune, ","), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(scenarios) > 1 || len(keys) == 0 || strings.Contains(strings.Join(tune, ""), "=") {
		return nil, usagef("--tune takes one scenario and the keys to tune, as in --tune k2,k4; give a key's values with --vary")
	}
	base, saved, err := p.open(strings.Join(scenarios, ""), flags)
	if err != nil {
		return nil, err
	}
	p.warnOfChange(base, saved)
	arms, err := study.Entrants(base, settings, keys, axes)
	if err != nil {
		return nil, fmt.Errorf("--tune: %w", err)
	}
	var plans []plan.Plan
	for _, arm := range arms {
		plans = append(plans, arm.Plan)
	}
	for _, axis := range axes {
		keys = append(keys, axis.Key)
	}
	for _, key := range keys {
		if ignoredByAll(key, plans) {
			return nil, fmt.Errorf("--tune: %s, so there is nothing to race", neverRead(key, plans[0]))
		}
	}
	p.warnOfIgnored(flags, plans...)
	return arms, nil
}

func (p *program) arms(scenarios []string, flags *planFlags, vary []string) (arms []study.Arm, err error) {
	settings, errSet := flags.settings()
	axes, errVary := readAxes(vary)
	if err := cmp.Or(errSet, errVary); err != nil {
		return nil, err
	}
	combinations, err := study.Combinations(axes)
	if err != nil {
		return nil, fmt.Errorf("--vary: %w", err)
	}
	if len(scenarios) == 0 {
		scenarios = []string{""} // the evaluator's own
	}
	var plans []plan.Plan
	for _, name := range scenarios {
		base, saved, err := p.open(name, flags)
		if err != nil {
			return nil, err
		}
		p.warnOfChange(base, saved)
		for _, combination := range combinations {
			arm, err := study.NewArm(base, settings, combination)
			if err != nil {
				return nil, err
			}
			if slices.ContainsFunc(arms, func(a study.Arm) bool { return a.Name == arm.Name }) {
				arm.Name += fmt.Sprintf(" #%d", len(arms)+1)
			}
			arms, plans = append(arms, arm), append(plans, arm.Plan)
		}
	}
	for _, varied := range combinations[0] {
		if ignoredByAll(varied.Key, plans) {
			return nil, fmt.Errorf("--vary: %s, so its arms would not differ", neverRead(varied.Key, plans[0]))
		}
	}
	p.warnOfIgnored(flags, plans...)
	return arms, nil
}
