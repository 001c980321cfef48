package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
)

const maxArms = 256

func (p *program) study() *cobra.Command {
	command := &cobra.Command{
		Use: "study SCENARIO... --runs N", Short: "Run many seeds of each arm, and compare the arms", Args: cobra.MinimumNArgs(1),
		Example: "  mooreland study fire-mealy-refill --runs 100 --vary search=classic,auto --out study.json",
	}
	flags, asJSON := p.addPlanFlags(command).addSearchFlags(), addJSONFlag(command)
	runs := command.Flags().Int("runs", 0, "do `N` runs of each arm")
	vary := command.Flags().StringArray("vary", nil, "an arm for each value, as `KEY=A,B`; may repeat")
	shard := command.Flags().String("shard", "", "do only part `I/N` of the runs, with I from 1")
	out := command.Flags().String("out", "", "save each run to `FILE` as it ends")
	resume := command.Flags().Bool("resume", false, "keep the runs that --out already holds")
	p.addForceFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if !command.Flags().Changed("runs") {
			return usagef("say how many runs of each arm with --runs N")
		}
		if *resume && *out == "" {
			return usagef("--resume needs the --out file of the study")
		}
		repeatable := words(command.Flags(), func(name string) bool {
			return !slices.Contains([]string{"shard", "out", "resume", "force", "json", "workers"}, name)
		})
		asked := study.Study{Runs: *runs, Workers: flags.workers, Command: shellwords.Join(slices.Concat([]string{"mooreland", "study"}, args, repeatable))}
		if command.Flags().Changed("shard") {
			asked.Shard, err = study.ParseShard(*shard)
			if err != nil {
				return usageError{err}
			}
		}
		asked.Arms, err = p.arms(args, flags, *vary)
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

// variations returns every combination of the varied values.
func variations(vary []string) ([][]setup.Setting, error) {
	combinations := [][]setup.Setting{nil}
	for _, text := range vary {
		setting, err := splitSetting("vary", text)
		if err != nil {
			return nil, err
		}
		var longer [][]setup.Setting
		for _, combination := range combinations {
			for value := range strings.SplitSeq(setting.Value, ",") {
				longer = append(longer, append(slices.Clip(combination), setup.Setting{Key: setting.Key, Value: strings.TrimSpace(value), Where: setting.Where}))
			}
		}
		combinations = longer
		if len(longer) > maxArms {
			return nil, fmt.Errorf("--vary makes more than the limit of %d arms", maxArms)
		}
	}
	return combinations, nil
}

func (p *program) arms(scenarios []string, flags *planFlags, vary []string) (arms []study.Arm, err error) {
	settings, errSet := flags.settings()
	combinations, errVary := variations(vary)
	if err := cmp.Or(errSet, errVary); err != nil {
		return nil, err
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
			arm := study.Arm{Name: base.Scenario.Name}
			arm.Plan, err = base.With(slices.Concat(settings, combination)...)
			if err != nil {
				return nil, err
			}
			for _, setting := range combination {
				arm.Name += " " + setting.Key + "=" + setting.Value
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
