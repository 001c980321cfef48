package textfile

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/mooreland/mooreland/internal/base/must"
)

// The texts are long, so that line ends fall across the decoders' buffers.
func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	r, pieces := rand.New(rand.NewPCG(1, 1)), []string{"a", "é", "€", "\r", "\n", "\r\n"}
	for range 20 {
		var saved strings.Builder
		saved.WriteString("id")
		for range r.IntN(30_000) {
			saved.WriteString(pieces[r.IntN(len(pieces))])
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(saved.String())
		for _, e := range []encoding.Encoding{
			unicode.UTF8, unicode.UTF8BOM,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			if got, err := Decode("f", must.Get(e.NewEncoder().Bytes([]byte(saved.String()+"\x1a")))); err != nil || got != want {
				t.Fatalf("%v: got %d bytes for %d, and the error %v", e, len(got), len(want), err)
			}
		}
	}
}

func TestOtherEncodingsAreRefusedByLine(t *testing.T) {
	for saved, want := range map[string]string{"a\r\ncaf\xe9\n": "f:2: the text here is not UTF-8", "a\x00b\x00": "f:1: there is a NUL byte here, so this is no text, or UTF-16"} {
		if _, err := Decode("f", []byte(saved)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", saved, err)
		}
	}
	if got, err := DecodeFigures("f", []byte("caf\xe9\r1")); got != "caf\uFFFD\n1" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
