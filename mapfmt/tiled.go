package mapfmt

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

// These types are the part of Tiled's model that we use, in both its XML and
// its JSON form. Tiled's y axis points down, and it measures in pixels.

type tiledMap struct {
	XMLName      xml.Name        `xml:"map" json:"-"`
	Type         string          `xml:"-" json:"type"`
	Version      tiledScalar     `xml:"version,attr" json:"version"`
	Orientation  string          `xml:"orientation,attr" json:"orientation"`
	RenderOrder  string          `xml:"renderorder,attr" json:"renderorder"`
	Width        int             `xml:"width,attr" json:"width"`
	Height       int             `xml:"height,attr" json:"height"`
	TileWidth    float64         `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight   float64         `xml:"tileheight,attr" json:"tileheight"`
	Infinite     bool            `xml:"infinite,attr,omitempty" json:"infinite"`
	NextLayerID  int             `xml:"nextlayerid,attr" json:"nextlayerid"`
	NextObjectID int             `xml:"nextobjectid,attr" json:"nextobjectid"`
	Properties   tiledProperties `xml:"properties,omitempty" json:"properties,omitempty"`
	Tilesets     []tiledTileset  `xml:"tileset" json:"tilesets"`
	Editor       *struct{}       `xml:"editorsettings" json:"-"`
	Layers       []tiledLayer    `xml:",any" json:"layers"`
}

type tiledLayer struct {
	XMLName     xml.Name        `json:"-"`
	Type        string          `xml:"-" json:"type"`
	ID          int             `xml:"id,attr" json:"id"`
	Name        string          `xml:"name,attr" json:"name"`
	Class       string          `xml:"class,attr,omitempty" json:"class,omitempty"`
	DrawOrder   string          `xml:"draworder,attr,omitempty" json:"draworder,omitempty"`
	Width       int             `xml:"width,attr,omitempty" json:"width,omitempty"`
	Height      int             `xml:"height,attr,omitempty" json:"height,omitempty"`
	OffsetX     float64         `xml:"offsetx,attr,omitempty" json:"offsetx,omitempty"`
	OffsetY     float64         `xml:"offsety,attr,omitempty" json:"offsety,omitempty"`
	Opacity     *float64        `xml:"opacity,attr,omitempty" json:"opacity"`
	Visible     *bool           `xml:"visible,attr,omitempty" json:"visible"`
	X           float64         `xml:"x,attr,omitempty" json:"x"`
	Y           float64         `xml:"y,attr,omitempty" json:"y"`
	Properties  tiledProperties `xml:"properties,omitempty" json:"properties,omitempty"`
	Objects     []tiledObject   `xml:"object" json:"objects"`
	Data        *tiledData      `xml:"data" json:"data,omitempty"`
	Image       *tiledImage     `xml:"image" json:"image,omitempty"`
	Transparent string          `xml:"-" json:"transparentcolor,omitempty"`
	Chunks      []tiledChunk    `xml:"-" json:"chunks,omitempty"`
	Compression string          `xml:"-" json:"compression,omitempty"`
	Layers      []tiledLayer    `xml:",any" json:"layers,omitempty"`
}

type tiledObject struct {
	ID         int                          `xml:"id,attr" json:"id"`
	Name       string                       `xml:"name,attr,omitempty" json:"name"`
	Type       string                       `xml:"type,attr,omitempty" json:"type"`
	Class      string                       `xml:"class,attr,omitempty" json:"class,omitempty"` // what Tiled 1.9 calls the type
	X          float64                      `xml:"x,attr" json:"x"`
	Y          float64                      `xml:"y,attr" json:"y"`
	Width      float64                      `xml:"width,attr,omitempty" json:"width"`
	Height     float64                      `xml:"height,attr,omitempty" json:"height"`
	Rotation   *float64                     `xml:"rotation,attr,omitempty" json:"rotation"`
	Visible    *bool                        `xml:"visible,attr,omitempty" json:"visible"`
	Tile       uint32                       `xml:"gid,attr,omitempty" json:"gid,omitempty"`
	Template   string                       `xml:"template,attr,omitempty" json:"template,omitempty"`
	Properties tiledProperties              `xml:"properties,omitempty" json:"properties,omitempty"`
	Ellipse    tiledFlag                    `xml:"ellipse,omitempty" json:"ellipse,omitempty"`
	Capsule    tiledFlag                    `xml:"capsule,omitempty" json:"capsule,omitempty"`
	Point      tiledFlag                    `xml:"point,omitempty" json:"point,omitempty"`
	Polygon    tiledPoints                  `xml:"polygon,omitempty" json:"polygon,omitempty"`
	Polyline   tiledPoints                  `xml:"polyline,omitempty" json:"polyline,omitempty"`
	Text       *struct{}                    `xml:"text" json:"text,omitempty"`
	Unknown    []struct{ XMLName xml.Name } `xml:",any" json:"-"`
}

// A tiledFlag is an empty element in XML, and true in JSON.
type tiledFlag bool

func (f *tiledFlag) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*f = true
	return d.Skip()
}

func (tiledFlag) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	return e.EncodeElement("", start)
}

type tiledPoint struct {
	X float64 `xml:"x,attr" json:"x"`
	Y float64 `xml:"y,attr" json:"y"`
}

// tiledPoints are an attribute such as "0,0 4,0 4,3" in XML.
type tiledPoints []tiledPoint

type tiledPointsXML struct {
	Points string `xml:"points,attr"`
}

func (points *tiledPoints) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	var element tiledPointsXML
	if err := d.DecodeElement(&element, &start); err != nil {
		return err
	}
	*points = tiledPoints{}
	for pair := range strings.FieldsSeq(element.Points) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, errX := textfile.Number(xText)
		y, errY := textfile.Number(yText)
		if errX != nil || errY != nil {
			return fmt.Errorf("the point %q is not two numbers", pair)
		}
		*points = append(*points, tiledPoint{x, y})
		if err := checkCounts(0, len(*points)); err != nil {
			return err
		}
	}
	return nil
}

func (points tiledPoints) MarshalXML(e *xml.Encoder, start xml.StartElement) error {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = textfile.Format(p.X) + "," + textfile.Format(p.Y)
	}
	return e.EncodeElement(tiledPointsXML{strings.Join(pairs, " ")}, start)
}

// parseTiled reads a map, a tileset or a template, in XML or JSON.
func parseTiled[T any](name, what string, data []byte) (*T, error) {
	if !strings.HasPrefix(textfile.Head(data), "<") {
		text, err := textfile.Decode(name, data)
		if err != nil {
			return nil, err
		}
		return jsonfile.Parse[T](name, text)
	}
	// Parsing it as a plain tree first applies the limits and names broken lines.
	file, err := xmlfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	decoder, parsed := file.Decoder(), new(T)
	if err := decoder.Decode(parsed); err != nil {
		line, _ := decoder.InputPos()
		return nil, fmt.Errorf("%s:%d: broken Tiled %s: %s", name, line, what, strings.NewReplacer(
			"strconv.ParseFloat: parsing", "the number", "strconv.ParseInt: parsing", "the whole number",
			"strconv.ParseUint: parsing", "the tile number", "strconv.ParseBool: parsing", "the 0 or 1").Replace(err.Error()))
	}
	return parsed, nil
}
