package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/variant"
)

// wishFlags ask evolve for variants.
type wishFlags struct {
	set        *pflag.FlagSet
	aims, tune []string
	variety    int
}

func addWishFlags(set *pflag.FlagSet) *wishFlags {
	f := &wishFlags{set: set}
	set.StringArrayVar(&f.aims, "aim", nil, "also find a variant with this mean, as `MEASURE=VALUE`; solved=0.2,0.5,0.8 gives a ladder")
	set.StringSliceVar(&f.tune, "tune", nil, "let --aim also move the world's parameter `PARAM`; may repeat")
	set.IntVar(&f.variety, "variety", 0, "also find up to `N` good variants that act differently")
	return f
}

// wish is what the flags ask for, or else what a saved run that is being repeated had.
func (f *wishFlags) wish(opened plan.Plan, saved *lab.Result) (wish variant.Wish, err error) {
	wish = variant.Wish{Tune: f.tune, Variety: f.variety}
	for _, aim := range f.aims {
		wish, err = wish.WithAim(aim)
		if err != nil {
			return wish, usagef("--aim: %w", err)
		}
	}
	if f.set.Changed("variety") && f.variety == 0 {
		return wish, fmt.Errorf("a variety is of 1 to %d machines, not 0", variant.Most)
	}
	if wish.IsZero() && saved != nil && len(saved.Variants) > 0 && saved.Variants[0].Machine.Role == opened.Spec().RoleName() {
		wish = saved.Wish
	}
	return wish, wish.Check(opened)
}

func (p *program) addVariants(ctx context.Context, run *lab.Run, result *lab.Result, wish variant.Wish) error {
	if wish.IsZero() {
		return nil
	}
	const steps = 100
	bar := p.progress("variants", steps)
	defer bar.Finish()
	return run.AddVariants(ctx, result, wish, func(progress variant.Progress) {
		_ = bar.Set(steps * progress.Played / progress.Most) // a bar that cannot be drawn stops nothing
	})
}

// A variantFlag is --variant, which holds for each saved run that a command reads.
type variantFlag struct {
	number int                        // 0 for none
	taken  map[string]variant.Variant // by the run's path
}

func (p *program) addVariantFlag(set *pflag.FlagSet) {
	set.Var(&p.variant, "variant", "of a run made with --aim or --variety, take variant `I`, from 1, in place of the champion")
}

func (f *variantFlag) Type() string   { return "int" }
func (f *variantFlag) String() string { return strconv.Itoa(f.number) }

func (f *variantFlag) Set(text string) (err error) {
	f.number, err = strconv.Atoi(text)
	if err != nil || f.number < 1 {
		return fmt.Errorf("variants are counted from 1")
	}
	return nil
}

// takeVariants finds the variant in each of the files that is a run with any. There must be one.
func (p *program) takeVariants(paths ...string) error {
	if p.variant.number == 0 {
		return nil
	}
	p.variant.taken = map[string]variant.Variant{}
	lack := usagef("--variant needs a saved run, made with --aim or --variety")
	for _, path := range paths {
		if path == "" || setup.IsGenome(path) {
			continue
		}
		data, err := safefile.Read(path)
		if err != nil && !safefile.Exists(path) && strings.HasSuffix(path, ".json") {
			return err
		} else if err != nil || jsonfile.Format(data) != lab.RunFormat {
			continue
		}
		run, err := lab.ParseRunFile(path, data)
		if err != nil {
			return err
		}
		v, err := run.Variant(p.variant.number)
		if err != nil && len(run.Variants) > 0 {
			return fmt.Errorf("%s: %w", path, err)
		} else if err != nil {
			lack = fmt.Errorf("%s: %w", path, err)
		} else {
			p.variant.taken[path] = v
		}
	}
	if len(p.variant.taken) == 0 {
		return lack
	}
	return nil
}

