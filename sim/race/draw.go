package race

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const pedalColor, brakeColor kit.Color = 0x3ecfa0, 0xff7a66

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	if s.task.enlarged != 1 {
		c, v.Pixel = &shrunk{onto: c, by: 1 / s.task.enlarged}, v.Pixel*s.task.enlarged
	}
	s.task.scenery().draw(c, s.task.road, v)
	drawRoad(c, s.task.road, v)
	focus, follows := s.followed(v)
	if v.Routes {
		drawRoute(c, v, &s.cars[focus])
	}
	for _, skid := range s.skids {
		for _, side := range [2]float64{-0.7, 0.7} {
			aside := skid[1].Sub(skid[0]).Unit().Left().Mul(side)
			c.Line([]sim.Point{skid[0].Add(aside), skid[1].Add(aside)}, 0.35, kit.Ink.Alpha(0.5))
		}
	}
	for i := 0; i < len(s.cars) && len(s.cars) > 1 && s.task.road.Bounds.Dx() > 300*v.Pixel; i++ {
		at := s.poseOf(i, v).At.Add(kit.Pt(0, s.cars[i].shownRadius(v)+9*v.Pixel))
		c.Circle(at, 7.5*v.Pixel, kit.Ink.Alpha(0.8))
		c.Text(at, 10*v.Pixel, strconv.Itoa(i+1), s.looks[i].color.Mix(kit.White, 0.4).Solid())
	}
	for i := range slices.Backward(s.cars) {
		s.drawCar(c, v, i)
	}
	if follows {
		s.drawDashboard(c, v, focus)
	}
	const leastCaptioned = 400 // pixels; on a smaller track the words would hide the cars
	frame := s.frame(v)
	if !follows && frame.Dx() < leastCaptioned*v.Pixel {
		return
	}
	if v.Routes {
		drawKey(c, v, kit.Pt(frame.Center().X, frame.Max.Y-12*v.Pixel), &s.cars[focus])
	}
	if why := s.cars[focus].why(); why != "" && (follows || len(s.cars) == 1) {
		middle := kit.Pt(frame.Center().X, frame.Min.Y+map[bool]float64{false: 12, true: 44}[follows]*v.Pixel)
		const leastReadable = 9
		if size := captionSize * min(1, frame.Dx()/v.Pixel/kit.TextWidth(why, captionSize)); size >= leastReadable {
			drawPlate(c, v, middle, kit.TextWidth(why, size))
			c.Text(middle, size*v.Pixel, why, kit.TextColor.Solid())
		}
	}
}

func (s *scene) drawCar(c sim.Canvas, v sim.View, i int) {
	car, p, color := &s.cars[i], s.poseOf(i, v), s.looks[i].color
	if v.Ranges { // the distance that it needs to stop
		c.Line([]sim.Point{p.At, p.At.Add(car.Velocity.Mul(car.Velocity.Len() / (2 * car.Grip)))}, max(car.Width, 3*v.Pixel), color.Alpha(0.3))
	}
	if car.retired {
		color = color.Mix(kit.Dim, 0.7)
	}
	c.Sprite(carSprite(color, car.brakeShare() > 5, car.Width/car.Length), p.At, car.shownRadius(v)*carScale, p.Heading.Angle())
}

// shownRadius is more than half the car's length where it would be too small to see.
func (c *car) shownRadius(v sim.View) float64 { return max(c.Length/2, 8*v.Pixel) }

// drawDashboard goes at the foot of the followed car's frame.
func (s *scene) drawDashboard(c sim.Canvas, v sim.View, i int) {
	car, frame := &s.cars[i], s.frame(v)
	origin := kit.Pt(frame.Center().X, frame.Min.Y+16*v.Pixel)
	at := func(x, y float64) sim.Point { return origin.Add(kit.Pt(x, y).Mul(v.Pixel)) }
	c.Polygon(kit.RoundedBox(kit.Bounds(at(-190, -15), at(190, 15)), 6*v.Pixel), kit.Ink.Alpha(0.85))
	for k, share := range [2]float64{car.brakeShare() / 100, car.Pedal / 100} {
		x := -180 + 11*float64(k)
		c.Polygon(kit.Bounds(at(x, -10), at(x+8, 10)).Corners(), kit.ControlColor.Solid())
		c.Polygon(kit.Bounds(at(x, -10), at(x+8, -10+20*share)).Corners(), [2]kit.Color{brakeColor, pedalColor}[k].Solid())
	}
	lap, seconds := "lap "+car.lapText(), car.seconds()
	if n := len(car.lapEnds); car.done() {
		lap = car.lapText()
	} else if n > 0 {
		seconds -= car.lapEnds[n-1]
	}
	white := kit.TextColor.Solid()
	c.Text(at(-115, 0), 15*v.Pixel, fmt.Sprintf("%.1f m/s", car.Velocity.Len()/s.task.enlarged), white)
	c.Text(at(-48, 0), 12*v.Pixel, "gear "+strconv.Itoa(car.Gear+1), kit.Muted.Solid())
	c.Text(at(18, 0), 12*v.Pixel, lap, white)
	c.Text(at(90, 0), 12*v.Pixel, clock(seconds), white)
	c.Text(at(155, 0), 15*v.Pixel, fmt.Sprintf("P%d/%d", slices.Index(s.order(), i)+1, len(s.cars)), s.looks[i].color.Mix(kit.White, 0.3).Solid())

	notice := ""
	if s.countdown > 0 {
		notice = strconv.Itoa((s.countdown-1)*3/countdownTicks + 1)
	} else if car.isPerson && !car.done() && car.Heading.Dot(car.driver.Way()) < -0.3 {
		notice = "Wrong way"
	}
	if middle := frame.Center().Add(kit.Pt(0, frame.Dy()/4)); notice != "" {
		c.Polygon(kit.RoundedBox(kit.Around(middle, kit.Pt(kit.TextWidth(notice, 32)+36, 52).Mul(v.Pixel)), 8*v.Pixel), kit.Ink.Alpha(0.85))
		c.Text(middle, 32*v.Pixel, notice, kit.Warning.Solid())
	}
}
