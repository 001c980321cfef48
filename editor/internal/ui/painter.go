// Package ui is the window's immediate-mode widgets and its painter. Positions
// are in logical pixels, which a high-density screen draws larger.
package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// A Painter draws smooth shapes as batches of plain triangles, each with a rim
// that fades over one pixel. That is many times faster than Ebitengine's own
// anti-aliasing where there is no graphics card.
type Painter struct {
	Scale float64 // device pixels to a logical one

	target   *ebiten.Image
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
	scratch  []geom.Point
	fonts    fonts
	textures textures
	art      *Art // under the grounds being painted
}

// newPainter returns a painter at scale 1.
func newPainter() *Painter {
	white := ebiten.NewImage(3, 3)
	white.Fill(color.White)
	return &Painter{Scale: 1, white: white, fonts: newFonts(), textures: newTextures()}
}

// onto draws on another image for a while.
func (p *Painter) onto(target *ebiten.Image, draw func()) {
	p.flush()
	before := p.target
	p.target = target
	draw()
	p.flush()
	p.target = before
}

// Device returns the device pixels that a box covers.
func (p *Painter) Device(box geom.Rect) image.Rectangle {
	pixel := func(v float64) int { return int(math.Round(min(max(v*p.Scale, -1e6), 1e6))) }
	return image.Rect(pixel(box.Min.X), pixel(box.Min.Y), pixel(box.Max.X), pixel(box.Max.Y))
}

// Clipped draws only within a box.
func (p *Painter) Clipped(box geom.Rect, draw func()) {
	if area := p.Device(box).Intersect(p.target.Bounds()); !area.Empty() {
		part := p.target.RecyclableSubImage(area)
		p.onto(part, draw)
		part.Recycle()
	}
}

