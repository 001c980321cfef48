package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/tracefile"
)

func (p *program) learn() *cobra.Command {
	command := &cobra.Command{
		Use: "learn SCENARIO TRACE.csv...", Short: "Find a small machine that plays as the traces do",
		Example: "  mooreland learn guard.star monday.csv tuesday.csv --out me.json",
	}
	flags, asJSON := p.addPlanFlags(command).addEvaluatorFlags(), addJSONFlag(command)
	var own string
	addMachines(command.Flags(), &own, "the machine `M` that the player faced")
	out := command.Flags().String("out", "", "save the machine to `FILE`")
	p.addForceFlag(command)
	// A judge needs no scenario.
	onlyTraces := func(args []string) bool {
		return flags.evaluator != "" && len(args) > 0 && (len(args) == 1 || strings.HasSuffix(strings.ToLower(args[0]), ".csv"))
	}
	command.Args = func(command *cobra.Command, args []string) error {
		if onlyTraces(args) {
			return nil
		}
		return cobra.MinimumNArgs(2)(command, args)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		if flags.agent != "" {
			return usagef("learn finds a machine, so it takes no --agent")
		} else if onlyTraces(args) {
			args = slices.Insert(args, 0, "")
		}
		opened, _, err := p.playing(args[0], flags)
		if err != nil {
			return err
		}
		if own != "" {
			return usagef("learn starts from no machine; --machine is for the other roles, as ROLE=FILE")
		}
		paths := args[1:]
		p.reads(paths...)
		if *out != "" {
			if err := p.claim(*out, unlessExport("json")); err != nil {
				return err
			}
		}
		play, err := p.readPlay(command.Context(), opened, paths)
		if err != nil {
			return err
		}
		result, err := learn.FromPlay(command.Context(), opened, play)
		if errors.Is(err, learn.ErrTooLittle) {
			return fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
		} else if err != nil {
			return err
		}
		p.warn(result.Warnings...)
		result.Warnings = p.warned(nil)
		if *out != "" {
			if err := p.save(*out, func() ([]byte, error) { return jsonfile.Encode(result.Machine) }); err != nil {
				return err
			}
		}
		if *asJSON {
			return printJSON(p, result)
		}
		_, err = fmt.Fprintf(p.out, "Learned %s and %s from %s of %s.\nAgreement is %s in the %s held out, where the commonest action has %s.\n\n%s",
			textfile.Count(result.States, "state"), textfile.Count(result.Transitions, "transition"), textfile.Count(result.Ticks, "tick"), textfile.Count(result.Episodes, "episode"),
			explain.Percent(result.Agreement), textfile.Count(result.HeldOutTicks, "tick"), explain.Percent(result.Baseline), result.Machine.Vocabulary.Describe(result.Machine.Machine))
		return err
	}
	return command
}

func (p *program) readPlay(ctx context.Context, opened plan.Plan, paths []string) (play []tracefile.Episode, err error) {
	for _, path := range paths {
		data, err := safefile.Read(path)
		if err != nil {
			return nil, err
		}
		episodes, warnings, err := tracefile.ReadPlay(ctx, path, data, opened.Spec().Vocabulary())
		if err != nil {
			return nil, asPlayOf(opened, err)
		}
		p.warn(warnings...)
		play = append(play, episodes...)
	}
	return play, nil
}
