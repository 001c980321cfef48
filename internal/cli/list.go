package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

type scenarioJSON struct {
	Name  string `json:"name"`
	World string `json:"world"`
	About string `json:"about"`
}

type roleJSON struct {
	sim.Term
	Count      int           `json:"count"`
	Actions    []sim.Term    `json:"actions"`
	Conditions []sim.Term    `json:"conditions"`
	Sensors    []sim.Sensor  `json:"sensors"`
	Measures   []sim.Measure `json:"measures"`
}

type parameterJSON struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Range string `json:"range"`
	Help  string `json:"help"`
}

func (p *program) list() *cobra.Command {
	command := &cobra.Command{Use: "list [SCENARIO]", Short: "List the scenarios, or one's actions, conditions and parameters", Args: cobra.MaximumNArgs(1)}
	asJSON := addJSONFlag(command)
	role := command.Flags().String("role", "", "in a world with roles, list the actions and senses of this `ROLE`")
	command.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return p.listScenarios(*asJSON)
		}
		plan, _, err := lab.Open(p.worlds, args[0])
		if err == nil && *role != "" {
			plan, err = plan.Only(*role)
		}
		if err != nil {
			return err
		}
		p.warn(plan.Scenario.Warnings...)
		return p.describe(plan, *asJSON)
	}
	return command
}

func (p *program) listScenarios(asJSON bool) error {
	scenarios, err := p.worlds.Scenarios()
	if err != nil {
		return err
	}
	list := struct {
		Scenarios []scenarioJSON `json:"scenarios"`
		Maps      []string       `json:"maps"`
	}{Maps: library.MapNames()}
	for _, s := range scenarios {
		list.Scenarios = append(list.Scenarios, scenarioJSON{s.Name, s.World.Spec().Name, s.About})
	}
	if asJSON {
		return printJSON(p, list)
	}
	return p.table(func(w io.Writer) {
		fmt.Fprintln(w, "SCENARIO\tWORLD\tABOUT")
		for _, s := range list.Scenarios {
			fmt.Fprintf(w, "%s\t%s\t%s\n", s.Name, s.World, s.About)
		}
		fmt.Fprintf(w, "\nBuilt-in maps, for --map: %s\n", strings.Join(list.Maps, ", "))
	})
}

func parameters(values sim.Values) (list []parameterJSON) {
	for _, param := range values.Params() {
		list = append(list, parameterJSON{param.Name, values.Text(param.Name), param.Range(), param.Help})
	}
	return list
}

func (p *program) describe(plan plan.Plan, asJSON bool) error {
	spec, world, search := plan.Spec(), parameters(plan.Scenario.Params), parameters(plan.Form())
	var roles []roleJSON
	counts, err := spec.Counts(plan.Scenario.Params)
	if err != nil {
		return err
	}
	for i, role := range spec.Roles {
		seen := spec.For(i)
		roles = append(roles, roleJSON{role.Term, counts[i], seen.Actions, append([]sim.Term{}, seen.Conditions...), append([]sim.Sensor{}, seen.Sensors...), seen.Measures})
	}
	if asJSON {
		return printJSON(p, struct {
			scenarioJSON
			Roles      []roleJSON      `json:"roles,omitempty"`
			Actions    []sim.Term      `json:"actions"`
			Conditions []sim.Term      `json:"conditions"`
			Sensors    []sim.Sensor    `json:"sensors"`
			Measures   []sim.Measure   `json:"measures"`
			Agents     []sim.Builtin   `json:"agents"`
			Parameters []parameterJSON `json:"parameters"`
		}{scenarioJSON{plan.Scenario.Name, spec.Name, plan.Scenario.About}, roles, spec.Actions, spec.Conditions, append([]sim.Sensor{}, spec.Sensors...), spec.Measures, append([]sim.Builtin{}, spec.Builtins...), slices.Concat(world, search)})
	}
	return p.table(func(w io.Writer) {
		fmt.Fprintf(w, "%s: %s\n%s: %s\n", plan.Scenario.Name, plan.Scenario.About, spec.Title, spec.Summary)
		for i, role := range roles {
			if !plan.Settings.OneRole || i == spec.Role() {
				fmt.Fprintf(w, "\nThe role %s: %s\n", role.Name, strings.TrimSuffix(textfile.Count(role.Count, "agent")+". "+role.Help, ". "))
				printTerms(w, spec.For(i))
			}
		}
		if roles == nil {
			printTerms(w, spec)
		}
		for i, list := range [][]parameterJSON{world, search} {
			fmt.Fprintf(w, "\n%s, for --set KEY=VALUE\n", []string{"World parameters", "Search settings"}[i])
			for _, param := range list {
				fmt.Fprintf(w, "  %s=%s\t%s (%s)\n", param.Name, param.Value, param.Help, param.Range)
			}
		}
	})
}

func printTerms(w io.Writer, spec sim.Spec) {
	var sensors, measures, agents []sim.Term
	for _, builtin := range spec.Builtins {
		agents = append(agents, builtin.Term)
	}
	for _, sensor := range spec.Sensors {
		sensors = append(sensors, sensor.Term)
	}
	for _, measure := range spec.Measures {
		if measure.Weight != "" {
			measure.Help += "; weighed by " + measure.Weight
		}
		measures = append(measures, measure.Term)
	}
	for i, terms := range [][]sim.Term{spec.Actions, spec.Conditions, sensors, measures, agents} {
		for n, term := range terms {
			if n == 0 {
				fmt.Fprintf(w, "\n%s\n", []string{"Actions", "Conditions", "Sensors", "Measures", "Built-in agents, for --agent"}[i])
			}
			fmt.Fprintf(w, "  %d\t%s\t%s\n", n+1, term.Name, term.Help)
		}
	}
}
