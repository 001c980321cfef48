package park

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
)

// Things implements [sim.Scene].
func (s *scene) Things() []sim.Thing {
	things, cell := make([]sim.Thing, 0, len(s.agents)+len(s.fixtures)), s.land.Grid.CellSize
	for i := range s.agents {
		a := &s.agents[i]
		if a.gone {
			continue
		}
		at, height := s.centerOf(a, 1)
		thing := sim.Thing{
			ID: sim.ID(a.id), Kind: sim.AgentKind, Label: a.name, Runner: a.runner,
			At: s.inWorld(at), Radius: 0.45 * height * cell,
		}
		if g := a.goal(); g != nil && a.role != bird {
			thing.Action = g.number
		}
		things = append(things, thing)
	}
	for i := range s.fixtures {
		if f := &s.fixtures[i]; !f.gone {
			things = append(things, sim.Thing{
				ID: sim.ID(firstFixture) + sim.ID(i), Kind: f.Name, Label: f.name(), At: s.inWorld(f.middle()), Radius: 0.45 * float64(f.box.Dx()) * cell,
			})
		}
	}
	return things
}

func (s *scene) present(thing sim.ID) (*agent, bool) {
	if thing < 1 || int(thing) > len(s.agents) || s.agent(id(thing)).gone {
		return nil, false
	}
	return s.agent(id(thing)), true
}

func whole(level float64) string { return kit.Rounded(level, 0) }

// Inspect implements [sim.Scene].
func (s *scene) Inspect(thing sim.ID) (sim.Insight, bool) {
	if _, ok := s.standing(thing); ok {
		return s.inspectFixture(id(thing)), true
	}
	a, ok := s.present(thing)
	if !ok {
		return sim.Insight{}, false
	}
	insight := sim.Insight{Fields: s.fields(a), Panels: []sim.Panel{s.goalsPanel(a), s.storyPanel(a), s.memoryPanel(a), s.sensesPanel(a)}}
	if a.runner != nil {
		insight.Senses = &pilot{scene: s, agent: a, looks: true}
	}
	if a.role != bird {
		s.report(&a.tally, &insight.Outcome, a.runner, a.longestStall)
	}
	for _, n := range s.task.dials(a.role) {
		insight.Dials = append(insight.Dials, sim.Dial{Param: s.task.param(n), Value: math.Round(a.levels[n])})
	}
	return insight, true
}

var _ sim.Adjustable = (*scene)(nil)

// Adjust implements [sim.Adjustable].
func (s *scene) Adjust(thing sim.ID, name string, value float64) error {
	if index := s.task.setting(name); thing == 0 && index >= 0 {
		s.settings = slices.Clone(s.settings)
		s.settings[index] = value
		for i := range s.agents {
			s.agents[i].settings = s.settings
		}
		return nil
	}
	if a, ok := s.present(thing); ok {
		for _, n := range s.task.dials(a.role) {
			if s.task.numberNames[n] == name {
				a.levels[n] = within(value)
				return nil
			}
		}
	}
	return fmt.Errorf("%s is not a trait or a feeling of anyone selected", name)
}

func (s *scene) fields(a *agent) (fields []sim.Field) {
	add := func(name, value string) { fields = append(fields, sim.Field{Name: name, Value: value}) }
	if g := a.goal(); g != nil && a.role == bird {
		add("Goal", g.Name)
	}
	add("Is", a.role.String()+", "+a.pose.String())
	if g := a.goal(); g != nil && g.steps != nil {
		add("Step", fmt.Sprint(a.errand().step+1, ": ", g.steps[a.errand().step].name))
	}
	if a.queuing != 0 {
		add("In the queue", fmt.Sprint("number ", s.use(a.queuing).placeOf(a.id)+1))
	}
	if with := cmp.Or(a.partner, a.target()); with != 0 {
		add("Mind on", s.nameOf(with))
	}
	if a.intent.Active != intent.None {
		add(a.strainName(), whole(a.intent.Goals()[a.intent.Active].Desire))
	}
	var stack []string
	for _, frame := range slices.Backward(a.intent.Stack()) {
		stack = append(stack, a.goals[frame.Goal].Name)
	}
	add("Stack", cmp.Or(strings.Join(stack, ", "), "empty"))
	if a.role == bird {
		add("Fear", whole(a.fear))
	} else {
		add("Wellbeing", whole(a.wellbeing()))
	}
	return fields
}

