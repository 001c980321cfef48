package view

import (
	"fmt"
	"math"
	"time"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// showBusy is a progress bar for work whose length is not known.
func showBusy(u *ui.UI, row geom.Rect, since time.Time) {
	seconds := time.Since(since).Seconds()
	u.Label(ui.CutRight(&row, 44), fmt.Sprintf("%.0f s", seconds), ui.Muted().Aligned(1))
	track := ui.Pad(row, 0, row.Dy()/2-3)
	u.Round(track, palette.Control)
	u.Round(geom.XYWH(track.Min.X+0.75*track.Dx()*(1-math.Cos(2*seconds))/2, track.Min.Y, track.Dx()/4, track.Dy()), palette.Accent)
}

// wait shows a dialog from the start of some work until it calls done, or the user calls it off.
func (a *App) wait(title string, start func(done func()) (callOff func())) {
	began := time.Now()
	d := &dialog{title: title, size: geom.Pt(420, 20), body: func(box geom.Rect) { showBusy(a.u, box, began) }}
	d.choices = []choice{act("Cancel", start(func() { a.close(d) }))}
	a.open(d)
}

// slowly does work that touches nothing of the window, and then goes on. If the work
// is over in a moment, its error is returned. If not, the user may give up on it.
func (a *App) slowly(title string, work func() error, then func()) error {
	ended := make(chan error, 1)
	go func() { ended <- work() }()
	select {
	case err := <-ended:
		if err == nil {
			then()
		}
		return err
	case <-time.After(a.patience):
	}
	a.wait(title, func(done func()) func() {
		wanted := true
		go func() {
			err := <-ended
			a.s.Post(func() {
				done()
				if wanted && a.s.Report(err) {
					then()
				}
			})
		}()
		return func() { wanted = false }
	})
	return nil
}

// showPreparing stands in for a tab until a large map has a scene, and reports whether it does so.
func (a *App) showPreparing(body geom.Rect) bool {
	if a.screen == startScreen || a.screen == editScreen {
		return false
	}
	since, ready := a.s.Prepare()
	if ready {
		return false
	}
	u, box := a.u, geom.Around(body.Center(), geom.Pt(420, 140))
	width, height := a.s.Editor.Map().Cells()
	u.Label(ui.CutTop(&box, 32), "Preparing "+a.s.File.Name, ui.Style{Size: 17, Bold: true, Align: 0.5})
	u.Label(ui.CutTop(&box, 24), fmt.Sprintf("%s is taking in %d × %d cells.", a.s.Spec.Title, width, height), ui.Muted().Aligned(0.5))
	showBusy(u, ui.CutTop(&box, 36), since)
	if u.Button(geom.Around(box.Center(), geom.Pt(130, 30)), ui.Button{Name: "Cancel", Tip: "Back to the editor (Esc)"}) || u.Dismissed() {
		a.s.StopWaiting()
		a.goTo(editScreen)
	}
	return true
}