func (p *Painter) flush() {
	if len(p.indices) > 0 {
		p.target.DrawTriangles32(p.vertices, p.indices, p.white, &ebiten.DrawTrianglesOptions{DisableMipmaps: true})
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

// vertex adds a corner, in device pixels.
func (p *Painter) vertex(at geom.Point, c color.NRGBA, opacity float32) {
	p.vertices = append(p.vertices, ebiten.Vertex{
		DstX: float32(at.X), DstY: float32(at.Y), SrcX: 1.5, SrcY: 1.5,
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255 * opacity,
	})
}

func (p *Painter) next() uint32 {
	if len(p.vertices) > 1<<15 {
		p.flush()
	}
	return uint32(len(p.vertices))
}

func (p *Painter) quad(a, b, c, d uint32) { p.indices = append(p.indices, a, b, c, a, c, d) }

// Rect fills a box, on whole pixels.
func (p *Painter) Rect(box geom.Rect, fill color.NRGBA) {
	r, first := p.Device(box), p.next()
	for _, corner := range [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}} {
		p.vertex(geom.Pt(float64(corner.X), float64(corner.Y)), fill, 1)
	}
	p.quad(first, first+1, first+2, first+3)
}

// device scales points into the scratch slice, without repeats. It returns none
// if they are all out of sight.
func (p *Painter) device(points []geom.Point, margin float64) []geom.Point {
	p.scratch = p.scratch[:0]
	for _, point := range points {
		point = point.Mul(p.Scale)
		if len(p.scratch) == 0 || point != p.scratch[len(p.scratch)-1] {
			p.scratch = append(p.scratch, point)
		}
	}
	sight := p.target.Bounds()
	if !geom.Bounds(p.scratch...).Inset(-margin).Overlaps(geom.XYWH(float64(sight.Min.X), float64(sight.Min.Y), float64(sight.Dx()), float64(sight.Dy()))) {
		return nil
	}
	return p.scratch
}

// miter returns the offset that moves a corner one unit to the left of both its edges.
func miter(in, out geom.Point) geom.Point {
	mean := in.Unit().Add(out.Unit()).Left().Mul(0.5)
	return mean.Mul(1 / max(mean.Dot(mean), 0.25))
}

// Polygon implements pen.Pen.
func (p *Painter) Polygon(outline []geom.Point, fill color.NRGBA) {
	points := p.device(outline, 1)
	var pieces [][]geom.Point
	if len(points) > 3 && !geom.Convex(points) {
		pieces, _ = geom.ConvexPieces(points) // a sliver has none
	}
	if len(pieces) < 2 {
		p.convex(points, fill)
		return
	}
	// Only the whole has a rim, which between two pieces would show as a seam.
	for _, piece := range pieces {
		p.rimless(piece, fill)
	}
	p.rim(points, 0, fill)
}

// Piece fills a convex part of a shape, with no seam beside the next.
func (p *Painter) Piece(convex []geom.Point, fill color.NRGBA) { p.rimless(p.device(convex, 0), fill) }

func (p *Painter) rimless(points []geom.Point, fill color.NRGBA) {
	first := p.next()
	for _, at := range points {
		p.vertex(at, fill, 1)
	}
	p.fan(first, len(points), 1)
}

func (p *Painter) convex(points []geom.Point, fill color.NRGBA) {
	if len(points) >= 3 {
		p.fan(p.rim(points, 0.5, fill), len(points), 2)
	}
}

// rim fades over one pixel, from so far inside an outline. Its solid corners are every other vertex from first.
func (p *Painter) rim(points []geom.Point, inside float64, fill color.NRGBA) (first uint32) {
	n, first, outward := len(points), p.next(), math.Copysign(1, geom.Area(points))
	for i, at := range points {
		across := miter(at.Sub(points[(i+n-1)%n]), points[(i+1)%n].Sub(at)).Mul(outward)
		p.vertex(at.Sub(across.Mul(inside)), fill, 1)
		p.vertex(at.Add(across.Mul(1-inside)), fill, 0)
		here, there := first+uint32(2*i), first+uint32(2*((i+1)%n))
		p.quad(here, here+1, there+1, there)
	}
	return first
}

// fan joins vertices that are a stride apart into a convex shape.
func (p *Painter) fan(first uint32, corners int, stride uint32) {
	for i := uint32(2); i < uint32(corners); i++ {
		p.indices = append(p.indices, first, first+(i-1)*stride, first+i*stride)
	}
}

// Circle implements pen.Pen.
func (p *Painter) Circle(center geom.Point, radius float64, fill color.NRGBA) {
	var room [64]geom.Point
	outline := room[:min(max(int(4*math.Sqrt(radius*p.Scale))+3, 6), len(room))]
	for i := range outline {
		outline[i] = center.Add(geom.Polar(radius, 2*math.Pi*float64(i)/float64(len(outline))))
	}
	p.convex(p.device(outline, 1), fill)
}

// Line implements pen.Pen.
func (p *Painter) Line(line []geom.Point, width float64, stroke color.NRGBA) {
	points, from := p.device(line, width*p.Scale+1), 0
	// A joint at a hairpin would pinch the line to nothing, so it breaks there.
	for i := 1; i+1 < len(points); i++ {
		if points[i].Sub(points[i-1]).Unit().Dot(points[i+1].Sub(points[i]).Unit()) < -0.4 {
			p.ribbon(points[from:i+1], width, stroke)
			from = i
		}
	}
	p.ribbon(points[from:], width, stroke)
}

func (p *Painter) ribbon(points []geom.Point, width float64, stroke color.NRGBA) {
	n, first := len(points), p.next()
	core, opacity := max(width*p.Scale-1, 0)/2, float32(min(1, width*p.Scale))
	for i := 0; i < n && n >= 2; i++ {
		in, out := points[max(i, 1)].Sub(points[max(i, 1)-1]), points[min(i, n-2)+1].Sub(points[min(i, n-2)])
		side := miter(in, out)
		p.vertex(points[i].Add(side.Mul(core+1)), stroke, 0)
		p.vertex(points[i].Add(side.Mul(core)), stroke, opacity)
		p.vertex(points[i].Sub(side.Mul(core)), stroke, opacity)
		p.vertex(points[i].Sub(side.Mul(core+1)), stroke, 0)
		for k := uint32(0); k < 3 && i > 0; k++ {
			here := first + uint32(4*i) + k
			p.quad(here-4, here-3, here+1, here)
		}
	}
}

// Outline strokes a closed path.
func (p *Painter) Outline(points []geom.Point, width float64, stroke color.NRGBA) {
	if n := len(points); n > 1 {
		// Starting in the middle of an edge gives every corner a joint.
		seam := points[n-1].Lerp(points[0], 0.5)
		p.Line(append(append([]geom.Point{seam}, points...), seam), width, stroke)
	}
}

// Ring strokes a circle.
func (p *Painter) Ring(center geom.Point, radius, width float64, stroke color.NRGBA) {
	outline := make([]geom.Point, 32)
	for i := range outline {
		outline[i] = center.Add(geom.Polar(radius, float64(i)*math.Pi/16))
	}
	p.Outline(outline, width, stroke)
}

// Image stretches an image over a box.
func (p *Painter) Image(source *ebiten.Image, box geom.Rect, filter ebiten.Filter) {
	p.flush()
	options := ebiten.DrawImageOptions{Filter: filter}
	options.GeoM.Scale(box.Dx()*p.Scale/float64(source.Bounds().Dx()), box.Dy()*p.Scale/float64(source.Bounds().Dy()))
	options.GeoM.Translate(box.Min.X*p.Scale, box.Min.Y*p.Scale)
	p.target.DrawImage(source, &options)
}
