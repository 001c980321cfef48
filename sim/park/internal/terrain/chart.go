package terrain

import (
	"math/bits"
	"slices"
)

// maxTiles bounds a chart. Past it, the farthest tile is forgotten.
const maxTiles = 36

// A Chart is the walls and slow ground that one visitor has seen. What is not on
// it is taken to be free.
type Chart struct {
	tiles  []tile
	places [maxTiles]place // those of the tiles, packed for a quick search
}

// A tile is 32 by 32 cells.
type tile [32]uint32

// A place is a tile's column and row.
type place struct{ x, y uint8 }

func placeOf(p Spot) place { return place{uint8(p.X >> 5), uint8(p.Y >> 5)} }

func (p place) corner() Spot { return Spot{X: int(p.x) << 5, Y: int(p.y) << 5} }

// Clone returns a chart that goes on independently.
func (c Chart) Clone() Chart { return Chart{slices.Clone(c.tiles), c.places} }

func (c *Chart) find(p place) int { return slices.Index(c.places[:len(c.tiles)], p) }

func (c *Chart) tile(p place) *tile {
	i := c.find(p)
	if i >= 0 {
		return &c.tiles[i]
	}
	i = len(c.tiles)
	if i < maxTiles {
		c.tiles = append(c.tiles, tile{})
	} else {
		i = c.find(slices.MaxFunc(c.places[:], func(a, b place) int { return Apart(a.corner(), p.corner()) - Apart(b.corner(), p.corner()) }))
	}
	c.tiles[i], c.places[i] = tile{}, p
	return &c.tiles[i]
}

// Note charts what is in view, and reports whether any of it was new.
func (c *Chart) Note(view *Patch, land *Land) (news bool) {
	left := view.Center.X - Range
	for i, row := range view.rows {
		if row == 0 {
			continue
		}
		y, wide := view.Center.Y+i-Range, uint64(row&land.rough.row(view.Center, i))<<(left&31)
		for x := left; wide != 0; x, wide = x+32, wide>>32 {
			if part := uint32(wide); part != 0 {
				known := &c.tile(placeOf(Spot{X: x, Y: y}))[y&31]
				news = news || part&^*known != 0
				*known |= part
			}
		}
	}
	return news
}

// Has reports whether a cell is on the chart.
func (c *Chart) Has(p Spot) bool {
	i := c.find(placeOf(p))
	return i >= 0 && c.tiles[i][p.Y&31]>>(p.X&31)&1 != 0
}

// Cells lists those on the chart.
func (c *Chart) Cells() (cells []Spot) {
	for i := range c.tiles {
		for y, row := range c.tiles[i] {
			for ; row != 0; row &= row - 1 {
				cells = append(cells, c.places[i].corner().Add(Spot{X: bits.TrailingZeros32(row), Y: y}))
			}
		}
	}
	return cells
}

// Bars reports whether a cell is known to be closed.
func (c *Chart) Bars(land *Land, p Spot) bool {
	return !p.In(land.Bounds) || land.solid.Has(p) && c.Has(p)
}

// Blocks reports whether a route from a cell runs into anything known.
func (c *Chart) Blocks(land *Land, from Spot, route []Spot) bool {
	for _, to := range route {
		if a, b := Corners(from, to); c.Bars(land, to) || a != from && b != from && (c.Bars(land, a) || c.Bars(land, b)) {
			return true
		}
		from = to
	}
	return false
}
