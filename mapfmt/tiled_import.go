package mapfmt

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A placedLayer has what its groups give it.
type placedLayer struct {
	*tiledLayer
	layerChoice
	index    int // in Layers, unless it is a picture
	path     string
	offset   Point // in pixels
	opacity  float64
	hidden   bool
	buried   bool  // a group of it is hidden
	walls    bool  // it is named for them
	recalled bool  // it is hidden, but counts for what it holds
	own, all marks // without and with its groups'
	objects  []placedObject
}

func (l *placedLayer) kind() string { return cmp.Or(l.Type, l.XMLName.Local) }

func (l *placedLayer) tiles() bool { return l.kind() == "layer" || l.kind() == "tilelayer" }

func (l *placedLayer) picture() bool { return l.kind() == "imagelayer" }

// wanted is false for a hidden layer that nothing brings back.
func (l *placedLayer) wanted() bool {
	return !l.hidden || l.walls || l.recalled || l.picked || l.penalty != noPenalty
}

type tiledImport struct {
	levelGround
	tile      Point // pixels in one unit
	corner    Point // where Tiled's origin lies
	tilesets  []placedTileset
	files     map[string]*tiledTileset
	project   *tiledProject            // nil until a class is met
	templates map[string]*placedObject // nil while one is being read
	classes   map[string]int           // that the map uses, with a penalty that each was given
	nesting   int                      // of the templates being read
	skipped   map[string]int           // by a noun, and after a | the words that follow it
	doubted   map[string]bool          // names of properties
}

func (r *reading) readTiled(data []byte) error {
	tiled, err := parseTiled[tiledMap](r.name, "map", data)
	switch {
	case err != nil:
		return err
	case tiled.Type == "tileset" || tiled.Type == "template":
		return r.errorf("this is a Tiled %s; open the map that uses it", tiled.Type)
	case tiled.Orientation == "":
		return r.errorf("this is not a Tiled map: it has no orientation")
	case tiled.Orientation != "orthogonal":
		return r.errorf("this Tiled map is %s; only orthogonal ones can be read", suggest.Shorten(tiled.Orientation))
	case !(tiled.TileWidth >= 1 && tiled.TileHeight >= 1):
		return r.errorf("the tile size %g×%g is not at least 1×1", tiled.TileWidth, tiled.TileHeight)
	}
	t := &tiledImport{
		levelGround: levelGround{reading: r}, tile: geom.Pt(tiled.TileWidth, tiled.TileHeight), files: map[string]*tiledTileset{},
		templates: map[string]*placedObject{}, classes: map[string]int{}, skipped: map[string]int{}, doubted: map[string]bool{},
	}
	t.tilesets, err = t.placeTilesets(r.name, tiled.Tilesets)
	if err != nil {
		return r.errorf("%w", err)
	}
	layers, err := t.placeLayers(tiled.Layers, &placedLayer{opacity: 1, all: unmarked()})
	if err != nil {
		return err
	}
	if err := t.setBounds(tiled, layers); err != nil {
		return r.errorf("%w", err)
	}
	if err := t.stack(layers); err != nil {
		return err
	}
	t.report(layers)
	r.Art = t.art(layers)
	return nil
}

func (t *tiledImport) where(layer *placedLayer) func() string {
	return func() string { return fmt.Sprintf("%s: layer %q", t.name, layer.path) }
}

// placeLayers lists the layers of a group and of those within it, from the bottom up.
func (t *tiledImport) placeLayers(layers []tiledLayer, group *placedLayer) (flat []*placedLayer, err error) {
	for i := range layers {
		l := &layers[i]
		placed := &placedLayer{
			tiledLayer: l, index: len(t.Layers), path: group.path + l.Name, opacity: group.opacity * *cmp.Or(l.Opacity, new(1.0)),
			offset: group.offset.Add(geom.Pt(l.OffsetX, l.OffsetY)), hidden: group.hidden || isHidden(l.Visible), buried: group.hidden,
			walls: group.walls || namedForWalls(l.Name) || namedForWalls(l.Class),
		}
		placed.own, err = t.marksOfClass(l.Class, l.Properties, t.where(placed))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", t.where(placed)(), err)
		}
		placed.all = placed.own.or(group.all)
		placed.walls = placed.walls && !placed.all.passable
		switch kind := placed.kind(); {
		case kind == "group":
			placed.path = suggest.Shorten(placed.path) + "/"
			inner, err := t.placeLayers(l.Layers, placed)
			if err != nil {
				return nil, err
			}
			flat = append(flat, inner...)
			continue
		case placed.picture():
			placed.offset, flat = placed.offset.Add(geom.Pt(l.X, l.Y)), append(flat, placed)
			t.skipped["image layer"]++
		case kind == "objectgroup" || placed.tiles():
			placed.offset, flat = placed.offset.Add(geom.Pt(l.X*t.tile.X, l.Y*t.tile.Y)), append(flat, placed)
			t.addLayer(placed.path, l.Name, placed.tiles(), placed.hidden)
			if err := t.placeObjects(placed); err != nil {
				return nil, err
			}
		default:
			t.warnf(t.where(placed), "it was skipped: %v", suggest.Unknown("type of layer", kind, t.layerTypes()))
			continue
		}
		if len(l.Layers) > 0 {
			t.warnf(t.where(placed), "<%s> does not belong in it, and was skipped", cmp.Or(l.Layers[0].XMLName.Local, "layers"))
		}
	}
	return flat, nil
}

