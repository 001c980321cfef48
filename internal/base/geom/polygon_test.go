package geom

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// untangled returns a random simple outline on a small lattice, where collinear
// points and near misses are common.
func untangled(r *rand.Rand, step float64) []Point {
	outline := make([]Point, 4+r.IntN(14))
	for i := range outline {
		outline[i] = Pt(float64(r.IntN(12))*step, float64(r.IntN(12))*step)
	}
	for range 200 {
		i, j := r.IntN(len(outline)), r.IntN(len(outline))
		if i+1 >= j {
			continue
		}
		a, b, c, d := outline[i], outline[i+1], outline[j], outline[(j+1)%len(outline)]
		if a.Dist(c)+b.Dist(d) < a.Dist(b)+c.Dist(d) {
			slices.Reverse(outline[i+1 : j+1])
		}
	}
	return outline
}

func TestSplittingKeepsAreaAndGivesConvexPieces(t *testing.T) {
	r, concave := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 20000 {
		step := []float64{1, 0.1, 1234.567}[i%3]
		outline := untangled(r, step)
		pieces, err := ConvexPieces(outline)
		if err != nil {
			if strings.Contains(err.Error(), "all but") {
				t.Fatalf("%v: %v", outline, err)
			}
			continue
		}
		if len(pieces) > 1 {
			concave++
		}
		total := 0.0
		for _, piece := range pieces {
			if !Convex(piece) || Area(piece) <= 0 {
				t.Fatalf("%v: piece %v is not convex and clockwise", outline, piece)
			}
			total += Area(piece)
		}
		if want := math.Abs(Area(outline)); math.Abs(total-want) > 1e-9*want {
			t.Fatalf("%v: area %v, want %v", outline, total, want)
		}
		probe, holders := Pt(r.Float64(), r.Float64()).Mul(11*step), 0
		for _, piece := range pieces {
			if Contains(piece, probe) {
				holders++
			}
		}
		if holders > 1 || (holders == 1) != Contains(outline, probe) {
			t.Fatalf("%v: %d pieces hold %v", outline, holders, probe)
		}
	}
	if concave < 2000 {
		t.Errorf("only %d concave outlines were tried", concave)
	}
}

func TestBadOutlinesAreRefusedWithTheReason(t *testing.T) {
	for want, outline := range map[string][]Point{
		"crosses itself near (1, 1)": {{0, 0}, {2, 2}, {2, 0}, {0, 2}},
		"crosses itself":             {{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}},
		"fewer than three":           {{0, 0}, {1, 1}, {0, 0}},
		"one line":                   {{0, 0}, {0.1, 0.1}, {0.3, 0.3}},
	} {
		if _, err := ConvexPieces(outline); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", outline, err, want)
		}
	}
}

func TestFillCoversWhatAnyOutlineEnclosesAnOddNumberOfTimes(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 2000 {
		outline := make([]Point, 3+r.IntN(8))
		for i := range outline {
			outline[i] = Pt(float64(r.IntN(6)), float64(r.IntN(6))).Mul(0.1)
		}
		pieces, _ := Fill(outline)
		probe := Pt(r.Float64(), r.Float64()).Mul(0.5)
		holders := len(slices.DeleteFunc(pieces, func(piece []Point) bool { return !Contains(piece, probe) }))
		if holders > 1 || (holders == 1) != Contains(outline, probe) {
			t.Fatalf("%v: %d pieces hold %v", outline, holders, probe)
		}
	}
}

func TestWidth(t *testing.T) {
	box := []Point{{0, 0}, {0, 0.25}, {0, 0.5}, {4, 0.5}, {9, 0.5}, {9, 0}}
	for i := range box {
		box[i] = box[i].Rotate(0.7)
	}
	if got := Width(box); math.Abs(got-0.5) > 1e-9 {
		t.Errorf("width %v, want 0.5", got)
	}
}

func BenchmarkSplitCoastline(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		outline := make([]Point, n)
		for i := range outline {
			outline[i] = Polar(float64(n)+3*math.Sin(float64(i)), 2*math.Pi*float64(i)/float64(n))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := ConvexPieces(outline); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
