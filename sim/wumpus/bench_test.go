package wumpus

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/mooreland/mooreland/sim"
)

// BenchmarkMove times each move of whole games on 50×50 boards, with the treasure
// taken away so that the agent must explore all that it can. late/early compares the
// last quarter of a game's moves with the first. The worst move is the least of
// three timings of it, which leaves out the scheduler's pauses.
func BenchmarkMove(b *testing.B) {
	for _, settings := range []string{"pits=0.2", "pits=0.05", "pits=0.3", "wumpuses=100", "wumpuses=25 moving=yes"} {
		for _, name := range []string{bayes, heuristic} {
			b.Run(fmt.Sprint(name, "/", settings), func(b *testing.B) {
				g := game{task: newTask(b, dealt(), "width=50 height=50 "+settings)}
				var all, early, late, worst time.Duration
				moves := 0
				for layout := uint64(0); b.Loop(); layout++ {
					times := timeMoves(&g, name, layout)
					for range 2 {
						for i, again := range timeMoves(&g, name, layout) {
							times[i] = min(times[i], again)
						}
					}
					for i, took := range times {
						all += took
						if i < len(times)/4 {
							early += took
						} else if i >= len(times)-len(times)/4 {
							late += took
						}
					}
					moves, worst = moves+len(times), max(worst, slices.Max(times))
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(moves)/float64(b.N), "moves/game")
				b.ReportMetric(all.Seconds()*1e6/float64(moves), "µs/move")
				b.ReportMetric(worst.Seconds()*1e6, "µs/worst")
				b.ReportMetric(float64(late)/float64(early), "late/early")
			})
		}
	}
}

func timeMoves(g *game, builtin string, layout uint64) (times []time.Duration) {
	g.start(sim.Agent{Builtin: builtin}, layout)
	for c := range g.board.cells {
		g.board.cells[c] &^= treasure
	}
	for !g.Over() {
		began := time.Now()
		g.choose()
		g.play()
		times = append(times, time.Since(began))
	}
	return times
}
