package paint

import (
	"image"
	"image/color"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A Picture is a surface in memory. It needs no display.
type Picture struct {
	Image *image.RGBA

	dc     *gg.Context
	faces  map[float64]font.Face
	grid   *mapfmt.Grid
	ground *image.RGBA // of grid, where it was last drawn
}

// NewPicture returns a transparent picture.
func NewPicture(width, height int) *Picture {
	rgba := image.NewRGBA(image.Rect(0, 0, width, height))
	return &Picture{Image: rgba, dc: gg.NewContextForRGBA(rgba), faces: map[float64]font.Face{}}
}

// Box returns the picture's extent.
func (p *Picture) Box() geom.Rect {
	return geom.XYWH(0, 0, float64(p.dc.Width()), float64(p.dc.Height()))
}

// Clear fills the whole picture.
func (p *Picture) Clear(c color.NRGBA) {
	draw.Draw(p.Image, p.Image.Bounds(), image.NewUniform(c), image.Point{}, draw.Src)
}

func (p *Picture) trace(points []geom.Point, c color.NRGBA) {
	for _, point := range points {
		p.dc.LineTo(point.X, point.Y)
	}
	p.dc.SetColor(c)
}

func (p *Picture) Polygon(outline []geom.Point, fill color.NRGBA) {
	p.trace(outline, fill)
	p.dc.Fill()
}

func (p *Picture) Circle(center geom.Point, radius float64, fill color.NRGBA) {
	p.dc.DrawCircle(center.X, center.Y, min(radius, 1e5))
	p.dc.SetColor(fill)
	p.dc.Fill()
}

func (p *Picture) Line(points []geom.Point, width float64, stroke color.NRGBA) {
	p.trace(points, stroke)
	p.dc.SetLineWidth(width)
	p.dc.Stroke()
}

func (p *Picture) Text(center geom.Point, size float64, text string, ink color.NRGBA) {
	if p.faces[size] == nil {
		p.faces[size], _ = opentype.NewFace(pen.Font(), &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	}
	p.dc.SetFontFace(p.faces[size])
	p.dc.SetColor(ink)
	p.dc.DrawString(text, math.Round(center.X-pen.TextWidth(text, size)/2), math.Round(center.Y+0.35*size))
}

func (p *Picture) Ground(grid *mapfmt.Grid, box geom.Rect) {
	target := image.Rect(int(math.Round(box.Min.X)), int(math.Round(box.Min.Y)), int(math.Round(box.Max.X)), int(math.Round(box.Max.Y)))
	if p.grid != grid || p.ground.Bounds() != target {
		source := GroundImage(grid, max(1, int(math.Ceil(float64(target.Dx())/float64(grid.Width)))))
		p.grid, p.ground = grid, image.NewRGBA(target)
		draw.BiLinear.Scale(p.ground, target, source, source.Bounds(), draw.Src, nil)
	}
	draw.Draw(p.Image, target, p.ground, target.Min, draw.Src)
}

func (p *Picture) Sprite(sprite sim.Sprite, center geom.Point, radius, radians float64) {
	p.dc.Push()
	p.dc.RotateAbout(-radians, center.X, center.Y)
	sprite.Paint(Camera{Screen: geom.Rect{Min: center, Max: center}, Scale: radius}.Canvas(p))
	p.dc.Pop()
}