func (t *tiledImport) layerTypes() []string {
	return []string{map[Format]string{TMX: "layer", TMJ: "tilelayer"}[t.Format], "objectgroup", "imagelayer", "group"}
}

func isHidden(visible *bool) bool { return visible != nil && !*visible }

// units turns a displacement in Tiled's pixels into ours.
func (t *tiledImport) units(pixels Point) Point {
	return geom.Pt(pixels.X/t.tile.X, -pixels.Y/t.tile.Y)
}

// tileBox returns the square of a tile on a layer.
func (t *tiledImport) tileBox(layer *placedLayer, x, y int) Rect {
	least := t.corner.Add(t.units(layer.offset)).Add(geom.Pt(float64(x), -float64(y)-1))
	return geom.XYWH(least.X, least.Y, 1, 1)
}

func (t *tiledImport) setBounds(tiled *tiledMap, layers []*placedLayer) error {
	m := New(float64(tiled.Width), float64(tiled.Height))
	t.Map, t.corner = m, geom.Pt(0, float64(tiled.Height))
	if err := t.restoreGeometry(tiled); err != nil {
		return err
	}
	if tiled.Infinite {
		t.holdAll(layers)
	}
	m.CellSize = cmp.Or(t.options.CellSize, m.CellSize)
	return m.checkBounds()
}

// holdAll grows the bounds by whole tiles, round every layer.
func (t *tiledImport) holdAll(layers []*placedLayer) {
	m := t.Map
	all := m.Bounds
	for _, layer := range layers {
		for _, chunk := range layer.chunks() {
			all = all.Union(t.tileBox(layer, chunk.X, chunk.Y)).Union(t.tileBox(layer, chunk.X+chunk.Width-1, chunk.Y+chunk.Height-1))
		}
		for _, object := range layer.objects {
			all = all.Union(geom.Bounds(t.onMap(layer, object, object.extent())...))
		}
	}
	whole := func(p Point) Point { return geom.Pt(math.Ceil(p.X-1e-9), math.Ceil(p.Y-1e-9)) }
	m.Bounds = Rect{Min: m.Bounds.Min.Sub(whole(m.Bounds.Min.Sub(all.Min))), Max: m.Bounds.Max.Add(whole(all.Max.Sub(m.Bounds.Max)))}
}

// knownClasses lists those that a penalty may name.
func (t *tiledImport) knownClasses(layers []*placedLayer) []string {
	known := map[string]bool{}
	for _, set := range t.tilesets {
		for _, class := range set.classes {
			known[class] = true
		}
	}
	for _, layer := range layers {
		known[layer.Class] = true
		for _, object := range layer.objects {
			known[object.class] = true
		}
	}
	delete(known, "")
	return slices.Sorted(maps.Keys(known))
}

func (t *tiledImport) stack(layers []*placedLayer) error {
	choices, err := t.chooseLayers(t.knownClasses(layers))
	if err != nil {
		return err
	}
	for _, layer := range layers {
		if layer.picture() {
			continue
		}
		layer.layerChoice = choices[layer.index]
		layer.penalty = firstPenalty(layer.penalty, t.options.penaltyOf(layer.Class))
		if err := t.measure(layer); err != nil {
			return fmt.Errorf("%s: %w", t.where(layer)(), err)
		}
	}
	for _, layer := range layers {
		switch {
		case layer.leftOut || layer.picture():
		case layer.tiles():
			t.Layers[layer.index].Picked, err = t.tileLayer(layer)
		default:
			t.Layers[layer.index].Picked, err = t.objectLayer(layer)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", t.where(layer)(), err)
		}
	}
	if err := t.recallMarkers(layers); err != nil {
		return err
	}
	t.finish()
	return nil
}

// report says what was left out that the options did not ask to be.
func (t *tiledImport) report(layers []*placedLayer) {
	anyTiles := slices.ContainsFunc(t.Layers, func(l Layer) bool { return l.Tiles && l.Picked })
	for _, layer := range layers {
		switch {
		case layer.picture():
		case layer.leftOut:
			if t.options.Layers != nil && slices.ContainsFunc(layer.objects, placedObject.isPoint) {
				t.warnf(t.where(layer), "it is not picked, so its points are no objects")
			}
		case !layer.wanted() && (layer.tiles() || layer.objects != nil):
			t.warnf(t.where(layer), "it is hidden, so it was skipped; --penalty '#%d=100' brings it back, with its tiles or shapes as walls", layer.index+1)
		case layer.tiles() && !anyTiles:
			t.warnf(t.where(layer), "this tile layer was skipped, since no tile on it is marked as a wall; pick it with --layer to make its tiles walls")
		}
	}
	for _, what := range slices.Sorted(maps.Keys(t.skipped)) {
		noun, more, _ := strings.Cut(what, "|")
		t.warnf(t.file, "skipped %s%s", textfile.Count(t.skipped[what], noun), more)
	}
	for _, class := range slices.Sorted(maps.Keys(t.classes)) {
		if class != "" {
			t.Kinds = append(t.Kinds, NamedPenalty{class, t.classes[class]})
		}
	}
}
