package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/setup"
)

// Evaluator returns the command that judges the plan's machines, or "".
func (p Plan) Evaluator() string {
	if judged, ok := p.Scenario.World.(interface{ Judge() string }); ok {
		return judged.Judge()
	}
	return ""
}

// Judged hands the scoring of a plan to a judge. With no plan, the judge describes its world.
func Judged(base *Plan, judge setup.Judge) (Plan, error) {
	var known *setup.Scenario
	if base != nil {
		known = &base.Scenario
	}
	scenario, err := judge.Scenario(known)
	if err != nil {
		return Plan{}, err
	}
	p, err := New(scenario)
	p.Origin = []string{"--evaluator", p.Evaluator()}
	if base != nil {
		p.Origin, p.Seed, p.LayoutSeed = slices.Concat(base.Origin, p.Origin), base.Seed, base.LayoutSeed
	}
	return p, err
}

var evaluatorFlag = regexp.MustCompile(` --evaluator ((?:'[^']*'|\\'|[^ ])+)`)

// RecallEvaluator migrates a file of version 1, which names its judge only in the
// command lines that made it. Runs that were pooled already match no one judge.
func (s *Saved) RecallEvaluator(commands ...string) {
	if root, _, _ := strings.Cut(s.Scenario, "\n"); !strings.Contains(root, ` world="external"`) {
		return
	}
	var judges []string
	for _, command := range commands {
		if match := evaluatorFlag.FindStringSubmatch(command); match != nil {
			judges = append(judges, strings.NewReplacer(`'\''`, "'", "'", "").Replace(match[1]))
		}
	}
	slices.Sort(judges)
	s.Evaluator = strings.Join(slices.Compact(judges), " or ")
}
