package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A difference is a setting, and its value on each side.
type difference struct {
	key    string
	values [2]string
}

// differences lists those that bear on both sides' runs, apart from what each works on.
func differences(plans [2]plan.Plan) (found []difference) {
	ofMachines := func(key string) bool {
		return slices.Contains([]string{"states", "encoding", "start", "policy"}, key) || strings.HasPrefix(key, "priority_")
	}
	builtin := plans[0].Builtin().Name != "" || plans[1].Builtin().Name != ""
	for _, pair := range [][2]sim.Values{{plans[0].Scenario.Params, plans[1].Scenario.Params}, {plans[0].Form(), plans[1].Form()}} {
		for _, key := range pair[0].Names() {
			d := difference{key, [2]string{pair[0].Text(key), pair[1].Text(key)}}
			if d.values[0] != d.values[1] && key != "machine" && key != "agent" && !(builtin && ofMachines(key)) {
				found = append(found, d)
			}
		}
	}
	return found
}

// Fairness names all in which two plans differ. They are like for like if that is only what each works on.
func Fairness(plans [2]plan.Plan) (text string, fair bool) {
	var unlike []string
	if Subject(plans[0]) != Subject(plans[1]) {
		unlike = []string{fmt.Sprintf("kind (%s, %s)", Subject(plans[0]), Subject(plans[1]))}
	}
	others := differences(plans)
	for _, d := range others {
		unlike = append(unlike, fmt.Sprintf("%s (%s, %s)", d.key, d.values[0], d.values[1]))
	}
	switch {
	case others != nil:
		text = "Not like for like: the sides differ in " + strings.Join(unlike, ", ") + "."
	case unlike != nil:
		text = "The sides differ only in " + unlike[0] + "."
	default:
		text = "The sides do not differ."
	}
	if plans[0].Builtin().Name == "" && plans[1].Builtin().Name == "" && plans[0].Settings.Encoding == plans[1].Settings.Encoding {
		return fmt.Sprintf("%s Both use the %s encoding.", text, plans[0].Settings.Encoding), others == nil
	}
	for side, p := range plans {
		if name := p.Builtin().Name; name != "" && (side == 0 || name != plans[0].Builtin().Name) {
			text += " " + name + map[bool]string{true: " has its numbers tuned.", false: " is only scored."}[p.Searches()]
		}
	}
	return text, others == nil
}

// Verdict is the latest study's, with each side named by all that sets it apart.
func (c *Comparison) Verdict() string {
	verdict := c.Summary.Comparisons[0]
	for side, name := range []*string{&verdict.A, &verdict.B} {
		var marks []string
		for _, d := range differences(c.Studied) {
			marks = append(marks, d.key+"="+d.values[side])
		}
		if marks != nil {
			*name += " (" + strings.Join(marks, ", ") + ")"
		}
	}
	return verdict.Sentence()
}

// asWeighedNow returns a run's champion and its fitness under the weights in hand, whatever it was trained under.
func (s *Session) asWeighedNow(r *Run) (Driver, float64) {
	spec, own := s.Spec, r.Plan.Scenario.Params
	if !slices.Equal(own.Names(), s.Plan.Scenario.Params.Names()) || own.Equal(s.Plan.Scenario.Params) {
		return r.Champion(), r.Result.Fitness
	}
	var measures []float64
	for _, measure := range spec.Measures {
		measures = append(measures, r.Result.Measures[measure.Name])
	}
	company, _ := r.Plan.Scenario.Company() // it has been run
	fitness, champion := setup.WeightsOf(spec, s.Plan.Scenario.Params).Fitness(measures, r.Result.Transitions*company.Crew()), r.Champion()
	champion.Name, champion.reweighed = r.named("champion", fitness, r.Result.Driver).Name, true
	return champion, fitness
}
