package terrain

import (
	"math/bits"
	"slices"
)

// maxTiles bounds a chart. Past it, the farthest tile is forgotten.
const maxTiles = 36

// A Chart is the walls and slow ground that one visitor has seen. What is not on
// it is taken to be free.
type Chart struct{ tiles []tile }

// A tile is 32 by 32 cells.
type tile struct {
	place Spot
	rows  [32]uint32
}

// Clone returns a chart that goes on independently.
func (c Chart) Clone() Chart { return Chart{slices.Clone(c.tiles)} }

func (c *Chart) find(place Spot) *tile {
	for i := len(c.tiles) - 1; i >= 0; i-- {
		if c.tiles[i].place == place {
			return &c.tiles[i]
		}
	}
	return nil
}

func (c *Chart) add(place Spot) *tile {
	if len(c.tiles) == maxTiles {
		farthest := slices.MaxFunc(c.tiles, func(a, b tile) int { return Apart(a.place, place) - Apart(b.place, place) }).place
		c.tiles = slices.DeleteFunc(c.tiles, func(t tile) bool { return t.place == farthest })
	}
	c.tiles = append(c.tiles, tile{place: place})
	return &c.tiles[len(c.tiles)-1]
}

// Note charts what is in view, and reports whether any of it was new.
func (c *Chart) Note(view *Patch, land *Land) (news bool) {
	left := view.Center.X - Range
	var latest [2]*tile // of the two columns that a view can touch
	for i, row := range view.rows {
		if row == 0 {
			continue
		}
		y, wide := view.Center.Y+i-Range, uint64(row&land.rough.row(view.Center, i))<<(left&31)
		for column := 0; wide != 0; column, wide = column+1, wide>>32 {
			part, place := uint32(wide), Spot{X: left>>5 + column, Y: y >> 5}
			if part == 0 {
				continue
			}
			if latest[column] == nil || latest[column].place != place {
				latest[column] = c.find(place)
			}
			if latest[column] == nil {
				latest = [2]*tile{} // adding a tile moves the others
				latest[column] = c.add(place)
			}
			known := &latest[column].rows[y&31]
			news = news || part&^*known != 0
			*known |= part
		}
	}
	return news
}

// Has reports whether a cell is on the chart.
func (c *Chart) Has(p Spot) bool {
	t := c.find(Spot{X: p.X >> 5, Y: p.Y >> 5})
	return t != nil && t.rows[p.Y&31]>>(p.X&31)&1 != 0
}

// Cells lists those on the chart.
func (c *Chart) Cells() (cells []Spot) {
	for i := range c.tiles {
		for y, row := range c.tiles[i].rows {
			for ; row != 0; row &= row - 1 {
				cells = append(cells, c.tiles[i].place.Mul(32).Add(Spot{X: bits.TrailingZeros32(row), Y: y}))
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
