package jsonfile

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A Doubt is something that encoding/json passes over in silence: a key that is unknown,
// doubled or missing, or a null. A key may be missing if its tag has omitempty or
// omitzero, and only a pointer may be null.
type Doubt struct {
	Offset int // in the text
	Text   string

	Null    bool     // it is about a null
	Unknown string   // the key, if that is what it is about,
	Known   []string // and those that may stand there
}

// Doubts lists those of valid JSON that is read into a T. It does not look into types that read themselves.
func Doubts[T any](text string) iter.Seq[Doubt] {
	return func(yield func(Doubt) bool) {
		w := walk{text: text, yield: yield, keys: map[reflect.Type][]key{}}
		w.value("", reflect.TypeFor[T]())
	}
}

// Exact returns the first [Doubt] as an error that names the file and the line.
func Exact[T any](name, text string) error {
	for doubt := range Doubts[T](text) {
		return doubt.In(name, text)
	}
	return nil
}

// In returns the doubt as an error that names the file and the line.
func (d Doubt) In(name, text string) error {
	return fmt.Errorf("%s: %s", place(name, text, d.Offset), d.Text)
}

type key struct {
	name     string
	holds    reflect.Type
	optional bool
}

func keysOf(t reflect.Type) (keys []key) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			keys = append(keys, keysOf(field.Type)...)
		case field.IsExported() && name != "-":
			if name == "" {
				name = field.Name
			}
			keys = append(keys, key{name, field.Type, strings.Contains(options, "omit")})
		}
	}
	return keys
}

// A walk goes through valid JSON and a type side by side.
type walk struct {
	text  string
	at    int
	keys  map[reflect.Type][]key
	yield func(Doubt) bool
	ended bool
}

func (w *walk) doubt(at int, format string, args ...any) {
	w.report(Doubt{Offset: at, Text: fmt.Sprintf(format, args...)})
}

func (w *walk) report(d Doubt) { w.ended = w.ended || !w.yield(d) }

// next moves to the next value, key or closing bracket.
func (w *walk) next() byte {
	for strings.IndexByte(" \t\r\n,:", w.text[w.at]) >= 0 {
		w.at++
	}
	return w.text[w.at]
}

// value passes one that stands under a key. With no type it only passes it.
func (w *walk) value(under string, t reflect.Type) {
	first := w.next()
	if first == 'n' && t != nil && t.Kind() != reflect.Pointer {
		w.report(Doubt{Offset: w.at, Text: fmt.Sprintf("%q cannot be or hold null; it takes %s", under, describe(t)), Null: true})
	}
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t != nil && (first == '{' || first == '[') && (t.Kind() == reflect.Interface || reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())) {
		t = nil
	}
	switch first {
	case '{':
		w.object(t)
	case '[':
		w.list(under, t)
	case '"':
		w.quoted()
	default:
		for w.at < len(w.text) && strings.IndexByte(" \t\r\n,]}", w.text[w.at]) < 0 {
			w.at++
		}
	}
}

func (w *walk) quoted() string {
	start := w.at
	for w.at++; w.text[w.at] != '"'; w.at++ {
		if w.text[w.at] == '\\' {
			w.at++
		}
	}
	w.at++
	return w.text[start:w.at]
}

func (w *walk) list(under string, t reflect.Type) {
	start, count := w.at, 0
	var item reflect.Type
	if t != nil && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) {
		item = t.Elem()
	}
	for w.at++; !w.ended && w.next() != ']'; count++ {
		w.value(under, item)
	}
	w.at++
	if t != nil && t.Kind() == reflect.Array && count != t.Len() {
		w.doubt(start, "%q has a list of %d where it takes %d", under, count, t.Len())
	}
}

func (w *walk) object(t reflect.Type) {
	start, isStruct := w.at, t != nil && t.Kind() == reflect.Struct
	if isStruct && w.keys[t] == nil {
		w.keys[t] = keysOf(t)
	}
	keys := w.keys[t]
	seen := make([]bool, len(keys))
	for w.at++; !w.ended && w.next() != '}'; {
		at, name := w.at, ""
		if literal := w.quoted(); strings.Contains(literal, `\`) {
			_ = unmarshal(literal, &name) // it is valid
		} else {
			name = literal[1 : len(literal)-1]
		}
		var holds reflect.Type
		switch index := slices.IndexFunc(keys, func(k key) bool { return strings.EqualFold(k.name, name) }); {
		case index >= 0:
			if seen[index] {
				w.doubt(at, "the key %q stands twice", name)
			}
			seen[index], holds = true, keys[index].holds
		case isStruct:
			w.report(Doubt{Offset: at, Text: suggest.Unknown("key", name, names(keys)).Error(), Unknown: name, Known: names(keys)})
		case t != nil && t.Kind() == reflect.Map:
			holds = t.Elem()
		}
		w.value(name, holds)
	}
	w.at++
	for i, k := range keys {
		if !seen[i] && !k.optional {
			w.doubt(start, "the key %q is missing", k.name)
		}
	}
}

func names(keys []key) (list []string) {
	for _, k := range keys {
		list = append(list, k.name)
	}
	return list
}
