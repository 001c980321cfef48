package mapfmt

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

// mpVersion is the newest version of our additions to .mp. A file that uses
// none of them names no version.
const (
	mpVersion     = 1
	mpVersionAttr = "mooreland_version"
)

type mpReader struct {
	*reading
	xml      *xmlfile.File
	polygons int

	points, commas decimalMarks
}

func (r *reading) readMP(data []byte) error {
	file, err := xmlfile.Parse(r.name, data)
	if err != nil {
		return err
	}
	mp := &mpReader{reading: r, xml: file}
	kept := &keptDocument{}
	var pending []etree.Token
	for _, token := range file.Child {
		if world, ok := token.(*etree.Element); ok {
			if err := mp.world(world, pending, kept); err != nil {
				return err
			}
			pending = nil
		} else if _, stray := token.(*etree.CharData); !stray {
			pending = appendCopy(pending, token)
		}
	}
	kept.after = pending
	if !kept.empty() || kept.after != nil || kept.base != nil {
		r.Map.kept = kept
	}
	return nil
}

func (mp *mpReader) where(element *etree.Element) func() string {
	return func() string { return mp.xml.Where(element) }
}

// numbers reads attributes that must all be there.
func (mp *mpReader) numbers(element *etree.Element, keys []string, into ...*float64) (err error) {
	parse := func(text string) (float64, error) {
		mp.noteMarks(element, text)
		return textfile.Number(text)
	}
	for i := 0; i < len(keys) && err == nil; i++ {
		*into[i], err = xmlfile.NumberBy(parse, element, keys[i])
	}
	return err
}

func (mp *mpReader) position(element *etree.Element) (p Point, err error) {
	err = mp.numbers(element, []string{"x", "y"}, &p.X, &p.Y)
	return p, err
}

func (mp *mpReader) world(world *etree.Element, before []etree.Token, kept *keptDocument) error {
	if !xmlfile.Is(world, "World") {
		return mp.xml.Errorf(world, "a .mp file holds a <World>, not a <%s>", world.FullTag())
	}
	if version, err := xmlfile.Number(world, mpVersionAttr); err == nil && version > mpVersion {
		return mp.xml.Errorf(world, ".mp version %g is newer than this Mooreland reads (up to %d)", version, mpVersion)
	}
	m := &Map{CellSize: 1}
	mp.Map = m
	bounds := []string{"min_X", "max_X", "min_Y", "max_Y"}
	err := mp.numbers(world, bounds, &m.Bounds.Min.X, &m.Bounds.Max.X, &m.Bounds.Min.Y, &m.Bounds.Max.Y)
	if _, given := xmlfile.Attr(world, "cell_size"); given && err == nil {
		err = mp.numbers(world, []string{"cell_size"}, &m.CellSize)
	}
	m.CellSize = cmp.Or(mp.options.CellSize, m.CellSize)
	if err == nil {
		err = m.checkBounds()
		if doubt := mp.checkMarks(); err != nil && doubt != nil {
			return doubt
		}
	}
	if err != nil {
		return mp.xml.Errorf(world, "%w", err)
	}
	known := append(bounds, "cell_size", mpVersionAttr)
	mp.doubtAttrs(world, known...)
	kept.keptXML = keep(before, world, known...)

	var pending []etree.Token
	for _, token := range world.Child {
		switch element, ok := token.(*etree.Element); {
		case ok && xmlfile.Is(element, "polygon"):
			err = mp.polygon(element, pending)
		case ok && xmlfile.Is(element, "base_grid"):
			kept.base, err = mp.base(element, pending)
		case ok && xmlfile.Is(element, "world_object"):
			err = mp.object(element, pending)
		default:
			mp.doubtChild(world, token)
			pending = appendCopy(pending, token)
			continue
		}
		pending = nil
		if err != nil {
			return err
		}
	}
	kept.inside = pending
	return mp.checkMarks()
}

