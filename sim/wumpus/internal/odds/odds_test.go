package odds

import (
	"math"
	"math/bits"
	"testing"

	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
)

// anyEvidence walks some cells of a board with hazards, and notes where they are felt.
func anyEvidence(g *grid.Grid, seed uint64) *Evidence {
	r, e := rng.New(seed), &Evidence{Grid: g, Facts: make([]Fact, g.Cells())}
	hazards := r.Uint64() & r.Uint64()
	for c := range g.Cells() {
		if hazards>>c&1 != 0 && r.IntN(8) == 0 {
			e.Facts[c] = Present
		} else if hazards>>c&1 == 0 && r.IntN(2) == 0 {
			e.Facts[c] = Absent
			if meets(g, hazards, c) {
				e.Clues = append(e.Clues, c)
			}
		}
	}
	return e
}

func meets(g *grid.Grid, hazards uint64, clue grid.Cell) (met bool) {
	for _, c := range g.Beside(clue) {
		met = met || hazards>>c&1 != 0
	}
	return met
}

// bruteForce tries every placement, weighed by its number of hazards.
func bruteForce(e *Evidence, weigh func(hazards int) float64) (chances []float64, total float64) {
	var open, present uint64
	for c, fact := range e.Facts {
		open, present = open|uint64([3]int{Open: 1}[fact])<<c, present|uint64([3]int{Present: 1}[fact])<<c
	}
	chances = make([]float64, len(e.Facts))
	for some, more := open, true; more; some, more = (some-1)&open, some != 0 {
		fits := true
		for i := 0; i < len(e.Clues) && fits; i++ {
			fits = meets(e.Grid, some|present, e.Clues[i])
		}
		if !fits {
			continue
		}
		weight := weigh(bits.OnesCount64(some | present))
		total += weight
		for rest := some | present; rest != 0; rest &= rest - 1 {
			chances[bits.TrailingZeros64(rest)] += weight
		}
	}
	for c := range chances {
		chances[c] /= total
	}
	return chances, total
}

func independently(e *Evidence, prior float64) func(int) float64 {
	return func(hazards int) float64 { return Power(prior, hazards) * Power(1-prior, len(e.Facts)-hazards) }
}

func furthest(a, b []float64) (most float64) {
	for i := range a {
		most = max(most, math.Abs(a[i]-b[i]))
	}
	return most
}

func TestBothPriorsEqualBruteForce(t *testing.T) {
	var s Solver
	split := 0
	for seed := range uint64(300) {
		e, count := anyEvidence(grid.New(6, 3), seed), int(seed%7)
		got := make([]float64, len(e.Facts))
		want, total := bruteForce(e, independently(e, 0.3))
		if weight, exact := s.Independent(e, 0.3, got); !exact || !(furthest(got, want)+math.Abs(weight/total-1) < 1e-9) {
			t.Fatalf("seed %d: %v weighing %g, not %v weighing %g", seed, got, weight, want, total)
		}
		if len(s.parts) > 1 {
			split++
		}
		want, total = bruteForce(e, func(hazards int) float64 { return map[bool]float64{true: 1}[hazards == count] })
		if weight, exact := s.Counted(e, count, got); !exact || math.Abs(weight-total) > 1e-6 || total > 0 && !(furthest(got, want) < 1e-9) {
			t.Fatalf("seed %d, %d hazards: %v in %g ways, not %v in %g", seed, count, got, weight, want, total)
		}
	}
	if split < 100 {
		t.Errorf("only %d had several parts", split)
	}
}

func TestALargePartIsEstimatedClosely(t *testing.T) {
	for name, c := range map[string]struct {
		isClue func(x, y int) bool
		size   [2]int
		within float64
	}{
		"a chain":     {func(x, _ int) bool { return x%2 == 1 }, [2]int{35, 1}, 0.001},
		"short loops": {func(x, y int) bool { return (x+y)%2 == 1 }, [2]int{18, 2}, 0.1},
	} {
		g := grid.New(c.size[0], c.size[1])
		e := &Evidence{Grid: g, Facts: make([]Fact, g.Cells())}
		for cell := range g.Cells() {
			if c.isClue(g.XY(cell)) {
				e.Facts[cell], e.Clues = Absent, append(e.Clues, cell)
			}
		}
		got := make([]float64, g.Cells())
		want, _ := bruteForce(e, independently(e, 0.2))
		_, exact := new(Solver).Independent(e, 0.2, got)
		t.Logf("%s: off by up to %.5f", name, furthest(got, want))
		if exact || !(furthest(got, want) < c.within) {
			t.Errorf("%s: %v, not %v", name, got, want)
		}
	}
}
