package mapfmt

import (
	"strconv"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

func encodeMP(m *Map) []byte {
	kept := m.kept
	if kept == nil {
		kept = &keptDocument{}
	}
	doc := etree.NewDocument()
	kept.write(&doc.Element, "World", func(world *etree.Element) {
		setNumber(world, "min_X", m.Bounds.Min.X)
		setNumber(world, "max_X", m.Bounds.Max.X)
		setNumber(world, "min_Y", m.Bounds.Min.Y)
		setNumber(world, "max_Y", m.Bounds.Max.Y)
		if m.CellSize != 1 {
			setNumber(world, "cell_size", m.CellSize)
		}
		if m.CellSize != 1 || m.Base != nil || len(m.Objects) > 0 {
			setNumber(world, mpVersionAttr, mpVersion)
		}
		if m.Base != nil {
			kept.base.write(world, "base_grid", m.Base.fillMP)
		} else if kept.base != nil {
			restore(world, kept.base.before)
		}
		for _, polygon := range m.Polygons {
			polygon.writeMP(world)
		}
		for _, object := range m.Objects {
			object.kept.write(world, "world_object", object.fillMP)
		}
	})
	restore(&doc.Element, kept.after)
	return xmlfile.Encode(doc)
}

func setNumber(element *etree.Element, key string, value float64) {
	element.CreateAttr(key, textfile.Format(value))
}

func setPosition(element *etree.Element, p Point) {
	setNumber(element, "x", p.X)
	setNumber(element, "y", p.Y)
}

func (p Polygon) writeMP(world *etree.Element) {
	var kept *keptXML
	if p.kept != nil {
		kept = &p.kept.keptXML
	}
	kept.write(world, "polygon", func(element *etree.Element) {
		element.CreateAttr("place", p.Place)
		element.CreateAttr("name", p.Name)
		setNumber(element, "penalty", float64(p.Penalty))
		points := geom.Tidy(p.Points)
		matched, rest := p.kept.forVertices(points)
		for i, point := range points {
			matched[i].write(element, "vertex", func(vertex *etree.Element) { setPosition(vertex, point) })
		}
		for _, deleted := range rest {
			restore(element, deleted.before)
		}
	})
}

func (o Object) fillMP(element *etree.Element) {
	element.CreateAttr("kind", o.Kind)
	setPosition(element, o.At)
	for _, attr := range o.Attrs {
		element.CreateAttr(attr.Key, attr.Value)
	}
}

func (g *Grid) fillMP(element *etree.Element) {
	setNumber(element, "width", float64(g.Width))
	setNumber(element, "height", float64(g.Height))
	setPosition(element, g.Origin)
	setNumber(element, "cell_size", g.CellSize)
	var text []byte
	for y := range g.Height {
		text = text[:0]
		for row := g.rowFromTop(y); len(row) > 0; {
			count := 1
			for count < len(row) && row[count] == row[0] {
				count++
			}
			if count > 1 {
				text = append(strconv.AppendInt(text, int64(count), 10), '*')
			}
			text = append(strconv.AppendInt(text, int64(row[0]), 10), ' ')
			row = row[count:]
		}
		element.CreateElement("row").SetText(string(text[:len(text)-1]))
	}
}
