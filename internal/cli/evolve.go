package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/variant"
)

type evolveOptions struct {
	out    string
	stream bool
	resume bool
	every  time.Duration
	wish   variant.Wish
}

// resumable reports whether the run has a file, beside which a checkpoint can stand.
func (o evolveOptions) resumable() bool { return o.out != "" && !o.stream }

func (o evolveOptions) checkpoint() string { return o.out + ".checkpoint" }

func (p *program) evolve() *cobra.Command {
	command := &cobra.Command{
		Use: "evolve SCENARIO", Short: "Evolve a machine, one for each role, or a built-in agent's numbers", Args: cobra.ExactArgs(1),
		Example: "  mooreland evolve fire-mealy-refill --seed 7 --out run.json\n  mooreland evolve --evaluator \"python3 game.py\" --out run.json",
	}
	flags, asJSON := p.addPlanFlags(command).addSearchFlags().addStepwiseFlag(), addJSONFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	p.addForceFlag(command)
	var options evolveOptions
	wishes := addWishFlags(command.Flags())
	command.Flags().StringVar(&options.out, "out", "", "save the run to `FILE`, with FILE.checkpoint while it lasts")
	command.Flags().BoolVar(&options.resume, "resume", false, "go on from the checkpoint of --out, or extend its run to more generations")
	command.Flags().DurationVar(&options.every, "checkpoint-every", 5*time.Second, "the `TIME` between checkpoints")
	command.RunE = func(command *cobra.Command, args []string) error {
		if options.resume && options.out == "" {
			return usagef("--resume needs the --out file of the run")
		}
		options.stream = options.out != "" && safefile.IsStream(options.out)
		plan, saved, err := p.plan(append(args, "")[0], flags)
		if err != nil {
			return err
		}
		options.wish, err = wishes.wish(plan, saved)
		if err != nil {
			return err
		}
		p.warnOfIgnored(flags, plan)
		p.warnOfChange(plan, saved)
		result, err := p.evolveAndSave(command.Context(), plan, options)
		if err != nil {
			return err
		}
		if *asJSON {
			result.Milestones = nil
			for _, role := range result.Roles {
				role.Milestones = nil
			}
			return printJSON(p, result)
		}
		return p.table(func(w io.Writer) { printResult(w, plan, result) })
	}
	return command
}

func (p *program) startRun(plan plan.Plan, options evolveOptions) (*lab.Run, error) {
	if options.out == "" {
		return lab.Start(plan)
	}
	if err := p.reserve(options.out); err != nil {
		return nil, err
	}
	var extended *lab.Run
	if options.resume && options.resumable() && holdsData(options.out) {
		data, _ := safefile.Read(options.out) // what cannot be read is no run
		var err error
		extended, err = lab.Extend(plan, options.out, data)
		if err != nil {
			return nil, err
		}
	}
	if extended == nil { // which loses nothing, even if it is the scenario
		if err := p.mayReplace(options.out, unlessRun()); err != nil {
			return nil, err
		}
	}
	switch unfinished := options.resumable() && safefile.Exists(options.checkpoint()); {
	case unfinished && options.resume:
		data, err := safefile.Read(options.checkpoint())
		if err != nil {
			return nil, err
		}
		return lab.Resume(plan, options.checkpoint(), data)
	case unfinished && !p.force:
		return nil, fmt.Errorf("%s: an unfinished run is saved here; go on with --resume, or start over with --force", options.checkpoint())
	case extended != nil:
		return extended, nil
	case options.resume && holdsData(options.out):
		p.warnInPassing(options.out + ": this command does not go on from the run that is saved here, so it starts over, and replaces that at its end")
	}
	return lab.Start(plan)
}

