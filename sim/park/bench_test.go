package park

import (
	"testing"
	"time"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// tiled repeats the built-in park, with 25 agents to a copy.
func tiled(across, up int) *scene {
	unit := shipped("park").Maps[0].Map
	tile := unit.Grid()
	grid := mapfmt.NewGrid(across*tile.Width, up*tile.Height)
	for cell := range grid.Penalty {
		x, y := grid.XY(mapfmt.Cell(cell))
		grid.Penalty[cell] = tile.Penalty[tile.Cell(x%tile.Width, y%tile.Height)]
	}
	m := mapfmt.FromGrid(grid)
	for i := range across * up {
		for _, object := range unit.Objects {
			object.At = object.At.Add(sim.Point{X: float64(i % across * tile.Width), Y: float64(i / across * tile.Height)})
			m.Objects = append(m.Objects, object)
		}
	}
	return scenes(on(m, "people="+whole(float64(20*across*up)), "birds="+whole(float64(5*across*up))))(1)
}

// BenchmarkScale takes turns between 100 and 1,000 agents at the same density, once both have
// settled in. The turns take about as long as each other, so a busy computer slows both alike.
func BenchmarkScale(b *testing.B) {
	parks, turns := [2]*scene{tiled(2, 2).run(3 * minute), tiled(5, 8).run(3 * minute)}, [2]int{1000, 100}
	var micros [2]float64
	for b.Loop() {
		for i, s := range parks {
			start := time.Now()
			s.run(turns[i])
			micros[i] += 1e6 * time.Since(start).Seconds() / float64(turns[i])
		}
	}
	b.ReportMetric(micros[0]/float64(b.N), "µs/tick-of-100")
	b.ReportMetric(micros[1]/float64(b.N), "µs/tick-of-1000")
	b.ReportMetric(micros[1]/micros[0], "ratio")
}
