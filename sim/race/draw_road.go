package race

import (
	"cmp"
	"image/color"
	"math"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

const (
	grass   kit.Color = 0x4f8a52
	verge   kit.Color = 0x6b9d5e
	asphalt kit.Color = 0x41444c
	chalk   kit.Color = 0xeeeee6
	kerb    kit.Color = 0xd8342c
)

// scenery is what surrounds a road, for looks alone.
type scenery struct{ trees []tree }

type tree struct {
	at     sim.Point
	radius float64
}

// newScenery plants clumps of trees, well clear of the road.
func newScenery(r *road) *scenery {
	const clearing, mostClumps = 16, 70
	random, s := kit.NewStream(uint64(len(r.middle))), &scenery{}
	for range min(mostClumps, len(r.middle)/20) {
		clump := r.middle[random.IntN(len(r.middle))].at.Add(kit.Polar(30+60*random.Float64(), 7*random.Float64()))
		for range 2 + random.IntN(5) {
			t, near := tree{clump.Add(kit.Polar(16*random.Float64(), 7*random.Float64())), 3 + 2.5*random.Float64()}, false
			for i := 0; i < len(r.middle) && !near; i += 2 {
				near = r.middle[i].at.Dist(t.at) < r.radius[i]+clearing
			}
			if !near {
				s.trees = append(s.trees, t)
			}
		}
	}
	return s
}

func (s *scenery) draw(c sim.Canvas, r *road, v sim.View) {
	c.Polygon(r.bounds.Inset(-4000*v.Pixel-500).Corners(), grass.Solid())
	// Mown stripes show the speed of a followed car.
	if box, stripe := r.bounds.Inset(-200), 20*math.Ceil(r.bounds.Dx()/10_000); v.Pixel < 0.4 {
		for x := box.Min.X; x < box.Max.X; x += 2 * stripe {
			c.Polygon(kit.XYWH(x, box.Min.Y, stripe, box.Dy()).Corners(), grass.Mix(verge, 0.18).Solid())
		}
	}
	for i, t := range s.trees {
		c.Sprite(treeSprite(), t.at, t.radius*1.3, float64(i%3)/4)
	}
}

// joints returns the stations to draw between: few where the road is straight or far away.
func (r *road) joints(pixel float64) []int {
	joints := []int{0}
	for i := 1; i < len(r.middle); i++ {
		last := joints[len(joints)-1]
		chord := r.middle[i].at.Sub(r.middle[last].at)
		bow := (math.Abs(r.middle[last].along.Cross(chord)) + math.Abs(r.middle[i].along.Cross(chord))) / 4
		if bow > pixel/6 || math.Abs(r.radius[i]-r.radius[last]) > pixel || i-last == stretchSteps {
			joints = append(joints, i)
		}
	}
	return append(joints, len(r.middle))
}

// slab fills the road between two stations, wider by a rim. It runs a pixel
// over each end, so that no seam shows.
func (r *road) slab(c sim.Canvas, from, to int, rim, pixel float64, fill color.NRGBA) {
	to %= len(r.middle)
	a, b := r.middle[from], r.middle[to]
	halfA, halfB := max(r.radius[from], 1.5*pixel)+rim, max(r.radius[to], 1.5*pixel)+rim
	if math.Abs(a.along.Cross(b.along))*halfA > 0.8*a.at.Dist(b.at) || a.along.Dot(b.along) < 0 { // the inner edge would fold over
		c.Circle(a.at, halfA, fill)
		c.Circle(b.at, halfB, fill)
		a.along = b.at.Sub(a.at).Unit()
		b.along = a.along
	}
	a.at, b.at = a.at.Sub(a.along.Mul(pixel*0.7)), b.at.Add(b.along.Mul(pixel*0.7))
	c.Polygon([]sim.Point{a.aside(halfA), b.aside(halfB), b.aside(-halfB), a.aside(-halfA)}, fill)
}

func (r *road) draw(c sim.Canvas, v sim.View) {
	joints := r.joints(v.Pixel)
	layer := func(rim float64, fill kit.Color) {
		for i := range joints[1:] {
			r.slab(c, joints[i], joints[i+1], rim, v.Pixel, fill.Solid())
		}
	}
	layer(5, verge)
	if edge := max(0.3, 0.8*v.Pixel); v.Pixel < 1.2 {
		r.drawKerbs(c, v)
		layer(edge, chalk)
	} else {
		layer(edge, chalk.Mix(verge, 0.3))
	}
	layer(0, asphalt)
	r.drawBridges(c, v)
	start, squares := r.middle[0], max(2, min(12, int(r.radius[0]/v.Pixel/1.5)))
	side := 2 * max(r.radius[0], 1.5*v.Pixel) / float64(squares)
	for k := range 2 * squares {
		middle := start.aside(side * (float64(k/2) + 0.5 - float64(squares)/2)).Add(start.along.Mul(side * (float64(k%2) - 0.5)))
		c.Polygon(square(middle, start.along.Mul(side/2)), [2]kit.Color{chalk, kit.Ink}[(k+k/2)%2].Solid())
	}
}

func square(middle, half sim.Point) []sim.Point {
	return []sim.Point{middle.Add(half).Add(half.Left()), middle.Add(half).Sub(half.Left()), middle.Sub(half).Sub(half.Left()), middle.Sub(half).Add(half.Left())}
}

func (r *road) drawKerbs(c sim.Canvas, v sim.View) {
	const kerbRadius = 110
	stride := 1 + int(v.Pixel/0.5)
	for i := 0; i+stride <= len(r.middle); i += stride {
		if math.Abs(r.turning(i)) > 1.0/kerbRadius {
			r.slab(c, i, i+stride, max(1.3, 2.2*v.Pixel), v.Pixel/4, [2]kit.Color{kerb, chalk}[i/stride%2].Solid())
		}
	}
}

// drawBridges gives parapets to a stretch that passes over an earlier one.
func (r *road) drawBridges(c sim.Canvas, v sim.View) {
	for _, bridge := range r.bridges() {
		for _, side := range [2]float64{-1, 1} {
			var parapet []sim.Point
			for i := bridge[0]; i <= bridge[1]; i++ {
				station := i % len(r.middle)
				parapet = append(parapet, r.middle[station].aside(side*(r.radius[station]+0.5)))
			}
			c.Line(parapet, max(2.2, 3*v.Pixel), kit.Ink.Alpha(0.45))
			c.Line(parapet, max(0.9, 1.4*v.Pixel), chalk.Solid())
		}
	}
}

// bridges returns the first and last stations of the upper stretch at each crossing.
func (r *road) bridges() (found [][2]int) {
	const most = 50
	n := len(r.middle)
	end := func(stretch int) int { return min((stretch+1)*stretchSteps, n) }
	for upper, box := range r.stretches {
		for lower := 0; lower < upper && len(found) < most; lower++ {
			for i := upper * stretchSteps; i < end(upper) && box.Overlaps(r.stretches[lower]); i++ {
				a, way := r.middle[i].at, r.middle[wrap(i+1, n)].at.Sub(r.middle[i].at)
				for j := lower * stretchSteps; j < end(lower) && j+1 < i && (j > 0 || i+1 < n); j++ {
					b, across := r.middle[j].at, r.middle[j+1].at.Sub(r.middle[j].at)
					slant := way.Cross(across)
					if s, t := b.Sub(a).Cross(across)/slant, b.Sub(a).Cross(way)/slant; s >= 0 && s < 1 && t >= 0 && t < 1 {
						half := int((r.radius[i]+r.radius[j])/max(math.Abs(slant)/r.step, r.step/3)) + 1
						found = append(found, [2]int{i - half%n + n, i + half%n + n})
					}
				}
			}
		}
	}
	return found
}

func bendColor(kind bend) kit.Color {
	return [...]kit.Color{chalk, chalk, 0xf0e442, 0xff7a45}[kind]
}

var _ sim.MapArtist = World{}

// DrawMap implements [sim.MapArtist]. A node that is marked is filled, and one on auto is hollow.
func (World) DrawMap(c sim.Canvas, m *mapfmt.Map, v sim.View) {
	nodes, _, err := readNodes(m)
	if err != nil { // show where they are, to be mended
		for _, object := range m.Objects {
			nodes = append(nodes, node{at: object.At, radius: defaultRadius})
		}
	}
	measured := make([]bend, len(nodes))
	if r, err := newRoad(nodes); err == nil {
		r.draw(c, v)
		measured = measureNodes(nodes, r)
		start := r.middle[0]
		ahead, size := start.along, 9*v.Pixel
		start.at = start.aside(r.radius[0] + 2*size)
		c.Line([]sim.Point{start.at.Sub(ahead.Mul(2 * size)), start.at}, 3*v.Pixel, kit.Ink.Solid())
		c.Polygon([]sim.Point{start.aside(size * 0.7), start.at.Add(ahead.Mul(1.5 * size)), start.aside(-size * 0.7)}, kit.Ink.Solid())
	} else {
		for i, n := range nodes {
			c.Circle(n.at, n.radius, asphalt.Solid())
			c.Line([]sim.Point{nodes[max(i-1, 0)].at, n.at}, 2*v.Pixel, asphalt.Solid())
		}
	}
	var last sim.Point
	for i, n := range nodes {
		gap := n.at.Dist(nodes[wrap(i+1, len(nodes))].at)
		if i > 0 && n.at.Dist(last) < 5*v.Pixel {
			continue
		}
		size := clamp(gap/3, 2*v.Pixel, 5*v.Pixel)
		c.Circle(n.at, size+v.Pixel, kit.Ink.Solid())
		c.Circle(n.at, size, bendColor(cmp.Or(n.bend, measured[i])).Solid())
		last = n.at
		if n.bend == unmarked && size > 3*v.Pixel {
			c.Circle(n.at, size-2*v.Pixel, asphalt.Solid())
		}
	}
}
