package export

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// number writes a literal that every language takes for floating point.
func number(value float64) string {
	text := strconv.FormatFloat(value, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// quote writes a string literal. It escapes all that might mean something to the language, or to XML.
func quote(language, text string) string {
	out := []byte{'"'}
	for _, r := range withoutNUL(text) {
		switch {
		case r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,.+-_'", r)):
			out = append(out, byte(r))
		case language == "c":
			for _, b := range []byte(string(r)) {
				out = fmt.Appendf(out, `\%03o`, b)
			}
		case r > 0xffff && language == "go":
			out = fmt.Appendf(out, `\U%08x`, r)
		case r > 0xffff && language == "gdscript": // Godot 3 has no escape for it
			out = append(out, string(r)...)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return string(append(out, '"'))
}

// withoutNUL replaces what the strings of C and GDScript cannot hold.
func withoutNUL(text string) string { return strings.ReplaceAll(text, "\x00", "\ufffd") }

// cell writes a name as a trace has it.
func cell(text string) string {
	if strings.IndexAny(text, "=+-@") == 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, ",\"\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return withoutNUL(text)
}
