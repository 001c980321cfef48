package mapfmt

import (
	"cmp"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// tileGround is what one tile, turned one way, puts on one layer.
type tileGround struct {
	penalty int       // of its square
	shapes  []Polygon // from the square's bottom left corner
}

func (t *tiledImport) groundOf(layer *placedLayer, number uint32) (tileGround, error) {
	tile := findTile(t.tilesets, number)
	rules, err := t.rulesOf(tile)
	if err != nil {
		return tileGround{}, err
	}
	ground := tileGround{penalty: firstPenalty(t.options.penaltyOf(rules.class), layer.penalty)}
	if layer.picked {
		ground.penalty = firstPenalty(ground.penalty, layer.all.penalty, Wall)
	}
	ground.penalty = firstPenalty(ground.penalty, rules.penalty)
	if ground.penalty == noPenalty {
		ground.penalty = layer.own.penalty
		if rules.shapes == nil && !rules.passable && (layer.walls || namedForWalls(rules.class)) {
			ground.penalty = firstPenalty(layer.all.penalty, Wall)
		}
		place := tile.placing(t.tile, tile.set.RenderSize == "grid")
		for _, shape := range rules.shapes {
			shape.Place, shape.Points = layer.Name, geom.Tidy(mapped(shape.Points, func(p Point) Point { return t.units(place(p)) }))
			if isBox(shape.Points) && geom.Bounds(shape.Points...) == geom.XYWH(0, 0, 1, 1) {
				ground = tileGround{penalty: shape.Penalty}
			} else {
				ground.shapes = append(ground.shapes, shape)
			}
		}
	}
	t.classes[rules.class] = ground.penalty
	return ground, nil
}

func mapped(points []Point, move func(Point) Point) []Point {
	moved := make([]Point, len(points))
	for i, p := range points {
		moved[i] = move(p)
	}
	return moved
}

// filled reports whether a layer's tiles are ground even if their tileset says nothing.
func (l *placedLayer) filled() bool {
	return l.picked || l.walls || l.penalty != noPenalty || l.own.penalty != noPenalty
}

// mayCount tells the tile layers that must be unpacked.
func (t *tiledImport) mayCount(layer *placedLayer) bool {
	marked := slices.ContainsFunc(t.tilesets, func(set placedTileset) bool { return len(set.byID) > 0 })
	return layer.tiles() && !layer.leftOut && (layer.wanted() && layer.filled() || marked && !layer.all.passable)
}

// measure refuses too many tiles before any is unpacked.
func (t *tiledImport) measure(layer *placedLayer) (err error) {
	if t.mayCount(layer) {
		for _, chunk := range layer.chunks() {
			err = cmp.Or(err, checkSize(chunk.Width, chunk.Height), t.spendTiles(chunk.Width*chunk.Height))
		}
	}
	return err
}

// tileLayer reports whether the layer counts.
func (t *tiledImport) tileLayer(layer *placedLayer) (counts bool, err error) {
	if !t.mayCount(layer) {
		return false, nil
	}
	chunks, counts := layer.chunks(), layer.filled()
	if counts && layer.Data == nil && layer.Chunks == nil {
		t.warnf(t.where(layer), "it has no data")
	}
	if !layer.wanted() && !t.recallBodies(layer) {
		return false, nil
	}
	const mostRemembered = 1 << 16
	grounds, vertices := map[uint32]tileGround{}, 0
	each := func(visit func(box Rect, ground tileGround) error) (err error) {
		for i := 0; i < len(chunks) && err == nil; i++ {
			err = chunks[i].eachTile(func(x, y int, number uint32) (err error) {
				ground, known := grounds[number]
				if !known {
					ground, err = t.groundOf(layer, number)
				}
				if err != nil {
					return err
				}
				if !known && len(grounds) < mostRemembered {
					grounds[number] = ground
				}
				return visit(t.tileBox(layer, x, y), ground)
			})
		}
		return err
	}
	err = each(func(box Rect, ground tileGround) error {
		if ground.penalty != noPenalty {
			t.fill(box, ground.penalty)
			counts = true
		}
		for _, shape := range ground.shapes {
			vertices += len(shape.Points)
			if err := t.spendVertices(len(shape.Points)); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = t.endLayer(layer.Name)
	}
	if err != nil || vertices == 0 {
		return counts, err
	}
	return true, each(func(box Rect, ground tileGround) (err error) {
		for i := 0; i < len(ground.shapes) && err == nil; i++ {
			shape := ground.shapes[i]
			shape.Points = mapped(shape.Points, box.Min.Add)
			err = t.stamp(shape)
		}
		return err
	})
}
