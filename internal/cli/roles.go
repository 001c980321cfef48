package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A machineFlag is --machine, which may repeat in a world with roles.
type machineFlag struct {
	own   *string // the trainee's: the last given, until the roles are known
	given []string
}

var _ pflag.SliceValue = (*machineFlag)(nil)

func addMachines(flags *pflag.FlagSet, own *string, usage string) {
	flags.Var(&machineFlag{own: own}, "machine", usage+"; with roles ROLE=M, and it may repeat")
}

func (f *machineFlag) Type() string               { return "string" }
func (f *machineFlag) String() string             { return *f.own }
func (f *machineFlag) GetSlice() []string         { return f.given }
func (f *machineFlag) Append(text string) error   { return f.Set(text) }
func (f *machineFlag) Replace(all []string) error { f.given = all; return nil }

func (f *machineFlag) Set(text string) error {
	*f.own, f.given = text, append(f.given, text)
	return nil
}

func (f *planFlags) machines() *machineFlag {
	if flag := f.set.Lookup("machine"); flag != nil {
		return flag.Value.(*machineFlag)
	}
	return &machineFlag{own: new(string)}
}

// splitRole parts ROLE=M, unless the whole is the name of a file.
func splitRole(text string) (role, machine string) {
	role, machine, found := strings.Cut(text, "=")
	if _, err := os.Stat(text); !found || err == nil || strings.ContainsAny(role, `/\`) || setup.IsGenome(text) {
		return "", text
	}
	return role, machine
}

// byRole sorts the machines that were given. One with no ROLE= is for the role that
// it was made for. A saved run is for all that it has, or outside a tournament all that have no other.
func (f *planFlags) byRole(spec sim.Spec) ([][]string, error) {
	sorted, ofRuns := make([][]string, len(spec.Roles)), make([][]string, len(spec.Roles))
	for _, text := range f.machines().given {
		role, machine := splitRole(text)
		names := []string{role}
		if role == "" && len(spec.Roles) == 0 {
			continue
		} else if role == "" {
			var err error
			names, err = f.rolesOf(spec, machine)
			if err != nil {
				return nil, err
			}
		} else if machine == "" {
			return nil, usagef("--machine %s names no machine", text)
		}
		for _, name := range names {
			index, err := spec.FindRole(name)
			if err != nil {
				return nil, fmt.Errorf("--machine %s: %w", text, err)
			}
			if len(names) > 1 && !f.entrants {
				ofRuns[index] = append(ofRuns[index], machine)
			} else {
				sorted[index] = append(sorted[index], machine)
			}
		}
	}
	for role, machines := range ofRuns {
		if sorted[role] == nil {
			sorted[role] = machines
		}
	}
	return sorted, nil
}

func (f *planFlags) rolesOf(spec sim.Spec, machine string) (names []string, err error) {
	if len(spec.Roles) == 1 {
		return spec.RoleNames(), nil
	}
	if !setup.IsGenome(machine) {
		data, err := safefile.Read(machine)
		if err == nil {
			names, err = lab.RolesIn(machine, data)
		}
		if err != nil || names != nil {
			return names, err
		}
	}
	if f.role == "" {
		return nil, usagef("say which role %s is for, as in --machine %s=%[1]s; the roles are %[3]s", machine, spec.Roles[0].Name, strings.Join(spec.RoleNames(), ", "))
	}
	return []string{f.role}, nil
}

// castRoles applies --role, and gives the roles their machines. That of the trainee's
// role is left in the flag, for the command to use as it does in any world.
func (p *program) castRoles(opened plan.Plan, saved *lab.Result, f *planFlags) (_ plan.Plan, _ *lab.Result, err error) {
	if f.role != "" {
		opened, err = opened.Only(f.role)
		if err != nil {
			return opened, nil, fmt.Errorf("--role: %w", err)
		}
	}
	spec, flag := opened.Spec(), f.machines()
	given, err := f.byRole(spec)
	if err != nil || len(spec.Roles) == 0 {
		return opened, saved, err
	}
	if saved != nil && saved.Roles != nil && (!f.searches || f.role != "") {
		opened = saved.Replay(opened)
		saved, err = saved.SeenBy(spec.RoleName())
	}
	*flag.own = ""
	for role := 0; role < len(given) && err == nil && !f.entrants; role++ {
		name := spec.Roles[role].Name
		if role == spec.Role() && !(f.searches && opened.League()) && given[role] != nil {
			if len(given[role]) > 1 {
				return opened, nil, usagef("the role %s has %d machines, and takes one here; 'mooreland tournament' compares several", name, len(given[role]))
			}
			*flag.own = given[role][0]
		} else if given[role] != nil {
			opened, err = p.giveRole(opened, role, given[role], f)
		}
	}
	return opened, saved, err
}

// giveRole has a role play with these machines, or in a league start from one.
func (p *program) giveRole(opened plan.Plan, role int, machines []string, f *planFlags) (plan.Plan, error) {
	var designs []fsm.Design
	name := opened.Spec().Roles[role].Name
	for _, machine := range machines {
		file, err := p.loadMachine(opened.SeenBy(role), machine)
		if err != nil {
			return opened, err
		}
		p.reads(machine)
		designs, opened.Origin = append(designs, file.Drawn()), append(opened.Origin, "--machine", name+"="+machine)
	}
	if !f.searches || !opened.League() {
		opened.Scenario = opened.Scenario.WithMachines(role, designs...)
		return opened, nil
	} else if len(designs) > 1 {
		return opened, usagef("the role %s can start from only one machine; to evolve against all %d, name the role that evolves with --role", name, len(designs))
	}
	start, _ := plan.Keeping(f.keep) // seeded reports a wrong word
	return opened.RoleStartingFrom(role, designs[0], cmp.Or(start, plan.FromMachine))
}

// asPlayOf adds to a trace's fault which role it was read for, unless the user chose that.
func asPlayOf(opened plan.Plan, err error) error {
	if !opened.League() {
		return err
	}
	return fmt.Errorf("%w (as play of the role %s; --role names another)", err, opened.Spec().RoleName())
}

func percent(share float64) string { return textfile.Rounded(100*share, 1) + " %" }

func printReport(w io.Writer, spec sim.Spec, report lab.Report) {
	fmt.Fprintf(w, "episodes\t%d\n", report.Episodes)
	for role := range max(1, len(spec.Roles)) {
		own, seen := report, spec.For(role)
		if report.Roles != nil {
			own = report.Roles[seen.RoleName()]
			fmt.Fprintf(w, "\nrole\t%s\n", seen.RoleName())
		}
		fmt.Fprintf(w, "fitness\t%s\nsolved\t%s\n", textfile.Rounded(own.Fitness, 2), percent(own.Solved))
		for _, measure := range seen.Measures {
			fmt.Fprintf(w, "%s\t%s\n", measure.Name, textfile.Rounded(own.Measures[measure.Name], 2))
		}
	}
}

func printLeague(w io.Writer, opened plan.Plan, r *lab.Result) {
	fmt.Fprintf(w, "The champions together, on %d unseen layouts:\nROLE\tFITNESS\tSOLVED\tSTATES\tTRANSITIONS\n", lab.UnseenEpisodes)
	names := opened.Spec().RoleNames()
	for _, name := range names {
		own := r.Roles[name]
		fmt.Fprintf(w, "%s\t%s\t%s\t%d\t%d\n", name, textfile.Rounded(own.Fitness, 2), percent(own.SolvedShare), own.States, own.Transitions)
	}
	fmt.Fprintf(w, "\nEvaluations\t%d\nEpisodes played\t%d\nRepeat\t%s\n", r.Evaluations, r.EpisodesPlayed, opened.Command())
	for _, name := range names {
		own := r.Roles[name]
		for _, test := range own.Tests {
			fmt.Fprintf(w, "%s on %s\t%s, meeting the goal on %.0f %%\n", name, test.Map, textfile.Rounded(test.Fitness, 2), 100*test.Solved)
		}
	}
	for _, name := range names {
		machine := r.Roles[name].Machine
		fmt.Fprintf(w, "\n%s\n%s", name, machine.Vocabulary.Describe(machine.Machine))
	}
	for _, table := range r.Matchups[:min(len(r.Matchups), 3)] {
		printMatchup(w, table)
	}
}

// printMatchup shows a few generations, from the first to the last.
func printMatchup(w io.Writer, table lab.Matchup) {
	const most = 6
	var shown []int
	for i, n := 0, len(table.Generations); i < min(n, most); i++ {
		shown = append(shown, i*(n-1)/max(1, min(n, most)-1))
	}
	fmt.Fprintf(w, "\nThe task score of each generation's %s (down) with each generation's %s (across):\n", table.Roles[0], table.Roles[1])
	for _, column := range shown {
		fmt.Fprintf(w, "\t%d", table.Generations[column])
	}
	for _, row := range shown {
		fmt.Fprintf(w, "\n%d", table.Generations[row])
		for _, column := range shown {
			fmt.Fprintf(w, "\t%s", textfile.Rounded(table.Cells[row][column].TaskScore[0], 1))
		}
	}
	fmt.Fprintln(w)
}
