package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

// Decode returns the text of a file in UTF-8, or in UTF-16 with a byte order
// mark, with \n for every line end. Other bytes are an error.
func Decode(name string, data []byte) (string, error) {
	return DecodeWith(name, data, encoding.UTF8Validator)
}

// DecodeFigures is Decode for a file whose meaning is all in ASCII. Bytes that are
// not UTF-8 become U+FFFD, which does no harm to a title or a comment.
func DecodeFigures(name string, data []byte) (string, error) {
	return DecodeWith(name, data, unicode.UTF8.NewDecoder())
}

// DecodeWith is Decode for a file that declares its encoding. A byte order mark overrides that.
func DecodeWith(name string, data []byte, decoder transform.Transformer) (string, error) {
	// The text can be three times as long as the file, so it is measured first, and then made in one piece.
	size, _ := io.Copy(io.Discard, io.LimitReader(asUTF8(data, decoder), safefile.MaxSize+1))
	if size > safefile.MaxSize {
		return "", fmt.Errorf("%s: as UTF-8, the text is over the limit of %d MiB", name, safefile.MaxSize>>20)
	}
	text, err := decode(data, decoder, int(size))
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("%s:%d: there is a NUL byte here, so this is no text, or UTF-16 with no byte order mark; save it as UTF-8", name, 1+strings.Count(before, "\n"))
	} else if err != nil {
		return "", fmt.Errorf("%s:%d: the text here is not UTF-8; save the file as UTF-8", name, 1+strings.Count(text, "\n"))
	}
	return text, nil
}

func asUTF8(data []byte, decoder transform.Transformer) io.Reader {
	return transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(decoder))
}

// Head decodes the start of a file, from its first visible character, which
// is enough to tell what kind of file it is.
func Head(data []byte) string {
	data = data[:min(len(data), 1<<16)]
	text, _ := decode(data, unicode.UTF8.NewDecoder(), len(data)) // this decoder never fails
	return strings.TrimSpace(text)
}

// decode returns the text up to an error.
func decode(data []byte, decoder transform.Transformer, size int) (string, error) {
	var lines lineWriter
	lines.text.Grow(size)
	_, err := io.Copy(&lines, asUTF8(data, decoder))
	return strings.TrimRight(lines.text.String(), "\x1a"), err // the DOS end-of-file mark
}

// A lineWriter ends every line with \n, with no second copy of the text.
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