// goalsPanel appraises a copy of the agent, so that looking changes nothing.
func (s *scene) goalsPanel(original *agent) sim.Panel {
	a := original.clone()
	panel := sim.Panel{Title: "Goals", Columns: []string{"Goal", "Priority", "Feasibility", "Desire", "Because"}, Lit: a.intent.Active + 1}
	reasons := make([]string, len(a.goals))
	for i := range a.goals {
		if err := s.looking(func() { reasons[i] = s.appraise(&a, i).why }); err != nil && s.err == nil {
			reasons[i] = err.Error()
		}
	}
	for i, record := range a.intent.Goals() {
		desire := whole(record.Desire)
		if i == a.intent.Active {
			desire, reasons[i] = strings.ToLower(a.strainName())+" "+desire, a.whyActive()+"; "+reasons[i]
		}
		panel.Rows = append(panel.Rows, []string{
			a.goals[i].Name, strconv.Itoa(a.intent.Priority(i)), whole(record.Feasibility), desire, reasons[i],
		})
	}
	return panel
}

// strainName says what the active goal's record holds in place of its desire.
func (a *agent) strainName() string {
	return [...]string{intent.Candidate: "Anxiety", intent.InProgress: "Boredom"}[a.intent.Status]
}

// whyActive is the reason that the active goal comes first, whatever its rivals have by now.
func (a *agent) whyActive() string {
	switch e, since := a.errand(), clock(a.intent.Goals()[a.intent.Active].Chosen); e.how {
	case compelled:
		return "became urgent at " + since
	case obeyed:
		return "the machine chose it at " + since
	case fellBack:
		return "nothing wanted was feasible at " + since
	default:
		return fmt.Sprintf("won at %s with %.0f × %.3g, and stays until it ends", since, e.feasibility, e.desire)
	}
}

func (s *scene) storyPanel(a *agent) sim.Panel {
	panel := sim.Panel{Title: "Story", Lit: 1}
	for _, e := range a.story.latest() {
		panel.Rows = append(panel.Rows, []string{clock(e.tick) + "  " + s.tell(e) + "."})
	}
	return panel
}

func (a *agent) memories() []memory.Neuron {
	return slices.Concat(a.places.Neurons(), a.faces.Neurons())
}

func (s *scene) memoryPanel(a *agent) sim.Panel {
	panel := sim.Panel{Title: "Memory", Columns: []string{"Thing", "Last seen", "There", "Taken", "Liked", "Barred", "So it is"}}
	for _, n := range a.memories() {
		row := []string{s.nameOf(n.Thing), "not yet"}
		if n.Seen() > 0 {
			row[1] = clock(n.Seen())
		}
		for _, feature := range [...]memory.Feature{memory.There, memory.Taken, memory.Liked, memory.Barred} {
			row = append(row, fmt.Sprintf("%.2f", n.Recall(feature)))
		}
		panel.Rows = append(panel.Rows, append(row, s.inference(a, &n)))
	}
	return panel
}

func (s *scene) inference(a *agent, n *memory.Neuron) string {
	switch {
	case n.Thing >= firstFixture:
		return s.judge(n, false).why
	case a.parentOf(s.agent(n.Thing)):
		return "their child"
	case isFriend(n):
		return "a friend"
	case role(n.Kind) == bird:
		return "a bird"
	}
	return "no friend yet"
}

func (s *scene) sensesPanel(a *agent) sim.Panel {
	panel := sim.Panel{Title: "Senses", Columns: []string{"Thing", "Sense", "Weight"}}
	held := slices.Concat(a.attractions.held(), a.company.held())
	slices.SortStableFunc(held, func(a, b percept) int { return cmp.Compare(b.weight, a.weight) })
	for _, p := range held {
		sense := "heard"
		if p.seen {
			sense = "seen"
		}
		panel.Rows = append(panel.Rows, []string{s.nameOf(p.thing), sense, fmt.Sprintf("%.2f", p.weight)})
	}
	return panel
}
