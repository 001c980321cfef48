package park

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/sim"
)

// rules are all that a script can add to or change. Once they are in use they never change.
type rules struct {
	goals      []*goal // people's first, in the order of a machine's actions
	conditions []condition
	models     []*model    // by kind
	feelings   []feeling   // a script's own, which follow the built-in numbers
	settings   []sim.Param // the constants first
	newGoals   []*goal     // a script's own, each with a measure
}

func builtinRules() *rules {
	r := &rules{goals: allGoals(), conditions: allConditions(), models: builtinModels()}
	for c := range constants {
		r.settings = append(r.settings, c.param())
	}
	for _, g := range r.goals {
		r.addFactor(g, constantsGroup)
	}
	r.numberGoals()
	return r
}

func (r *rules) numberGoals() {
	slices.SortStableFunc(r.goals, func(a, b *goal) int { return cmp.Compare(a.roles&bird, b.roles&bird) })
	for i, g := range r.goals {
		g.number = i + 1
	}
}

// key is the goal's name as it starts those of its settings: chase_birds.
func (g *goal) key() string {
	if g.roles == bird && g.Name == stroll {
		return "hop"
	}
	return strings.ToLower(regexp.MustCompile(`([a-z0-9])([A-Z])`).ReplaceAllString(g.Name, "${1}_$2"))
}

func (g *goal) factorParam(group string) sim.Param {
	return sim.Param{Name: g.key() + "_desire", Help: "Multiplies the desire to " + g.Name + " (" + g.Help + "); with 0 nobody wants to", Default: 1, Max: 10, Live: true, Group: group}
}

func (r *rules) addFactor(g *goal, group string) {
	g.factor, r.settings = len(r.settings), append(r.settings, g.factorParam(group))
}

// setting returns where a setting is in the list, or −1.
func (r *rules) setting(name string) int {
	return slices.IndexFunc(r.settings, func(p sim.Param) bool { return p.Name == name })
}

// numbers counts the traits and feelings.
func (r *rules) numbers() number { return numbers + number(len(r.feelings)) }

func (r *rules) param(n number) sim.Param {
	if n < numbers {
		return n.param()
	}
	return r.feelings[n-numbers].Param
}

// dials are the traits and feelings that matter to a role.
func (r *rules) dials(of role) []number {
	dials := []number{sociability, dynamism, energy, shyness, thirst}
	if of == bird {
		dials = []number{energy, hunger}
	}
	for i, f := range r.feelings {
		if f.roles&of != 0 {
			dials = append(dials, numbers+number(i))
		}
	}
	return dials
}
