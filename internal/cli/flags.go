package cli

import (
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

const maxWorkers = 1024

func addMapFlags(flags *pflag.FlagSet, options *mapfmt.Options) {
	flags.BoolVar(&options.Invert, "invert", false, "in a picture, white is wall")
	flags.BoolVar(&options.OneWall, "one-is-wall", false, "in a text grid, 1 is wall")
	flags.StringArrayVar(&options.Layers, "layer", nil, "in a Tiled or LDtk level, a layer that counts, by `NAME`, path or number; may repeat")
	flags.StringArrayVar(&options.Skipped, "skip-layer", nil, "a layer that does not count, by `NAME`, path or number; may repeat")
	flags.StringVar(&options.Level, "level", "", "in an LDtk project, the level `NAME`")
	flags.Var(penaltiesFlag{&options.Penalties}, "penalty", "as `NAME=N`, that of an LDtk value, a Tiled class, a layer, ROS's unknown, or a value in a text grid; may repeat")
	flags.Float64Var(&options.CellSize, "cell-size", 0, "a cell `SIZE` in place of the map's own")
}

// A penaltiesFlag collects NAME=N.
type penaltiesFlag struct{ list *[]mapfmt.NamedPenalty }

func (f penaltiesFlag) Type() string   { return "stringArray" }
func (f penaltiesFlag) String() string { return "" }

func (f penaltiesFlag) Set(text string) error {
	named, err := mapfmt.ParseNamedPenalty(text)
	*f.list = append(*f.list, named)
	return err
}

func addJSONFlag(command *cobra.Command) *bool {
	return command.Flags().Bool("json", false, "print one JSON object")
}

// planFlags are the flags that change a scenario.
type planFlags struct {
	set               *pflag.FlagSet
	maps, testMaps    []string
	mapOptions        mapfmt.Options
	sets              []string
	seed              uint64
	search, agent     string
	seedMachine, keep string
	role              string
	searches          bool // the command evolves
	entrants          bool // the command reads the roles' machines itself
	evaluator         string
	patience          time.Duration
	workers           int
	stepwise          bool
}

func (p *program) addPlanFlags(command *cobra.Command) *planFlags {
	f := &planFlags{set: command.Flags()}
	f.set.StringArrayVar(&f.maps, "map", nil, "a map `FILE` or built-in map in place of the scenario's; may repeat")
	f.set.StringArrayVar(&f.sets, "set", nil, "a parameter, as `KEY=VALUE`; 'mooreland list SCENARIO' names them")
	f.set.StringVar(&f.agent, "agent", "", "the built-in agent `NAME`, in place of a machine")
	f.set.StringVar(&f.role, "role", "", "in a world with roles, the one `ROLE` to work on")
	f.set.Uint64Var(&f.seed, "seed", 1, "the seed `N`, which fixes the result")
	f.set.IntVar(&f.workers, "workers", 0, "use `N` cores; 0 for all")
	addMapFlags(f.set, &f.mapOptions)
	p.addVariantFlag(f.set)
	command.ValidArgsFunction = func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
		scenarios, _ := p.worlds.Scenarios() // completion has no way to report
		for _, scenario := range scenarios {
			names = append(names, scenario.Name)
		}
		return names, cobra.ShellCompDirectiveDefault
	}
	return f
}

func (f *planFlags) addSearchFlags() *planFlags {
	f.set.StringVar(&f.search, "search", "", "the search `NAME`: auto (the default), classic or random")
	f.set.StringArrayVar(&f.testMaps, "test-map", nil, "also score the champion on this map `FILE`; may repeat")
	f.searches = true
	addMachines(f.set, &f.seedMachine, "start the search from the machine `M`: a genome, a machine file or a saved run")
	f.set.StringVar(&f.keep, "keep", "", "`WHAT` of that machine must stay: with structure only its thresholds and timers change, and with all the search only adds")
	return f.addEvaluatorFlags()
}

func (f *planFlags) addEvaluatorFlags() *planFlags {
	f.set.StringVar(&f.evaluator, "evaluator", "", "have this shell `COMMAND` judge machines, over JSON lines")
	f.set.DurationVar(&f.patience, "evaluator-timeout", 30*time.Second, "the longest `TIME` that it may take to answer")
	return f
}

func (f *planFlags) addStepwiseFlag() *planFlags {
	f.set.BoolVar(&f.stepwise, "stepwise", false, "go tick by tick as the window does; slower, with the same result")
	return f
}

func splitSetting(flag, text string) (setup.Setting, error) {
	key, value, ok := strings.Cut(text, "=")
	if !ok {
		return setup.Setting{}, usagef("--%s takes KEY=VALUE, not %q", flag, text)
	}
	return setup.Setting{Key: key, Value: value, Where: "--" + flag}, nil
}

func (f *planFlags) settings() (settings []setup.Setting, err error) {
	for _, text := range f.sets {
		setting, err := splitSetting("set", text)
		if err != nil {
			return nil, err
		}
		settings = append(settings, setting)
	}
	if f.set.Changed("search") {
		settings = append(settings, setup.Setting{Key: "search", Value: f.search, Where: "--search"})
	}
	if f.set.Changed("agent") {
		settings = append(settings, setup.Setting{Key: "agent", Value: f.agent, Where: "--agent"})
	}
	if f.set.Changed("seed") {
		settings = append(settings, setup.Setting{Key: "seed", Value: strconv.FormatUint(f.seed, 10)})
	}
	return settings, nil
}

// words returns the flags that were given, as they would be typed.
func words(flags *pflag.FlagSet, keep func(name string) bool) (words []string) {
	flags.Visit(func(flag *pflag.Flag) {
		list, repeats := flag.Value.(pflag.SliceValue)
		switch name := "--" + flag.Name; {
		case !keep(flag.Name):
		case repeats:
			for _, value := range list.GetSlice() {
				words = append(words, name, value)
			}
		case flag.Value.Type() != "bool":
			words = append(words, name, flag.Value.String())
		case flag.Value.String() == "true":
			words = append(words, name)
		}
	})
	return words
}
