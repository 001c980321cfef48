package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/machinedoc"
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/palette"
	"github.com/mooreland/mooreland/internal/plan"
)

func machineTop(a *App) {
	u, s, w := a.u, a.s, a.s.Workshop
	if len(s.Spec.Roles) > 1 {
		a.dock.Cell(24, func(row geom.Rect) {
			u.Label(ui.CutLeft(&row, 52), "Role", ui.Muted())
			a.showRoleButtons(row, func(role int) {
				s.Post(func() { s.SetRole(role) }) // not in the middle of a frame that shows the other's workshop
			})
		})
	}
	a.dock.Cell(68, func(box geom.Rect) {
		if w.Problem != nil {
			u.Paragraph(box, w.Problem.Error(), ui.Style{Size: 12, Color: palette.Danger})
			return
		} else if w.Report == nil {
			u.Label(box, "Scoring…", ui.Muted())
			return
		}
		line, style := ui.CutTop(&box, 30), ui.Style{Size: 20, Bold: true}
		if w.Scoring {
			style.Color = palette.Dim
		}
		u.Label(line, "Fitness "+textfile.Rounded(w.Report.Fitness, 2), style)
		if before := cmp.Or(w.Before, w.Report).Fitness; w.Report.Fitness > before {
			u.Label(line, "+"+textfile.Rounded(w.Report.Fitness-before, 2), ui.Style{Color: palette.Accent, Align: 1})
		} else if w.Report.Fitness < before {
			u.Label(line, textfile.Rounded(w.Report.Fitness-before, 2), ui.Style{Color: palette.Danger, Align: 1})
		}
		where, task := ui.CutTop(&box, 16), "In "+s.Task()
		if len(s.Spec.Roles) > 1 {
			task += ", with the others on the stage"
		}
		u.Label(where, task, ui.Muted())
		u.Tip(where, task+". In another scenario, on another map or with other weights, the same machine has another score.")
		if len(w.Breaches) > 0 {
			place := ui.CutRight(&box, 84)
			u.Tip(place, sentence(w.Breaches[0]))
			u.Label(place, "Breaks a rule", ui.Style{Size: 12, Color: palette.Warning, Align: 1})
		}
		text := fmt.Sprintf("The mean of %d layouts", lab.UnseenEpisodes)
		if s.HasGoal() {
			text = fmt.Sprintf("Meets the goal on %.0f of %d layouts", w.Report.Solved*lab.UnseenEpisodes, lab.UnseenEpisodes)
		}
		u.Label(box, text, ui.Muted())
	})
	a.dock.Cell(30, func(row geom.Rect) {
		halves := ui.Columns(row, 2, 4)
		if u.Button(halves[0], ui.Button{Name: "Evolve from this", Tip: "Start a search from this machine, under the rules encoding", On: true}) && s.Report(s.EvolveFromEdited()) {
			a.goTo(watchScreen)
		}
		if u.Button(halves[1], ui.Button{Name: "Save or export…", Tip: "As a machine file (Ctrl+S), as code or as a diagram"}) {
			u.OpenMenu(halves[1], a.exportItems(session.Machine("", w.Flat)))
		}
	})
	a.dock.Cell(22, func(row geom.Rect) {
		u.Label(ui.CutLeft(&row, 52), "Keeping", ui.Muted())
		for i, box := range ui.Columns(row, 3, 4) {
			start := []plan.Start{plan.FromMachine, plan.KeepingStructure, plan.KeepingAll}[i]
			name := []string{"locks", "structure", "all"}[i]
			if u.Button(box, ui.Button{Name: "keep " + name, Text: name, Tip: startHelp(start), On: w.Keep == start, Color: palette.Muted}) {
				w.Keep = start
			}
		}
	})
}

