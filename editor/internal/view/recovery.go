package view

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// offerRecovery asks about each copy of unsaved work that a crash or a closed tab left behind.
func (a *App) offerRecovery() {
	earlier := a.dialogs // these come first, since they speak of what is in hand now
	a.dialogs = nil
	for _, remnant := range slices.Backward(a.s.Abandoned()) {
		work := remnant.Words()
		if m := remnant.Map; m != nil && !m.Unedited {
			work = append(work, fmt.Sprintf("edits to %s (%s)", m.Name, contents(m.Map)))
		}
		discard, later := choice{name: "Discard", do: remnant.Discard}, act("Later", remnant.Release)
		if work == nil {
			a.open(&dialog{title: "Unsaved work cannot be read", text: remnant.Problem.Error(), choices: []choice{discard, later}, noDefault: true})
			continue
		}
		text := fmt.Sprintf("On %s, Mooreland ended before this was saved: %s.", remnant.Time.Local().Format("2 January at 15:04"), textfile.List(work))
		a.ask("Recover unsaved work?", text, act("Recover", func() { a.afterSaving(func() { a.recover(remnant) }) }), discard, later)
	}
	a.dialogs = append(a.dialogs, earlier...)
}

// recover opens the tab of the latest work.
func (a *App) recover(remnant *session.Remnant) {
	a.s.Report(a.s.Recover(remnant))
	a.goTo(map[session.PieceKind]screen{
		session.MapPiece: editScreen, session.RunPiece: watchScreen, session.MachinePiece: machineScreen, session.StudyPiece: compareScreen,
	}[remnant.Latest])
}
