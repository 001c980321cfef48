package flock

import (
	"fmt"
	"math"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/steer"
)

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	s.task.drawGround(c, v)
	drawObjects(c, v, s.task.ground.Objects, v.Routes)
	for _, h := range s.hunters {
		if at := h.before.Lerp(h.At, v.Blend); v.Ranges {
			c.Circle(at, h.sight, kit.DriverColor(h.agent.Machine).Alpha(0.12))
			c.Circle(at, s.task.alarm/map[bool]float64{true: 1, false: 3}[h.sprinting], kit.Danger.Alpha(0.25))
		}
	}
	for _, strike := range s.strikes {
		const ticks = 16
		if age := (float64(s.now-strike.tick) + v.Blend) / ticks; strike.tick > 0 && age < 1 {
			for k := range 9 {
				c.Circle(strike.at.Add(kit.Polar(s.task.bird.Radius*(1+6*age), 2.4*float64(k))), s.task.bird.Radius*(0.3+0.15*float64(k%3)), plumage.Alpha(1-age))
			}
		}
	}
	s.drawBirds(c, v)
	for _, h := range s.hunters {
		at, radius := h.before.Lerp(h.At, v.Blend), max(3.2*h.Radius, 11*v.Pixel)
		c.Sprite(hunterSprite(kit.DriverColor(h.agent.Machine), h.sprinting), at, radius, h.Heading.Angle())
		bar := kit.Around(at.Add(kit.Pt(0, 1.15*radius)), kit.Pt(1.4*radius, 3*v.Pixel))
		c.Polygon(bar.Inset(-v.Pixel).Corners(), kit.Ink.Alpha(0.8))
		bar.Max.X = bar.Min.X + bar.Dx()*h.stamina/h.lungs
		if h.stamina > 0 {
			c.Polygon(bar.Corners(), kit.Accent.Solid())
		}
	}
	s.drawForces(c, v)
}

// drawGround shows polygons as they are, since that is how birds meet them.
func (t *task) drawGround(c sim.Canvas, v sim.View) {
	const mostPolygons = 2000
	if len(t.ground.Polygons) > mostPolygons {
		c.Ground(t.grid)
		return
	}
	c.Ground(t.base)
	for _, polygon := range t.ground.Polygons {
		outline := clipped(polygon.Points, t.ground.Bounds)
		c.Polygon(outline, kit.GroundColor(polygon.Penalty).Solid())
		if len(outline) > 0 { // the line hides seams between neighbours
			c.Line(append(outline, outline[0]), v.Pixel, kit.GroundColor(polygon.Penalty).Solid())
		}
	}
}

// clipped returns the part of a convex outline that is within a box.
func clipped(outline []sim.Point, box mapfmt.Rect) []sim.Point {
	corners := box.Corners()
	for k, corner := range corners {
		inside := func(p sim.Point) float64 { return p.Sub(corner).Cross(corners[(k+1)%4].Sub(corner)) }
		var kept []sim.Point
		for i, p := range outline {
			next := outline[(i+1)%len(outline)]
			if inside(p) >= 0 {
				kept = append(kept, p)
			}
			if inside(p)*inside(next) < 0 {
				kept = append(kept, p.Lerp(next, inside(p)/(inside(p)-inside(next))))
			}
		}
		outline = kept
	}
	return outline
}

var _ sim.MapArtist = World{}

// DrawMap implements [sim.MapArtist].
func (World) DrawMap(c sim.Canvas, m *mapfmt.Map, v sim.View) { drawObjects(c, v, m.Objects, true) }

func drawObjects(c sim.Canvas, v sim.View, objects []mapfmt.Object, withLoop bool) {
	var loop []sim.Point
	for _, object := range objects {
		if object.Kind == waypointKind {
			loop = append(loop, object.At)
		}
	}
	color := urges()[following].color
	if len(loop) > 1 && withLoop {
		c.Line(append(loop, loop[0]), 2*v.Pixel, color.Alpha(0.3))
	}
	for _, object := range objects {
		switch object.Kind {
		case boulderKind:
			values, _ := boulder().Values(object) // the task reports a bad one
			c.Sprite(boulderSprite(), object.At, boulderScale*values.Float("radius"), 0)
		case waypointKind:
			c.Circle(object.At, 4.5*v.Pixel, color.Alpha(0.7))
			c.Circle(object.At, 2*v.Pixel, kit.FloorColor.Solid())
		}
	}
}

