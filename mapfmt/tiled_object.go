package mapfmt

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
)

type tiledTemplate struct {
	XMLName xml.Name      `xml:"template" json:"-"`
	Tileset *tiledTileset `xml:"tileset" json:"tileset"`
	Object  *tiledObject  `xml:"object" json:"object"`
}

// A placedObject has what its template and its tile give it.
type placedObject struct {
	*tiledObject
	class    string
	tile     usedTile      // with no set, if it shows none
	template *placedObject // for its properties
	orphan   bool          // its template is missing
	marks    *marks        // of a template, once read
}

func (o placedObject) label() string {
	return strings.TrimSuffix(fmt.Sprintf("object %d %q", o.ID, o.Name), ` ""`)
}

func (t *tiledImport) placeObjects(layer *placedLayer) error {
	for i := range layer.Objects {
		object, err := t.placeObject(t.name, t.tilesets, &layer.Objects[i], t.where(layer))
		if err == nil {
			err = t.spendVertices(len(object.Polygon) + len(object.Polyline))
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", t.where(layer)(), object.label(), err)
		}
		layer.objects = append(layer.objects, object)
	}
	return nil
}

// placeObject fills in an object of the file namer, whose tilesets those are.
func (t *tiledImport) placeObject(namer string, sets []placedTileset, object *tiledObject, where func() string) (o placedObject, err error) {
	o = placedObject{tiledObject: object, class: strings.TrimSpace(cmp.Or(object.Type, object.Class))}
	if len(o.Unknown) > 0 {
		t.warnf(where, "%s: <%s> is no shape that Tiled has, and is not used", o.label(), o.Unknown[0].XMLName.Local)
	}
	if o.Tile&^flipBits != 0 {
		o.tile = findTile(sets, o.Tile)
		o.tile.flips &^= flippedAslant // objects are turned by their rotation
	}
	if o.Template != "" {
		o.template, err = t.openTemplate(beside(namer, o.Template))
		if err != nil {
			return o, err
		}
		o.inherit()
	}
	if o.tile.set != nil {
		size := o.tile.size(t.tile)
		o.Width, o.Height = cmp.Or(o.Width, size.X), cmp.Or(o.Height, size.Y)
	}
	if o.tile.own != nil {
		o.class = cmp.Or(o.class, o.tile.own.class())
	}
	return o, nil
}

func (o *placedObject) inherit() {
	from := o.template
	o.orphan = from.orphan
	o.Name, o.class = cmp.Or(o.Name, from.Name), cmp.Or(o.class, from.class)
	o.Width, o.Height = cmp.Or(o.Width, from.Width), cmp.Or(o.Height, from.Height)
	o.Rotation, o.Visible = cmp.Or(o.Rotation, from.Rotation), cmp.Or(o.Visible, from.Visible)
	if o.tile.set == nil {
		o.tile = from.tile
	}
	if o.Polygon == nil && o.Polyline == nil && o.Text == nil && !bool(o.Ellipse || o.Capsule || o.Point) {
		o.Polygon, o.Polyline, o.Text, o.Ellipse, o.Capsule, o.Point = from.Polygon, from.Polyline, from.Text, from.Ellipse, from.Capsule, from.Point
	}
}

func (t *tiledImport) openTemplate(path string) (*placedObject, error) {
	const deepest = 16
	if template, seen := t.templates[path]; seen && template != nil {
		return template, nil
	} else if seen || t.nesting == deepest {
		return nil, fmt.Errorf("%s: the templates make a loop, or are over %d deep", path, deepest)
	}
	t.templates[path] = nil
	data, err := t.readNamed(path)
	if isMissing(err) {
		t.warnf(t.file, "a template is missing, so its instances have only what they give themselves: %v", err)
		t.templates[path] = &placedObject{tiledObject: &tiledObject{}, orphan: true}
		return t.templates[path], nil
	} else if err != nil {
		return nil, err
	}
	file, err := parseTiled[tiledTemplate](path, "template", data)
	if err != nil {
		return nil, err
	}
	if file.Object == nil {
		return nil, fmt.Errorf("%s: this is not a template: it holds no object", path)
	}
	var sets []placedTileset
	if file.Tileset != nil {
		sets, err = t.placeTilesets(path, []tiledTileset{*file.Tileset})
		if err != nil {
			return nil, err
		}
	}
	t.nesting++
	template, err := t.placeObject(path, sets, file.Object, t.file)
	t.nesting--
	t.templates[path] = &template
	return &template, err
}