func (mp *mpReader) polygon(element *etree.Element, before []etree.Token) error {
	p := Polygon{Penalty: Wall, Points: make([]Point, 0, len(element.Child)/2)}
	p.Place, _ = xmlfile.Attr(element, "place")
	p.Name, _ = xmlfile.Attr(element, "name")
	label := p.label(mp.polygons)
	mp.polygons++
	if text, given := xmlfile.Attr(element, "penalty"); !given {
		mp.warnf(mp.where(element), "%s has no penalty; it is read as a wall", label)
	} else if penalty, rounded, err := parsePenalty(text); err != nil {
		return mp.xml.Errorf(element, "%s: %w", label, err)
	} else {
		p.Penalty = penalty
		if rounded {
			mp.warnf(mp.where(element), "%s: the penalty %s was rounded to %d", label, text, penalty)
		}
	}

	mp.doubtAttrs(element, "place", "name", "penalty")
	kept := keptPolygon{keptXML: keep(before, element, "place", "name", "penalty")}
	var vertices []keptVertex
	for _, token := range element.Child {
		vertex, ok := token.(*etree.Element)
		if !ok || !xmlfile.Is(vertex, "vertex") {
			mp.doubtChild(element, token)
			kept.inside = appendCopy(kept.inside, token)
			continue
		}
		mp.doubtLeaf(vertex, "x", "y")
		at, err := mp.position(vertex)
		if err != nil {
			return mp.xml.Errorf(vertex, "%s: %w", label, err)
		}
		if extra := keepLeaf(kept.inside, vertex, "x", "y"); !extra.empty() || vertices != nil {
			for _, plain := range p.Points[len(vertices):] {
				vertices = append(vertices, keptVertex{at: plain})
			}
			vertices = append(vertices, keptVertex{extra, at})
		}
		p.Points, kept.inside = append(p.Points, at), nil
	}
	if !kept.empty() || vertices != nil {
		p.kept = &keptPolygon{kept.keptXML, vertices}
	}
	return mp.add(p, label, mp.where(element))
}

// base reads rows from the top, each of penalties or runs such as "12*100".
func (mp *mpReader) base(element *etree.Element, before []etree.Token) (*keptXML, error) {
	var width, height, size float64
	var origin Point
	keys := []string{"width", "height", "x", "y", "cell_size"}
	err := mp.numbers(element, keys, &width, &height, &origin.X, &origin.Y, &size)
	if err = cmp.Or(err, checkSize(width, height), checkCellSize(size), checkPoints(origin)); err != nil {
		return nil, mp.xml.Errorf(element, "the base grid: %w", err)
	}
	if width != math.Trunc(width) || height != math.Trunc(height) {
		return nil, mp.xml.Errorf(element, "the base grid is %g×%g cells, which are not whole numbers", width, height)
	}
	mp.doubtAttrs(element, keys...)
	if mp.Map.Base != nil {
		return nil, mp.xml.Errorf(element, "this is a second base grid; a map has one")
	}
	g := NewGrid(int(width), int(height))
	g.Origin, g.CellSize = origin, size
	kept, rows := keep(before, element, keys...), 0
	for _, token := range element.Child {
		row, ok := token.(*etree.Element)
		if !ok || !xmlfile.Is(row, "row") {
			mp.doubtChild(element, token)
			kept.inside = appendCopy(kept.inside, token)
			continue
		}
		rows++
		if rows <= g.Height {
			if err := decodeRuns(row.Text(), g.rowFromTop(rows-1)); err != nil {
				return nil, mp.xml.Errorf(row, "row %d of the base grid: %w", rows, err)
			}
		}
	}
	if rows != g.Height {
		return nil, mp.xml.Errorf(element, "the base grid has %d rows, but its height is %d", rows, g.Height)
	}
	mp.Map.Base = g
	if kept.empty() {
		return nil, nil
	}
	return &kept, nil
}

func decodeRuns(text string, row []uint8) error {
	filled := 0
	for run := range strings.FieldsSeq(text) {
		count := 1
		if countText, penaltyText, repeated := strings.Cut(run, "*"); repeated {
			count = smallNumber(countText)
			if count < 1 {
				return fmt.Errorf("%q is not a run such as 12*100", run)
			}
			run = penaltyText
		}
		penalty, _, err := cellPenalty(run)
		if err != nil {
			return err
		}
		for x := filled; x < min(filled+count, len(row)); x++ {
			row[x] = penalty
		}
		filled += count
	}
	if filled != len(row) {
		return fmt.Errorf("it has %d cells, but the width is %d", filled, len(row))
	}
	return nil
}

func (mp *mpReader) object(element *etree.Element, before []etree.Token) error {
	mp.doubtLeaf(element, "kind", "x", "y")
	at, err := mp.position(element)
	if err = cmp.Or(err, checkPoints(at)); err != nil {
		return mp.xml.Errorf(element, "%w", err)
	}
	object := Object{At: at}
	object.Kind, _ = xmlfile.Attr(element, "kind")
	if strings.TrimSpace(object.Kind) == "" {
		mp.warnf(mp.where(element), "this object has no kind, so no world uses it")
	}
	kept := keepLeaf(before, element, "kind", "x", "y")
	kept.attrs = slices.DeleteFunc(kept.attrs, func(attr etree.Attr) bool {
		if attr.Space == "" {
			object.Attrs = append(object.Attrs, Attr{attr.Key, attr.Value})
		}
		return attr.Space == ""
	})
	if !kept.empty() {
		object.kept = &kept
	}
	mp.Map.Objects = append(mp.Map.Objects, object)
	return nil
}
