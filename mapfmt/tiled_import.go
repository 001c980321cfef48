package mapfmt

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Layer is a part of a Tiled map that can be picked with [Options].
type Layer struct {
	Name   string `json:"name"` // with its groups, as "Group/Layer"
	Tiles  bool   `json:"tiles"`
	Picked bool   `json:"picked"`
}

// Properties by which a map that we wrote reads back whole.
const (
	tiledVersion     = 1
	tiledVersionKey  = "mooreland_version"
	tiledGeometryKey = "mooreland_geometry"  // on the map: bounds and cell size
	tiledBaseKey     = "mooreland_base_grid" // on a layer: its width, height, origin and cell size
	tiledObjectsKey  = "mooreland_objects"   // on a layer: its points are a world's objects
)

// A placedLayer has its groups' names, offsets and penalty applied.
type placedLayer struct {
	*tiledLayer
	path    string
	offset  Point
	penalty string
}

func (l placedLayer) kind() string { return cmp.Or(l.Type, l.XMLName.Local) }

func (l placedLayer) tiles() bool { return l.kind() == "layer" || l.kind() == "tilelayer" }

func (l placedLayer) named(name string) bool {
	return l.Name == name || l.path == name || strings.HasPrefix(l.path, name+"/")
}

type tiledImport struct {
	*reading
	tile    Point // pixels in one unit
	corner  Point // where Tiled's origin lies
	skipped map[string]int
	tiles   int
}

func (r *reading) importTiled(tiled *tiledMap) error {
	if tiled.Orientation == "" {
		return r.errorf("this is not a Tiled map: it has no orientation")
	}
	if tiled.Orientation != "orthogonal" {
		return r.errorf("this Tiled map is %s; only orthogonal ones can be read", suggest.Shorten(tiled.Orientation))
	}
	if !(tiled.TileWidth >= 1 && tiled.TileHeight >= 1) {
		return r.errorf("the tile size %g×%g is not at least 1×1", tiled.TileWidth, tiled.TileHeight)
	}
	t := &tiledImport{reading: r, tile: geom.Pt(tiled.TileWidth, tiled.TileHeight), skipped: map[string]int{}}
	layers := t.flatten(tiled.Layers, placedLayer{penalty: "100"})
	if err := t.setBounds(tiled, layers); err != nil {
		return r.errorf("%w", err)
	}
	if err := t.pick(layers); err != nil {
		return r.errorf("%w", err)
	}
	for i, layer := range layers {
		where := func() string { return fmt.Sprintf("%s: layer %q", r.name, layer.path) }
		switch {
		case !r.Layers[i].Picked && r.options.Layers == nil:
			r.warnf(where, "this tile layer was skipped; pick it with --layer to make its tiles walls")
		case !r.Layers[i].Picked:
		case layer.tiles():
			if err := t.tileLayer(layer); err != nil {
				return fmt.Errorf("%s: %w", where(), err)
			}
		default:
			if err := t.objectLayer(layer, where); err != nil {
				return err
			}
		}
	}
	for _, what := range slices.Sorted(maps.Keys(t.skipped)) {
		r.warnf(r.file, "skipped %s", textfile.Count(t.skipped[what], what))
	}
	return nil
}

func (t *tiledImport) flatten(layers []tiledLayer, group placedLayer) (flat []placedLayer) {
	for i := range layers {
		l := &layers[i]
		placed := placedLayer{l, group.path + l.Name, group.offset.Add(geom.Pt(l.OffsetX, l.OffsetY)), l.Properties.or("penalty", group.penalty)}
		switch kind := placed.kind(); {
		case kind == "group":
			placed.path = suggest.Shorten(placed.path) + "/"
			flat = append(flat, t.flatten(l.Layers, placed)...)
		case kind == "imagelayer":
			t.skipped["image layer"]++
		case kind == "objectgroup" || placed.tiles():
			flat = append(flat, placed)
		}
	}
	return flat
}

func parseNumbers(text string, into ...*float64) (err error) {
	fields := strings.Fields(text)
	if len(fields) != len(into) {
		return fmt.Errorf("%q is not %d numbers", suggest.Shorten(text), len(into))
	}
	for i := 0; i < len(fields) && err == nil; i++ {
		*into[i], err = textfile.Number(fields[i])
	}
	return err
}

