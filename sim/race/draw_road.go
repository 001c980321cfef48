package race

import (
	"cmp"
	"image/color"
	"math"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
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
func newScenery(r *track.Road) *scenery {
	const clearing, mostClumps = 16, 70
	random, s := kit.NewStream(uint64(len(r.Middle))), &scenery{}
	for range min(mostClumps, len(r.Middle)/20) {
		clump := r.Middle[random.IntN(len(r.Middle))].At.Add(kit.Polar(30+60*random.Float64(), 7*random.Float64()))
		for range 2 + random.IntN(5) {
			t, near := tree{clump.Add(kit.Polar(16*random.Float64(), 7*random.Float64())), 3 + 2.5*random.Float64()}, false
			for i := 0; i < len(r.Middle) && !near; i += 2 {
				near = r.Middle[i].At.Dist(t.at) < r.Radius[i]+clearing
			}
			if !near {
				s.trees = append(s.trees, t)
			}
		}
	}
	return s
}

func (s *scenery) draw(c sim.Canvas, r *track.Road, v sim.View) {
	c.Polygon(r.Bounds.Inset(-4000*v.Pixel-500).Corners(), grass.Solid())
	// Mown stripes show the speed of a followed car.
	if box, stripe := r.Bounds.Inset(-200), 20*math.Ceil(r.Bounds.Dx()/10_000); v.Pixel < 0.4 {
		for x := box.Min.X; x < box.Max.X; x += 2 * stripe {
			c.Polygon(kit.XYWH(x, box.Min.Y, stripe, box.Dy()).Corners(), grass.Mix(verge, 0.18).Solid())
		}
	}
	for i, t := range s.trees {
		c.Sprite(treeSprite(), t.at, t.radius*1.3, float64(i%3)/4)
	}
}

// joints returns the stations to draw between: few where the road is straight or far away.
func joints(r *track.Road, pixel float64) []int {
	const longestSlab = 32
	joints := []int{0}
	for i := 1; i < len(r.Middle); i++ {
		last := joints[len(joints)-1]
		chord := r.Middle[i].At.Sub(r.Middle[last].At)
		bow := (math.Abs(r.Middle[last].Along.Cross(chord)) + math.Abs(r.Middle[i].Along.Cross(chord))) / 4
		if bow > pixel/6 || math.Abs(r.Radius[i]-r.Radius[last]) > pixel || i-last == longestSlab {
			joints = append(joints, i)
		}
	}
	return append(joints, len(r.Middle))
}

// slab fills the road between two stations, wider by a rim. It runs a pixel
// over each end, so that no seam shows.
func slab(c sim.Canvas, r *track.Road, from, to int, rim, pixel float64, fill color.NRGBA) {
	to %= len(r.Middle)
	a, b := r.Middle[from], r.Middle[to]
	halfA, halfB := max(r.Radius[from], 1.5*pixel)+rim, max(r.Radius[to], 1.5*pixel)+rim
	if math.Abs(a.Along.Cross(b.Along))*halfA > 0.8*a.At.Dist(b.At) || a.Along.Dot(b.Along) < 0 { // the inner edge would fold over
		c.Circle(a.At, halfA, fill)
		c.Circle(b.At, halfB, fill)
		a.Along = b.At.Sub(a.At).Unit()
		b.Along = a.Along
	}
	a.At, b.At = a.At.Sub(a.Along.Mul(pixel*0.7)), b.At.Add(b.Along.Mul(pixel*0.7))
	c.Polygon([]sim.Point{a.Aside(halfA), b.Aside(halfB), b.Aside(-halfB), a.Aside(-halfA)}, fill)
}

func drawRoad(c sim.Canvas, r *track.Road, v sim.View) {
	joints := joints(r, v.Pixel)
	layer := func(rim float64, fill kit.Color) {
		for i := range joints[1:] {
			slab(c, r, joints[i], joints[i+1], rim, v.Pixel, fill.Solid())
		}
	}
	layer(5, verge)
	if edge := max(0.3, 0.8*v.Pixel); v.Pixel < 1.2 {
		drawKerbs(c, r, v)
		layer(edge, chalk)
	} else {
		layer(edge, chalk.Mix(verge, 0.3))
	}
	layer(0, asphalt)
	drawBridges(c, r, v)
	start, squares := r.Middle[0], max(2, min(12, int(r.Radius[0]/v.Pixel/1.5)))
	side := 2 * max(r.Radius[0], 1.5*v.Pixel) / float64(squares)
	for k := range 2 * squares {
		middle := start.Aside(side * (float64(k/2) + 0.5 - float64(squares)/2)).Add(start.Along.Mul(side * (float64(k%2) - 0.5)))
		c.Polygon(square(middle, start.Along.Mul(side/2)), [2]kit.Color{chalk, kit.Ink}[(k+k/2)%2].Solid())
	}
}

func square(middle, half sim.Point) []sim.Point {
	return []sim.Point{middle.Add(half).Add(half.Left()), middle.Add(half).Sub(half.Left()), middle.Sub(half).Sub(half.Left()), middle.Sub(half).Add(half.Left())}
}

func drawKerbs(c sim.Canvas, r *track.Road, v sim.View) {
	const kerbRadius = 110
	stride := 1 + int(v.Pixel/0.5)
	for i := 0; i+stride <= len(r.Middle); i += stride {
		if math.Abs(r.Turning(i)) > 1.0/kerbRadius {
			slab(c, r, i, i+stride, max(1.3, 2.2*v.Pixel), v.Pixel/4, [2]kit.Color{kerb, chalk}[i/stride%2].Solid())
		}
	}
}

// drawBridges gives parapets to a stretch that passes over an earlier one.
func drawBridges(c sim.Canvas, r *track.Road, v sim.View) {
	for _, bridge := range r.Bridges() {
		for _, side := range [2]float64{-1, 1} {
			var parapet []sim.Point
			for i := bridge[0]; i <= bridge[1]; i++ {
				station := i % len(r.Middle)
				parapet = append(parapet, r.Middle[station].Aside(side*(r.Radius[station]+0.5)))
			}
			c.Line(parapet, max(2.2, 3*v.Pixel), kit.Ink.Alpha(0.45))
			c.Line(parapet, max(0.9, 1.4*v.Pixel), chalk.Solid())
		}
	}
}

func bendColor(kind track.Bend) kit.Color {
	return [...]kit.Color{chalk, chalk, 0xf0e442, 0xff7a45}[kind]
}

var _ sim.MapArtist = World{}

// DrawMap implements [sim.MapArtist]. A node that is marked is filled, and one on auto is hollow.
func (World) DrawMap(c sim.Canvas, m *mapfmt.Map, v sim.View) {
	chain, err := readChain(m)
	nodes := chain.nodes
	if err != nil { // show where they are, to be mended
		for _, object := range m.Objects {
			nodes = append(nodes, track.Node{At: object.At, Radius: defaultRadius})
		}
	}
	measured := make([]track.Bend, len(nodes))
	if r, err := track.New(nodes); err == nil {
		drawRoad(c, r, v)
		measured = measureNodes(nodes, r)
		start := r.Middle[0]
		ahead, size := start.Along, 9*v.Pixel
		start.At = start.Aside(r.Radius[0] + 2*size)
		c.Line([]sim.Point{start.At.Sub(ahead.Mul(2 * size)), start.At}, 3*v.Pixel, kit.Ink.Solid())
		c.Polygon([]sim.Point{start.Aside(size * 0.7), start.At.Add(ahead.Mul(1.5 * size)), start.Aside(-size * 0.7)}, kit.Ink.Solid())
	} else {
		for i, n := range nodes {
			c.Circle(n.At, n.Radius, asphalt.Solid())
			c.Line([]sim.Point{nodes[max(i-1, 0)].At, n.At}, 2*v.Pixel, asphalt.Solid())
		}
	}
	var last sim.Point
	for i, n := range nodes {
		gap := n.At.Dist(nodes[kit.Wrap(i+1, len(nodes))].At)
		if i > 0 && n.At.Dist(last) < 5*v.Pixel {
			continue
		}
		size := kit.Clamp(gap/3, 2*v.Pixel, 5*v.Pixel)
		c.Circle(n.At, size+v.Pixel, kit.Ink.Solid())
		c.Circle(n.At, size, bendColor(cmp.Or(n.Bend, measured[i])).Solid())
		last = n.At
		if n.Bend == track.Unmarked && size > 3*v.Pixel {
			c.Circle(n.At, size-2*v.Pixel, asphalt.Solid())
		}
	}
}
