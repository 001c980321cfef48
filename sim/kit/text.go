package kit

import (
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// Count gives "1 flame" or "2 flames".
func Count(n int, noun string) string { return textfile.Count(n, noun) }

// Numbered gives "Flame 3".
func Numbered(noun string, n int) string { return textfile.Numbered(noun, n) }

// Rounded formats value for people, with at most the given decimals.
func Rounded(value float64, decimals int) string { return textfile.Rounded(value, decimals) }

// FormatNumber gives the shortest digits that read back as value.
func FormatNumber(value float64) string { return textfile.Format(value) }

// ParseNumber reads a finite number, allowing spaces around it, a decimal comma
// and a typographic minus.
func ParseNumber(text string) (float64, error) { return textfile.Number(text) }

// Unknown reports that name is no known kind of thing. It offers the nearest
// known name or, when none is near, all of them.
func Unknown(kind, name string, known []string) error { return suggest.Unknown(kind, name, known) }

// Head decodes the start of a file, from its first visible character, which is
// enough to tell what kind of file it is.
func Head(data []byte) string { return textfile.Head(data) }

// CheckSize refuses a file of some kind, such as "a board", that is over so many bytes.
func CheckSize(name string, data []byte, kind string, limit int) error {
	return safefile.Within(name, data, kind, limit)
}

// DecodeText turns UTF-8, or UTF-16 with a byte order mark, into UTF-8 with \n for every
// line end. Bytes that are neither become U+FFFD. The file's name is for errors.
func DecodeText(name string, data []byte) (string, error) { return textfile.DecodeFigures(name, data) }
