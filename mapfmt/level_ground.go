package mapfmt

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// Limits on the work that a small file can ask for, by compression or by repeating a shape.
const (
	maxTileWork   = 16 * MaxCells * MaxCells
	maxShapeWork  = 100 * maxVertices
	maxAttributes = 1_000_000
)

// unpainted marks the cells that a layer leaves as they are.
const unpainted = 255

// A levelGround stacks a level's layers, from the bottom up, into a base grid and polygons.
type levelGround struct {
	*reading
	layer                          *Grid // being painted: the base itself, unless polygons lie under it
	outside                        int   // tiles that fell off the map
	flattened                      bool  // shapes have become cells
	tiles, overlaid, shapes, attrs int   // the work so far
}

func (l *levelGround) spendTiles(count int) error {
	l.tiles += count
	if l.tiles > maxTileWork {
		return errors.New("the layers are over the limit of 16 layers of 4096×4096 tiles")
	}
	return nil
}

func (l *levelGround) spendVertices(count int) error {
	l.shapes += count
	if l.shapes > maxShapeWork {
		return fmt.Errorf("the shapes of tiles and templates are over the limit of %d vertices", maxShapeWork)
	}
	return nil
}

// cellsOf returns the cells of the map's bounds with some base and polygons.
func (l *levelGround) cellsOf(base *Grid, polygons []Polygon) *Grid {
	return (&Map{Bounds: l.Map.Bounds, CellSize: l.Map.CellSize, Base: base, Polygons: polygons}).Grid()
}

func (l *levelGround) blank() *Grid {
	g := l.cellsOf(nil, nil)
	for i := range g.Penalty {
		g.Penalty[i] = unpainted
	}
	return g
}

// fill paints the cells whose centres a box holds. endLayer must follow.
func (l *levelGround) fill(box Rect, penalty int) {
	if m := l.Map; l.layer == nil {
		if width, height := m.Cells(); m.Base == nil || m.Base.Width != width || m.Base.Height != height || m.Base.Origin != m.Bounds.Min || m.Base.CellSize != m.CellSize {
			m.Base = l.cellsOf(m.Base, nil)
		}
		l.layer = m.Base
		if len(m.Polygons) > 0 {
			l.layer = l.blank()
		}
	}
	if !l.Map.Bounds.Contains(box.Center()) {
		l.outside++
	}
	g := l.layer
	low, high := box.Min.Sub(g.Origin), box.Max.Sub(g.Origin)
	left, right := cellRange(low.X/g.CellSize-0.5-nudgeX, high.X/g.CellSize-0.5-nudgeX)
	bottom, top := cellRange(low.Y/g.CellSize-0.5-nudgeY, high.Y/g.CellSize-0.5-nudgeY)
	for y := max(bottom, 0); y < min(top, g.Height); y++ {
		for x := max(left, 0); x < min(right, g.Width); x++ {
			g.Penalty[y*g.Width+x] = uint8(penalty)
		}
	}
}

// endLayer lays what was filled over what was there. Where a polygon would hide it, it becomes a polygon too.
func (l *levelGround) endLayer(place string) error {
	m, layer := l.Map, l.layer
	l.layer = nil
	if layer == nil || layer == m.Base {
		return nil
	}
	l.overlaid += len(layer.Penalty)
	if l.overlaid > maxTileWork {
		return errors.New("the tile layers above shapes are over the limit of 16 layers of 4096×4096 cells")
	}
	hidden := l.cellsOf(l.blank(), m.Polygons)
	for i, penalty := range layer.Penalty {
		if under := hidden.Penalty[i]; penalty != unpainted && under != unpainted && under != penalty {
			hidden.Penalty[i] = penalty + 1 // since free ground gives no polygon
		} else {
			hidden.Penalty[i] = 0
		}
	}
	patches, err := hidden.Polygons(place)
	if err != nil || !l.hasRoom(len(patches), 4*len(patches)) {
		patches = nil
		l.flatten()
	}
	for _, patch := range patches {
		patch.Penalty--
		m.Polygons, l.vertices = append(m.Polygons, patch), l.vertices+4
	}
	for i, penalty := range layer.Penalty {
		if penalty != unpainted {
			m.Base.Penalty[i] = penalty
		}
	}
	return nil
}

// hasRoom leaves half of each limit to the shapes that were drawn one by one.
func (l *levelGround) hasRoom(polygons, vertices int) bool {
	return checkCounts(2*(len(l.Map.Polygons)+polygons), 2*(l.vertices+vertices)) == nil
}

func (l *levelGround) flatten() {
	l.Map.Base, l.Map.Polygons, l.vertices, l.flattened = l.Map.Grid(), l.Map.Polygons[:0], 0, true
}

// stamp adds a convex shape that a tile brings, of which there may be millions.
func (l *levelGround) stamp(p Polygon) error {
	if !l.hasRoom(1, len(p.Points)) {
		l.flatten()
	}
	pieces := []Polygon{p}
	if !geom.Convex(p.Points) { // by rounding, as it was moved
		pieces, _ = p.Split()
	}
	for _, piece := range pieces {
		l.Map.Polygons, l.vertices = append(l.Map.Polygons, piece), l.vertices+len(piece.Points)
	}
	return checkPoints(p.Points...)
}

// finish says what stacking has cost.
func (l *levelGround) finish() {
	if l.flattened {
		l.flatten()
		l.Map.Polygons = nil
		l.warnf(l.file, "there are too many shapes to keep, so they became cells; a smaller --cell-size follows them more closely")
	}
	if l.outside > 0 {
		l.warnf(l.file, "%d of the tiles lie outside the map, by their layer's offset or size, and have no effect", l.outside)
	}
}

// addObject keeps the first attribute of each name, in a form that .mp can hold. It counts those that it cannot.
func (l *levelGround) addObject(kind string, at Point, attrs []Attr) (lost int, err error) {
	l.attrs += len(attrs)
	if l.attrs > maxAttributes || len(l.Map.Objects) == maxObjects {
		return 0, fmt.Errorf("the map is over the limit of %d objects, or %d of their properties", maxObjects, maxAttributes)
	}
	object, seen := Object{Kind: kind, At: tidy(at)}, map[string]bool{}
	for _, attr := range attrs {
		attr.Key = strings.Join(strings.FieldsFunc(attr.Key, func(r rune) bool { return strings.ContainsRune(" .:", r) }), "_")
		if key := strings.ToLower(attr.Key); !isAttrKey(key) {
			lost++
		} else if !seen[key] {
			object.Attrs, seen[key] = append(object.Attrs, attr), true
		}
	}
	l.Map.Objects = append(l.Map.Objects, object)
	return lost, checkPoints(at)
}

// isAttrKey reports whether a lower-case name can be an object's attribute in a .mp file.
func isAttrKey(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz_"
	return strings.IndexAny(name, letters) == 0 && strings.Trim(name, letters+"0123456789-") == "" &&
		!slices.Contains([]string{"kind", "x", "y", "xmlns"}, name)
}
