package script

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func TestRememberedStepsAreThoseOfASearch(t *testing.T) {
	r, loaded := rand.New(rand.NewPCG(1, 2)), must.Get(openTask("test.star", prelude))
	for i := range 30 {
		width, height := 1+i%10, 2+r.IntN(12)
		if i == 0 {
			width, height = mostTabledCells/80+1, 80
		}
		ground, penalties := mapfmt.FromGrid(mapfmt.NewGrid(width, height)), []uint8{0, 0, 0, mapfmt.Wall, 0, 50, 99}[:4+i%4]
		for cell := 1; cell < width*height; cell++ {
			ground.Base.Penalty[cell] = penalties[r.IntN(len(penalties))]
		}
		shared := must.Get(loaded.NewTask(ground, sim.Defaults(loaded.spec.Params))).(*task)
		var routers sync.WaitGroup
		for range 2 {
			routers.Go(func() {
				router, cells := &router{task: shared}, mapfmt.Cell(min(width*height, 60))
				for pair := range 2 * cells * cells {
					start, goal := pair%cells, pair/cells%cells
					if start == goal || shared.grid.Blocked(start) || shared.grid.Blocked(goal) {
						continue
					}
					if got, want := router.step(start, goal), router.search(start, goal); got != want {
						t.Errorf("map %d: from %d to %d, the step is to %d and not %d", i, start, goal, got, want)
						return
					}
				}
			})
		}
		routers.Wait()
	}
}
