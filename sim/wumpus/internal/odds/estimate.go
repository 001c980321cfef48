package odds

import "slices"

// estimate is belief propagation, in time linear in the part's size. It converges
// on the exact chances where the clues form no loop.
func (s *Solver) estimate(p part, prior float64, chances []float64) {
	const rounds, least = 24, 1e-9

	// A clue's support for a suspect is the chance that another one meets it.
	// Meanwhile chances holds the product of each cell's supports.
	s.support = slices.Grow(s.support[:0], len(p.clues))[:len(p.clues)]
	for i := range s.support {
		s.support[i] = [4]float64{1, 1, 1, 1}
	}
	for _, c := range p.cells {
		chances[c] = 1
	}
	belief := func(support float64) float64 { return prior / (prior + float64((1-prior)*support)) }
	for range rounds {
		for i, c := range p.clues {
			var empty [4]float64 // each suspect's chance of that, by the other clues
			for j, suspect := range c.suspects[:c.count] {
				chances[p.cells[suspect]] /= s.support[i][j]
				empty[j] = 1 - belief(chances[p.cells[suspect]])
			}
			for j, suspect := range c.suspects[:c.count] {
				unmet := 1.0
				for other := range c.count {
					if other != j {
						unmet = float64(unmet * empty[other])
					}
				}
				s.support[i][j] = (s.support[i][j] + max(1-unmet, least)) / 2 // damped, or loops would swing
				chances[p.cells[suspect]] *= s.support[i][j]
			}
		}
	}
	for _, c := range p.cells {
		chances[c] = belief(chances[c])
	}
}
