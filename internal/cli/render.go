package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/film"
	"github.com/mooreland/mooreland/internal/lab"
)

func (p *program) render() *cobra.Command {
	command := &cobra.Command{
		Use: "render SCENARIO --out FILE", Short: "Draw an episode as a .png or a .gif", Args: cobra.ExactArgs(1),
		Long:    "Draw an episode as a .png or a .gif. With no machine at hand, it evolves one first.",
		Example: "  mooreland render run.json --diagram --out run.gif",
	}
	flags, machine := p.addPlanFlags(command), addMachineFlag(command)
	out := command.Flags().String("out", "", "the picture `FILE`")
	size := command.Flags().Int("size", 600, "the map's longer side, in `PIXELS`")
	tick := command.Flags().Int("tick", 0, "a .png shows tick `N` (default: half way); a .gif ends there (default: the end)")
	number := command.Flags().Int("episode", 1, "draw episode `N` of those that run and explain play")
	withDiagram := command.Flags().Bool("diagram", false, "add the live state diagram")
	p.addForceFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		extension := strings.ToLower(filepath.Ext(*out))
		switch {
		case *out == "":
			return usagef("say where the picture goes with --out FILE.png or FILE.gif")
		case extension != ".png" && extension != ".gif":
			return fmt.Errorf("%s: %w", *out, suggest.Unknown("picture extension", extension, []string{".png", ".gif"}))
		case *size < 64 || *size > 2048:
			return fmt.Errorf("--size must be from 64 to 2048 pixels, not %d", *size)
		case *number < 1:
			return fmt.Errorf("--episode must be 1 or more, not %d", *number)
		case *tick < 0:
			return fmt.Errorf("--tick must be 0 or more, not %d", *tick)
		}
		plan, saved, err := p.playing(args[0], flags)
		if err != nil {
			return err
		}
		p.reads(*machine)
		if err := p.claim(*out, unlessRender()); err != nil {
			return err
		}
		if saved == nil && *machine == "" && !plan.Scenario.Trainee().Driven() && len(plan.Spec().Builtins) == 0 {
			fmt.Fprintln(p.log, "No --machine was given, so one is evolved first.")
			searched := plan
			searched.Settings.OneRole = len(plan.Spec().Roles) > 1 && plan.Scenario.Agents != nil // against those that were given
			evolved, err := lab.Evolve(command.Context(), searched)
			if err == nil {
				plan = evolved.Replay(plan)
				saved, err = evolved.SeenBy(plan.Spec().RoleName())
			}
			if err != nil {
				return err
			}
		}
		episode := film.Episode{Scenario: plan.Scenario, Layout: plan.Layout(*number - 1), Size: *size, Diagram: *withDiagram}
		episode.Scenario.Maps = plan.Scenario.Maps[(*number-1)%len(plan.Scenario.Maps):]
		if command.Flags().Changed("tick") {
			episode.Tick = tick
		}
		episode.Agents, err = p.cast(plan, saved, *machine, flags)
		if err != nil {
			return err
		}
		encode := episode.PNG
		if extension == ".gif" {
			encode = episode.GIF
		}
		return p.save(*out, func() ([]byte, error) { return encode(command.Context()) })
	}
	return command
}
