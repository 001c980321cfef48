package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

type evolveOptions struct {
	out    string
	resume bool
	every  time.Duration
}

func (o evolveOptions) checkpoint() string { return o.out + ".checkpoint" }

func (p *program) evolve() *cobra.Command {
	command := &cobra.Command{
		Use: "evolve SCENARIO", Short: "Evolve one machine, or a built-in agent's numbers", Args: cobra.ExactArgs(1),
		Example: "  mooreland evolve fire-mealy-refill --seed 7 --out run.json\n  mooreland evolve --evaluator \"python3 game.py\" --out run.json",
	}
	flags, asJSON := p.addPlanFlags(command).addSearchFlags().addStepwiseFlag(), addJSONFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	var options evolveOptions
	command.Flags().StringVar(&options.out, "out", "", "save the run to `FILE`, with FILE.checkpoint while it lasts")
	command.Flags().BoolVar(&options.resume, "resume", false, "go on from the checkpoint of --out, or extend its run to more generations")
	command.Flags().DurationVar(&options.every, "checkpoint-every", 5*time.Second, "the `TIME` between checkpoints")
	command.RunE = func(command *cobra.Command, args []string) error {
		if options.resume && options.out == "" {
			return usagef("--resume needs the --out file of the run")
		}
		plan, saved, err := p.plan(append(args, "")[0], flags)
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
	if err := safefile.CheckWritable(options.out); err != nil {
		return nil, err
	}
	data, err := safefile.Read(options.checkpoint())
	switch {
	case errors.Is(err, fs.ErrNotExist) && options.resume:
		return extendOrStart(plan, options.out)
	case errors.Is(err, fs.ErrNotExist):
		return lab.Start(plan)
	case err != nil:
		return nil, err
	case !options.resume:
		return nil, fmt.Errorf("%s: an unfinished run is saved here; go on with --resume, or delete this file", options.checkpoint())
	}
	return lab.Resume(plan, options.checkpoint(), data)
}

// extendOrStart goes on from a finished run of the same plan, if the file holds one.
func extendOrStart(plan plan.Plan, path string) (*lab.Run, error) {
	if data, err := safefile.Read(path); err == nil {
		if run, err := lab.Extend(plan, path, data); run != nil || err != nil {
			return run, err
		}
	}
	return lab.Start(plan)
}

func (p *program) evolveAndSave(ctx context.Context, plan plan.Plan, options evolveOptions) (*lab.Result, error) {
	run, err := p.startRun(plan, options)
	if err != nil {
		return nil, err
	}
	if run.Notice != "" {
		p.warn(run.Notice)
	}
	stepping := ctx
	if options.out != "" {
		stepping = context.WithoutCancel(ctx) // a checkpoint needs a whole generation
	}
	bar, saved := p.progress("generations", plan.Settings.Generations), time.Now()
	defer bar.Finish()
	var kept rescue
	for !run.Done() {
		progress, err := run.Step(stepping)
		if err != nil {
			return nil, kept.save(err, options)
		}
		kept.progress = progress
		if p.pools != nil {
			kept.checkpoint, err = run.Checkpoint()
			if err != nil {
				return nil, err
			}
		}
		_ = bar.Set(progress.Generation) // a bar that cannot be drawn stops nothing
		if stopping := ctx.Err() != nil; options.out != "" && (stopping || time.Since(saved) >= options.every) {
			if err := save(options.checkpoint(), run.Checkpoint); err != nil {
				return nil, err
			}
			saved = time.Now()
			if stopping {
				fmt.Fprintf(p.log, "\nSaved generation %d to %s; go on with --resume.\n", progress.Generation, options.checkpoint())
				return nil, ctx.Err()
			}
		}
	}
	result, err := run.Finish(stepping)
	if err != nil {
		return nil, kept.save(err, options)
	} else if options.out == "" {
		return result, nil
	}
	if err := save(options.out, func() ([]byte, error) { return lab.EncodeRun(plan, result) }); err != nil {
		return nil, err
	}
	return result, safefile.Remove(options.checkpoint())
}

// A rescue is a run as of its last whole generation, in case a script or an evaluator fails.
type rescue struct {
	progress   lab.Progress
	checkpoint []byte // with an evaluator, which may well work the next time
}

// save keeps what there is, and returns the failure with where that is.
func (r rescue) save(failure error, options evolveOptions) error {
	if r.progress.Machine.Machine == nil || errors.Is(failure, context.Canceled) {
		return failure
	}
	advice := "--resume"
	if options.out == "" {
		folder, err := os.MkdirTemp("", "mooreland-")
		if err != nil {
			return errors.Join(failure, err)
		}
		options.out = filepath.Join(folder, "run.json")
		advice = shellwords.Join([]string{"--resume", "--out", options.out})
	}
	best := strings.TrimSuffix(options.out, ".json") + ".best.json"
	if err := save(best, func() ([]byte, error) { return jsonfile.Encode(r.progress.Machine) }); err != nil {
		return errors.Join(failure, err)
	}
	failure = fmt.Errorf("%w\nThe best machine of generation %d is saved in %s", failure, r.progress.Generation, best)
	if r.checkpoint == nil {
		return failure
	}
	if err := safefile.Write(options.checkpoint(), r.checkpoint); err != nil {
		return errors.Join(failure, err)
	}
	return fmt.Errorf("%w; go on with %s", failure, advice)
}

func save(path string, encode func() ([]byte, error)) error {
	data, err := encode()
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}

func printResult(w io.Writer, plan plan.Plan, r *lab.Result) {
	verdict := "not solved"
	if r.Solved {
		verdict = "solved"
	}
	fmt.Fprintf(w, "Fitness\t%s on %d unseen layouts: %s\n", textfile.Rounded(r.Fitness, 2), lab.UnseenEpisodes, verdict)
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
	fmt.Fprintf(w, "\nEpisodes played\t%d\nRepeat\t%s\n\n%s", r.EpisodesPlayed, plan.Command(), r.Machine.Vocabulary.Describe(r.Machine.Machine))
	fmt.Fprintln(w, "\nSize against task score, which is fitness without the charge for size.\n'export RUN --pick TRANSITIONS' takes one:\n  transitions\tstates\ttask score\tsolved")
	for _, c := range r.Front {
		fmt.Fprintf(w, "  %d\t%d\t%s\t%t\n", c.Transitions, c.States, textfile.Rounded(c.TaskScore, 2), c.Solved)
	}
}
