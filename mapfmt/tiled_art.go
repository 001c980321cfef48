package mapfmt

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
)

// art draws what Tiled shows, whichever layers count.
func (t *tiledImport) art(layers []*placedLayer) *Art {
	if len(t.tilesets)+len(t.templates) == 0 && !slices.ContainsFunc(layers, (*placedLayer).picture) {
		return nil
	}
	// The picture outlives this reading, and should not hold on to the map.
	view, name := &tiledImport{tile: t.tile, corner: t.corner, tilesets: t.tilesets}, t.name
	return &Art{Bounds: t.Map.Bounds, detail: max(t.tile.X, t.tile.Y), draw: func(e *easel) {
		for _, layer := range layers {
			switch {
			case layer.hidden:
			case layer.picture():
				view.drawPicture(e, name, layer)
			case layer.tiles():
				view.drawTiles(e, layer)
			default:
				view.drawObjects(e, layer)
			}
		}
	}}
}

func (t *tiledImport) drawPicture(e *easel, namer string, layer *placedLayer) {
	if layer.Image == nil || layer.Image.Source == "" {
		return
	}
	from := sheet{beside(namer, layer.Image.Source), cmp.Or(layer.Image.Transparent, layer.Transparent)}
	size := e.size(from)
	e.stamp(from, size, layer.opacity, func(p Point) Point {
		return t.corner.Add(t.units(layer.offset.Add(times(p, geom.Pt(float64(size.Dx()), float64(size.Dy()))))))
	})
}

func (u usedTile) draw(e *easel, opacity float64, place func(Point) Point) {
	if from, part := u.sheet(); part != nil {
		e.stamp(from, part(e.size(from)), opacity, place)
	}
}

func (t *tiledImport) drawTiles(e *easel, layer *placedLayer) {
	type shown struct {
		from  sheet
		part  image.Rectangle
		place func(Point) Point
	}
	seen := map[uint32]shown{}
	for _, chunk := range layer.chunks() {
		if !e.spend(chunk.Width * chunk.Height) {
			return
		}
		// A broken layer that does not count only goes unseen.
		_ = chunk.eachTile(func(x, y int, number uint32) error {
			s, ok := seen[number]
			if !ok {
				tile := findTile(t.tilesets, number)
				if from, part := tile.sheet(); part != nil {
					s = shown{from, part(e.size(from)), tile.placing(t.tile, tile.set.RenderSize == "grid")}
				}
				seen[number] = s
			}
			if len(seen) > 1<<20 {
				return errors.ErrUnsupported
			}
			corner := t.tileBox(layer, x, y).Min
			e.stamp(s.from, s.part, layer.opacity, func(p Point) Point { return corner.Add(t.units(s.place(p))) })
			return nil
		})
	}
}

func (t *tiledImport) drawObjects(e *easel, layer *placedLayer) {
	for _, i := range layer.drawn() {
		if o := layer.objects[i]; o.tile.set != nil && !isHidden(o.Visible) {
			place := o.placing()
			o.tile.draw(e, layer.opacity, func(p Point) Point { return t.onMap(layer, o, []Point{place(p)})[0] })
		}
	}
}
