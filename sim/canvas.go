package sim

import (
	"image/color"

	"github.com/mooreland/mooreland/mapfmt"
)

// A Canvas is what a scene draws on, in world units: the window, or a picture
// file. It does not keep the slices that it is given.
type Canvas interface {
	// Ground paints floor, walls and slow ground. The grid must never change,
	// since its picture is cached.
	Ground(grid *mapfmt.Grid)
	// Polygon fills an outline that does not cross itself.
	Polygon(outline []Point, fill color.NRGBA)
	Circle(center Point, radius float64, fill color.NRGBA)
	Line(points []Point, width float64, stroke color.NRGBA)
	// Text writes one line, centred, with letters of the given height.
	Text(center Point, size float64, text string, ink color.NRGBA)
	// Sprite draws a sprite scaled by radius and turned anticlockwise by radians.
	Sprite(sprite Sprite, center Point, radius, radians float64)
}

// A Sprite is a drawing that is painted once and then reused by name. Paint
// draws within ±1 of the origin.
type Sprite struct {
	Name  string
	Paint func(Canvas)
}

// A View says how a scene is being looked at.
type View struct {
	Blend    float64 // from 0, the tick before, to 1, this tick
	Seconds  float64 // a clock for flicker and the like
	Pixel    float64 // the size of a pixel in world units
	Selected ID
	Routes   bool
	Ranges   bool
}
