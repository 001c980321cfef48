package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

func addMachineFlag(command *cobra.Command) *string {
	own := new(string)
	addMachines(command.Flags(), own, "the machine `M` for every agent: a genome, a machine file or a saved run")
	return own
}

// loadMachine reads a machine for the plan's world, and warns of the rules that it breaks.
func (p *program) loadMachine(plan plan.Plan, machine string) (fsm.File, error) {
	file, err := p.readMachine(plan, machine)
	if err == nil {
		p.warn(file.Warnings...)
		p.warn(breaches(plan, machine, file.Drawn())...)
	}
	return file, err
}

// breaches says where a machine, which messages call by this name, breaks the rules of the plan's world.
func breaches(plan plan.Plan, name string, design fsm.Design) (sentences []string) {
	spec := plan.Spec()
	for _, breach := range spec.ActionRules().Breaches(design, spec.Vocabulary()) {
		sentences = append(sentences, name+": "+breach)
	}
	return sentences
}

// cast returns the agents to play: all with the named machine or built-in agent,
// or else with the saved run's champion, or else with their own.
func (p *program) cast(plan plan.Plan, saved *lab.Result, machine string, f *planFlags) (agents []sim.Agent, err error) {
	var driver sim.Agent
	switch builtin := plan.Builtin().Name; {
	case machine != "" && f.agent != "":
		return nil, usagef("give --machine or --agent, not both")
	case machine != "":
		file, err := p.loadMachine(plan, machine)
		if err != nil {
			return nil, err
		}
		driver.Machine = file.Machine
	case saved != nil && saved.Builtin == builtin:
		return []sim.Agent{plan.Scenario.Trainee().DrivenAs(saved.Agent())}, nil // as it was scored
	default:
		driver.Builtin = builtin
	}
	if role := plan.Spec().RoleName(); role != "" {
		trainee := plan.Scenario.Trainee()
		if driver.Driven() {
			trainee = trainee.DrivenAs(driver)
		} else if !trainee.Driven() {
			return nil, usagef("the role %s has no machine; give it one with --machine %[1]s=FILE", role)
		}
		return []sim.Agent{trainee}, nil
	}
	agents, err = plan.Scenario.Cast(driver)
	if err != nil {
		return nil, usagef("%w; give one with --machine", err)
	}
	for i := 0; i < len(agents) && driver.Driven(); i++ {
		agents[i] = agents[i].DrivenAs(driver)
	}
	return agents, nil
}

// showPrinting sends what a script prints to stderr. It then gets one worker, so that the lines come in order.
func (p *program) showPrinting(ctx context.Context, plan *plan.Plan) context.Context {
	printer, ok := plan.Scenario.World.(sim.Printer)
	if !ok {
		return ctx
	}
	show := func(line string) { fmt.Fprintln(p.log, line) }
	early, more := printer.Prints()
	for _, line := range early {
		show(line)
	}
	if more {
		plan.Workers = 1
	}
	return sim.WithLog(ctx, show)
}

func (p *program) run() *cobra.Command {
	command := &cobra.Command{
		Use: "run SCENARIO", Short: "Score a machine or a built-in agent, or replay a saved run", Args: cobra.ExactArgs(1),
		Example: "  mooreland run fire-moore --machine 02000,00300,02000,00000,00000\n  mooreland run run.json",
	}
	flags, machine, asJSON := p.addPlanFlags(command).addStepwiseFlag().addEvaluatorFlags(), addMachineFlag(command), addJSONFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	episodes := command.Flags().Int("episodes", lab.UnseenEpisodes, "play `N` layouts")
	trace := command.Flags().String("trace", "", "write what the machine sensed and did in each tick to `FILE`, as CSV")
	p.addForceFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		plan, saved, err := p.playing(append(args, "")[0], flags)
		if err != nil {
			return err
		}
		agents, err := p.cast(plan, saved, *machine, flags)
		if err != nil {
			return err
		}
		if !command.Flags().Changed("episodes") {
			*episodes = p.variantLayouts()
		}
		if *trace != "" {
			p.reads(*machine)
			if err := p.writeTrace(command.Context(), *trace, plan, agents, *episodes); err != nil {
				return err
			}
		}
		ctx := p.showPrinting(command.Context(), &plan)
		report, err := lab.ScoreTeam(ctx, plan, agents, *episodes)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(p, report)
		}
		return p.table(func(w io.Writer) { printReport(w, plan.Spec(), report) })
	}
	return command
}
