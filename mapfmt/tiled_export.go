package mapfmt

import (
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// tilePixels is a power of two, so that scaling by it loses no digit.
const tilePixels = 32

func tiledSize(bounds Rect) (width, height int) {
	return int(math.Ceil(bounds.Dx())), int(math.Ceil(bounds.Dy()))
}

func textProperty(name, value string) tiledProperty {
	return tiledProperty{Name: name, Type: "string", Value: tiledScalar(value)}
}

func intProperty(name string, value int) tiledProperty {
	return tiledProperty{Name: name, Type: "int", Value: tiledScalar(strconv.Itoa(value))}
}

func numbersProperty(name string, values ...float64) tiledProperty {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = textfile.Format(value)
	}
	return textProperty(name, strings.Join(texts, " "))
}

type tiledExport struct {
	tiledMap
	corner Point
	asXML  bool
}

func encodeTiled(m *Map, asXML bool) ([]byte, error) {
	width, height := tiledSize(m.Bounds)
	t := &tiledExport{asXML: asXML, corner: m.Bounds.Min.Add(geom.Pt(0, float64(height))), tiledMap: tiledMap{
		Type: "map", Version: "1.10", Orientation: "orthogonal", RenderOrder: "right-down", Tilesets: []tiledTileset{},
		Width: width, Height: height, TileWidth: tilePixels, TileHeight: tilePixels, NextLayerID: 1, NextObjectID: 1,
		Properties: tiledProperties{
			intProperty(tiledVersionKey, tiledVersion),
			numbersProperty(tiledGeometryKey, m.Bounds.Min.X, m.Bounds.Min.Y, m.Bounds.Max.X, m.Bounds.Max.Y, m.CellSize),
		},
	}}
	if g := m.Base; g != nil {
		polygons, err := g.Polygons("base")
		if err != nil {
			return nil, fmt.Errorf("with its base grid as polygons, %w", err)
		}
		t.addLayer("Base grid", t.polygons(polygons), numbersProperty(tiledBaseKey, float64(g.Width), float64(g.Height), g.Origin.X, g.Origin.Y, g.CellSize))
	}
	t.addLayer("Polygons", t.polygons(m.Polygons))
	if len(m.Objects) > 0 {
		t.addLayer("Objects", t.objects(m.Objects), tiledProperty{Name: tiledObjectsKey, Type: "bool", Value: "true"})
	}
	if !asXML {
		return jsonfile.Encode(t.tiledMap)
	}
	data, err := xml.MarshalIndent(t.tiledMap, "", " ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}

func (t *tiledExport) addLayer(name string, objects []tiledObject, properties ...tiledProperty) {
	layer := tiledLayer{
		XMLName: xml.Name{Local: "objectgroup"}, Type: "objectgroup", ID: t.NextLayerID, Name: name,
		DrawOrder: "index", Properties: properties, Objects: objects,
	}
	// JSON spells out what XML leaves to the defaults.
	if !t.asXML {
		layer.Opacity, layer.Visible = new(1.0), new(true)
	}
	for i := range objects {
		objects[i].ID, objects[i].Visible = t.NextObjectID, layer.Visible
		if !t.asXML {
			objects[i].Rotation = new(0.0)
		}
		t.NextObjectID++
	}
	t.Layers = append(t.Layers, layer)
	t.NextLayerID++
}

func pixels(displacement Point) tiledPoint {
	return tiledPoint{0 + displacement.X*tilePixels, 0 - displacement.Y*tilePixels}
}

func (t *tiledExport) polygons(polygons []Polygon) []tiledObject {
	objects := make([]tiledObject, len(polygons))
	for i, p := range polygons {
		// Tiled turns an object about its origin, so the first vertex is the handy
		// one. The world's origin serves where offsets from that would lose a digit.
		origin := p.Points[0]
		if t.corner.Add(origin.Sub(t.corner)) != origin || slices.ContainsFunc(p.Points, func(q Point) bool { return origin.Add(q.Sub(origin)) != q }) {
			origin = Point{}
		}
		at := pixels(origin.Sub(t.corner))
		objects[i] = tiledObject{Name: p.Name, X: at.X, Y: at.Y, Properties: tiledProperties{intProperty("penalty", p.Penalty), textProperty("place", p.Place)}}
		for _, point := range p.Points {
			objects[i].Polygon = append(objects[i].Polygon, pixels(point.Sub(origin)))
		}
	}
	return objects
}

func (t *tiledExport) objects(list []Object) []tiledObject {
	objects := make([]tiledObject, len(list))
	for i, o := range list {
		at := pixels(o.At.Sub(t.corner))
		objects[i] = tiledObject{Type: o.Kind, X: at.X, Y: at.Y, Point: true}
		for _, attr := range o.Attrs {
			objects[i].Properties = append(objects[i].Properties, textProperty(attr.Key, attr.Value))
		}
	}
	return objects
}
