package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/palette"
)

// finishedRun returns the run on show if it has ended, and otherwise says what will be here.
func (a *App) finishedRun(promise string) *session.Run {
	if run := a.s.Run; run != nil && run.Result != nil {
		return run
	}
	a.noteRow(promise, ui.Muted())
	return nil
}

func (a *App) saveButton(name string, row *geom.Rect, tip string) bool {
	return a.u.Button(ui.Pad(ui.CutRight(row, 42), 0, 1), ui.Button{Name: name, Text: "Save", Tip: tip, Flat: true})
}

// machineRow is a machine to watch or save.
func (a *App) machineRow(name string, row geom.Rect, m session.Driver, c lab.Candidate, score float64) {
	u := a.u
	if m.Machine != nil && a.saveButton("save "+name, &row, "Save this machine") {
		a.saveMachine(m)
	} else if a.s.CanExport(m.Agent) && a.saveButton("save "+name, &row, "Export this driver as code") {
		a.exportAgent(m.Agent)
	}
	if u.Row(name, row, m.Is(a.s.Stage.Driver.Agent), "Click to watch. "+describe(m)+". "+c.Genome) {
		a.s.Watch(m)
	}
	row = ui.Pad(row, 4, 0)
	u.Label(ui.CutLeft(&row, 62), textfile.Rounded(score, 2), ui.Style{Size: 12, Bold: true})
	if c.Solved {
		u.Label(ui.CutRight(&row, 42), "solved", ui.Style{Size: 12, Color: palette.Accent, Align: 1})
	}
	u.Label(row, cmp.Or(m.Builtin, textfile.Count(c.Transitions, "transition")), ui.Muted())
}

// describe gives a machine's size, or a built-in agent's numbers.
func describe(d session.Driver) string {
	if d.Machine != nil {
		return size(d.Machine)
	}
	parts := []string{d.Builtin}
	for _, name := range slices.Sorted(maps.Keys(d.Own)) {
		parts = append(parts, name+"="+textfile.Format(d.Own[name]))
	}
	return strings.Join(parts, " ")
}

func (a *App) list(count int, row func(index int, box geom.Rect)) {
	a.dock.Cell(float64(listRow*count), func(box geom.Rect) { a.u.Rows(box, count, listRow, row) })
}

func (a *App) showLeaders() {
	if run := a.finishedRun("The ten best that act differently, once a search has ended."); run != nil {
		a.list(len(run.Result.Leaders), func(i int, row geom.Rect) {
			c := run.Result.Leaders[i]
			m := run.Leader(i)
			if m.Machine != nil && c.Fitness == run.Result.Fitness && string(m.Machine.AppendKey(nil)) == string(run.Champion().Machine.AppendKey(nil)) {
				m = run.Champion()
			}
			a.machineRow(fmt.Sprint("leader ", i+1), row, m, c, c.Fitness)
		})
		if run.Result.Leaders[0].Fitness > run.Result.Fitness {
			a.noteRow("The champion was chosen on other layouts; on these another did better.", ui.Muted())
		}
	}
}

func (a *App) showFront() {
	run := a.finishedRun("The best task score at each size, once a search has ended. Pick one, and leave the weights alone.")
	if run == nil {
		return
	}
	if len(run.Result.Front) == 0 {
		a.noteRow("There is none for a built-in agent, or for a slow search that was stopped.", ui.Muted())
		return
	}
	front, series := run.Result.Front, ui.Series{Color: planColor(run.Plan), Width: 1.5, Dots: true}
	for _, c := range front {
		series.Points = append(series.Points, geom.Pt(float64(c.Transitions), c.TaskScore))
	}
	a.dock.Cell(130, func(box geom.Rect) {
		plot, _ := a.u.Chart(box, ui.Chart{Title: "Task score (fitness without the size)", XLabel: "transitions", Series: []ui.Series{series}})
		for i, point := range series.Points {
			if a.u.Control(fmt.Sprint("front point ", i+1), geom.Around(plot.At(point), geom.Pt(14, 14)), "Watch "+run.OnFront(i).Name) {
				a.s.Watch(run.OnFront(i))
			}
		}
	})
	a.list(len(front), func(i int, row geom.Rect) {
		a.machineRow(fmt.Sprint("front ", i+1), row, run.OnFront(i), front[i], front[i].TaskScore)
	})
	a.noteRow("These are simplified and pruned after the search, so one may beat the champion.", ui.Muted())
}

func (a *App) showRuns() {
	u, s, runs := a.u, a.s, a.s.Runs
	if len(runs) == 0 {
		a.noteRow("Each search in this world stays here, to overlay or save.", ui.Muted())
		return
	}
	a.list(2*len(runs), func(i int, row geom.Rect) {
		run := runs[len(runs)-1-i/2]
		if i%2 == 1 {
			u.Label(geom.XYWH(row.Min.X+24, row.Min.Y, row.Dx()-24, 14), run.Details(), ui.Style{Size: 11, Color: palette.Muted})
			return
		}
		u.Checkbox(fmt.Sprint("overlay ", run.Number), ui.CutLeft(&row, 20), "", &run.Overlay, "Overlay this run on the plot")
		if run.Result != nil && a.saveButton(fmt.Sprint("save run ", run.Number), &row, "Save this run; it replays by itself") {
			a.saveRun(run)
		}
		if u.Row(fmt.Sprint("run ", run.Number), row, run == s.Run, run.Command()) {
			s.Show(run)
		}
		row = ui.Pad(row, 4, 0)
		if run.Result != nil {
			u.Label(ui.CutRight(&row, 42), textfile.Rounded(run.Result.Fitness, 1), ui.Style{Size: 12, Align: 1})
		}
		u.Label(row, run.Label(), ui.Style{Size: 12, Color: planColor(run.Plan)})
	})
}
