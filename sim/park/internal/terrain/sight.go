package terrain

import (
	"image"
	"iter"
	"math"
	"math/bits"
)

type rows [span]uint32

func rowsWhere(holds func(offset Spot) bool) (r rows) {
	for i := range span * span {
		if holds(Spot{X: i%span - Range, Y: i/span - Range}) {
			r[i/span] |= 1 << (i % span)
		}
	}
	return r
}

// A Patch is a set of cells within Range of its centre.
type Patch struct {
	Center Spot
	rows   rows
}

// Disc returns the cells within a radius of the origin. Set its Center to move it.
func Disc(radius int) Patch {
	return Patch{rows: rowsWhere(func(p Spot) bool { return Apart(p, Spot{}) <= radius*radius })}
}

// Has reports whether a cell is in the patch.
func (p *Patch) Has(s Spot) bool {
	x, y := uint(s.X-p.Center.X+Range), uint(s.Y-p.Center.Y+Range)
	return x < span && y < span && p.rows[y]>>x&1 != 0
}

// Touches reports whether any cell of a box is in the patch.
func (p *Patch) Touches(box image.Rectangle) bool {
	first, end, columns := p.clip(box)
	for i := first; i < end; i++ {
		if p.rows[i]&columns != 0 {
			return true
		}
	}
	return false
}

// clip returns the rows and the columns of the patch that a box covers.
func (p *Patch) clip(box image.Rectangle) (first, end int, columns uint32) {
	x, y := Range-p.Center.X, Range-p.Center.Y
	left, right := min(max(box.Min.X+x, 0), span), min(max(box.Max.X+x, 0), span)
	return max(box.Min.Y+y, 0), min(box.Max.Y+y, span), 1<<right - 1<<left
}

// Among lists the cells of a set that are in the patch, or in another about the same centre.
func (p *Patch) Among(set Bits, or *Patch) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		for i := range span {
			wanted := p.rows[i] | or.rows[i]
			if wanted == 0 {
				continue
			}
			for row := wanted & set.row(p.Center, i); row != 0; row &= row - 1 {
				if !yield(Spot{X: p.Center.X + bits.TrailingZeros32(row) - Range, Y: p.Center.Y + i - Range}) {
					return
				}
			}
		}
	}
}

// Eyes are the tables for a cone of vision.
type Eyes struct {
	cones    [8]rows
	blockers [8]rows // the cells that can hide some of a cone
	shadows  *[span * span]rows
}

// NewEyes returns eyes for each width of cone, in degrees.
func NewEyes(widths ...float64) []Eyes {
	shadows, all := new([span * span]rows), make([]Eyes, len(widths))
	for i := range shadows {
		blocker := Spot{X: i%span - Range, Y: i/span - Range}
		shadows[i] = rowsWhere(func(p Spot) bool { return hides(blocker, p) })
	}
	for e, width := range widths {
		eyes := &all[e]
		eyes.shadows = shadows
		for facing := range eyes.cones {
			eyes.cones[facing] = rowsWhere(func(p Spot) bool {
				off := math.Remainder(math.Atan2(float64(p.Y), float64(p.X))-float64(facing)*math.Pi/4, 2*math.Pi)
				return Apart(p, Spot{}) <= Range*Range+Range && math.Abs(off) <= width*math.Pi/360
			})
			eyes.blockers[facing] = rowsWhere(func(p Spot) bool {
				var hidden uint32
				for i, row := range shadows[(p.Y+Range)*span+p.X+Range] {
					hidden |= row & eyes.cones[facing][i]
				}
				return hidden != 0
			})
		}
	}
	return all
}

// hides reports whether the line from the origin to a cell's centre touches the blocker's square.
func hides(blocker, p Spot) bool {
	along, across := blocker.X*p.X+blocker.Y*p.Y, blocker.X*p.Y-blocker.Y*p.X
	return along > 0 && along < p.X*p.X+p.Y*p.Y && 2*max(across, -across) <= max(p.X, -p.X)+max(p.Y, -p.Y)
}

// Look sets view to what is seen from a cell: the cone, less what solid cells
// hide, and the eight neighbours. The box that the viewer sits on hides nothing.
func (e *Eyes) Look(view *Patch, land *Land, from Spot, facing int, seat image.Rectangle) {
	view.Center = from
	var solid, hidden, open rows
	seatFirst, seatEnd, seatColumns := view.clip(seat)
	for i := range span {
		solid[i] = land.solid.row(from, i)
		row := solid[i] & e.blockers[facing][i]
		if i >= seatFirst && i < seatEnd {
			row &^= seatColumns
		}
		first, end := 0, span // a shadow falls away from the viewer
		if i > Range {
			first = i
		} else if i < Range {
			end = i + 1
		}
		for ; row != 0; row &= row - 1 {
			shadow := &e.shadows[i*span+bits.TrailingZeros32(row)]
			for k := first; k < end; k++ {
				hidden[k] |= shadow[k]
			}
		}
	}
	cone := &e.cones[facing]
	first, end, columns := view.clip(land.Bounds)
	for i := first; i < end; i++ {
		open[i] = cone[i] &^ hidden[i] &^ solid[i] & columns
	}
	clear(view.rows[:])
	for i := first; i < end; i++ {
		// At a glancing angle a wall hides its own next cell, whose face is yet in view.
		faces := open[i]<<1 | open[i]>>1 | open[max(i-1, 0)] | open[min(i+1, span-1)]
		view.rows[i] = cone[i] & (^hidden[i] | faces&solid[i])
		if i >= Range-1 && i <= Range+1 {
			view.rows[i] |= 7 << (Range - 1)
		}
		view.rows[i] &= columns
	}
}

// Strips lists the patch as boxes that are one cell high.
func (p *Patch) Strips() iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for i, row := range p.rows {
			for row != 0 {
				first := bits.TrailingZeros32(row)
				length := bits.TrailingZeros32(^(row >> first))
				if !yield(image.Rect(first, i, first+length, i+1).Add(p.Center.Sub(Spot{X: Range, Y: Range}))) {
					return
				}
				row &^= (1<<length - 1) << first
			}
		}
	}
}
