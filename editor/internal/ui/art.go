package ui

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/palette"
)

// Art is a level's own picture, and the part of the map that it covers.
type Art struct {
	Image  *ebiten.Image
	Bounds geom.Rect
}

// WithArt has the grounds that draw paints lie over art, which may be nil.
func (p *Painter) WithArt(art *Art, draw func()) {
	p.art = art
	draw()
	p.art = nil
}

// PaintArt shows the part of art that lies within some bounds, which are a box on the screen.
func (p *Painter) PaintArt(art *Art, bounds, box geom.Rect) {
	scale := box.Dx() / bounds.Dx()
	corner := box.Min.Add(geom.Pt(art.Bounds.Min.X-bounds.Min.X, bounds.Max.Y-art.Bounds.Max.Y).Mul(scale))
	place, filter := geom.Rect{Min: corner, Max: corner.Add(art.Bounds.Size().Mul(scale))}, ebiten.FilterLinear
	if place.Dx()*p.Scale > 1.5*float64(art.Image.Bounds().Dx()) {
		filter = ebiten.FilterNearest
	}
	p.Rect(box, palette.Floor.Solid())
	p.Clipped(box, func() { p.Image(art.Image, place, filter) })
}