func machineBody(a *App) {
	w := a.s.Workshop
	if w.Insight.Wanted && len(w.Nodes) == 0 {
		a.insightRows()
	}
	switch {
	case len(w.Nodes) == 0:
		a.noteRow("Click a state or a transition to change it.", ui.Muted())
	case len(w.Nodes) > 1:
		a.noteRow(fmt.Sprintf("%d are selected. Group makes a superstate of them, and L locks them.", len(w.Nodes)), ui.Muted())
	default:
		p := nodePanel{App: a, w: w, node: w.Nodes[0], design: w.Design, vocabulary: a.s.Spec.Vocabulary()}
		p.names = p.vocabulary.StateNames(p.design.Machine)
		p.nodeRows()
		p.transitionList()
		if w.Transition != machinedoc.None {
			p.transitionRows(w.Transition)
		}
		if w.Insight.Wanted {
			a.insightRows()
		}
	}
	for _, breach := range w.Breaches {
		a.noteRow(sentence(breach), ui.Style{Size: 12, Color: palette.Warning})
	}
	a.dock.Section("In your game", false, a.gameRows)
}

// A nodePanel edits one state or superstate. Its cells are laid out later, so it
// keeps the design that they are about.
type nodePanel struct {
	*App
	w          *session.Workshop
	node       int
	design     *fsm.Design
	vocabulary fsm.Vocabulary
	names      []string
}

func (p nodePanel) heading(text string) {
	p.dock.Cell(26, func(box geom.Rect) { p.u.Label(ui.Pad(ui.CutBottom(&box, 20), 4, 0), text, ui.Style{Bold: true}) })
}

// chooser is a button that drops a menu.
func (p nodePanel) chooser(name string, box geom.Rect, shown string, options []string, choose func(int) error) {
	if p.u.Button(box, ui.Button{Name: name, Text: shown}) {
		var items []ui.Item
		for i, option := range options {
			items = append(items, ui.Item{Text: option, Do: func() { p.s.Report(p.ifCurrent(func() error { return choose(i) })) }})
		}
		p.u.OpenMenu(box, items)
	}
}

func (p nodePanel) ifCurrent(edit func() error) error {
	if p.s.Workshop != p.w || p.w.Design != p.design || !slices.Equal(p.w.Nodes, []int{p.node}) {
		return errors.New("that is no longer selected")
	}
	return edit()
}

func (p nodePanel) removeButton(name string, row *geom.Rect) bool {
	return p.u.Button(ui.CutRight(row, 22), ui.Button{Name: "remove " + name, Text: "×", Tip: "Remove it", Flat: true})
}

func (p nodePanel) nodeRows() {
	w, m := p.w, p.design.Machine
	nameRow := func(name string) {
		p.labelledRow("Name", func(row geom.Rect) {
			p.u.Field("node name", row, name, "", func(text string) error { return p.ifCurrent(func() error { return w.Rename(text) }) })
		})
	}
	if group, is := w.Group(p.node); is {
		p.heading("Superstate")
		nameRow(diagram.GroupName(*p.design, group))
		p.list(len(m.States), func(state int, row geom.Rect) {
			member := slices.Contains(p.design.Groups[group].Members, state)
			if p.u.Checkbox(fmt.Sprint("member ", state+1), row, p.names[state], &member, "Whether it is in the superstate") {
				p.s.Report(w.ToggleMember(state))
			}
		})
		return
	}
	p.heading("State")
	nameRow(p.names[p.node])
	p.labelledRow("", func(row geom.Rect) {
		if isStart := m.Start == p.node; p.u.Checkbox("start here", row, "The machine starts here", &isStart, "") && isStart {
			p.s.Report(w.MakeStart())
		}
	})
	p.lockRow("state locked", m.States[p.node].Locked, "A search keeps this state, with its name, place and actions (L)", func() error {
		w.Select(p.node)
		return w.ToggleLock()
	})
	if m.Kind == fsm.Moore {
		p.actionRows(m.States[p.node].Actions, w.SetActions)
	}
}

func (p nodePanel) lockRow(name string, locked bool, tip string, flip func() error) {
	p.labelledRow("", func(row geom.Rect) {
		if shown := locked; p.u.Checkbox(name, row, "Locked", &shown, tip) {
			p.s.Report(p.ifCurrent(flip))
		}
	})
}

