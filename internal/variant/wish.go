package variant

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// Most is the limit on the variants of one run.
const Most = 12

// Any world can be aimed at these, unless it has a measure of the same name.
const (
	Solved  = "solved"
	Fitness = "fitness"
)

// A Wish says which variants a run is to give. The zero one asks for none.
type Wish struct {
	Measure string    `json:"measure,omitempty"`
	Values  []float64 `json:"values,omitempty"` // of the measure, a variant for each
	Tune    []string  `json:"tune,omitempty"`   // the world's parameters that aiming may move
	Variety int       `json:"variety,omitempty"`
}

// IsZero reports whether it asks for nothing.
func (w Wish) IsZero() bool { return len(w.Values) == 0 && len(w.Tune) == 0 && w.Variety == 0 }

// WithAim returns the wish with more values, from MEASURE=VALUE,VALUE.
func (w Wish) WithAim(text string) (Wish, error) {
	measure, values, ok := strings.Cut(text, "=")
	measure = strings.TrimSpace(measure)
	if !ok || measure == "" {
		return w, fmt.Errorf("an aim is MEASURE=VALUE, as in solved=0.5, and not %q", suggest.Shorten(text))
	} else if w.Measure != "" && !strings.EqualFold(w.Measure, measure) {
		return w, fmt.Errorf("a run aims at one measure, and not at both %s and %s", suggest.Shorten(w.Measure), suggest.Shorten(measure))
	}
	w.Measure = measure
	for word := range strings.SplitSeq(values, ",") {
		value, err := textfile.Number(strings.TrimSpace(word))
		if err != nil {
			return w, fmt.Errorf("an aim's values are numbers with commas between them, as in 0.2,0.5, and %q is none", suggest.Shorten(word))
		}
		w.Values = append(slices.Clip(w.Values), value)
	}
	return w, nil
}

// Flags returns the wish as words of a command line.
func (w Wish) Flags() (words []string) {
	var values []string
	for _, value := range w.Values {
		values = append(values, textfile.Format(value))
	}
	if values != nil {
		words = append(words, "--aim", w.Measure+"="+strings.Join(values, ","))
	}
	for _, name := range w.Tune {
		words = append(words, "--tune", name)
	}
	if w.Variety > 0 {
		words = append(words, "--variety", strconv.Itoa(w.Variety))
	}
	return words
}

// Check says why a run of the plan could not grant the wish, before any search.
func (w Wish) Check(p plan.Plan) error {
	switch aims := len(w.Values); {
	case w.IsZero():
		return nil
	case aims > 0 && w.Variety != 0:
		return errors.New("a run has an aim or a variety, and not both")
	case aims == 0 && len(w.Tune) > 0:
		return errors.New("a parameter is tuned towards an aim, so --tune needs --aim")
	case aims > Most:
		return fmt.Errorf("an aim takes up to %d values, not %d", Most, aims)
	case aims == 0 && (w.Variety < 1 || w.Variety > Most):
		return fmt.Errorf("a variety is of 1 to %d machines, not %d", Most, w.Variety)
	case p.Settings.Agent != "":
		return fmt.Errorf("variants are machines, and this run works on the built-in agent %s; use --agent machine", p.Settings.Agent)
	case p.League():
		return fmt.Errorf("variants are of one role, against given machines for the others; choose among %s with --role", textfile.List(p.Spec().RoleNames()))
	case aims == 0:
		return nil
	}
	g, err := gaugeOf(p.Spec(), w.Measure)
	if err != nil {
		return err
	}
	for _, value := range w.Values {
		if g.share && !(value >= 0 && value <= 1) {
			return fmt.Errorf("solved is a share from 0 to 1, as in solved=0.5, and not %s", textfile.Format(value))
		} else if !(value >= -1e12 && value <= 1e12) {
			return fmt.Errorf("an aim must be from -1e12 to 1e12, not %g", value)
		}
	}
	_, err = tunable(p, w.Tune)
	return err
}

// A gauge reads one number off an episode.
type gauge struct {
	name  string
	share bool
	read  func(episode) float64
}

func gaugeOf(spec sim.Spec, name string) (gauge, error) {
	var gauges []gauge
	for i, measure := range spec.Measures {
		gauges = append(gauges, gauge{name: measure.Name, read: func(e episode) float64 { return e.measures[i] }})
	}
	gauges = append(gauges, gauge{Solved, true, func(e episode) float64 { return e.solved }}, gauge{name: Fitness, read: fitnessOf})
	var names []string
	for _, g := range gauges {
		if strings.EqualFold(g.name, name) {
			return g, nil
		}
		names = append(names, g.name)
	}
	return gauge{}, suggest.Unknown("measure", name, names)
}

func fitnessOf(e episode) float64 { return e.fitness }

// tunable finds the named parameters, or says why one cannot be tuned.
func tunable(p plan.Plan, names []string) (params []sim.Param, err error) {
	spec, declared := p.Spec(), p.Scenario.Params.Params()
	for _, name := range names {
		named := func(param sim.Param) bool { return strings.EqualFold(param.Name, strings.TrimSpace(name)) }
		index := slices.IndexFunc(declared, named)
		if index < 0 {
			return nil, suggest.Unknown("parameter", name, p.Scenario.Params.Names())
		}
		param := declared[index]
		_, own := p.Scenario.Trainee().Own[param.Name]
		switch {
		case param.Choices != nil:
			return nil, fmt.Errorf("%s is a choice among words, and only numbers can be tuned", param.Name)
		case param.Name == spec.SizeWeight || slices.ContainsFunc(spec.Measures, func(m sim.Measure) bool { return m.Weight == param.Name }):
			return nil, fmt.Errorf("%s is a weight of fitness, so tuning it would change the score and not the play", param.Name)
		case own:
			return nil, fmt.Errorf("the scenario gives its agent a %s of its own, so tuning the world's would do nothing", param.Name)
		case !slices.ContainsFunc(params, named):
			params = append(params, param)
		}
	}
	return params, nil
}