func (t *tiledImport) setBounds(tiled *tiledMap, layers []placedLayer) error {
	m := New(float64(tiled.Width), float64(tiled.Height))
	t.Map, t.corner = m, geom.Pt(0, float64(tiled.Height))
	if version, _ := textfile.Number(tiled.Properties.or(tiledVersionKey, "")); version > tiledVersion {
		return fmt.Errorf("%s %g is newer than this Mooreland reads (up to %d)", tiledVersionKey, version, tiledVersion)
	}
	if text, ok := tiled.Properties.get(tiledGeometryKey); ok {
		var saved Rect
		if err := parseNumbers(text, &saved.Min.X, &saved.Min.Y, &saved.Max.X, &saved.Max.Y, &m.CellSize); err != nil {
			return fmt.Errorf("%s: %w", tiledGeometryKey, err)
		}
		// A map that was resized in Tiled takes its new size.
		if width, height := tiledSize(saved); width != tiled.Width || height != tiled.Height {
			saved.Max = saved.Min.Add(m.Bounds.Max)
		}
		m.Bounds, t.corner = saved, saved.Min.Add(t.corner)
	}
	for _, layer := range layers {
		for _, chunk := range layer.chunks() {
			if tiled.Infinite {
				least := t.corner.Add(geom.Pt(float64(chunk.X), -float64(chunk.Y+chunk.Height)))
				m.Bounds = m.Bounds.Union(geom.XYWH(least.X, least.Y, float64(chunk.Width), float64(chunk.Height)))
			}
		}
	}
	m.CellSize = cmp.Or(t.options.CellSize, m.CellSize)
	return m.checkBounds()
}

// pick takes the layers asked for, or else every object layer and each tile
// layer that has a penalty of its own.
func (t *tiledImport) pick(layers []placedLayer) error {
	var names []string
	for _, layer := range layers {
		_, marked := layer.Properties.get("penalty")
		picked := !layer.tiles() || marked
		if t.options.Layers != nil {
			picked = slices.ContainsFunc(t.options.Layers, layer.named)
		}
		t.Layers, names = append(t.Layers, Layer{layer.path, layer.tiles(), picked}), append(names, layer.path)
	}
	for _, name := range t.options.Layers {
		if !slices.ContainsFunc(layers, func(l placedLayer) bool { return l.named(name) }) {
			return suggest.Unknown("layer", name, names)
		}
	}
	return nil
}

// units turns a displacement in Tiled's pixels into ours.
func (t *tiledImport) units(pixels Point) Point {
	return geom.Pt(pixels.X/t.tile.X, -pixels.Y/t.tile.Y)
}

