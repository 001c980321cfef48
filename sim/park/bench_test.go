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

// BenchmarkScale takes turns between 100 and 1,000 agents at the same density, once both have settled in.
func BenchmarkScale(b *testing.B) {
	const turn = 10 * second
	parks := [2]*scene{tiled(2, 2).run(3 * minute), tiled(5, 8).run(3 * minute)}
	var spent [2]time.Duration
	for b.Loop() {
		for i, s := range parks {
			start := time.Now()
			s.run(turn)
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(1e6*spent[0].Seconds()/float64(turn*b.N), "µs/tick-of-100")
	b.ReportMetric(1e6*spent[1].Seconds()/float64(turn*b.N), "µs/tick-of-1000")
	b.ReportMetric(float64(spent[1])/float64(spent[0]), "ratio")
}
