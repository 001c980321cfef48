package view

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// A reading is a line of the inspector.
type reading struct {
	name, value, tip string
	color            palette.Color // of the value
	gap              bool          // above it
}

func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

// brief rounds a reading, but not so far that a small one reads as 0.
func brief(value float64) string {
	if math.Abs(value) < 1 {
		return textfile.Rounded(value, 2)
	}
	return textfile.Rounded(value, 1)
}

func stateReadings(spec sim.Spec, agent sim.Thing, insight sim.Insight) (lines []reading) {
	vocabulary, actions := spec.Vocabulary(), []int{agent.Action}[:min(agent.Action, 1)]
	if runner := agent.Runner; runner != nil {
		actions = runner.Actions()
		if runner.Machine().Wait() > 0 && !runner.Commanded() {
			lines = []reading{{name: "Ticks in state", value: strconv.Itoa(runner.Updates()), tip: "What a timer reads: the updates since the state was entered"}}
		}
	}
	action := reading{name: "Action", value: vocabulary.ActionText(actions), tip: "The timeline has this colour while the action lasts"}
	if len(actions) > 0 {
		action.color = palette.Numbered(actions[0]).Mix(palette.White, 0.35)
	}
	if agent.Runner != nil || len(actions) > 0 {
		lines = append(lines, action)
	}
	for _, field := range insight.Fields {
		lines = append(lines, reading{name: field.Name, value: field.Value})
	}
	for i, condition := range spec.Conditions {
		if insight.Senses == nil {
			break
		}
		line := reading{name: condition.Name, value: "no", tip: condition.Help, color: palette.Dim, gap: i == 0}
		if insight.Senses.Condition(i + 1) {
			line.value, line.color = "yes", palette.Accent
		}
		lines = append(lines, line)
	}
	return lines
}

func scoreReadings(spec sim.Spec, weights setup.Weights, transitions int, insight sim.Insight) (lines []reading) {
	for i, sensor := range spec.Sensors {
		if insight.Senses == nil {
			break
		}
		line := reading{name: sensor.Name, value: "none", tip: sensor.Help}
		if value := insight.Senses.Sensor(i + 1); !math.IsInf(value, 0) {
			line.value = brief(value)
		}
		lines = append(lines, line)
	}
	if len(insight.Outcome.Measures) == 0 {
		return lines
	}
	lines = append(lines, reading{
		name: "Fitness so far", value: textfile.Rounded(weights.Fitness(insight.Outcome.Measures, transitions), 2),
		tip: "The sum of the terms below", color: palette.Accent, gap: lines != nil,
	})
	term := func(name string, count, weight float64) {
		if weight != 0 {
			lines = append(lines, reading{
				name: words(name) + " (" + brief(count) + ")", value: textfile.Rounded(count*weight, 2),
				tip: fmt.Sprintf("%s %s × %s", textfile.Rounded(count, 2), words(name), textfile.Format(weight)),
			})
		}
	}
	for i, measure := range spec.Measures {
		term(measure.Name, insight.Outcome.Measures[i], weights.Measures[i])
	}
	if transitions > 0 {
		term("transitions", float64(transitions), weights.Size)
	}
	return lines
}

func (v *watchView) showInspector(a *App, box geom.Rect, agent sim.Thing) {
	u, s := a.u, a.s
	u.Fill(box, palette.Panel)
	u.Fill(geom.XYWH(box.Min.X, box.Min.Y, 1, box.Dy()), palette.Border)
	insight, _ := s.Stage.Player.Scene().Inspect(agent.ID)
	spec, transitions, byPerson := s.Spec.For(agent.Role), driverOf(s, agent).Transitions(), agent.Runner != nil && agent.Runner.Commanded()
	if byPerson {
		transitions = 0
	}
	columns := [][]reading{stateReadings(spec, agent, insight), scoreReadings(spec, setup.WeightsOf(spec, s.InForce()), transitions, insight)}
	v.inspectorHeader(a, ui.Pad(ui.CutTop(&box, 30), 8, 4), agent)
	const rowHeight, dialHeight, gap = 16, 18, 5
	if runner := agent.Runner; runner != nil && !byPerson { // a name may need the whole width
		row, m := ui.Pad(ui.CutTop(&box, rowHeight), 8, 0), runner.Machine()
		u.Label(ui.CutLeft(&row, 40), "State", ui.Muted())
		u.Label(row, spec.Vocabulary().StateNames(m)[runner.State()], ui.Style{Size: 12, Color: palette.Kind(m.Kind)})
	}
	height := float64(rowHeight*max(len(columns[0]), len(columns[1])) + gap + dialHeight*((len(insight.Dials)+1)/2))
	u.Scroll("inspector", ui.Pad(box, 8, 1), height, &v.inspector, func(content geom.Rect) {
		for pair := range slices.Chunk(insight.Dials, 2) {
			for i, place := range ui.Columns(ui.CutTop(&content, dialHeight), 2, 16)[:len(pair)] {
				if value, moved := a.dial(place, pair[i]); moved {
					s.Report(s.Adjust(agent.ID, pair[i].Name, value))
				}
			}
		}
		for i, column := range ui.Columns(content, 2, 16) {
			for _, line := range columns[i] {
				if line.gap {
					u.Fill(ui.Pad(ui.CutTop(&column, gap), 0, 2), palette.Border)
				}
				row, style := ui.CutTop(&column, rowHeight), ui.Style{Size: 12, Color: line.color, Align: 1}
				u.Tip(row, line.tip)
				u.Label(ui.CutRight(&row, min(u.Width(line.value, style)+4, 0.72*row.Dx())), line.value, style)
				u.Label(row, line.name, ui.Muted())
			}
		}
	})
}

