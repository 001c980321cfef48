package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

func (p *program) tournament() *cobra.Command {
	command := &cobra.Command{
		Use: "tournament SCENARIO --machine ROLE=M...", Short: "Play every pairing of some machines, and rank them", Args: cobra.ExactArgs(1),
		Example: "  mooreland tournament pong-duel --machine left=a.json --machine left=b.json --machine right=c.json",
	}
	flags, _, episodes := p.addPlayFlags(command)
	flags.entrants = true
	asJSON := addJSONFlag(command)
	command.Args = flags.scenarioArgs(command.Args)
	command.RunE = func(command *cobra.Command, args []string) error {
		opened, _, err := p.playing(append(args, "")[0], flags)
		if err != nil {
			return err
		}
		entrants, err := p.entrants(opened, flags)
		if err != nil {
			return err
		}
		standings, err := lab.Tournament(command.Context(), opened, entrants, *episodes)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(p, standings)
		}
		return p.table(func(w io.Writer) { printStandings(w, opened.Spec().RoleNames(), standings) })
	}
	return command
}

// entrants are by role the machines that were given, or else those of the scenario or the saved run.
func (p *program) entrants(opened plan.Plan, flags *planFlags) ([][]lab.Entrant, error) {
	given, err := flags.byRole(opened.Spec())
	entrants := make([][]lab.Entrant, len(given))
	for role, machines := range given {
		for i, machine := range machines {
			file, err := p.loadMachine(opened.SeenBy(role), machine)
			if err != nil {
				return nil, err
			} else if !slices.Contains(machines[:i], machine) {
				entrants[role] = append(entrants[role], lab.Entrant{Name: machine, Machine: file.Machine})
			}
		}
		for i, own := range opened.Scenario.Machines(role) {
			if machines == nil {
				entrants[role] = append(entrants[role], lab.Entrant{Name: fmt.Sprintf("%s's no. %d", opened.Scenario.Name, i+1), Machine: own})
			}
		}
	}
	return entrants, err
}

func printStandings(w io.Writer, roles []string, s *lab.Standings) {
	score := func(value float64) string { return textfile.Rounded(value, 2) }
	fmt.Fprintf(w, "Each pairing played the same %d layouts.\n\n", s.Episodes)
	var heads []string
	for _, role := range roles {
		heads = append(heads, strings.ToUpper(role)+"\tFITNESS\tSOLVED")
	}
	fmt.Fprintln(w, strings.Join(heads, "\t"))
	for _, pairing := range s.Pairings {
		var cells []string
		for _, role := range roles {
			cells = append(cells, pairing.Machines[role], score(pairing.Roles[role].Fitness), percent(pairing.Roles[role].Solved))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	for _, role := range roles {
		fmt.Fprintf(w, "\nRANK\t%s\tFITNESS (95 %% INTERVAL)\tSOLVED (95 %% INTERVAL)\n", strings.ToUpper(role))
		for i, r := range s.Ranking[role] {
			fmt.Fprintf(w, "%d\t%s\t%s (%s to %s)\t%s (%.0f to %.0f)", i+1, r.Machine, score(r.Fitness), score(r.FitnessInterval[0]), score(r.FitnessInterval[1]),
				percent(r.Solved), 100*r.SolvedInterval[0], 100*r.SolvedInterval[1])
			if i > 0 && !r.Behind {
				fmt.Fprint(w, "\tnot told apart from the first")
			}
			fmt.Fprintln(w)
		}
	}
}
