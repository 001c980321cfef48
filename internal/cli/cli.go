// Package cli is the mooreland command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/version"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// Exit codes.
const (
	badInput    = 1
	badUsage    = 2
	interrupted = 130
)

// heapFloor is allocated and never touched. The collector paces itself by the live heap, and
// with a script's small one it would run hundreds of times a second.
const heapFloor = 8 << 20

// A Window opens the app, on a file or a scenario if one is named.
type Window func(ctx context.Context, worlds []sim.World, name string) error

// A program is what every command works with.
type program struct {
	worlds   setup.Worlds
	out, log io.Writer
	working  bool // the command line has been understood

	force           bool
	inputs, outputs []string
	warnings        warnings
	variant         variantFlag
	ending
}

// A usageError is a fault in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the process's command line, and returns its exit code.
func Main(worlds setup.Worlds, window Window) (code int) {
	heedMemoryCap()
	defer runtime.KeepAlive(make([]byte, heapFloor))
	p := &program{worlds: worlds, out: os.Stdout, log: os.Stderr}
	ctx := p.heedSignals()
	p.worlds.Reading.Context = ctx
	defer func() {
		p.cleanUp(time.Second)
		if fault := recover(); fault != nil {
			fmt.Fprintf(p.log, "mooreland: internal error: %v\n", fault)
			code = badInput
		}
	}()
	command, err := p.root(window).ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(p.log, "mooreland: interrupted")
		return interrupted
	case misused || !p.working:
		fmt.Fprintf(p.log, "mooreland: %v\nusage: %s\nSee '%s --help'.\n", err, command.UseLine(), command.CommandPath())
		return badUsage
	}
	fmt.Fprintf(p.log, "mooreland: %v\n", err)
	return badInput
}

func (p *program) root(window Window) *cobra.Command {
	root := &cobra.Command{
		Use:   "mooreland [FILE]",
		Short: "Draw a map, evolve a small state machine on it, and watch it work",
		Long: "With no command, mooreland opens its window, on FILE if one is given: a map, a scenario,\n" +
			"a script, a machine or a saved run. With --evaluator, your program judges what the window\n" +
			"evolves. Every command works with no display.",
		Version:          version.String(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { p.working = true },
		Args: func(root *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			root.SuggestionsMinimumDistance = 2
			_, builtin, _ := p.worlds.Scenario(args[0]) // the window says what is wrong with one
			if _, err := os.Stat(args[0]); err != nil && !builtin && !slices.Contains(library.MapNames(), args[0]) &&
				(len(args) > 1 || len(root.SuggestionsFor(args[0])) > 0) {
				return unknownCommand(root, args[0])
			}
			return cobra.MaximumNArgs(1)(root, args)
		},
	}
	flags := (&planFlags{set: root.Flags()}).addEvaluatorFlags()
	flags.set.StringArrayVar(&flags.maps, "map", nil, "a map `FILE` or built-in map in place of the scenario's")
	flags.set.StringArrayVar(&flags.sets, "set", nil, "a parameter, as `KEY=VALUE`; 'mooreland list SCENARIO' names them")
	addMapFlags(flags.set, &flags.mapOptions)
	root.RunE = func(command *cobra.Command, args []string) error {
		if flags.patience <= 0 {
			return usagef("--evaluator-timeout must be above 0")
		}
		settings, err := flags.settings()
		if err != nil {
			return err
		}
		if len(flags.maps) > 1 {
			return usagef("the window shows one --map, not %d", len(flags.maps))
		}
		p.worlds.Launch = setup.Launch{Map: append(flags.maps, "")[0], Reading: flags.mapOptions, Settings: settings}
		if flags.evaluator != "" {
			p.worlds.Judge = p.judge(flags)
		}
		p.locked(func() { p.window = true })
		return window(command.Context(), p.worlds.Public(), append(args, "")[0])
	}
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(p.list(), p.starter(), p.evolve(), p.run(), p.tournament(), p.explain(), p.check(), p.learn(), p.adapt(), p.study(), p.report(), p.render(), p.export(), p.maps())
	return root
}

func unknownCommand(parent *cobra.Command, name string) error {
	var names []string
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			names = append(names, command.Name())
		}
	}
	return usageError{suggest.Unknown("command", name, names)}
}

func suggestFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return suggest.Unknown("flag", "--"+unknown.GetSpecifiedName(), names)
}

func printJSON[T any](p *program, value T) error {
	data, err := jsonfile.Encode(value)
	if err == nil {
		_, err = p.out.Write(data)
	}
	return err
}

// table prints what fill writes, with its tabs lined up.
func (p *program) table(fill func(w io.Writer)) error {
	w := tabwriter.NewWriter(p.out, 0, 0, 2, ' ', 0)
	fill(w)
	return w.Flush()
}

// progress returns a bar that shows only on a terminal.
func (p *program) progress(what string, total int) *progressbar.ProgressBar {
	file, ok := p.log.(*os.File)
	return progressbar.NewOptions(max(1, total), progressbar.OptionSetWriter(p.log), progressbar.OptionSetDescription(what),
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(file.Fd()))), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
