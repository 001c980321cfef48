package plan

import (
	"regexp"
	"slices"
	"strings"
)

// evaluator returns the command that judges the plan's machines, or "".
func (p Plan) evaluator() string {
	if judged, ok := p.Scenario.World.(interface{ Judge() string }); ok {
		return judged.Judge()
	}
	return ""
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