func (v *watchView) inspectorHeader(a *App, row geom.Rect, agent sim.Thing) {
	u, s := a.u, a.s
	button := func(width float64, b ui.Button) (geom.Rect, bool) {
		box := ui.CutRight(&row, width)
		ui.CutRight(&row, 4)
		return box, u.Button(box, b)
	}
	if thing, _ := v.selected(a); s.IsSandbox() {
		remove := "Remove"
		if thing.ID != agent.ID {
			remove += " " + strings.ToLower(thing.Label)
		}
		if _, pressed := button(u.Width(remove, ui.Style{})+16, ui.Button{Name: "Remove", Text: remove, Tip: "Remove " + thing.Label + " (Delete)"}); pressed {
			s.Report(s.Remove(thing.ID))
		}
		if agent.Kind != sim.AgentKind {
			u.Label(row, agent.Label, ui.Style{Bold: true})
			return
		}
		if _, pressed := button(52, ui.Button{Name: "Reset", Tip: "Start this agent afresh where it stands"}); pressed {
			s.Report(s.Reset(agent.ID, driverOf(s, agent)))
		}
	}
	if box, pressed := button(82, ui.Button{Name: "Machine…", Tip: "Give this agent another machine, explain it, simplify it or save it"}); pressed {
		assign := func(d session.Driver) { s.Report(s.Assign(agent, d)) }
		items := a.roleItems(agent.Role, assign)
		if own := session.Machine(agent.Label+"'s machine", driverOf(s, agent).Machine); own.Machine != nil {
			explain := a.explainItem(own.Machine)
			inRole := func(do func()) func() { return func() { s.SetRole(agent.Role); do() } }
			explain.Do = inRole(explain.Do)
			items = append(items, ui.Item{}, explain, ui.Item{Text: "Simplify this one", Do: func() {
				simple := session.Machine(own.Name+", simplified", own.Machine.Simplify())
				s.Tell(session.Info, fmt.Sprintf("From %s to %s, acting exactly as before.", size(own.Machine), size(simple.Machine)))
				assign(simple)
			}}, ui.Item{Text: "Save this one…", Do: inRole(func() { a.saveMachine(own) })})
		}
		u.OpenMenu(box, items)
	}
	style := ui.Style{Bold: true}
	if len(s.Spec.Roles) > 0 {
		style.Color = roleInk(agent.Role)
	}
	u.Label(row, agent.Label, style)
}

// driverOf returns an agent's machine, or else the built-in agent on show.
func driverOf(s *session.Session, agent sim.Thing) sim.Agent {
	if agent.Runner != nil {
		return sim.Agent{Machine: agent.Runner.Machine()}
	}
	if first := s.Cast()[0]; first.Machine == nil {
		return first
	}
	return sim.Agent{Builtin: session.StandIn(s.Spec, fsm.Moore).Builtin}
}

func size(m *fsm.Machine) string {
	return textfile.Count(len(m.States), "state") + " and " + textfile.Count(m.Transitions(), "transition")
}

// machineItems lists the machines at hand, and a way to read one from a file.
func (a *App) machineItems(use func(session.Driver)) []ui.Item { return a.roleItems(a.s.Role(), use) }

func (a *App) roleItems(role int, use func(session.Driver)) (items []ui.Item) {
	for _, m := range a.s.DriversFor(role) {
		items = append(items, ui.Item{Text: a.s.Label(m), Do: func() { use(m) }})
	}
	return append(items, ui.Item{Text: "From a file…", Do: func() {
		a.askFile("Open a machine or a saved run", session.MachineFile, func(path string) error {
			m, err := a.s.LoadFor(role, path)
			if err == nil {
				use(m)
			}
			return err
		})
	}})
}
