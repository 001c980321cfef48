package view

import (
	"fmt"
	"strings"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/learn"
	"github.com/mooreland/mooreland/internal/palette"
)

// showPlay is what can be done with the games that the person has played.
func (a *App) showPlay() {
	s, d, games := a.s, &a.dock, len(a.s.Play().Games)
	if games == 0 && s.Spec.Controls != "" && len(s.Spec.Roles) == 0 {
		a.noteRow("Here your keys are not a machine's actions, so your games are not kept.", ui.Muted())
	} else if games == 0 {
		a.noteRow("Each game of Play yourself is kept when it ends, to save as a trace or to learn a machine from.", ui.Muted())
	} else {
		a.noteRow(strings.TrimSuffix(fmt.Sprintf("You have played %s as %s", textfile.Count(games, "game"), s.Play().Role()), " as ")+".", ui.Muted())
		d.Row(22, -1, -1, -1)
		d.Button("Learn it", "Find a small machine that plays as you did", func() { a.learn("") })
		d.Button("Save play…", "As a trace, for 'mooreland learn'", func() { a.askSave("Save your play", "play.csv", s.SavePlay) })
		d.Button("Forget it", "Drop these games", func() {
			a.ask("Forget your play?", "This drops "+textfile.Count(games, "game")+".", act("Forget", s.ForgetPlay), cancel())
		})
	}
	d.Row(22)
	d.Button("Learn from a trace…", "One that you saved here, or that your own game wrote", func() {
		a.askFile("Open a trace of play", session.TraceFile, func(path string) error {
			a.learn(path)
			return nil
		})
	})
}

func (a *App) learn(path string) {
	d := &dialog{title: "Learning", text: "Looking for a small machine that plays in the same way…"}
	d.choices = []choice{act("Cancel", a.s.Learn(path, func(result *learn.Result, err error) {
		a.close(d)
		if a.s.Report(err) {
			a.s.Tell(session.Advice, fmt.Sprintf("The learned machine is on the stage. It agrees with %.0f %% of the ticks that were held out, where the commonest action has %.0f %%.", 100*result.Agreement, 100*result.Baseline))
		}
	}))}
	a.open(d)
}

func (a *App) showAdapting() {
	u, s, d, state := a.u, a.s, &a.dock, &a.s.Adapting
	d.Cell(20, func(row geom.Rect) {
		a.wholeDial(row, "I win (%)", "The share of the games that you are to win", &state.Percent, 5, 95)
	})
	d.Cell(20, func(row geom.Rect) {
		a.wholeDial(row, "Games a round", "With more, the rival fits you better", &state.Games, 1, 20)
	})
	d.Cell(26, func(row geom.Rect) {
		button := ui.Button{Name: "Adapt", Text: "Play, and let the rival adapt", Tip: "After each round, a model of you is learned, and the rival is fitted to it", On: true}
		if state.On {
			button.Text, button.On = "Stop adapting", false
		}
		if pressed := u.Button(row, button); pressed && state.On {
			state.Stop()
		} else if pressed && s.Report(s.StartAdapting()) {
			a.goTo(watchScreen)
		}
	})
	if state.Busy() {
		a.noteRow("Making a rival for you…", ui.Style{Size: 12, Color: palette.Accent})
	} else if state.On && state.Round.Games == 0 {
		a.noteRow(fmt.Sprintf("Round %d has %s.", len(state.Coach.Rounds)+1, textfile.Count(state.Games, "game")), ui.Style{Size: 12})
	} else if state.On {
		a.noteRow(fmt.Sprintf("Round %d: you have won %d of %d, with %d to play.", len(state.Coach.Rounds)+1, state.Round.Won, state.Round.Games, max(1, state.Games-state.Round.Games)), ui.Style{Size: 12})
	}
	if len(state.Coach.Rounds) > 0 && !a.winsOnTop() {
		d.Cell(130, a.showWins)
	}
	for _, warning := range state.Warnings {
		a.noteRow(sentence(warning), ui.Style{Size: 12, Color: palette.Warning})
	}
	if state.Changes != nil {
		a.noteRow("To suit you, the rival now "+strings.Join(state.Changes, "; ")+".", ui.Muted())
	}
}

// winsOnTop reports whether the chart of wins has the place of the search's plot.
func (a *App) winsOnTop() bool { return a.s.Adapting.On && !a.s.Run.Active() }

func (a *App) showWins(box geom.Rect) {
	state := &a.s.Adapting
	last := float64(max(5, len(state.Coach.Rounds)+1))
	won, expected := ui.Series{Name: "won", Color: palette.Accent, Width: 2, Dots: true}, ui.Series{Name: "expected", Color: palette.Muted, Width: 1}
	for i, round := range state.Coach.Rounds {
		won.Points = append(won.Points, geom.Pt(float64(i+1), 100*float64(round.Won)/float64(round.Games)))
	}
	for i, share := range state.Expected {
		expected.Points = append(expected.Points, geom.Pt(float64(i+2), 100*share))
	}
	aim := ui.Series{Name: "aim", Color: palette.Warning, Width: 1, Points: []geom.Point{{X: 1, Y: float64(state.Percent)}, {X: last, Y: float64(state.Percent)}}}
	a.u.Chart(box, ui.Chart{Title: "Wins (%)", XLabel: "round", XMin: 1, XMax: last, YMax: 100, FromZero: true, Series: []ui.Series{aim, expected, won}})
}
