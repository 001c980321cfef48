package mapfmt

import (
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// keptXML is what a .mp element holds that we do not understand. It travels
// with the map, so that a save puts it back. It is never changed once read.
type keptXML struct {
	before []etree.Token // comments and unknown elements ahead of the element
	attrs  []etree.Attr
	inside []etree.Token // after its last known child
}

type keptDocument struct {
	keptXML
	after []etree.Token
	base  *keptXML
}

type keptPolygon struct {
	keptXML
	vertices []keptVertex
}

type keptVertex struct {
	keptXML
	at Point
}

func (k keptXML) empty() bool { return len(k.before)+len(k.attrs)+len(k.inside) == 0 }

// keep gathers the element's attributes but the known ones.
func keep(before []etree.Token, element *etree.Element, known ...string) keptXML {
	k := keptXML{before: before}
	for _, attr := range element.Attr {
		if attr.Space != "" || !slices.ContainsFunc(known, func(key string) bool { return strings.EqualFold(key, attr.Key) }) {
			k.attrs = append(k.attrs, etree.Attr{Space: attr.Space, Key: attr.Key, Value: attr.Value})
		}
	}
	return k
}

// keepLeaf is keep for an element with no known children.
func keepLeaf(before []etree.Token, element *etree.Element, known ...string) keptXML {
	k := keep(before, element, known...)
	for _, token := range element.Child {
		k.inside = appendCopy(k.inside, token)
	}
	return k
}

// appendCopy adds a copy of the token that holds on to no tree. It leaves out
// indentation, and the XML declaration, whose encoding a save may not have.
func appendCopy(tokens []etree.Token, token etree.Token) []etree.Token {
	switch t := token.(type) {
	case *etree.Element:
		return append(tokens, t.Copy())
	case *etree.Comment:
		return append(tokens, etree.NewComment(t.Data))
	case *etree.Directive:
		return append(tokens, etree.NewDirective(t.Data))
	case *etree.CharData:
		if text := strings.TrimSpace(t.Data); text != "" {
			return append(tokens, etree.NewText(text))
		}
	case *etree.ProcInst:
		if !strings.EqualFold(t.Target, "xml") {
			return append(tokens, etree.NewProcInst(t.Target, t.Inst))
		}
	}
	return tokens
}

func restore(parent *etree.Element, tokens []etree.Token) {
	for _, token := range tokens {
		for _, fresh := range appendCopy(nil, token) {
			parent.AddChild(fresh)
		}
	}
}

// write adds an element with what was kept around what fill puts in it.
func (k *keptXML) write(parent *etree.Element, tag string, fill func(*etree.Element)) {
	if k == nil {
		k = &keptXML{}
	}
	restore(parent, k.before)
	element := parent.CreateElement(tag)
	fill(element)
	for _, attr := range k.attrs {
		element.CreateAttr(attr.FullKey(), attr.Value)
	}
	restore(element, k.inside)
}

// attributesOnly is what the further pieces of a split polygon keep.
func (k *keptPolygon) attributesOnly() *keptPolygon {
	if k == nil || len(k.attrs) == 0 {
		return nil
	}
	return &keptPolygon{keptXML: keptXML{attrs: k.attrs}}
}

// forVertices matches what was kept to the points as they are now: by position,
// and in order for those that moved. The rest belonged to deleted vertices.
func (k *keptPolygon) forVertices(points []Point) (matched []*keptXML, rest []keptVertex) {
	matched = make([]*keptXML, len(points))
	if k == nil || len(k.vertices) == 0 {
		return matched, nil
	}
	index := make(map[Point]int, len(points))
	for i, p := range points {
		index[p] = i
	}
	for v := range k.vertices {
		if i, ok := index[k.vertices[v].at]; ok && matched[i] == nil {
			matched[i] = &k.vertices[v].keptXML
		} else {
			rest = append(rest, k.vertices[v])
		}
	}
	for i := range matched {
		if matched[i] == nil && len(rest) > 0 {
			matched[i], rest = &rest[0].keptXML, rest[1:]
		}
	}
	return matched, rest
}
