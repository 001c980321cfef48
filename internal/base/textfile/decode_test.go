package textfile

import (
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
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
			unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		} {
			if got, err := Decode("f", must.Get(e.NewEncoder().Bytes([]byte(saved.String()+"\x1a")))); err != nil || got != want {
				t.Fatalf("%v: got %d bytes for %d, and the error %v", e, len(got), len(want), err)
			}
		}
	}
}
