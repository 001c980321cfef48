// Package jsonfile reads and writes the project's versioned JSON files.
package jsonfile

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Header starts every file that the project defines.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Format returns the format that the first JSON value in data names, or "".
func Format(data []byte) string {
	head := textfile.Head(data)
	if !strings.HasPrefix(head, "{") {
		return ""
	}
	// Reading key by key finds the name in a file that is broken further on.
	decoder := json.NewDecoder(strings.NewReader(head))
	decoder.Token()
	for decoder.More() {
		key, err := decoder.Token()
		var value json.RawMessage
		if err != nil || decoder.Decode(&value) != nil {
			break
		}
		if key == "format" {
			return strings.Trim(string(value), `"`)
		}
	}
	// A tool that sorts keys may have moved it far down.
	text, err := textfile.Decode("", data)
	if err != nil || !strings.Contains(text, `"format"`) {
		return ""
	}
	var header Header
	unmarshal(text, &header) // what is wrong with the file is for its reader to say
	return header.Format
}

// unmarshal lends the text to json.Unmarshal, which only reads it. A copy, or a
// Decoder's growing buffer, would not leave room for the largest files in 1 GB.
func unmarshal[T any](text string, value *T) error {
	return json.Unmarshal(unsafe.Slice(unsafe.StringData(text), len(text)), value)
}

// Decode fills a T from a file of the wanted format, up to the wanted version.
func Decode[T any](name string, data []byte, want Header) (*T, error) {
	text, err := textOf(name, data, want)
	if err != nil {
		return nil, err
	}
	return Parse[T](name, text)
}

// DecodeExact is [Decode], but a [Doubt] is an error.
func DecodeExact[T any](name string, data []byte, want Header) (*T, error) {
	text, err := textOf(name, data, want)
	if err != nil {
		return nil, err
	}
	return ParseExact[T](name, text)
}

// ParseExact is [Parse], but a [Doubt] is an error.
func ParseExact[T any](name, text string) (*T, error) {
	value, err := Parse[T](name, text)
	if err == nil {
		err = Exact[T](name, text)
	}
	return value, err
}

func textOf(name string, data []byte, want Header) (string, error) {
	if head := textfile.Head(data); head == "" {
		return "", fmt.Errorf("%s: the file is empty", name)
	} else if !strings.HasPrefix(head, "{") {
		return "", fmt.Errorf("%s: this is not a %s file: it does not start with {", name, want.Format)
	}
	text, err := textfile.Decode(name, data)
	if err != nil {
		return "", err
	}
	header, err := Parse[Header](name, text)
	if err != nil {
		return "", err
	}
	return text, header.Check(name, want)
}

// Check reports a file that is not of the wanted format, up to the wanted version.
func (h Header) Check(name string, want Header) error {
	switch {
	case h.Format == "":
		return fmt.Errorf(`%s: this is not a %s file: it has no "format" key`, name, want.Format)
	case h.Format != want.Format:
		return fmt.Errorf("%s: this is a %s file, not a %s file", name, h.Format, want.Format)
	case h.Version > want.Version:
		return fmt.Errorf("%s: %s version %d is newer than this Mooreland reads (up to %d)", name, want.Format, h.Version, want.Version)
	case h.Version < 1:
		return fmt.Errorf("%s: the file has no format version", name)
	}
	return nil
}

// The largest map needs nearly so many.
const (
	manyObjects = 1_200_000
	manyValues  = 20_000_000
)

// crowded tells JSON that would take many times its size in memory. A long study
// has more objects, but they are not tiny.
func crowded(text string) bool {
	return strings.Count(text, "{") > max(manyObjects, len(text)/20) || strings.Count(text, ",") > max(manyValues, len(text)/4)
}

// Parse fills a T from JSON text. An error names the file and the line.
func Parse[T any](name, text string) (*T, error) {
	if crowded(text) {
		return nil, fmt.Errorf("%s: the JSON is over the limit of %d tiny objects or %d tiny values", name, manyObjects, manyValues)
	}
	value := new(T)
	err := unmarshal(text, value)
	if err == nil {
		return value, nil
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		cause := syntax.Error()
		if strings.HasPrefix(cause, "unexpected end") {
			cause = "the file ends too early"
		} else if strings.HasSuffix(cause, "after top-level value") {
			cause = "there is more text after its end"
		}
		return nil, fmt.Errorf("%s: broken JSON: %s", place(name, text, int(syntax.Offset)), cause)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s: %q cannot be a JSON %s; it takes %s", place(name, text, int(wrong.Offset)), keyPath(wrong.Field), wrong.Value, describe(wrong.Type))
	}
	return nil, fmt.Errorf("%s: %w", name, err)
}

// place returns "file:line". A name that ends in a bracket gives a place already, as "file (record 3)" does.
func place(name, text string, offset int) string {
	if strings.HasSuffix(name, ")") {
		return name
	}
	return fmt.Sprintf("%s:%d", name, 1+strings.Count(text[:min(offset, len(text))], "\n"))
}

// keyPath drops the names of embedded structs from a field's path, since the file has no such keys.
func keyPath(field string) string {
	embedded := func(name string) bool { return name != strings.ToLower(name) }
	return strings.Join(slices.DeleteFunc(strings.Split(field, "."), embedded), ".")
}

func describe(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String || reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "text in quotes"
	case t.Kind() == reflect.Pointer:
		return describe(t.Elem())
	case t.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number from 0"
	case zero.CanFloat():
		return "a number"
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return "a list in [ ]"
	}
	return "an object in { }"
}

// Encode writes value indented, with a final line end.
func Encode[T any](value T) ([]byte, error) { return encode(value, "  ") }

// EncodeLine writes value on one line.
func EncodeLine[T any](value T) ([]byte, error) { return encode(value, "") }

func encode[T any](value T, indent string) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
