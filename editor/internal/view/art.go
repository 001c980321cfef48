package view

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/mapfmt"
)

// A levelArt is a level's tiles as a picture, which is painted off the drawing thread.
type levelArt struct {
	of      *mapfmt.Art
	picture *ui.Art // nil until it is painted, and if its files are not there
	off     bool
}

// follow keeps the last picture until the next is ready, if that covers the same ground, so that a reload does not flicker.
func (l *levelArt) follow(a *App, art *mapfmt.Art) {
	const mostPixels = 4096
	if art == l.of {
		return
	}
	l.of = art
	if art == nil || l.picture != nil && l.picture.Bounds != art.Bounds {
		l.picture = nil
	}
	if art == nil {
		return
	}
	go func() {
		painted := art.Paint(mostPixels)
		a.s.Post(func() {
			if l.of != art {
				return
			}
			l.picture = nil
			if painted != nil {
				l.picture = &ui.Art{Image: ebiten.NewImageFromImage(painted), Bounds: art.Bounds}
			}
		})
	}()
}

func (l *levelArt) shown() *ui.Art {
	if l.off {
		return nil
	}
	return l.picture
}

// showSwitch has a button only where there is art.
func (l *levelArt) showSwitch(u *ui.UI, row *geom.Rect) {
	if on := !l.off; l.picture != nil {
		toggle(u, row, "Art", "Show the level's own tiles under the map", &on)
		l.off = !on
	}
}
