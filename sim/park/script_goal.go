package park

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim/dialect"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
)

// A draft is what a call of goal() gives. All but the name may be left out.
type draft struct {
	name, help               string
	roles                    role
	desire                   formula
	feasibility, until, then callback
	steps                    stepList
	urgent, omega            flag
	patience                 amount
	color                    tint
	icon                     markList
}

// goal adds one, or changes the parts that it gives of a built-in one.
func (r *reader) goal(c dialect.Call) error {
	d := draft{patience: 1, color: noTint}
	err := c.Unpack("name", &d.name, "who?", &d.roles, "desire?", &d.desire, "feasibility??", &d.feasibility, "steps?", &d.steps,
		"until??", &d.until, "then??", &d.then, "urgent?", &d.urgent, "omega?", &d.omega, "patience?", &d.patience,
		"help?", &d.help, "color?", &d.color, "icon?", &d.icon)
	if err := cmp.Or(err, checkTitle(d.name)); err != nil {
		return err
	} else if d.patience < 0.1 || d.patience > 100 {
		return fmt.Errorf("patience must be from 0.1 to 100, not %v", d.patience)
	}
	g, err := r.goalFor(&d)
	if err != nil {
		return err
	} else if slices.Contains(r.declared, g) {
		return fmt.Errorf("%q is declared twice", d.name)
	}
	r.declared = append(r.declared, g)
	d.apply(g)
	for _, who := range []role{adult, child, bird} {
		if len(r.repertoire(who)) > intent.MaxGoals {
			return fmt.Errorf("%s has at most %d goals, with the built-in ones", who.article(), intent.MaxGoals)
		}
	}
	return r.checkSteps(g)
}

func (r *rules) repertoire(who role) []*goal {
	return slices.DeleteFunc(slices.Clone(r.goals), func(g *goal) bool { return g.roles&who == 0 })
}

func (r *reader) goalFor(d *draft) (*goal, error) {
	var found *goal
	for _, g := range r.goals {
		if strings.EqualFold(g.Name, d.name) && (found == nil || d.roles == bird) { // people and birds each have a Stroll
			found = g
		}
	}
	switch {
	case found == nil:
		return r.newGoal(d)
	case d.roles == 0 || d.roles == found.roles:
	case d.roles&bird != found.roles&bird:
		return nil, fmt.Errorf("%s cannot pass between people and birds; give the new goal another name", found.Name)
	case found.Name == stroll:
		return nil, errors.New("everyone keeps Stroll, to fall back on")
	}
	return found, nil
}

func (r *reader) newGoal(d *draft) (*goal, error) {
	if !d.desire.given || d.steps == nil {
		var names []string
		for _, g := range r.goals {
			if !slices.Contains(names, g.Name) { // people and birds each have a Stroll
				names = append(names, g.Name)
			}
		}
		return nil, fmt.Errorf("a new goal needs both desire and steps; to change another: %w", kit.Unknown("goal", d.name, names))
	}
	g := &goal{Term: term(d.name, cmp.Or(d.help, "A goal of the script's")), roles: people, icon: art.Lettered(d.name, len(r.newGoals))}
	if g.key() == "goals" || r.checkNumberName(g.factorParam("").Name) != nil {
		return nil, fmt.Errorf("the name %q is too like one that is in use: it would give %s_desire and %[2]s_achieved", d.name, g.key())
	} else if err := checkRoom(len(r.newGoals), maxNewGoals, "goals"); err != nil {
		return nil, err
	}
	r.goals, r.newGoals = append(r.goals, g), append(r.newGoals, g)
	g.counted = len(r.newGoals)
	r.addFactor(g, "")
	return g, nil
}

func (d *draft) apply(g *goal) {
	g.Help, g.roles, g.haste = cmp.Or(d.help, g.Help), cmp.Or(d.roles, g.roles), 1/float64(d.patience)
	if d.color != noTint {
		g.icon = g.icon.Tinted(kit.Color(d.color))
	}
	if d.icon != nil {
		g.icon = g.icon.Drawn(d.icon)
	}
	if d.desire.given {
		g.want = func(s *scene, a *agent) float64 { return s.evaluate(d.desire, a, nil) }
	}
	if d.omega.given {
		g.need = !d.omega.on
	}
	if d.urgent.given {
		g.urgency = nil
	}
	if d.urgent.on {
		g.urgency = func(s *scene, a *agent) float64 { return s.want(a, g) }
	}
	if d.steps != nil {
		g.steps, g.prospect, g.plan, g.needs, g.leisurely = d.steps, d.steps.prospect, d.steps.plan, d.steps.needs(), false
	}
	if rated := g.prospect; d.feasibility.Function != nil {
		g.prospect = func(s *scene, a *agent, e *errand) prospect { return s.overrule(rated(s, a, e), d.feasibility, a, e) }
	}
	if plan := g.plan; d.until.Function != nil {
		g.plan = func(s *scene, a *agent, e *errand) action {
			if a.intent.Status == intent.InProgress && s.holds(d.until, a, e) {
				return finish()
			}
			return plan(s, a, e)
		}
	}
	g.then = d.then
}

// checkSteps refuses what those who have the goal could never do.
func (r *reader) checkSteps(g *goal) error {
	for i, st := range g.steps {
		for _, who := range []role{adult, child, bird} {
			if g.roles&who == 0 {
				continue
			} else if st.seeks && !r.notices(who, st.quarry) {
				return fmt.Errorf("in step %d: %s takes no notice of any %s", i+1, who.article(), st.quarry.name)
			} else if !slices.Contains(poses(who), st.pose) {
				return fmt.Errorf("in step %d: %s cannot be %s", i+1, who.article(), st.pose)
			}
		}
	}
	return nil
}

// overrule lets a script's function rate a goal, unless there is nothing to go for.
func (s *scene) overrule(p prospect, function callback, a *agent, e *errand) prospect {
	if p.feasibility == 0 || s.err != nil {
		return p
	}
	given := s.call(function, a, e, false)
	value, why := given, "as the script rates it"
	if pair, ok := given.(starlark.Tuple); ok && len(pair) == 2 {
		if words, ok := starlark.AsString(pair[1]); ok {
			value, why = pair[0], oneLine(words)
		}
	}
	var rating amount
	if value == starlark.True {
		return p
	} else if value != starlark.False && rating.Unpack(value) != nil {
		s.refuse(function, given, `a number, True or False, or one of those and a reason, as in 0, "no money"`)
	}
	return prospect{within(float64(rating)), why, p.target}
}
