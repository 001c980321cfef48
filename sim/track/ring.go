package track

import "github.com/mooreland/mooreland/internal/base/geom"

// A ring is a symmetric, positive system of equations in which each unknown is
// tied to two on either side, and the last to the first. Taking unknowns from the
// two ends in turn makes it a band.
type ring struct {
	band, right, solution []float64
}

// ringBand is the diagonals on and above the main one.
const ringBand = 5

func newRing(n int) *ring {
	return &ring{make([]float64, ringBand*n), make([]float64, n), make([]float64, n)}
}

func (r *ring) clear() {
	clear(r.band)
	clear(r.right)
}

func (r *ring) row(i int) int { return min(2*i, 2*(len(r.right)-1-i)+1) }

func (r *ring) stiffen(i int, value float64) { r.band[ringBand*r.row(i)] += value }

func (r *ring) push(i int, value float64) { r.right[r.row(i)] += value }

// square adds weight ÷ 2 × (slope · move + residual)², over unknown i and its neighbours.
func (r *ring) square(i int, slope [3]float64, residual, weight float64) {
	n := len(r.right)
	rows := [3]int{r.row(geom.Wrap(i-1, n)), r.row(i), r.row(geom.Wrap(i+1, n))}
	for k, a := range rows {
		weighed := weight * slope[k]
		r.right[a] -= weighed * residual
		for l := k; l < 3; l++ {
			r.band[ringBand*min(a, rows[l])+max(a-rows[l], rows[l]-a)] += weighed * slope[l]
		}
	}
}

// solve returns the unknowns, valid until the next call, by elimination within the band.
func (r *ring) solve() []float64 {
	n := len(r.right)
	for i := range n {
		pivot := r.band[ringBand*i:][:min(ringBand, n-i)]
		for k := 1; k < len(pivot); k++ {
			factor, below := pivot[k]/pivot[0], r.band[ringBand*(i+k):]
			for l, value := range pivot[k:] {
				below[l] -= factor * value
			}
			r.right[i+k] -= factor * r.right[i]
		}
	}
	for i := n - 1; i >= 0; i-- {
		pivot := r.band[ringBand*i:][:min(ringBand, n-i)]
		for k := 1; k < len(pivot); k++ {
			r.right[i] -= pivot[k] * r.right[i+k]
		}
		r.right[i] /= pivot[0]
	}
	for i := range r.solution {
		r.solution[i] = r.right[r.row(i)]
	}
	return r.solution
}
