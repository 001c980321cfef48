package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

// Decode turns UTF-8, UTF-16 or Latin-1 with any line ends into UTF-8 with \n.
// That can be three times as long, so it is measured first, and then made in one piece.
func Decode(name string, data []byte) (string, error) {
	size, _ := io.Copy(io.Discard, io.LimitReader(asUTF8(data), safefile.MaxSize+1))
	if size > safefile.MaxSize {
		return "", fmt.Errorf("%s: as UTF-8, the text is over the limit of %d MiB", name, safefile.MaxSize>>20)
	}
	return decode(data, int(size)), nil
}

// Head decodes the start of a file, from its first visible character, which
// is enough to tell what kind of file it is.
func Head(data []byte) string {
	data = data[:min(len(data), 1<<16)]
	return strings.TrimSpace(decode(data, len(data)))
}

func decode(data []byte, size int) string {
	var lines lineWriter
	lines.text.Grow(size)
	io.Copy(&lines, asUTF8(data))
	return strings.TrimRight(lines.text.String(), "\x1a") // the DOS end-of-file mark
}

// asUTF8 replaces what it cannot read, and never fails.
func asUTF8(data []byte) io.Reader {
	if order, ok := utf16Order(data); ok {
		return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Reader(bytes.NewReader(data))
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	if !utf8.Valid(data) {
		return charmap.Windows1252.NewDecoder().Reader(bytes.NewReader(data))
	}
	return bytes.NewReader(data)
}

// A lineWriter ends every line with \n.
type lineWriter struct {
	text    strings.Builder
	afterCR bool // the other half of \r\n may come in the next write
}

func (w *lineWriter) Write(chunk []byte) (int, error) {
	for rest := chunk; len(rest) > 0; {
		if w.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		var line []byte
		line, rest, w.afterCR = bytes.Cut(rest, []byte("\r"))
		w.text.Write(line)
		if w.afterCR {
			w.text.WriteByte('\n')
		}
	}
	return len(chunk), nil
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
