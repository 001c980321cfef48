// Package textfile reads text and numbers as people and their editors save them.
package textfile

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mooreland/mooreland/internal/suggest"
)

// Decode turns UTF-8, UTF-16 or Latin-1 with any line ends into UTF-8 with \n.
func Decode(data []byte) string {
	// These decoders replace what they cannot read, and never fail.
	if order, ok := utf16Order(data); ok {
		data, _ = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	} else if data = bytes.TrimPrefix(data, []byte("\uFEFF")); !utf8.Valid(data) {
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	text := strings.TrimRight(string(data), "\x1a") // the DOS end-of-file mark
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// Head decodes the start of a file, from its first visible character, which
// is enough to tell what kind of file it is.
func Head(data []byte) string {
	return strings.TrimSpace(Decode(data[:min(len(data), 1<<16)]))
}

func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return unicode.BigEndian, true
	case len(data) < 4:
		return unicode.LittleEndian, false
	case data[0] != 0 && data[1] == 0 && data[2] != 0 && data[3] == 0:
		return unicode.LittleEndian, true
	}
	return unicode.BigEndian, data[0] == 0 && data[1] != 0 && data[2] == 0 && data[3] != 0
}

// Number reads a finite number, allowing spaces around it, a decimal comma
// and a typographic minus.
func Number(text string) (float64, error) {
	clean := strings.Replace(strings.TrimSpace(text), "−", "-", 1)
	clean = strings.Replace(clean, ",", ".", 1)
	value, err := strconv.ParseFloat(clean, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || strings.ContainsAny(clean, "xX_") {
		return 0, fmt.Errorf("%q is not a number", suggest.Shorten(text))
	}
	return value, nil
}

// Format gives the shortest digits that read back as value.
func Format(value float64) string {
	if value == 0 {
		return "0" // not "-0"
	}
	if size := math.Abs(value); size < 1e-9 || size >= 1e21 {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// Rounded formats value for people, with at most the given decimals.
func Rounded(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	return Format(math.Round(value*scale) / scale)
}

// Count gives "1 flame" or "2 flames".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Numbered gives "Flame 3".
func Numbered(noun string, n int) string { return noun + " " + strconv.Itoa(n) }
