package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
)

func (p *program) export() *cobra.Command {
	command := &cobra.Command{
		Use: "export M --to FORMAT", Short: "Write a genome, a machine file, a run's champion or a racing driver as code or a diagram", Args: cobra.ExactArgs(1),
		Example: "  mooreland export run.json --to csharp --name Guard\n  mooreland export run.json --to svg --simplify --out champion.svg\n" +
			"  mooreland export run.json --to godot --out my-game/guard\n  mooreland export race --agent tuned --map Monza.csv --out driver.gd",
	}
	formats := append(export.Formats(), godotFormat)
	format := command.Flags().String("to", "", "the `FORMAT`: "+strings.Join(formats, ", "))
	scenario := command.Flags().String("scenario", "", "the `SCENARIO` that names a genome's actions and conditions (default: the first listed)")
	out := command.Flags().String("out", "", "write to `FILE`, not to stdout; for godot, to a folder")
	name := command.Flags().String("name", "", "what code calls the machine (default: its world's `NAME`)")
	simplify := command.Flags().Bool("simplify", false, "drop what cannot be reached or fire, and merge equivalent states")
	pick := command.Flags().Int("pick", 0, "from a run's front, take the machine with `N` transitions")
	role := command.Flags().String("role", "", "of a run with roles, take the machine of this `ROLE`; with no --to, as a machine file")
	agent := addAgentFlags(command)
	p.addForceFlag(command)
	p.addVariantFlag(command.Flags())
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if *format == "" && *out != "" {
			*format, _ = export.FormatOf(*out) // if it says nothing, --to must
		}
		if *format == "" && *role != "" && *out == "" {
			*format = "json"
		}
		if *format == "" {
			return usagef("say which format with --to %s", strings.Join(formats, "|"))
		}
		*format = strings.ToLower(*format)
		*format = cmp.Or(map[string]string{"javascript": "js", "c#": "csharp", "cs": "csharp", "gd": "gdscript"}[*format], *format)
		if !slices.Contains(formats, *format) {
			return suggest.Unknown("format", *format, formats)
		}
		if *format == godotFormat && *out == "" {
			return usagef("--to godot writes several files; name their folder with --out")
		}
		exportAgent := func() error {
			data, err := p.agentCode(args[0], *format, *name, agent)
			if err == nil && *out != "" {
				err = p.claim(*out, unlessExport(*format))
			}
			if err != nil {
				return err
			}
			return p.deliver(*out, data)
		}
		if agent.agent != "" || agent.maps != nil || agent.sets != nil {
			return exportAgent()
		}
		var file fsm.File
		if picks := command.Flags().Changed("pick"); picks && p.variant.number > 0 {
			return usagef("give --pick or --variant, not both")
		} else if p.variant.number > 0 {
			file, err = p.exportedVariant(args[0], *scenario, *role)
		} else if picks {
			file, err = p.pickFromFront(args[0], *role, *pick)
		} else {
			file, err = p.machineFile(args[0], *scenario, *role)
		}
		if err != nil {
			if opened, saved, unopened := lab.Open(p.worlds, args[0]); unopened == nil && opened.Builtin().Name != "" {
				return exportAgent()
			} else if unopened == nil && saved == nil {
				return holdsNoMachine(args[0], opened)
			}
		}
		p.reads(args[0])
		if err == nil && *out != "" && *format != godotFormat {
			err = p.claim(*out, unlessExport(*format))
		}
		if err != nil {
			return err
		}
		p.warn(file.Warnings...)
		if *simplify {
			file.Machine, file.Design = file.Machine.Simplify(), nil
		}
		if *format == godotFormat || *format == "json" {
			file.TickSeconds = p.tickSeconds(file, args[0])
		}
		if *format == godotFormat {
			return p.exportGodot(file, *name, *out)
		}
		data, err := export.EncodeContext(command.Context(), *format, file, *name)
		if err != nil {
			return err
		}
		return p.deliver(*out, data)
	}
	return command
}

// deliver writes to a file that has been claimed or, with no path, to stdout.
func (p *program) deliver(path string, data []byte) error {
	if path != "" {
		return p.write(path, data)
	}
	_, err := p.out.Write(data)
	return err
}

func (p *program) machineFile(machine, scenario, role string) (fsm.File, error) {
	if scenario == "" && !setup.IsGenome(machine) {
		data, err := safefile.Read(machine)
		if err != nil {
			return fsm.File{}, err
		}
		file, err := lab.DecodeRoleMachine(machine, data, role)
		if err == nil && role != "" && !strings.EqualFold(file.Role, strings.TrimSpace(role)) {
			err = fmt.Errorf("%s: this holds no machine for the role %q", machine, role)
		}
		return file, err
	}
	if scenario == "" {
		scenarios, err := p.worlds.Scenarios()
		if err != nil {
			return fsm.File{}, err
		}
		scenario = scenarios[0].Name
		p.warn("a genome holds no names; these are " + scenario + "'s, and --scenario chooses others")
	}
	plan, _, err := lab.Open(p.worlds, scenario)
	if err == nil && role != "" {
		plan, err = plan.Only(role)
	} else if err == nil && plan.League() {
		err = usagef("%s has the roles %s; choose one with --role", scenario, textfile.List(plan.Spec().RoleNames()))
	}
	if err != nil {
		return fsm.File{}, err
	}
	p.readsPlan(scenario, plan)
	return p.loadMachine(plan, machine)
}

func (p *program) pickFromFront(path, role string, transitions int) (fsm.File, error) {
	_, result, err := lab.Open(p.worlds, path)
	if err != nil {
		return fsm.File{}, err
	}
	if result == nil {
		return fsm.File{}, fmt.Errorf("%s: --pick needs a saved run, and this is a scenario", path)
	}
	result, err = result.SeenBy(role)
	if err != nil {
		return fsm.File{}, fmt.Errorf("%s: %w", path, err)
	}
	var sizes []string
	for _, candidate := range result.Front {
		if candidate.Transitions == transitions {
			return candidate.Machine, nil
		}
		sizes = append(sizes, strconv.Itoa(candidate.Transitions))
	}
	return fsm.File{}, fmt.Errorf("%s: its front has no machine with %d transitions; it has %s", path, transitions, strings.Join(sizes, ", "))
}
