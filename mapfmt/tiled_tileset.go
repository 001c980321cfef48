package mapfmt

import (
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

type tiledTileset struct {
	XMLName    xml.Name   `xml:"tileset" json:"-"`
	First      uint32     `xml:"firstgid,attr" json:"firstgid"`
	Source     string     `xml:"source,attr" json:"source"`
	Name       string     `xml:"name,attr" json:"name"`
	TileWidth  int        `xml:"tilewidth,attr" json:"tilewidth"`
	TileHeight int        `xml:"tileheight,attr" json:"tileheight"`
	Spacing    int        `xml:"spacing,attr" json:"spacing"`
	Margin     int        `xml:"margin,attr" json:"margin"`
	Columns    int        `xml:"columns,attr" json:"columns"`
	Alignment  string     `xml:"objectalignment,attr" json:"objectalignment"`
	RenderSize string     `xml:"tilerendersize,attr" json:"tilerendersize"`
	FillMode   string     `xml:"fillmode,attr" json:"fillmode"`
	Offset     tiledPoint `xml:"tileoffset" json:"tileoffset"`
	Image      tiledImage `xml:"image" json:"image"`
	Tiles      tiledTiles `xml:"tile" json:"tiles"`

	Transparent   string                     `xml:"-" json:"transparentcolor"`
	OldProperties map[uint32]tiledProperties `xml:"-" json:"tileproperties"` // before Tiled 1.2

	path    string // of the file that it is in
	byID    map[uint32]*tiledTile
	classes []string
}

type tiledImage struct {
	Source      string `xml:"source,attr"`
	Transparent string `xml:"trans,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
}

// UnmarshalJSON reads the file's name, which is all that JSON has here.
func (i *tiledImage) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &i.Source) }

type tiledTile struct {
	tiledArea                   // the part of its own picture that it shows
	ID          uint32          `xml:"id,attr" json:"id"`
	Type        string          `xml:"type,attr" json:"type"`
	Class       string          `xml:"class,attr" json:"class"`
	Properties  tiledProperties `xml:"properties" json:"properties"`
	Image       tiledImage      `xml:"image" json:"image"`
	ImageWidth  int             `xml:"-" json:"imagewidth"`
	ImageHeight int             `xml:"-" json:"imageheight"`
	Collision   struct {
		OffsetX float64       `xml:"offsetx,attr" json:"offsetx"`
		OffsetY float64       `xml:"offsety,attr" json:"offsety"`
		Objects []tiledObject `xml:"object" json:"objects"`
	} `xml:"objectgroup" json:"objectgroup"`

	rules *tileRules // once it has been used
}

type tiledTiles []tiledTile

// UnmarshalJSON also reads the object, by tile number, that Tiled wrote before 1.2.
func (list *tiledTiles) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]tiledTile)(list))
	}
	var byID map[uint32]tiledTile
	err := json.Unmarshal(data, &byID)
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		tile := byID[id]
		tile.ID = id
		*list = append(*list, tile)
	}
	return err
}

func (tile *tiledTile) class() string { return strings.TrimSpace(cmp.Or(tile.Type, tile.Class)) }

// A placedTileset has the numbers from first on, in one map or template.
type placedTileset struct {
	*tiledTileset
	first uint32
}

func (t *tiledImport) placeTilesets(namer string, list []tiledTileset) (placed []placedTileset, err error) {
	for i := range list {
		set := &list[i]
		if set.Source == "" {
			set.index(namer)
		} else if set, err = t.openTileset(beside(namer, set.Source)); err != nil {
			return nil, err
		}
		placed = append(placed, placedTileset{set, max(1, list[i].First)})
	}
	slices.SortStableFunc(placed, func(a, b placedTileset) int { return cmp.Compare(a.first, b.first) })
	return placed, nil
}

// openTileset gives one with no tiles in place of one that is missing.
func (t *tiledImport) openTileset(path string) (*tiledTileset, error) {
	if set, ok := t.files[path]; ok {
		return set, nil
	}
	set := &tiledTileset{}
	switch data, err := t.readNamed(path); {
	case isMissing(err):
		t.warnf(t.file, "a tileset is missing, so the walls that it marks are too: %v", err)
	case err != nil:
		return nil, err
	default:
		set, err = parseTiled[tiledTileset](path, "tileset", data)
		if err != nil {
			return nil, err
		}
		if set.Source != "" || set.TileWidth < 1 && set.Tiles == nil {
			return nil, fmt.Errorf("%s: this is not a tileset: it has no tiles of its own", path)
		}
	}
	set.index(path)
	t.files[path] = set
	return set, nil
}

func (set *tiledTileset) index(path string) {
	set.path, set.byID = path, map[uint32]*tiledTile{}
	for i := range set.Tiles {
		tile := &set.Tiles[i]
		set.byID[tile.ID], set.classes = tile, append(set.classes, tile.class())
	}
	for id, properties := range set.OldProperties {
		set.byID[id] = cmp.Or(set.byID[id], &tiledTile{ID: id})
		set.byID[id].Properties = properties
	}
	set.classes = slices.Compact(slices.Sorted(slices.Values(set.classes)))
}

// A usedTile is a tile as a layer or an object shows it.
type usedTile struct {
	set   *tiledTileset
	id    uint32 // in the set
	flips uint32
	own   *tiledTile // nil if the set says nothing of it
}

func findTile(sets []placedTileset, number uint32) usedTile {
	id := number &^ flipBits
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id })
	if after == 0 {
		return usedTile{set: &tiledTileset{}}
	}
	set := sets[after-1]
	return usedTile{set.tiledTileset, id - set.first, number & flipBits, set.byID[id-set.first]}
}

// size is in pixels, and is the given one where the tileset is missing.
func (u usedTile) size(otherwise Point) Point {
	width, height := u.set.TileWidth, u.set.TileHeight
	if tile := u.own; tile != nil {
		width, height = cmp.Or(tile.Width, tile.Image.Width, tile.ImageWidth, width), cmp.Or(tile.Height, tile.Image.Height, tile.ImageHeight, height)
	}
	if width < 1 || height < 1 {
		return otherwise
	}
	return geom.Pt(float64(width), float64(height))
}

// flip moves a point of the unit square as the tile is turned over: first about its diagonal.
func (u usedTile) flip(p Point) Point {
	if u.flips&flippedAslant != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if u.flips&flippedAcross != 0 {
		p.X = 1 - p.X
	}
	if u.flips&flippedDown != 0 {
		p.Y = 1 - p.Y
	}
	return p
}

// placing returns where a point of the unit square, y down, is shown when the tile stands
// at the bottom left of a frame. The result is in pixels from that corner.
func (u usedTile) placing(frame Point, stretched bool) func(Point) Point {
	size := u.size(frame)
	scale, margin := geom.Pt(1, 1), Point{}
	if stretched {
		scale = geom.Pt(frame.X/size.X, frame.Y/size.Y)
	}
	if stretched && u.set.FillMode == "preserve-aspect-fit" {
		scale = geom.Pt(1, 1).Mul(min(scale.X, scale.Y))
		margin = frame.Sub(size.Mul(scale.X)).Mul(0.5)
	}
	size = times(size, scale)
	if u.flips&flippedAslant != 0 {
		size.X, size.Y = size.Y, size.X
	}
	top := times(Point(u.set.Offset), scale).Add(geom.Pt(margin.X, -margin.Y-size.Y))
	return func(p Point) Point { return top.Add(times(u.flip(p), size)) }
}

func times(p, q Point) Point { return geom.Pt(float64(p.X*q.X), float64(p.Y*q.Y)) }

// anchor is where a tile object's place lies in it, from the top left, in shares of its size.
func (set *tiledTileset) anchor() Point {
	if set.Alignment == "" || set.Alignment == "unspecified" {
		return geom.Pt(0, 1)
	}
	share := func(low, high string) float64 {
		if strings.Contains(set.Alignment, low) {
			return 0
		} else if strings.Contains(set.Alignment, high) {
			return 1
		}
		return 0.5
	}
	return geom.Pt(share("left", "right"), share("top", "bottom"))
}

// sheet returns the tile's picture, and its part of that, given the picture's size.
func (u usedTile) sheet() (sheet, func(whole image.Rectangle) image.Rectangle) {
	if tile := u.own; tile != nil && tile.Image.Source != "" {
		return sheet{beside(u.set.path, tile.Image.Source), tile.Image.Transparent}, func(whole image.Rectangle) image.Rectangle {
			return image.Rect(tile.X, tile.Y, tile.X+cmp.Or(tile.Width, whole.Dx()), tile.Y+cmp.Or(tile.Height, whole.Dy()))
		}
	}
	set := u.set
	if set.Image.Source == "" || min(set.TileWidth, set.TileHeight) < 1 || set.Spacing < 0 {
		return sheet{}, nil
	}
	return sheet{beside(set.path, set.Image.Source), cmp.Or(set.Image.Transparent, set.Transparent)}, func(whole image.Rectangle) image.Rectangle {
		step := image.Pt(set.TileWidth+set.Spacing, set.TileHeight+set.Spacing)
		columns := max(1, cmp.Or(set.Columns, (whole.Dx()-set.Margin+set.Spacing)/max(1, step.X)))
		return image.Rect(0, 0, set.TileWidth, set.TileHeight).Add(image.Pt(set.Margin+int(u.id)%columns*step.X, set.Margin+int(u.id)/columns*step.Y))
	}
}

// tileRules are what a tileset says of a tile's ground.
type tileRules struct {
	marks
	class  string
	shapes []Polygon // convex, in the unit square with y down
}

func (t *tiledImport) rulesOf(u usedTile) (*tileRules, error) {
	if u.own == nil {
		return &tileRules{marks: unmarked()}, nil
	}
	if u.own.rules != nil {
		return u.own.rules, nil
	}
	name := fmt.Sprintf("tile %d of %s", u.id, suggest.Shorten(cmp.Or(u.set.Name, "its tileset")))
	where := func() string { return t.name + ": " + name }
	rules := &tileRules{class: u.own.class()}
	var err error
	rules.marks, err = t.marksOfClass(rules.class, u.own.Properties, where)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	size, collision := u.size(t.tile), u.own.Collision
	for _, object := range collision.Objects {
		placed, err := t.placeObject(u.set.path, nil, &object, where)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		own, err := t.allMarksOf(placed, unmarked(), where)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		outline, unusable := placed.outline()
		if unusable != "" || own.passable {
			t.skipped[cmp.Or(unusable, "passable shape")+"| in the collision shapes of tiles"]++
			continue
		}
		for i, p := range outline {
			outline[i] = geom.RotateDegrees(p, placed.degrees()).Add(geom.Pt(object.X+collision.OffsetX, object.Y+collision.OffsetY))
		}
		for _, piece := range t.convexPieces(outline, "a collision shape", where) {
			for i, p := range piece {
				piece[i] = geom.Pt(p.X/size.X, p.Y/size.Y)
			}
			rules.shapes = append(rules.shapes, Polygon{Name: name, Penalty: firstPenalty(own.penalty, Wall), Points: piece})
		}
	}
	u.own.rules = rules
	return rules, nil
}