func (t *tiledImport) tileLayer(layer placedLayer) error {
	penalty, _, err := cellPenalty(layer.penalty)
	if err != nil {
		return err
	}
	m := t.Map
	if m.Base == nil {
		width, height := tiledSize(m.Bounds)
		if err := checkSize(width, height); err != nil {
			return err
		}
		m.Base = NewGrid(width, height)
		m.Base.Origin = m.Bounds.Min
	}
	corner := t.corner.Add(t.units(layer.offset))
	for _, chunk := range layer.chunks() {
		t.tiles += max(0, chunk.Width*chunk.Height)
		if t.tiles > 16*MaxCells*MaxCells {
			return errors.New("the picked layers are over the limit of 16 layers of 4096×4096 tiles")
		}
		err := chunk.eachTile(func(x, y int) {
			if cell, ok := m.Base.CellAt(corner.Add(geom.Pt(float64(x)+0.5, -float64(y)-0.5))); ok {
				m.Base.Penalty[cell] = penalty
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *tiledImport) objectLayer(layer placedLayer, where func() string) error {
	first := len(t.Map.Polygons)
	_, worldObjects := layer.Properties.get(tiledObjectsKey)
	for _, object := range layer.Objects {
		origin := t.corner.Add(t.units(layer.offset.Add(geom.Pt(object.X, object.Y))))
		if worldObjects && bool(object.Point) {
			t.worldObject(object, origin)
			continue
		}
		outline, unusable := object.outline()
		if unusable != "" {
			t.skipped[unusable]++
			continue
		}
		p := Polygon{Name: object.Name, Place: object.Properties.or("place", layer.Name)}
		for _, point := range outline {
			p.Points = append(p.Points, origin.Add(t.units(geom.RotateDegrees(point, object.Rotation))))
		}
		label := strings.TrimSuffix(fmt.Sprintf("object %d %q", object.ID, object.Name), ` ""`)
		var err error
		p.Penalty, _, err = parsePenalty(object.Properties.or("penalty", layer.penalty))
		if err != nil {
			return fmt.Errorf("%s: %s: %w", where(), label, err)
		}
		// Tiled allows outlines that cross themselves; one should not cost the whole map.
		if _, err := p.Split(); err != nil && len(p.Points) <= maxVertices {
			t.warnf(where, "%s was skipped: %v", label, err)
		} else if err := t.add(p, label, where); err != nil {
			return err
		}
	}
	if geometry, ok := layer.Properties.get(tiledBaseKey); ok {
		if err := t.backToBase(geometry, first); err != nil {
			return fmt.Errorf("%s: %s: %w", where(), tiledBaseKey, err)
		}
	}
	return nil
}

func (t *tiledImport) worldObject(object tiledObject, at Point) {
	o := Object{Kind: object.Type, At: tidy(at)}
	for _, property := range object.Properties {
		if isAttrKey(property.Name) {
			o.Attrs = append(o.Attrs, Attr{property.Name, string(property.Value)})
		} else {
			t.skipped["oddly named object property value"]++
		}
	}
	t.Map.Objects = append(t.Map.Objects, o)
}

// isAttrKey reports whether a name can be an object's attribute in a .mp file.
func isAttrKey(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz_"
	name = strings.ToLower(name)
	return strings.IndexAny(name, letters) == 0 && strings.Trim(name, letters+"0123456789-") == "" &&
		!slices.Contains([]string{"kind", "x", "y"}, name)
}

// backToBase turns the polygons from first on into the base grid they were made from.
func (t *tiledImport) backToBase(geometry string, first int) error {
	var size, origin Point
	base := &Map{Polygons: t.Map.Polygons[first:]}
	if err := parseNumbers(geometry, &size.X, &size.Y, &origin.X, &origin.Y, &base.CellSize); err != nil {
		return err
	}
	base.Bounds = Rect{Min: origin, Max: origin.Add(size.Sub(geom.Pt(0.5, 0.5)).Mul(base.CellSize))}
	if err := base.checkBounds(); err != nil {
		return err
	}
	if t.Map.Base == nil {
		t.Map.Base, t.Map.Polygons, t.vertices = base.Grid(), append([]Polygon(nil), t.Map.Polygons[:first]...), 0
	}
	return nil
}

// outline returns an object's shape in pixels from its origin, or says what
// kind of thing without an area it is.
func (o tiledObject) outline() (outline []Point, unusable string) {
	size := geom.Pt(o.Width, o.Height)
	switch {
	case o.Polygon != nil:
		for _, p := range o.Polygon {
			outline = append(outline, Point(p))
		}
		return outline, ""
	case o.Tile != 0:
		return nil, "tile object"
	case o.Text != nil:
		return nil, "text object"
	case o.Polyline != nil:
		return nil, "polyline"
	case o.Template != "" && !bool(o.Ellipse):
		return nil, "template instance"
	case bool(o.Point) || o.Width == 0 || o.Height == 0:
		return nil, "point"
	case bool(o.Ellipse || o.Capsule):
		const corners = 32
		middle, radius := size.Mul(0.5), size.Mul(0.5)
		if o.Capsule {
			radius.X = min(radius.X, radius.Y)
			radius.Y = radius.X
		}
		for i := range corners {
			u := geom.Polar(1, 2*math.Pi*float64(i)/corners)
			straight := geom.Pt(math.Copysign(middle.X-radius.X, u.X), math.Copysign(middle.Y-radius.Y, u.Y))
			outline = append(outline, middle.Add(straight).Add(geom.Pt(u.X*radius.X, u.Y*radius.Y)))
		}
		return outline, ""
	}
	return Rect{Max: size}.Corners(), ""
}
