package scen

import (
	"testing"

	"github.com/mooreland/mooreland/mapfmt"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte("version 1\n0\tmy map.map\t4\t3\t0\t0\t3\t2\t3.83\n"))
	grid := mapfmt.NewGrid(4, 3)
	f.Fuzz(func(t *testing.T, data []byte) {
		queries, _ := Parse("a.scen", data, grid)
		for _, q := range queries {
			if min(q.From, q.To) < 0 || max(q.From, q.To) >= 12 {
				t.Errorf("%+v is outside the map", q)
			}
		}
	})
}
