package park

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/sim"
)

// inspectFixture tells who uses an object, who is on the way, and who knows of it.
func (s *scene) inspectFixture(which id) sim.Insight {
	f, u := s.fixture(which), s.use(which)
	panel := sim.Panel{Title: "Visitors", Columns: []string{"Who", "Is", "To", "Believes it"}}
	var others [][]string
	for i := range s.agents {
		a := &s.agents[i]
		known := a.recall(which)
		if a.gone || known == nil {
			continue
		}
		var is, goal string
		switch {
		case a.using == which:
			is = "using it"
		case a.queuing == which:
			is = fmt.Sprint("number ", u.placeOf(a.id)+1, " in the queue")
		case a.target() == which:
			is = "on the way"
		default:
			others = append(others, []string{a.name, "elsewhere", "", s.judge(known, false).why})
			continue
		}
		if g := a.goal(); g != nil {
			goal = g.Name
		}
		panel.Rows = append(panel.Rows, []string{a.name, is, goal, s.judge(known, false).why})
	}
	panel.Rows = append(panel.Rows, others...)
	var goals []string
	for _, g := range s.task.goals {
		if slices.Contains(g.needs, f.kind) {
			goals = append(goals, g.Name)
		}
	}
	fields := []sim.Field{{Name: "Seats taken", Value: fmt.Sprint(u.others(0), " of ", f.room)}}
	if f.queue > 0 {
		fields = append(fields, sim.Field{Name: "In the queue", Value: fmt.Sprint(u.waiting, " of ", len(f.line))})
	}
	fields = append(fields, sim.Field{Name: "For", Value: cmp.Or(strings.Join(goals, ", "), "no goal")}, sim.Field{Name: "Known to", Value: fmt.Sprint(len(panel.Rows))})
	return sim.Insight{Fields: fields, Panels: []sim.Panel{panel}}
}