// marksOf returns an object's own marks, or else its template's.
func (t *tiledImport) marksOf(o placedObject, where func() string) (marks, error) {
	own, err := t.readMarks(o.Properties, where)
	if err != nil || own != unmarked() || o.template == nil {
		return own, err
	}
	if o.template.marks == nil {
		inherited, err := t.marksOf(*o.template, where)
		if err != nil {
			return own, fmt.Errorf("its template %s: %w", o.Template, err)
		}
		o.template.marks = &inherited
	}
	return *o.template.marks, nil
}

// allMarksOf goes on to its tile's marks, and then to those that the project gives it.
func (t *tiledImport) allMarksOf(o placedObject, ofTile marks, where func() string) (marks, error) {
	own, err := t.marksOf(o, where)
	own = own.or(ofTile)
	for from := &o; from != nil && own == unmarked() && err == nil; from = from.template {
		own, err = t.readMarks(t.defaults(o.class, from.Properties), where)
	}
	return own, err
}

// attrsOf lists an object's properties ahead of those that it inherits.
func (t *tiledImport) attrsOf(o placedObject) (attrs []Attr) {
	var all tiledProperties
	for from := &o; from != nil; from = from.template {
		all = append(all, from.Properties...)
	}
	if o.tile.own != nil {
		all = append(all, o.tile.own.Properties...)
	}
	for _, property := range append(all, t.defaults(o.class, all)...) {
		if !property.isClass() {
			attrs = append(attrs, Attr{property.Name, string(property.Value)})
		}
	}
	if o.class != "" && o.Name != "" {
		attrs = append(attrs, Attr{"name", o.Name})
	}
	return attrs
}

func (o placedObject) degrees() float64 {
	if o.Rotation == nil {
		return 0
	}
	return *o.Rotation
}

// isPoint is also true of a rectangle with no size, which was Tiled's point before 1.1.
func (o placedObject) isPoint() bool {
	return bool(o.Point) || o.Width == 0 && o.Height == 0 && o.Polygon == nil && o.Polyline == nil && o.Text == nil && !o.orphan && o.Unknown == nil
}

// placing returns where a point of its tile's unit square is, in pixels from its origin.
func (o placedObject) placing() func(Point) Point {
	size := geom.Pt(o.Width, o.Height)
	place, corner := o.tile.placing(size, true), geom.Pt(0, size.Y).Sub(times(o.tile.set.anchor(), size))
	return func(p Point) Point { return corner.Add(place(p)) }
}

// extent returns points round all of it, in pixels from its origin.
func (o placedObject) extent() []Point {
	switch {
	case o.tile.set != nil:
		return mapped(geom.XYWH(0, 0, 1, 1).Corners(), o.placing())
	case len(o.Polygon)+len(o.Polyline) > 0:
		var points []Point
		for _, p := range slices.Concat(o.Polygon, o.Polyline) {
			points = append(points, Point(p))
		}
		return points
	case bool(o.Point):
		return []Point{{}}
	}
	return Rect{Max: geom.Pt(o.Width, o.Height)}.Corners()
}

// outline returns its shape in pixels from its origin, or says what kind of thing without an area it is.
func (o placedObject) outline() (outline []Point, unusable string) {
	switch line := o.Polyline; {
	case o.tile.set != nil, len(o.Polygon) > 0, len(line) > 3 && line[0] == line[len(line)-1]:
		return o.extent(), ""
	case o.Text != nil:
		return nil, "text object"
	case line != nil:
		return nil, "polyline"
	case o.isPoint():
		return nil, "point"
	case o.orphan && !bool(o.Ellipse || o.Capsule):
		return nil, "template instance"
	case o.Width == 0 || o.Height == 0:
		return nil, "flat shape"
	case bool(o.Ellipse || o.Capsule):
		const corners = 32
		middle := geom.Pt(o.Width, o.Height).Mul(0.5)
		radius := middle
		if o.Capsule {
			radius.X = min(radius.X, radius.Y)
			radius.Y = radius.X
		}
		for i := range corners {
			u := geom.Polar(1, 2*math.Pi*float64(i)/corners)
			straight := geom.Pt(math.Copysign(middle.X-radius.X, u.X), math.Copysign(middle.Y-radius.Y, u.Y))
			outline = append(outline, middle.Add(straight).Add(times(u, radius)))
		}
		return outline, ""
	}
	return o.extent(), ""
}

// onMap places points that are in pixels from an object's origin.
func (t *tiledImport) onMap(layer *placedLayer, o placedObject, points []Point) []Point {
	origin := t.corner.Add(t.units(layer.offset.Add(geom.Pt(o.X, o.Y))))
	return mapped(points, func(p Point) Point { return origin.Add(t.units(geom.RotateDegrees(p, o.degrees()))) })
}
