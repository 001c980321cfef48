package park

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/art"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
)

const (
	grass kit.Color = 0x63b84a

	// Below these many pixels to a cell, icons and speech would bury the figures.
	iconsFrom, speechFrom = 7, 12
)

func area(box image.Rectangle) mapfmt.Rect {
	return kit.XYWH(float64(box.Min.X), float64(box.Min.Y), float64(box.Dx()), float64(box.Dy()))
}

// inWorld turns a point in cells into world units.
func (s *scene) inWorld(p sim.Point) sim.Point {
	return p.Mul(s.land.Grid.CellSize).Add(s.land.Grid.Origin)
}

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	c.Ground(s.land.Grid)
	e := art.NewEasel(c, s.land.Grid.Origin, s.land.Grid.CellSize, v)
	e.Polygon(area(s.land.Bounds).Corners(), grass.Alpha(0.3))
	var present []*agent
	for i := range s.agents {
		if a := &s.agents[i]; !a.gone {
			s.drawSenses(e, v, a)
			present = append(present, a)
		}
	}
	for i := range s.fixtures {
		if f := &s.fixtures[i]; !f.gone {
			f.draw(e, &s.uses[i], v.Blend)
		}
	}
	slices.SortStableFunc(present, func(a, b *agent) int { return cmp.Compare(s.shownAt(b, v.Blend).Y, s.shownAt(a, v.Blend).Y) })
	for _, a := range present {
		s.drawRoute(e, v, a)
	}
	for _, a := range present {
		s.figure(a, v.Blend).Draw(e, s.shownAt(a, v.Blend))
	}
	if a, ok := s.present(v.Selected); ok {
		s.drawMemory(e, a)
	}
	for _, a := range present {
		if showsIcons(e, v, a) {
			s.drawIcons(e, v, a)
		}
	}
	s.drawSpeech(e, v)
	s.drawKey(e)
}

var _ sim.MapArtist = World{}

// DrawMap implements [sim.MapArtist].
func (w World) DrawMap(c sim.Canvas, m *mapfmt.Map, v sim.View) {
	r := cmp.Or(w.changed, &rules{models: builtinModels()})
	outline := &mapfmt.Grid{Origin: m.Bounds.Min, CellSize: m.CellSize}
	outline.Width, outline.Height = m.Cells()
	e := art.NewEasel(c, outline.Origin, outline.CellSize, v)
	for _, object := range m.Objects {
		if f, ours, _ := r.readFixture(object, outline); ours { // the task reports a bad one
			f.draw(e, &use{}, 1)
		}
	}
}

func (f *fixture) middle() sim.Point { return area(f.box).Center() }

func (f *fixture) draw(e art.Easel, u *use, blend float64) {
	switch at := f.middle(); f.kind {
	case bench:
		art.DrawBench(e, at, len(f.seats))
	case seesaw:
		art.DrawSeesaw(e, at, u.tilt(blend))
	case roundabout:
		art.DrawRoundabout(e, at, u.turned(blend))
	case fountain:
		art.DrawFountain(e, at)
	case food:
		art.DrawFood(e, at)
	default:
		art.DrawObject(e, at, area(f.box).Size(), strings.ReplaceAll(f.Name, "_", " "), f.color, f.marks)
	}
}

func (u *use) turned(blend float64) float64 { return u.angle - u.speed*(1-blend) }

// tilt swings while a seesaw runs, and otherwise sinks to the side of a lone rider.
func (u *use) tilt(blend float64) float64 {
	running, rest := u.speed/seesawSpeed, 1.0
	if u.holders[0] != 0 {
		rest = -1
	}
	return running*math.Sin(u.turned(blend)) + (1-running)*rest
}

// shownAt is where an agent is drawn, in cells. A ride carries it from its seat's cell.
func (s *scene) shownAt(a *agent, blend float64) sim.Point {
	at := a.before.Lerp(a.place, blend)
	if a.using == 0 {
		return at
	}
	f, u := s.fixture(a.using), s.use(a.using)
	cell := middle(f.seats[a.seat].at)
	carried := cell
	switch f.kind {
	case seesaw:
		carried = f.middle().Add(art.SeesawSeat(a.seat, u.tilt(blend)))
	case roundabout:
		carried = f.middle().Add(art.RoundaboutSeat(a.seat, u.turned(blend)))
	case fountain, food:
		carried = cell.Lerp(f.middle(), 0.25)
	}
	return at.Add(carried.Sub(cell).Mul(max(0, 1-at.Dist(cell))))
}

func (s *scene) figure(a *agent, blend float64) art.Figure {
	f := art.Figure{Child: a.role == child, Bird: a.role == bird, Outfit: a.outfit, Pose: a.pose, Leftward: a.leftward}
	beat := 5 // ticks to a frame
	switch travelling := a.pose == pose.Walking || a.pose == pose.Running; {
	case a.pose == pose.Flying:
		beat = 1
	case a.moving() && a.pose == pose.Running:
		beat = 2
	case a.moving():
		f.Pose, beat = pose.Walking, 3
	case s.seated(a) && !a.pose.Sitting():
		f.Pose = pose.Seated
	case travelling:
		f.Pose = pose.Standing
	case a.pose == pose.Resting || a.pose == pose.Sleeping:
		beat = 12
	}
	if a.using != 0 && !a.moving() {
		if place := s.fixture(a.using); place.kind == bench {
			f.Leftward = 2*a.seat+1 < len(place.seats)
		} else {
			f.Leftward = s.shownAt(a, blend).X > place.middle().X
		}
	}
	f.Offbeat = (s.now+int(a.id))/beat%2 == 1
	return f
}

func (s *scene) iconPlace(e art.Easel, v sim.View, a *agent) (at sim.Point, radius float64) {
	radius = min(max(0.42, 8*e.Pixel), 16*e.Pixel)
	if a.role == bird {
		radius *= 0.75
	}
	return s.shownAt(a, v.Blend).Add(kit.Pt(0, s.figure(a, v.Blend).Height()-art.Sole+radius+0.05)), radius
}

func stackPlace(icon sim.Point, radius float64, depth int) (at sim.Point, size float64) {
	return icon.Add(kit.Pt(1.5*radius*float64(depth+1), -0.3*radius)), 0.72 * radius
}

func showsIcons(e art.Easel, v sim.View, a *agent) bool {
	return e.Pixel <= 1.0/iconsFrom || sim.ID(a.id) == v.Selected
}

// drawIcons shows the active goal, and beside it the stack. A listener shows the talk that it has stopped for.
func (s *scene) drawIcons(e art.Easel, v sim.View, a *agent) {
	at, radius := s.iconPlace(e, v, a)
	for depth, frame := range a.intent.Stack() {
		stacked, size := stackPlace(at, radius, depth)
		e.Sprite(a.goals[frame.Goal].icon.Sprite(false), stacked, size)
	}
	if a.listening() {
		a = s.agent(a.partner)
	}
	if g := a.goal(); g != nil {
		e.Sprite(g.icon.Sprite(a.intent.Status == intent.InProgress), at, radius)
	} else {
		e.Sprite(art.Deciding().Sprite(false), at, radius)
	}
}
