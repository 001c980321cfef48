// Package xmlfile parses XML within limits, and says where an element stands.
package xmlfile

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/transform"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

const (
	maxDepth = 64
	// The largest map needs an element for each of a million vertices, and for
	// each polygon. These bound the tree before it is built.
	maxElements   = 1_200_000
	maxAttributes = 3_000_000
	// Reading a text or a tag takes four times its size. The largest grid is one of nearly so many bytes.
	maxStretch = 100 << 20
)

// A File is a parsed document.
type File struct {
	*etree.Document
	name  string
	text  string
	lines map[*etree.Element]int
}

// Parse reads a document in UTF-8, or in the encoding that it declares.
func Parse(name string, data []byte) (*File, error) {
	text, err := textfile.DecodeWith(name, data, declaredEncoding(data))
	if err != nil {
		return nil, err
	}
	f := &File{Document: etree.NewDocument(), name: name, text: text}
	if strings.Count(f.text, "<")-strings.Count(f.text, "</") > maxElements || strings.Count(f.text, `="`)+strings.Count(f.text, "='") > maxAttributes {
		return nil, fmt.Errorf("%s: the XML is over the limit of %d elements or %d attributes", name, maxElements, maxAttributes)
	}
	for stretch := range strings.SplitSeq(f.text, "<") {
		if len(stretch) > maxStretch {
			return nil, fmt.Errorf("%s: a text or a tag in the XML is over the limit of %d MiB", name, maxStretch>>20)
		}
	}
	f.ReadSettings = etree.ReadSettings{CharsetReader: alreadyDecoded, MaxDepth: maxDepth, Entity: xml.HTMLEntity, PreserveDuplicateAttrs: true}
	if err := f.ReadFromString(f.text); err != nil {
		if _, located := f.scan(); located != nil {
			return nil, located
		}
		return nil, fmt.Errorf("%s: broken XML: %w", name, err)
	}
	switch roots := f.ChildElements(); len(roots) {
	case 0:
		return nil, fmt.Errorf("%s: the file holds no XML element", name)
	case 1:
		return f, nil
	default:
		return nil, f.Errorf(roots[1], "<%s> stands outside <%s>, which has already ended", roots[1].Tag, roots[0].Tag)
	}
}

// declaredEncoding follows the XML declaration. One that names UTF-16 is left to the byte order mark.
func declaredEncoding(data []byte) transform.Transformer {
	var declared transform.Transformer = encoding.UTF8Validator
	decoder := xml.NewDecoder(strings.NewReader(textfile.Head(data[:min(len(data), 256)])))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if named, err := htmlindex.Get(label); err == nil && !strings.HasPrefix(strings.ToLower(label), "utf") {
			declared = named.NewDecoder()
		}
		return input, nil
	}
	decoder.RawToken() // what is wrong with it is for the parser to say
	return declared
}

func alreadyDecoded(_ string, input io.Reader) (io.Reader, error) { return input, nil }

func newDecoder(text string) *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader, decoder.Entity = alreadyDecoded, xml.HTMLEntity
	return decoder
}

// Decoder reads the document again, for a reader that fills structs.
func (f *File) Decoder() *xml.Decoder { return newDecoder(f.text) }

// RootTag returns the first element's name in lower case, or "".
func RootTag(head string) string {
	if !strings.HasPrefix(head, "<") {
		return ""
	}
	for decoder := newDecoder(head); ; {
		token, err := decoder.RawToken()
		if err != nil {
			return ""
		}
		if start, ok := token.(xml.StartElement); ok {
			return strings.ToLower(start.Name.Local)
		}
	}
}

// scan lists the line of each element, which etree does not keep. It runs only
// when there is something to report.
func (f *File) scan() (lines []int, err error) {
	decoder, depth := f.Decoder(), 0
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err == io.EOF {
			return lines, nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			message := strings.Replace(syntax.Msg, "unexpected EOF", "the file ends too early", 1)
			return lines, fmt.Errorf("%s:%d: broken XML: %s", f.name, syntax.Line, message)
		} else if err != nil {
			return lines, fmt.Errorf("%s:%d: broken XML: %w", f.name, line, err)
		}
		switch token.(type) {
		case xml.StartElement:
			lines = append(lines, line)
			depth++
			if depth > maxDepth {
				return lines, fmt.Errorf("%s:%d: the XML is nested over the limit of %d deep", f.name, line, maxDepth)
			}
		case xml.EndElement:
			depth--
		}
	}
}

// Where returns "file:line" for an element of f.
func (f *File) Where(element *etree.Element) string {
	if f.lines == nil {
		f.lines = map[*etree.Element]int{}
		lines, _ := f.scan()
		var visit func(*etree.Element)
		visit = func(parent *etree.Element) {
			for _, child := range parent.ChildElements() {
				if len(f.lines) < len(lines) {
					f.lines[child] = lines[len(f.lines)]
				}
				visit(child)
			}
		}
		visit(&f.Element)
	}
	return fmt.Sprintf("%s:%d", f.name, f.lines[element])
}

// Errorf returns an error that starts with the element's place.
func (f *File) Errorf(element *etree.Element, format string, args ...any) error {
	return fmt.Errorf("%s: %w", f.Where(element), fmt.Errorf(format, args...))
}

// Is reports whether the element has the tag, in any letter case.
func Is(element *etree.Element, tag string) bool {
	return element.Space == "" && strings.EqualFold(element.Tag, tag)
}

// Attr finds an attribute in any letter case.
func Attr(element *etree.Element, key string) (string, bool) {
	for _, attr := range element.Attr {
		if attr.Space == "" && strings.EqualFold(attr.Key, key) {
			return attr.Value, true
		}
	}
	return "", false
}

// Number reads a numeric attribute that must be there.
func Number(element *etree.Element, key string) (float64, error) {
	return NumberBy(textfile.LoneNumber, element, key)
}

// NumberBy is Number with a parser of the caller's.
func NumberBy(parse func(string) (float64, error), element *etree.Element, key string) (float64, error) {
	text, ok := Attr(element, key)
	if !ok {
		return 0, fmt.Errorf("<%s> has no %s", element.Tag, key)
	}
	value, err := parse(text)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", key, err)
	}
	return value, nil
}

// Encode indents and writes a document. Line ends and tabs in attributes are
// escaped, so that they survive any reader.
func Encode(doc *etree.Document) []byte {
	doc.WriteSettings.CanonicalAttrVal = true
	doc.IndentWithSettings(&etree.IndentSettings{Spaces: 2, PreserveLeafWhitespace: true})
	data, _ := doc.WriteToBytes() // a memory buffer cannot fail
	return data
}