func (p nodePanel) actionRows(actions []int, set func([]int) error) {
	for i := range len(actions) + 1 {
		label, name := map[bool]string{true: "Does"}[i == 0], fmt.Sprint("action ", i+1)
		p.labelledRow(label, func(row geom.Rect) {
			shown, rest := "+ action", []int(nil)
			if i < len(actions) {
				shown, rest = p.vocabulary.Actions[actions[i]-1], actions[i+1:]
				if p.removeButton(name, &row) {
					p.s.Report(set(slices.Concat(actions[:i], rest)))
				}
			}
			p.chooser(name, row, shown, p.vocabulary.Actions, func(action int) error { return set(slices.Concat(actions[:i], []int{action + 1}, rest)) })
		})
	}
}

func (p nodePanel) transitionList() {
	w, list := p.w, p.w.Transitions(p.node)
	p.heading("Transitions, as they are tried")
	if p.node < len(p.names) {
		if first := len(w.Flat.States[p.node].Transitions) - len(list); first > 0 {
			p.noteRow("First come "+textfile.Count(first, "transition")+" of its superstate.", ui.Muted())
		}
	}
	style, width := ui.Style{Size: 12}, p.dock.Width()-52
	text := func(i int) string {
		return fmt.Sprintf("%d. %s → %s", i+1, p.vocabulary.GuardText(list[i].Guard), p.names[list[i].To])
	}
	entry := func(i int, row geom.Rect) {
		for by, arrow := range []string{"▼", "▲"} {
			button := ui.Button{Name: fmt.Sprint([]string{"later ", "earlier "}[by], i+1), Text: arrow, Tip: "Try it " + []string{"later", "earlier"}[by], Flat: true}
			button.Disabled = i == []int{len(list) - 1, 0}[by]
			if p.u.Button(ui.CutRight(&row, 22), button) {
				w.SelectTransition(fsm.Edge{State: p.node, Index: i})
				p.s.Report(w.Reorder(1 - 2*by))
			}
		}
		if p.u.Row(fmt.Sprint("transition ", i+1), row, w.Transition == i, "") {
			w.SelectTransition(fsm.Edge{State: p.node, Index: i})
		}
		p.u.Paragraph(geom.XYWH(row.Min.X+4, row.Min.Y+2, width, row.Dy()), text(i), style)
	}
	for i := range list {
		p.dock.Cell(p.u.Height(text(i), width, style)+4, func(row geom.Rect) { entry(i, row) })
	}
	p.dock.Cell(22, func(row geom.Rect) {
		if p.node < len(p.names) {
			button := ui.Button{Name: "from any state", Text: "+ from any state", Tip: "A transition to this state from every other, which is tried before their own"}
			if p.u.Button(ui.CutRight(&row, row.Dx()/2-2), button) {
				p.s.Report(p.ifCurrent(func() error { return w.ConnectFromAny(p.node) }))
				p.machine.scale = 0 // its frame takes room
			}
			ui.CutRight(&row, 4)
		}
		p.chooser("add transition", row, "+ transition to…", p.names, func(to int) error { return w.Connect(p.node, to, geom.Point{}) })
	})
}

