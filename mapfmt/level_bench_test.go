package mapfmt

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
)

// BenchmarkTenTimesTheLevel opens 1,000×100 and 1,000×1,000 tiles in four layers,
// in turn, and reports the ratios of their times and of the bytes allocated.
func BenchmarkTenTimesTheLevel(b *testing.B) {
	const width = 1000
	layers := func(height, kinds int, form string) string {
		r, parts := rand.New(rand.NewPCG(1, 1)), make([]string, 4)
		for i := range parts {
			numbers := make([]string, width*height)
			for k := range numbers {
				numbers[k] = strconv.Itoa(r.IntN(kinds))
			}
			parts[i] = fmt.Sprintf(form, width, height, strings.Join(numbers, ","))
		}
		return strings.Join(parts, ",")
	}
	inXML := func(kinds int) func(int) string {
		return func(height int) string {
			return fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%d" tilewidth="8" tileheight="8">%s%s</map>`, width, height, tileset(""),
				layers(height, kinds, `<layer width="%d" height="%d"><data encoding="csv">%s</data></layer>`))
		}
	}
	for _, c := range []struct {
		name string
		text func(height int) string
	}{
		{"marks.tmx", inXML(5)}, {"shapes.tmx", inXML(6)},
		{"marks.tmj", func(height int) string {
			return fmt.Sprintf(`{"orientation":"orthogonal","width":%d,"height":%d,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"tileproperties":{"1":{"collides":true}}}],"layers":[%s]}`,
				width, height, layers(height, 5, `{"type":"tilelayer","width":%d,"height":%d,"data":[%s]}`))
		}},
		{"values.ldtk", func(height int) string {
			return fmt.Sprintf(`{"levels":[{"pxWid":%d,"pxHei":%d,"layerInstances":[%s]}]}`, width, height, layers(height, 3, `{"__type":"IntGrid","__gridSize":1,"__cWid":%d,"__cHei":%d,"intGridCsv":[%s]}`))
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			files := [2][]byte{[]byte(c.text(100)), []byte(c.text(1000))}
			var took [2]time.Duration
			var allocated [2]uint64
			for b.Loop() {
				for i, data := range files {
					var before, after runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&before)
					began := time.Now()
					must.Get(Decode(c.name, data, Options{})).Map.Grid()
					took[i] += time.Since(began)
					runtime.ReadMemStats(&after)
					allocated[i] += after.TotalAlloc - before.TotalAlloc
				}
			}
			b.ReportMetric(float64(took[1])/float64(took[0]), "times-the-time")
			b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "times-the-memory")
			b.ReportMetric(float64(took[1].Milliseconds())/float64(b.N), "ms-large")
		})
	}
}
