package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/adapt"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
)

func (p *program) adapt() *cobra.Command {
	command := &cobra.Command{
		Use: "adapt SCENARIO TRACE.csv... --role ROLE", Short: "Fit a rival to the player of some traces", Args: cobra.MinimumNArgs(2),
		Long:    "Learn a model of the player of --role, and make a rival against which they win the chosen share of games.",
		Example: "  mooreland adapt pong-duel me.csv --role right --machine left=rival.json --won 1 --wins 0.5 --out next.json",
	}
	flags, asJSON := p.addPlanFlags(command).addEvaluatorFlags(), addJSONFlag(command)
	var own string
	addMachines(command.Flags(), &own, "the machine that the player faced, as `ROLE=FILE`")
	rival := command.Flags().String("rival", "", "the `ROLE` that adapts (default: the one after the player's)")
	wins := command.Flags().Float64("wins", 0.5, "the `SHARE` of games that the player is to win")
	won := command.Flags().Int("won", 0, "the player won `N` of the traces' episodes, which sets the model right")
	out := command.Flags().String("out", "", "save the rival to `FILE`")
	p.addForceFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		opened, _, err := p.playing(args[0], flags)
		if err != nil {
			return err
		}
		spec := opened.Spec()
		coach := adapt.Coach{Plan: opened, Player: spec.Role(), Rival: (spec.Role() + 1) % max(1, len(spec.Roles)), Share: *wins}
		if *rival != "" {
			coach.Rival, err = spec.FindRole(*rival)
		}
		if err := cmp.Or(err, coach.Check()); err != nil {
			return err
		} else if flags.role == "" {
			return usagef("say whose play it is with --role; the roles are %s", strings.Join(spec.RoleNames(), ", "))
		}
		p.reads(args[1:]...)
		if *out != "" {
			if err := p.claim(*out, unlessExport("json")); err != nil {
				return err
			}
		}
		var round adapt.Round
		round.Play, err = p.readPlay(command.Context(), opened, args[1:])
		if err != nil {
			return err
		}
		if faced := opened.Scenario.Machines(coach.Rival); faced != nil {
			round.Rival, coach.Strong = faced[0], new(opened.Scenario.DesignOf(faced[0]))
		}
		if command.Flags().Changed("won") {
			round.Games, round.Won = len(round.Play), *won
		}
		if round.Games > 0 && round.Rival == nil {
			return usagef("--won needs the machine that the player faced; give it with --machine %s=FILE", spec.Roles[coach.Rival].Name)
		} else if *won < 0 || *won > len(round.Play) {
			return fmt.Errorf("--won must be from 0 to the %d episodes of the traces, not %d", len(round.Play), *won)
		}
		coach.Rounds = []adapt.Round{round}
		step, err := coach.Next(command.Context())
		if err != nil {
			return err
		}
		p.warn(step.Warnings...)
		if *out != "" {
			if err := p.save(*out, func() ([]byte, error) { return jsonfile.Encode(step.Machine) }); err != nil {
				return err
			}
		}
		if *asJSON {
			return printJSON(p, step)
		}
		_, err = fmt.Fprintf(p.out, "The model agrees with the player in %s of the ticks held out. Against this %s, the player may expect to win %s.\n\n%s",
			percent(step.Agreement), step.Machine.Role, percent(step.Expected), step.Machine.Vocabulary.Describe(step.Machine.Machine))
		return err
	}
	return command
}