func (p *program) evolveAndSave(ctx context.Context, plan plan.Plan, options evolveOptions) (*lab.Result, error) {
	run, err := p.startRun(plan, options)
	if err != nil {
		return nil, err
	}
	if options.out != "" {
		if err := run.CheckSavable(); err != nil {
			return nil, fmt.Errorf("%s: %w", options.out, err)
		}
	}
	if err := run.CheckWish(ctx, options.wish); err != nil {
		return nil, err
	}
	if run.Notice != "" {
		p.warnInPassing(run.Notice)
	}
	kept := &keeper{p: p, run: run, options: options, judged: p.pools != nil, written: time.Now()}
	p.locked(func() { p.keep = kept.interrupted })
	result, err := p.search(ctx, run, plan, kept)
	if err == nil {
		err = p.addVariants(ctx, run, result, options.wish)
	}
	if err != nil {
		return nil, kept.failed(err)
	}
	p.warn(result.Warnings...)
	result.Warnings = p.warned(plan.Scenario.Warnings)
	if options.out != "" {
		if err := p.save(options.out, func() ([]byte, error) { return lab.EncodeRun(plan, result) }); err != nil {
			return nil, kept.failed(err)
		}
	}
	kept.close()
	if !options.resumable() {
		return result, nil
	}
	return result, safefile.Remove(options.checkpoint())
}

func (p *program) search(ctx context.Context, run *lab.Run, plan plan.Plan, kept *keeper) (*lab.Result, error) {
	bar := p.progress("generations", plan.Settings.Generations)
	defer bar.Finish()
	stepping, cancel := withGrace(ctx)
	defer cancel()
	for !run.Done() {
		began := time.Now()
		progress, err := run.Step(stepping)
		if err != nil {
			return nil, err
		}
		stopping := ctx.Err()
		if err := cmp.Or(kept.note(run, progress, time.Since(began), stopping != nil), stopping); err != nil {
			return nil, err
		}
		_ = bar.Set(progress.Generation) // a bar that cannot be drawn stops nothing
	}
	return run.Finish(ctx)
}

func printResult(w io.Writer, plan plan.Plan, r *lab.Result) {
	if plan.League() {
		printLeague(w, plan, r)
		return
	}
	verdict := "not solved"
	if r.Solved {
		verdict = "solved"
	}
	fmt.Fprintf(w, "Fitness\t%s on %d unseen layouts: %s\n", textfile.Rounded(r.Fitness, 2), lab.UnseenEpisodes, verdict)
	for _, name := range plan.Spec().RoleNames() {
		if role := r.Roles[name]; len(r.Roles) > 1 {
			fmt.Fprintf(w, "Role %s\t%s, meeting its goal on %s\n", name, textfile.Rounded(role.Fitness, 2), percent(role.SolvedShare))
		}
	}
	for _, test := range r.Tests {
		fmt.Fprintf(w, "On %s\t%s, meeting the goal on %.0f %%\n", test.Map, textfile.Rounded(test.Fitness, 2), 100*test.Solved)
	}
	if r.Builtin != "" {
		fmt.Fprintf(w, "Agent\t%s\nEvaluations\t%d\nRepeat\t%s\n\n", r.Builtin, r.Evaluations, plan.Command())
		for _, name := range plan.Builtin().Tuned {
			fmt.Fprintf(w, "%s=%s\n", name, textfile.Format(r.Parameters[name]))
		}
		return
	}
	states := textfile.Count(r.States, "state")
	if unused := r.States - len(r.Machine.Machine.Reachable()); unused > 0 {
		states += fmt.Sprintf(" (%d never reached)", unused)
	}
	fmt.Fprintf(w, "Machine\t%s, %s, %s\n", plan.Settings.Kind, states, textfile.Count(r.Transitions, "transition"))
	if r.Genome != "" {
		fmt.Fprintf(w, "Genome\t%s\n", r.Genome)
	}
	fmt.Fprintf(w, "Evaluations\t%d", r.Evaluations)
	if r.EvaluationsToSolve != nil {
		fmt.Fprintf(w, ", first solved at %d", *r.EvaluationsToSolve)
	}
	fmt.Fprintf(w, "\nEpisodes played\t%d\nRepeat\t%s\n\n%s", r.EpisodesPlayed, r.Command(plan), r.Machine.Vocabulary.Describe(r.Machine.Machine))
	fmt.Fprintln(w, "\nSize against task score, which is fitness without the charge for size.\n'export RUN --pick TRANSITIONS' takes one:\n  transitions\tstates\ttask score\tsolved")
	for _, c := range r.Front {
		fmt.Fprintf(w, "  %d\t%d\t%s\t%t\n", c.Transitions, c.States, textfile.Rounded(c.TaskScore, 2), c.Solved)
	}
	printVariants(w, r)
}
