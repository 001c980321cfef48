package mapfmt

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

// A .mp file may hold anything that we do not know, for other programs. This file
// tells that from what was meant for us, and would be lost without a word.

// doubtAttrs warns of attributes that are given twice, or nearly known.
func (mp *mpReader) doubtAttrs(element *etree.Element, known ...string) {
	var seen uint
	for _, attr := range element.Attr {
		index := slices.IndexFunc(known, func(key string) bool { return strings.EqualFold(key, attr.Key) })
		if attr.Space != "" {
			continue
		}
		if index >= 0 {
			if seen&(1<<index) != 0 {
				mp.warnf(mp.where(element), "<%s> has %s twice; the first is used", element.Tag, known[index])
			}
			seen |= 1 << index
		} else if meant, near := suggest.Slip(attr.Key, known...); near {
			if _, given := xmlfile.Attr(element, meant); !given {
				mp.warnf(mp.where(element), "the attribute %s is kept and not used; did you mean %s?", attr.Key, meant)
			}
		}
	}
}

// doubtChild warns of something unknown inside an element, if it looks like part of the map.
func (mp *mpReader) doubtChild(parent *etree.Element, token etree.Token) {
	if text, ok := token.(*etree.CharData); ok && strings.ContainsAny(text.Data, "0123456789") {
		mp.warnf(mp.where(parent), "the text %q inside <%s> is kept and not used", suggest.Shorten(strings.TrimSpace(text.Data)), parent.Tag)
	}
	element, ok := token.(*etree.Element)
	if !ok {
		return
	}
	meant, near := suggest.Slip(element.Tag, "polygon", "vertex", "base_grid", "world_object", "row")
	switch {
	case near && !xmlfile.Is(element, meant):
		mp.warnf(mp.where(element), "<%s> is kept and not used; did you mean <%s>?", element.FullTag(), meant)
	case near:
		mp.warnf(mp.where(element), "<%s> does not belong inside <%s>; it is kept and not used", element.Tag, parent.Tag)
	case holdsPlaces(element):
		mp.warnf(mp.where(element), "<%s> holds vertices or places, but is no <polygon>, <vertex> or <world_object>; it is kept and not used", suggest.Shorten(element.FullTag()))
	}
}

// doubtLeaf is for an element that has no children of ours.
func (mp *mpReader) doubtLeaf(element *etree.Element, known ...string) {
	mp.doubtAttrs(element, known...)
	for _, token := range element.Child {
		mp.doubtChild(element, token)
	}
}

func holdsPlaces(element *etree.Element) bool {
	_, hasX := xmlfile.Attr(element, "x")
	_, hasY := xmlfile.Attr(element, "y")
	return hasX && hasY || xmlfile.Is(element, "vertex") || slices.ContainsFunc(element.ChildElements(), holdsPlaces)
}

// decimalMarks is what a file's numbers show of its use of points, or of commas.
type decimalMarks struct {
	decimal bool           // some number has it where it cannot part thousands
	doubt   *etree.Element // the first that has a number such as 1,000
	number  string
}

func (mp *mpReader) noteMarks(element *etree.Element, text string) {
	marks := &mp.points
	if strings.Contains(text, ",") {
		marks = &mp.commas
	} else if !strings.Contains(text, ".") {
		return
	}
	if !textfile.MayBeThousands(text) {
		marks.decimal = true
	} else if marks.doubt == nil {
		marks.doubt, marks.number = element, text
	}
}

// checkMarks refuses 1,000 unless the file's decimal mark is plainly the comma, and 1.000 if it is.
func (mp *mpReader) checkMarks() error {
	doubt := mp.commas
	if mp.commas.decimal && !mp.points.decimal {
		doubt = mp.points
	}
	if doubt.doubt == nil {
		return nil
	}
	return mp.xml.Errorf(doubt.doubt, "%w", textfile.Ambiguous(doubt.number))
}
