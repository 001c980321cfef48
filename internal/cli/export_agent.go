package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// addAgentFlags adds what picks a built-in agent to export, and its map and numbers.
func addAgentFlags(command *cobra.Command) *planFlags {
	f := &planFlags{set: command.Flags()}
	f.set.StringVar(&f.agent, "agent", "", "export the built-in agent `NAME` of the scenario M, such as race's tuned")
	f.set.StringArrayVar(&f.maps, "map", nil, "the map `FILE` or built-in map that a built-in agent is exported for")
	f.set.StringArrayVar(&f.sets, "set", nil, "a parameter of a built-in agent or its world, as `KEY=VALUE`")
	return f
}

// holdsNoMachine says what to export in place of a scenario.
func holdsNoMachine(source string, opened plan.Plan) error {
	advice := "export a machine file, or a run that 'mooreland evolve --out' saved"
	if task, err := opened.Scenario.Task(opened.Scenario.Maps[0]); err == nil {
		if _, ok := task.(sim.Exporter); ok {
			advice += ", or name a built-in agent with --agent"
		}
	}
	return fmt.Errorf("%s: this is a scenario, and no machine; %s", source, advice)
}

// agentCode writes the built-in agent that 'run' would play.
func (p *program) agentCode(source, format, name string, f *planFlags) ([]byte, error) {
	for _, flag := range []string{"scenario", "simplify", "pick", "role"} {
		if f.set.Changed(flag) {
			return nil, usagef("--%s is for a machine, and not a built-in agent", flag)
		}
	}
	plan, saved, err := p.plan(source, f)
	if err != nil {
		return nil, err
	}
	if plan.Builtin().Name == "" {
		return nil, usagef("--map and --set are for a built-in agent; name one with --agent")
	}
	agents, err := p.cast(plan, saved, "", f)
	if err != nil {
		return nil, err
	}
	task, err := plan.Scenario.Task(plan.Scenario.Maps[0])
	if err != nil {
		return nil, err
	}
	exporter, ok := task.(sim.Exporter)
	if !ok {
		return nil, fmt.Errorf("%s: the built-in agents of %s cannot be exported", source, plan.Spec().Name)
	}
	if count := len(plan.Scenario.Maps); count > 1 {
		return nil, usagef("an agent is exported for one map, and there are %d; choose one with --map", count)
	}
	// What is asked for here goes before the numbers that the run found, or the agent has in the scenario.
	agent := agents[0]
	settings, _ := f.settings() // plan has reported what is wrong with them
	agent.Own = maps.Clone(agent.Own)
	maps.DeleteFunc(agent.Own, func(key string, _ float64) bool {
		return slices.ContainsFunc(settings, func(s setup.Setting) bool { return strings.EqualFold(strings.TrimSpace(s.Key), key) })
	})
	return exporter.Export(agent, format, export.Identifier(cmp.Or(name, plan.Spec().Name)))
}
