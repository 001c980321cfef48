package session

import (
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
)

// Genes returns a genome as states × states genes. Under the rules encoding a
// gene shows the first test and action of the first transition between two states.
func Genes(specimen genome.Genome, states int) []fsm.Gene {
	if matrix, ok := specimen.(*genome.Matrix); ok {
		return matrix.Genes().Genes
	}
	genes := make([]fsm.Gene, states*states)
	for from, state := range specimen.Driver().Machine.States {
		for _, t := range slices.Backward(state.Transitions) {
			gene := fsm.Gene{Condition: OtherGuard}
			if len(t.Guard) > 0 && t.Guard[0].Op <= fsm.Not {
				gene.Condition = uint8(t.Guard[0].Input)
			}
			if len(t.Actions) > 0 {
				gene.Action = uint8(t.Actions[0])
			}
			genes[from*states+t.To] = gene
		}
	}
	return genes
}

// OtherGuard is the Condition of a gene whose guard is empty or reads a sensor or the timer.
const OtherGuard = 255

// diversity is the chance that two survivors differ in a gene, averaged over the genes.
func diversity(breeding *evolve.Breeding[genome.Genome], states int) float64 {
	if breeding == nil {
		return 0
	}
	type allele struct {
		place int
		gene  fsm.Gene
	}
	counts, alike := map[allele]int{}, 0
	for _, survivor := range breeding.Survivors {
		for place, gene := range Genes(survivor.Genome, states) {
			alike += counts[allele{place, gene}]
			counts[allele{place, gene}]++
		}
	}
	n := len(breeding.Survivors)
	return 1 - float64(alike)/float64(states*states*n*(n-1)/2)
}