func (p nodePanel) transitionRows(index int) {
	w, t := p.w, p.w.Transitions(p.node)[index]
	edit := func(change func(*fsm.Transition)) error {
		return p.ifCurrent(func() error {
			w.SelectTransition(fsm.Edge{State: p.node, Index: index})
			return w.EditTransition(change)
		})
	}
	p.heading(fmt.Sprint("Transition ", index+1, " fires when"))
	for i := range len(t.Guard) + 1 {
		p.dock.Cell(22, func(row geom.Rect) {
			p.testRow(row, t.Guard, i, func(tests ...fsm.Test) error {
				return edit(func(next *fsm.Transition) {
					next.Guard = slices.Concat(t.Guard[:i], tests, t.Guard[min(i+1, len(t.Guard)):])
				})
			})
		})
	}
	if alone := (fsm.Machine{States: []fsm.State{{Transitions: w.Transitions(p.node)}}}); !alone.CanFire(fsm.Edge{Index: index}) {
		p.noteRow("It can never fire: an earlier one comes first, or its tests contradict each other.", ui.Style{Size: 12, Color: palette.Warning})
	}
	p.labelledRow("Leads to", func(row geom.Rect) {
		p.chooser("leads to", row, p.names[t.To], p.names, func(to int) error { return edit(func(next *fsm.Transition) { next.To = to }) })
	})
	if p.design.Machine.Kind == fsm.Mealy {
		p.actionRows(t.Actions, func(actions []int) error { return edit(func(next *fsm.Transition) { next.Actions = actions }) })
	}
	if group, is := w.Group(p.node); is && slices.Contains(p.design.Groups[group].Members, t.To) {
		p.labelledRow("", func(row geom.Rect) {
			if restart := t.Restart; p.u.Checkbox("restart", row, "Restart", &restart, "Try it in the state that it leads to as well, which then starts afresh. Otherwise it is passed over there.") {
				p.s.Report(edit(func(next *fsm.Transition) { next.Restart = restart }))
			}
		})
	}
	p.lockRow("transition locked", t.Locked, "A search keeps this transition as it is (L)", func() error {
		return edit(func(next *fsm.Transition) { next.Locked = !next.Locked })
	})
}

// testRow edits one test of a guard, or past the last one adds another.
func (p nodePanel) testRow(row geom.Rect, guard fsm.Guard, i int, replace func(...fsm.Test) error) {
	v, name := p.vocabulary, fmt.Sprint("test ", i+1)
	inputs := slices.Concat(v.Conditions, v.Sensors, []string{"after … ticks"})
	timer := len(inputs) - 1
	choose := func(input int) error {
		if input == timer {
			return replace(fsm.Timer(10))
		}
		if sensor := input - len(v.Conditions); sensor >= 0 {
			return replace(fsm.Test{Op: fsm.Below, Input: sensor + 1, Threshold: (p.s.Spec.Sensors[sensor].Min + p.s.Spec.Sensors[sensor].Max) / 2})
		}
		return replace(fsm.Test{Input: input + 1})
	}
	if i == len(guard) {
		p.chooser(name, row, map[bool]string{true: "always; + test", false: "+ and"}[i == 0], inputs, choose)
		return
	}
	test, input := guard[i], guard[i].Input-1
	if p.removeButton(name, &row) {
		p.s.Report(replace())
	}
	if test.Timed() {
		p.u.Label(ui.Pad(ui.CutRight(&row, 36), 3, 0), "ticks", ui.Style{Size: 12})
		tip := "It holds once the state has updated so many times."
		if p.s.Spec.TickSeconds > 0 {
			tip += fmt.Sprintf(" A tick is %g s.", p.s.Spec.TickSeconds)
		}
		p.numberField(name+" threshold", ui.Pad(ui.CutRight(&row, 60), 2, 0), test.Threshold, tip, func(value float64) error {
			test.Threshold = value
			return replace(test)
		})
		p.chooser(name, row, "after", inputs, choose)
		return
	}
	if test.Numeric() {
		input += len(v.Conditions)
		p.numberField(name+" threshold", ui.Pad(ui.CutRight(&row, 60), 2, 0), test.Threshold, "The threshold", func(value float64) error {
			test.Threshold = value
			return replace(test)
		})
	}
	op := ui.Button{Name: name + " op", Text: []string{"holds", "does not", "<", ">="}[test.Op], Tip: "Click for the opposite"}
	if p.u.Button(ui.Pad(ui.CutRight(&row, map[bool]float64{true: 36, false: 76}[test.Numeric()]), 2, 0), op) {
		p.s.Report(replace(test.Negated()))
	}
	p.chooser(name, row, inputs[input], inputs, choose)
}