// openVariants puts in force the parameters of the variants that are taken, and gives a saved run its own for a champion.
func (p *program) openVariants(name string, opened plan.Plan, saved *lab.Result, f *planFlags) (_ plan.Plan, _ *lab.Result, err error) {
	paths := []string{name}
	for _, text := range f.machines().given {
		_, path := splitRole(text)
		paths = append(paths, path)
	}
	if p.variant.number == 0 {
		if saved != nil && len(saved.Wish.Values) > 0 && len(paths) == 1 && !f.searches {
			p.remindOfVariants(name)
		}
		return opened, saved, nil
	} else if err := p.takeVariants(paths...); err != nil {
		return opened, nil, err
	}
	if _, ok := p.variant.taken[name]; ok && saved != nil {
		saved = saved.Playing(saved.Variants[p.variant.number-1].Machine)
	}
	for _, path := range paths {
		opened, err = p.variant.taken[path].InForce(opened)
		if err != nil {
			return opened, nil, fmt.Errorf("%s: variant %d: %w", path, p.variant.number, err)
		}
	}
	opened.Origin = append(slices.Clip(opened.Origin), "--variant", p.variant.String())
	return opened, saved, nil
}

func (p *program) remindOfVariants(path string) {
	fmt.Fprintf(p.log, "%s: this is the run's champion; --variant 1 takes the first machine that was aimed\n", path)
}

// readMachine is [lab.LoadMachineFile], but for a run whose variant is taken.
func (p *program) readMachine(opened plan.Plan, path string) (fsm.File, error) {
	if v, ok := p.variant.taken[path]; ok && (v.Machine.Role == "" || v.Machine.Role == opened.Spec().RoleName()) {
		return setup.Adopt(opened.Spec(), path, v.Machine)
	}
	return lab.LoadMachineFile(opened, path)
}

// variantLayouts is how many layouts the variant that is taken was reported on, or else the usual number.
func (p *program) variantLayouts() (layouts int) {
	for _, v := range p.variant.taken {
		layouts = max(layouts, v.Episodes)
	}
	return max(layouts, lab.UnseenEpisodes)
}

// exportedVariant returns the machine, and says what no export holds.
func (p *program) exportedVariant(path, scenario, role string) (fsm.File, error) {
	if err := p.takeVariants(path); err != nil {
		return fsm.File{}, err
	}
	v := p.variant.taken[path]
	if role != "" && !strings.EqualFold(v.Machine.Role, strings.TrimSpace(role)) {
		return fsm.File{}, fmt.Errorf("%s: this holds no variant for the role %q", path, role)
	}
	if tuning := v.Tuning(); tuning != "" {
		p.warn(fmt.Sprintf("variant %d meets its aim with %s, which no export holds; set that in your game, or with --set", p.variant.number, tuning))
	}
	if scenario == "" {
		return v.Machine, nil
	}
	return p.machineFile(path, scenario, v.Machine.Role)
}

func printVariants(w io.Writer, r *lab.Result) {
	if len(r.Variants) == 0 {
		return
	}
	fmt.Fprintf(w, "\nVariants, on %d unseen layouts. 'run RUN --variant I' and 'export RUN --variant I' take one:\n", r.Variants[0].Episodes)
	if r.Wish.Variety > 0 {
		fmt.Fprintln(w, "  I\tgain\tfitness\tsolved\ttransitions\ttime")
	} else {
		fmt.Fprintln(w, "  I\taim\treached\tfitness\tsolved\ttransitions\tchanges")
	}
	for i, v := range r.Variants {
		var verdict string
		var notes []string
		if v.Aim != nil {
			verdict = fmt.Sprintf("%s=%s\t%s", v.Aim.Measure, textfile.Format(v.Aim.Value), textfile.Rounded(v.Aim.Reached, 3))
			if !v.Aim.Met {
				verdict += " (missed)"
			}
			notes = slices.DeleteFunc(append([]string{v.Tuning()}, v.Aim.Changes...), func(note string) bool { return note == "" })
		} else {
			verdict = textfile.Rounded(*v.Gain, 2)
			for _, action := range v.Machine.Vocabulary.Actions {
				if share := v.ActionShares[action]; share >= 0.005 {
					notes = append(notes, fmt.Sprintf("%s %.0f %%", action, 100*share))
				}
			}
		}
		fmt.Fprintf(w, "  %d\t%s\t%s\t%s\t%d\t%s\n", i+1, verdict, textfile.Rounded(v.Fitness, 2), percent(v.Solved), v.Machine.Machine.Transitions(), pen.OneLine(strings.Join(notes, "; ")))
	}
}