func (s *scene) drawBirds(c sim.Canvas, v sim.View) {
	const mostSprites = 1500
	radius, sprites := max(2.2*s.task.bird.Radius, 4*v.Pixel), birdSprites()
	for i := range s.bodies {
		own, heading, mood := &s.birds[i], s.bodies[i].Heading, 0
		at := own.before.Lerp(s.bodies[i].At, v.Blend)
		if own.alarmed {
			mood = 1
		}
		if len(s.bodies) <= mostSprites {
			beat := int(v.Seconds*float64(10+8*mood)+1.7*float64(own.id-firstBird)) % wingFrames
			c.Sprite(sprites[mood][beat], at, radius, heading.Angle())
			continue
		}
		nose := heading.Mul(max(1.3*s.task.bird.Radius, 2*v.Pixel))
		tail, wing := at.Sub(nose), nose.Left().Mul(0.7)
		c.Polygon([]sim.Point{at.Add(nose), tail.Add(wing), tail.Sub(wing)}, [2]kit.Color{plumage, fright}[mood].Solid())
	}
}

// An arrow is a force to be shown.
type arrow struct {
	name  string
	force sim.Point
	color kit.Color
}

// drawForces shows the selected bird's or hunter's.
func (s *scene) drawForces(c sim.Canvas, v sim.View) {
	var body steer.Body
	var arrows []arrow
	if h, ok := s.hunter(v.Selected); ok {
		body = h.Body
		body.At = h.before.Lerp(h.At, v.Blend)
		name := "brake"
		if h.action > 0 {
			name = strings.ToLower(World{}.Spec().Actions[h.action-1].Name)
		}
		arrows = []arrow{{"avoid", h.avoid(s), urges()[avoidance].color}, {name, new(*h).wish(s), urges()[alignment].color}}
	} else if i, ok := s.bird(v.Selected); ok {
		var room [mostNeighbours]steer.Body
		neighbours := s.index.Near(s.bodies[i].At, i, room[:])
		body = s.bodies[i]
		body.At = s.birds[i].before.Lerp(body.At, v.Blend)
		c.Circle(body.At, s.view, kit.MooreColor.Alpha(0.16))
		forces := s.urgesOf(i, new(s.bodies[i]), neighbours)
		for k, urge := range urges() {
			arrows = append(arrows, arrow{urge.name, forces[k], urge.color})
		}
		arrows = append(arrows, arrow{"result", s.combine(&body, &forces), kit.Ink})
	} else {
		return
	}
	sight := body.Sight()
	c.Polygon(sight[:], urges()[avoidance].color.Alpha(0.18))
	drawArrows(c, v, body, arrows, s.task.ground.Bounds)
}

// drawArrows has a key in the corner of the map that is away from the body.
func drawArrows(c sim.Canvas, v sim.View, body steer.Body, arrows []arrow, bounds mapfmt.Rect) {
	const fullForce, rowHeight, keyWidth = 64, 15, 128 // pixels
	key := kit.XYWH(bounds.Max.X-(keyWidth+6)*v.Pixel, bounds.Min.Y+6*v.Pixel, keyWidth*v.Pixel, (rowHeight*float64(len(arrows))+8)*v.Pixel)
	if key.Inset(-fullForce * v.Pixel).Contains(body.At) {
		key = kit.XYWH(bounds.Min.X+6*v.Pixel, key.Min.Y, key.Dx(), key.Dy())
	}
	c.Polygon(kit.RoundedBox(key, 4*v.Pixel), kit.White.Alpha(0.85))
	for i, a := range arrows {
		share := a.force.Len() / body.MaxForce
		row := kit.Pt(key.Min.X, key.Max.Y-(rowHeight*(float64(i)+0.5)+4)*v.Pixel)
		text := fmt.Sprintf("%s %.0f %%", a.name, 100*share)
		c.Circle(row.Add(kit.Pt(10*v.Pixel, 0)), 4*v.Pixel, a.color.Solid())
		c.Text(row.Add(kit.Pt((19+kit.TextWidth(text, 11)/2)*v.Pixel, 0)), 11*v.Pixel, text, kit.Ink.Solid())
		if share < 0.02 {
			continue
		}
		along := a.force.Unit().Mul(v.Pixel)
		neck := body.At.Add(along.Mul(fullForce * math.Sqrt(min(share, 2))))
		c.Line([]sim.Point{body.At, neck}, 2*v.Pixel, a.color.Solid())
		c.Polygon([]sim.Point{neck.Add(along.Mul(8)), neck.Add(along.Left().Mul(4)), neck.Sub(along.Left().Mul(4))}, a.color.Solid())
	}
}
