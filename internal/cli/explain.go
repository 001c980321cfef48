package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// addPlayFlags adds those of a command that plays one machine for some episodes.
func (p *program) addPlayFlags(command *cobra.Command) (flags *planFlags, machine *string, episodes *int) {
	flags = p.addPlanFlags(command).addEvaluatorFlags()
	return flags, addMachineFlag(command), command.Flags().Int("episodes", lab.UnseenEpisodes, "play `N` layouts")
}

// subject returns the named machine, or else the saved run's champion, or else the first agent's own.
func (p *program) subject(opened plan.Plan, saved *lab.Result, machine string, flags *planFlags) (fsm.File, error) {
	switch own := opened.Scenario.Trainee().Machine; {
	case flags.agent != "":
		return fsm.File{}, usagef("a built-in agent has no states; give a machine with --machine")
	case machine != "":
		return p.loadMachine(opened, machine)
	case saved != nil && saved.Machine.Machine != nil:
		return saved.Machine, nil
	case own != nil:
		file := setup.MachineFile(opened.Spec(), own)
		file.Design = new(opened.Scenario.TraineeDesign())
		p.warn(breaches(opened, opened.Scenario.Name, *file.Design)...)
		return file, nil
	case opened.Spec().RoleName() != "":
		return fsm.File{}, usagef("the role %s has no machine; give it one with --machine %[1]s=FILE, or name another role with --role", opened.Spec().RoleName())
	}
	return fsm.File{}, usagef("%s has no machine; give one with --machine", opened.Scenario.Name)
}

func (p *program) explain() *cobra.Command {
	command := &cobra.Command{
		Use: "explain SCENARIO --machine M", Short: "Say what each state and transition does, and what it is worth", Args: cobra.ExactArgs(1),
		Example: "  mooreland explain run.json\n  mooreland explain guard.star --machine guard.json",
	}
	flags, machine, episodes := p.addPlayFlags(command)
	asJSON := addJSONFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	command.RunE = func(command *cobra.Command, args []string) error {
		opened, saved, err := p.playing(append(args, "")[0], flags)
		if err != nil {
			return err
		}
		file, err := p.subject(opened, saved, *machine, flags)
		if err != nil {
			return err
		}
		e, err := explain.Machine(command.Context(), opened, file, *episodes)
		if err != nil {
			return err
		}
		p.warn(e.Warnings...)
		if *asJSON {
			return printJSON(p, e)
		}
		var watch []string
		if flags.evaluator == "" {
			watch = slices.Concat([]string{"mooreland", "render"}, args, words(command.Flags(), func(name string) bool { return name != "episodes" && name != "json" }))
		}
		return p.table(func(w io.Writer) { printExplanation(w, e, watch) })
	}
	return command
}

func orDash[T any](value *T, text func(T) string) string {
	if value == nil {
		return "-"
	}
	return text(*value)
}

// printExplanation offers layouts to watch if there is a command for that.
func printExplanation(w io.Writer, e *explain.Explanation, watch []string) {
	score := func(value float64) string { return textfile.Rounded(value, 2) }
	fmt.Fprintf(w, "Fitness %s on %s, of which %s are solved.\n", score(e.Fitness), textfile.Count(e.Episodes, "layout"), explain.Percent(e.Solved))
	fmt.Fprintln(w, "Worth is what the score loses without that part.\n\nTIME\tWORTH\tSTATE")
	for _, state := range e.States {
		fmt.Fprintf(w, "%s\t%s\t%s\n", orDash(state.Share, explain.Percent), orDash(state.Worth, score), pen.OneLine(state.Sentence))
	}
	if len(e.Transitions) > 0 {
		fmt.Fprintln(w, "\nFIRED\tWORTH\tTRANSITION")
	}
	for _, t := range e.Transitions {
		fmt.Fprintf(w, "%s\t%s\t%s\n", orDash(t.Fired, strconv.Itoa), score(t.Worth), pen.OneLine(t.Sentence))
	}
	fmt.Fprintln(w)
	offer := func(text string, layout explain.Layout, name string) {
		fmt.Fprintln(w, text)
		if watch != nil {
			fmt.Fprintf(w, "  %s --episode %d --diagram --out %s.gif\n", shellwords.Join(watch), layout.Episode, name)
		}
	}
	if e.Worst.Fitness == e.Best.Fitness {
		offer("Every layout scores the same.", e.Worst, "first")
		return
	}
	offer(fmt.Sprintf("The worst layout is episode %d, with %s.", e.Worst.Episode, score(e.Worst.Fitness)), e.Worst, "worst")
	offer(fmt.Sprintf("The best layout is episode %d, with %s.", e.Best.Episode, score(e.Best.Fitness)), e.Best, "best")
}
