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
	text, err := decode(data, decoder)
	switch nul := strings.IndexByte(text, 0); {
	case nul >= 0:
		return "", fmt.Errorf("%s:%d: there is a NUL byte here, so this is no text, or UTF-16 with no byte order mark; save it as UTF-8", name, 1+strings.Count(text[:nul], "\n"))
	case err != nil:
		return "", fmt.Errorf("%s:%d: the text here is not UTF-8; save the file as UTF-8", name, 1+strings.Count(text, "\n"))
	case len(text) > safefile.MaxSize:
		return "", fmt.Errorf("%s: as UTF-8, the text is over the limit of %d MiB", name, safefile.MaxSize>>20)
	}
	return text, nil
}

// Head decodes the start of a file, from its first visible character, which
// is enough to tell what kind of file it is.
func Head(data []byte) string {
	text, _ := decode(data[:min(len(data), 1<<16)], unicode.UTF8.NewDecoder()) // this decoder never fails
	return strings.TrimSpace(text)
}

// decode returns the text up to an error. It leaves a text that is over the limit unfinished.
func decode(data []byte, decoder transform.Transformer) (string, error) {
	var text strings.Builder
	text.Grow(len(data) + 1)
	size, err := io.Copy(&text, io.LimitReader(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(decoder)), safefile.MaxSize+1))
	if size > safefile.MaxSize {
		return text.String(), err
	}
	lines := strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n")
	return strings.TrimRight(lines, "\x1a"), err // the DOS end-of-file mark
}
