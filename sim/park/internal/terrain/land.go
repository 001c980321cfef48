// Package terrain is the park's ground as its visitors meet it: what can be
// seen from a cell, what one visitor has seen so far, and routes over only that.
package terrain

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/mooreland/mooreland/mapfmt"
)

// A Spot is a cell's column and row, y up.
type Spot = image.Point

// Range is how far anyone sees, in cells. A row of a [Patch] then fits one
// unaligned 32-bit load.
const Range = 12

const span = 2*Range + 1

// Heading returns one of eight directions, anticlockwise from east.
func Heading(direction int) Spot {
	const xs, ys = "\x02\x02\x01\x00\x00\x00\x01\x02", "\x01\x02\x02\x02\x01\x00\x00\x00"
	return Spot{X: int(xs[direction&7]) - 1, Y: int(ys[direction&7]) - 1}
}

// Direction returns the heading nearest to a displacement.
func Direction(d Spot) int {
	best := 0
	for direction, most := 0, 0; direction < 8; direction++ {
		h := Heading(direction)
		if along := (h.X*d.X + h.Y*d.Y) * (99 - 29*(direction&1)); along > most { // 70/99 is nearly 1/√2
			best, most = direction, along
		}
	}
	return best
}

// Apart returns the square of the distance between two cells.
func Apart(a, b Spot) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// Bits are a set of cells. They have a margin of Range, so that looking over
// the map's edge needs no test.
type Bits struct {
	stride int
	bytes  []byte
}

// NewBits returns an empty set for a map of that size.
func NewBits(size Spot) Bits {
	stride := (size.X+2*Range)/8 + 4
	return Bits{stride, make([]byte, stride*(size.Y+2*Range))}
}

func (b Bits) locate(p Spot) (*byte, byte) {
	x := p.X + Range
	return &b.bytes[(p.Y+Range)*b.stride+x>>3], 1 << (x & 7)
}

// Has reports whether a cell is in the set.
func (b Bits) Has(p Spot) bool {
	at, bit := b.locate(p)
	return *at&bit != 0
}

// Put adds a cell, or removes it.
func (b Bits) Put(p Spot, in bool) {
	if at, bit := b.locate(p); in {
		*at |= bit
	} else {
		*at &^= bit
	}
}

// row returns row i of the square about a cell.
func (b Bits) row(center Spot, i int) uint32 {
	return binary.LittleEndian.Uint32(b.bytes[(center.Y+i)*b.stride+center.X>>3:]) >> (center.X & 7) & (1<<span - 1)
}

// A Land is a grid with what stands on it.
type Land struct {
	Grid   *mapfmt.Grid
	Bounds image.Rectangle
	solid  Bits
	rough  Bits // solid or slow
}

// NewLand returns the bare land of a grid.
func NewLand(grid *mapfmt.Grid) *Land {
	size := Spot{X: grid.Width, Y: grid.Height}
	l := &Land{grid, image.Rectangle{Max: size}, NewBits(size), NewBits(size)}
	for cell, penalty := range grid.Penalty {
		if x, y := grid.XY(mapfmt.Cell(cell)); penalty > 0 {
			l.solid.Put(Spot{X: x, Y: y}, penalty >= mapfmt.Wall)
			l.rough.Put(Spot{X: x, Y: y}, true)
		}
	}
	return l
}

// Clone returns a land that can be built on.
func (l *Land) Clone() *Land {
	clone := *l
	clone.solid.bytes, clone.rough.bytes = slices.Clone(l.solid.bytes), slices.Clone(l.rough.bytes)
	return &clone
}

// Build makes a box solid.
func (l *Land) Build(box image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			l.solid.Put(Spot{X: x, Y: y}, true)
			l.rough.Put(Spot{X: x, Y: y}, true)
		}
	}
}

// Open reports whether a cell is on the map, and can be stood on.
func (l *Land) Open(p Spot) bool { return p.In(l.Bounds) && !l.solid.Has(p) }

// Clear reports whether a whole box is open.
func (l *Land) Clear(box image.Rectangle) bool {
	for i := range box.Dx() * box.Dy() {
		if !l.Open(box.Min.Add(Spot{X: i % box.Dx(), Y: i / box.Dx()})) {
			return false
		}
	}
	return true
}

// Corners returns the cells that a step brushes past. For a straight step, they are its ends.
func Corners(from, to Spot) (Spot, Spot) { return Spot{X: to.X, Y: from.Y}, Spot{X: from.X, Y: to.Y} }

// CanStep reports whether a step to a neighbour is open, and cuts no corner.
func (l *Land) CanStep(from, to Spot) bool {
	a, b := Corners(from, to)
	return l.Open(to) && l.Open(a) && l.Open(b)
}

// Pace returns the speed on a cell in percent. No ground is slower than 25, so
// that nobody holds up a door for long.
func (l *Land) Pace(p Spot) int {
	if !l.rough.Has(p) {
		return 100
	}
	return max(25, 100-int(l.Grid.Penalty[l.Grid.Cell(p.X, p.Y)]))
}
