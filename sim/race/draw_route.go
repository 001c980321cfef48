package race

import (
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

const captionSize = 12 // in pixels

// A shade is a colour of a route, and what it means.
type shade struct {
	color   kit.Color
	meaning string
}

func (c *car) shades() []shade {
	if c.name == basicName {
		return []shade{{bendColor(track.Straight), "straight"}, {bendColor(track.Gentle), "gentle curve"}, {bendColor(track.Sharp), "sharp curve"}, {targetColor, "target"}}
	}
	return []shade{{pedalColor, "on the pedal"}, {brakeColor, "braking"}}
}

const targetColor kit.Color = 0x56b4e9

func (c *car) colorAt(w driver.Waypoint) kit.Color {
	switch {
	case c.name == basicName:
		return bendColor(w.Bend)
	case w.Brakes:
		return brakeColor
	}
	return pedalColor
}

// drawRoute shows the racing line, or the basic driver's nodes and the one that it aims at.
func drawRoute(c sim.Canvas, v sim.View, car *car) {
	route, stride, width := car.plan.Route(), 1+int(v.Pixel), max(0.35, 1.4*v.Pixel)
	run := []sim.Point{route[0].At}
	for i := 0; i < len(route); i += stride {
		next := min(i+stride, len(route)) % len(route)
		run = append(run, route[next].At)
		if color := car.colorAt(route[i]); next == 0 || color != car.colorAt(route[next]) {
			c.Line(run, width, color.Alpha(0.75))
			run = run[len(run)-1:]
		}
	}
	if target, ok := car.driver.Target(); ok && !car.retired {
		c.Line([]sim.Point{car.At, target}, width, targetColor.Solid())
		c.Circle(target, max(0.7, 2.5*v.Pixel), targetColor.Solid())
	}
}

// drawPlate is the ground for a caption so many pixels wide.
func drawPlate(c sim.Canvas, v sim.View, middle sim.Point, width float64) {
	c.Polygon(kit.RoundedBox(kit.Around(middle, kit.Pt(width+16, 20).Mul(v.Pixel)), 6*v.Pixel), kit.Ink.Alpha(0.85))
}

// drawKey says what the colours of a car's route mean.
func drawKey(c sim.Canvas, v sim.View, middle sim.Point, car *car) {
	const swatch, space, gap = 12, 5, 12
	shades, width := car.shades(), -float64(gap)
	for _, s := range shades {
		width += swatch + space + kit.TextWidth(s.meaning, captionSize) + gap
	}
	drawPlate(c, v, middle, width)
	x := -width / 2
	at := func(on float64) sim.Point { return middle.Add(kit.Pt((x+on)*v.Pixel, 0)) }
	for _, s := range shades {
		text := kit.TextWidth(s.meaning, captionSize)
		c.Line([]sim.Point{at(0), at(swatch)}, 3*v.Pixel, s.color.Solid())
		c.Text(at(swatch+space+text/2), captionSize*v.Pixel, s.meaning, kit.TextColor.Solid())
		x += swatch + space + text + gap
	}
}
