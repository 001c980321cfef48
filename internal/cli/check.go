package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

func (p *program) check() *cobra.Command {
	command := &cobra.Command{
		Use: "check SCENARIO --machine M TRACE.csv", Short: "Compare a trace from your game with the machine and the sandbox",
		Example: "  mooreland check guard.star --machine guard.json trace.csv",
	}
	flags, machine, episodes := p.addPlayFlags(command)
	asJSON := addJSONFlag(command)
	command.Args = func(command *cobra.Command, args []string) error {
		if len(args) == 1 && flags.evaluator != "" {
			return nil
		}
		return cobra.ExactArgs(2)(command, args)
	}
	command.RunE = func(command *cobra.Command, args []string) error {
		scenario, path := strings.Join(args[:len(args)-1], ""), args[len(args)-1]
		opened, saved, err := p.playing(scenario, flags)
		if err != nil {
			return err
		}
		file, err := p.subject(opened, saved, *machine, flags)
		if err != nil {
			return err
		}
		trace, err := safefile.Read(path)
		if err != nil {
			return err
		}
		c, err := explain.Check(command.Context(), opened, file.Machine, path, trace, *episodes)
		if err != nil {
			return asPlayOf(opened, err)
		}
		p.warn(c.Warnings...)
		if *asJSON {
			err = printJSON(p, c)
		} else {
			err = p.table(func(w io.Writer) { printComparison(w, c) })
		}
		if d := c.FirstDifference; err == nil && d != nil {
			return asPlayOf(opened, fmt.Errorf("%s:%d: %s", path, d.Row, d.Sentence))
		}
		return err
	}
	return command
}

func printComparison(w io.Writer, c *explain.Comparison) {
	var doubts []string
	for _, sense := range c.Senses {
		if sense.Doubt != "" {
			doubts = append(doubts, "  "+pen.OneLine(sense.Name)+" "+sense.Doubt+".")
		}
	}
	if d := c.FirstDifference; d != nil {
		fmt.Fprintf(w, "The game's machine differs, first in row %d (episode %d, tick %d).\n", d.Row, d.Episode, d.Tick)
	} else {
		fmt.Fprintf(w, "The game's machine agrees in all %s of %s.\n", textfile.Count(c.Rows, "row"), textfile.Count(c.Episodes, "episode"))
	}
	if doubts != nil {
		fmt.Fprintf(w, "A hook may be wrong, since what it senses is unlike the sandbox:\n%s\n", strings.Join(doubts, "\n"))
		if len(doubts) > 1 {
			fmt.Fprintln(w, "One wrong hook changes what the agent does, and with that its other senses.")
		}
		fmt.Fprintln(w, "If the hooks are right, the game's world differs from the sandbox.")
	}
	fmt.Fprintln(w, "\nSENSE\tGAME\tSANDBOX")
	for _, sense := range c.Senses {
		fmt.Fprintf(w, "%s\t%s\t%s\n", pen.OneLine(sense.Name), sense.Game, sense.Sandbox)
	}
}

func (p *program) writeTrace(ctx context.Context, path string, opened plan.Plan, agents []sim.Agent, episodes int) error {
	if err := p.claim(path, unless("a trace", func(_ string, data []byte) bool { return tracefile.Recognizes(data) })); err != nil {
		return err
	}
	buffer := &tracefile.Buffer{Path: path, Advice: "ask for fewer --episodes"}
	if err := explain.WriteTrace(ctx, opened, agents, episodes, buffer); err != nil {
		return err
	}
	return p.write(path, buffer.Data)
}
