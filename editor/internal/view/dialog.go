package view

import (
	"slices"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// A dialog takes all input until one of its choices is made.
type dialog struct {
	title, text string
	size        geom.Point // of the body
	body        func(box geom.Rect)
	choices     []choice // Enter takes the first, and Escape the last
	noDefault   bool     // Enter takes none
	previews    bool     // Enter and Escape in a field only end the typing
}

// A choice closes its dialog, unless it returns an error.
type choice struct {
	name  string
	do    func() error
	stays bool // do closes the dialog itself, when it is done
}

func act(name string, do func()) choice {
	return choice{name: name, do: func() error { do(); return nil }}
}

func cancel() choice { return choice{name: "Cancel"} }

func (a *App) open(d *dialog) { a.dialogs = append(a.dialogs, d) }

func (a *App) close(d *dialog) {
	a.dialogs = slices.DeleteFunc(a.dialogs, func(other *dialog) bool { return other == d })
}

func (a *App) ask(title, text string, choices ...choice) {
	a.open(&dialog{title: title, text: text, choices: choices})
}

func (a *App) showDialog() {
	if len(a.dialogs) == 0 {
		return
	}
	u, d := a.u, a.dialogs[len(a.dialogs)-1]
	u.Blocked = false
	const padding = 20
	size := geom.Pt(min(d.size.X, u.Screen.Dx()-60), min(d.size.Y, u.Screen.Dy()-130))
	width, textHeight := max(size.X, 420), 0.0
	if d.text != "" {
		textHeight = min(u.Height(d.text, width, ui.Style{}), 200) + 10
	}
	box := geom.Around(u.Screen.Center(), geom.Pt(width+2*padding, 2*padding+30+textHeight+size.Y+42))
	u.Paint(func() { u.Rect(u.Screen, palette.Color(0).Alpha(0.55)) })
	u.Card(box, palette.Panel, palette.Dim)
	box = box.Inset(padding)
	u.Label(ui.Pad(ui.CutTop(&box, 30), 0, 4), d.title, ui.Style{Size: 16, Bold: true})
	u.Paragraph(ui.CutTop(&box, textHeight), d.text, ui.Style{})
	buttons := ui.CutBottom(&box, 28)
	ui.CutBottom(&box, 14)
	if d.body != nil {
		d.body(box)
	}
	var chosen *choice
	for i, c := range slices.Backward(d.choices) {
		place := ui.CutRight(&buttons, max(84, u.Width(c.name, ui.Style{Bold: true})+24))
		ui.CutRight(&buttons, 8)
		isDefault := i == 0 && !d.noDefault
		struck := isDefault && u.Confirmed() || i == len(d.choices)-1 && u.Dismissed()
		if u.Button(place, ui.Button{Name: c.name, On: isDefault}) || struck && !(d.previews && u.Typing()) {
			chosen = &c
		}
	}
	if chosen != nil && (chosen.do == nil || a.s.Report(chosen.do())) && !chosen.stays {
		a.close(d)
	}
}
