package view

import (
	"path/filepath"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
)

// askVenue settles where a machine is to play, since its score depends on that. It
// goes to its own task, unless the user may be at work on another that it fits.
func (a *App) askVenue(o *session.Opening, p *session.Placing, then func()) {
	atWork, name := p.Here && a.screen != startScreen, filepath.Base(o.Path)
	in := func(venue *session.Venue) func() {
		return func() {
			o.Venue = venue
			then()
		}
	}
	const title = "Where is this machine to play?"
	switch {
	case p.AtHome:
		then()
	case p.Own != nil && !atWork:
		in(p.Own)()
	case p.Own != nil:
		a.ask(title, name+" was made in "+p.MadeIn+". Here is "+a.s.Task()+", where it may score differently.", act("Where it was made", in(p.Own)), act("Here", then), cancel())
	case p.MadeIn == "" && len(p.Others) == 1 && !p.Here:
		in(p.Others[0])()
	case p.MadeIn == "" && (len(p.Others) == 0 || len(p.Others) == 1 && p.Here):
		then()
	case len(p.Others) == 0 && !p.Here:
		a.s.Tell(session.Error, name+" was made in "+p.MadeIn+", but "+p.Problem.Error()+". Open that first.")
	default:
		d := &dialog{title: title, text: name + " does not say which scenario it was made in, and its score depends on that.", choices: []choice{cancel()}}
		if p.Problem != nil {
			d.text = name + " was made in " + p.MadeIn + ", but " + p.Problem.Error() + ". Elsewhere it may score differently."
		}
		if p.Here {
			d.choices = []choice{act("Here, in "+a.s.Plan.Scenario.Name, then), cancel()}
		}
		a.listVenues(d, p.Others, in)
		a.open(d)
	}
}

func (a *App) listVenues(d *dialog, venues []*session.Venue, in func(*session.Venue) func()) {
	const height = 24
	var offset float64
	total := float64(height * len(venues))
	d.size = geom.Pt(640, min(total, 12*height))
	d.body = func(box geom.Rect) {
		a.u.Scroll("venues", box, total, &offset, func(content geom.Rect) {
			a.u.Rows(content, len(venues), height, func(i int, row geom.Rect) {
				venue := venues[i]
				if a.u.Row("in "+venue.Name, row, false, venue.About) {
					a.close(d)
					in(venue)()
				}
				row = ui.Pad(row, 8, 0)
				a.u.Label(ui.CutLeft(&row, 140), venue.Name, ui.Style{Bold: true})
				a.u.Label(row, venue.About, ui.Muted())
			})
		})
	}
}
