package firefighter

import (
	"math"
	"strconv"

	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// Past this many, only the selected agent shows its route and its tank.
const crowd = 12

// Draw implements [sim.Scene].
func (s *scene) Draw(c sim.Canvas, v sim.View) {
	grid := s.task.grid
	radius := max(s.radius(), 9*v.Pixel)
	detailed := func(m *member) bool { return len(s.crew) <= crowd || m.id == v.Selected }

	c.Ground(grid)
	for i, f := range s.flames {
		if f.out && !f.removed {
			c.Sprite(scorchSprite(), grid.Center(f.at), radius*0.8, float64(i))
		}
	}
	for _, at := range s.chargers {
		if v.Ranges {
			c.Circle(grid.Center(at), s.task.params.Float("refill_range"), water.Alpha(0.25))
		}
		c.Sprite(chargerSprite(), grid.Center(at), radius*1.1, 0)
	}
	for _, m := range s.crew {
		if at := m.from.Lerp(m.to, v.Blend); detailed(m) {
			if v.Routes {
				m.drawRoute(c, at, v)
			}
			if v.Ranges {
				c.Circle(at, s.task.params.Float("shoot_range"), m.color().Alpha(0.3))
			}
		}
	}
	s.drawFlames(c, v, radius)
	for _, m := range s.crew {
		m.drawSpray(c, v, s.now, radius)
		stride := 0
		if m.from != m.to {
			stride = 1 + int(s.now/2%2)
		}
		c.Sprite(firefighterSprite(m.runner.Machine().Kind, stride), m.from.Lerp(m.to, v.Blend), radius*1.15, m.facing.Angle())
	}
	for _, m := range s.crew {
		m.drawStatus(c, v, radius, detailed(m))
	}
}

func (m *member) color() kit.Color { return kit.KindColor(m.runner.Machine().Kind) }

func (s *scene) drawFlames(c sim.Canvas, v sim.View, radius float64) {
	for i, f := range s.flames {
		if !f.out {
			phase := v.Seconds*9 + float64(i)*2.4
			c.Sprite(flameSprite(int(phase)%flameFrames), s.task.grid.Center(f.at), radius*(1.15+0.05*math.Sin(phase*1.3)), 0)
		}
	}
	numbered := s.burning <= 4*crowd && s.task.grid.Bounds().Dx() > 280*v.Pixel // or the numbers hide the map
	for i, f := range s.flames {
		if !f.out && numbered {
			size := max(radius*0.55, 10*v.Pixel)
			at := s.task.grid.Center(f.at).Add(kit.Pt(radius*0.75, -radius*0.7))
			c.Circle(at, size*0.75, kit.Ink.Alpha(0.85))
			c.Text(at, size, strconv.Itoa(i+1), kit.White.Solid())
		}
	}
}

func (m *member) drawRoute(c sim.Canvas, from sim.Point, v sim.View) {
	if m.step+1 >= len(m.route.cells) {
		return
	}
	points, cells := []sim.Point{from}, m.route.cells
	for i := m.step + 1; i < len(cells); i++ {
		if turns := i+1 == len(cells) || cells[i+1]-cells[i] != cells[i]-cells[i-1]; turns || i == m.step+1 {
			points = append(points, m.site.task.grid.Center(cells[i]))
		}
	}
	c.Line(points, 2.5*v.Pixel, m.color().Mix(kit.Ink, 0.25).Alpha(0.8))
}

func (m *member) drawSpray(c sim.Canvas, v sim.View, now int64, radius float64) {
	left := (float64(m.sprayUntil-now) + 1 - v.Blend) / (sprayTicks + 1)
	if m.sprayUntil == 0 || left <= 0 {
		return
	}
	from := m.from.Lerp(m.to, v.Blend)
	across := m.sprayed.Sub(from).Unit().Left()
	for i := range 14 {
		along := math.Mod(float64(i)*0.381+v.Seconds*2.5, 1)
		at := from.Lerp(m.sprayed, 0.3+0.8*along).Add(across.Mul(radius * 0.55 * along * math.Sin(float64(i)*5.1)))
		c.Circle(at, radius*(0.1+0.2*along), water.Mix(kit.White, along*0.8).Alpha(min(1, 1.6*left)))
	}
	c.Circle(m.sprayed.Add(kit.Pt(0, radius*(1-left))), radius*(1-0.5*left), kit.White.Alpha(0.6*left))
}

func (m *member) drawStatus(c sim.Canvas, v sim.View, radius float64, withTank bool) {
	at := m.from.Lerp(m.to, v.Blend).Add(kit.Pt(0, radius*1.25))
	if withTank {
		tank := kit.Around(at, kit.Pt(radius*1.6, max(radius*0.22, 3*v.Pixel)))
		c.Polygon(tank.Inset(-v.Pixel).Corners(), kit.Ink.Alpha(0.8))
		tank.Max.X = tank.Min.X + tank.Dx()*min(1, float64(m.charges)/float64(m.tank))
		if m.charges > 0 {
			c.Polygon(tank.Corners(), water.Mix(kit.White, 0.35).Solid())
		}
	}
	notice := ""
	if m.exhausted() {
		notice = "no energy"
	} else if m.stranded() {
		notice = "no route"
	}
	if notice != "" {
		at.Y += 14 * v.Pixel
		c.Polygon(kit.Around(at, kit.Pt(66, 18).Mul(v.Pixel)).Corners(), kit.Ink.Alpha(0.9))
		c.Text(at, 12*v.Pixel, notice, kit.Warning.Solid())
	}
}
