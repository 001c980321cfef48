package lab

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// matrixEncoding has a gene for each pair of states.
type matrixEncoding struct {
	shape
	policy     fsm.Policy
	priorities []int
}

func (e *matrixEncoding) undecoded(genes []fsm.Gene) *genome {
	return &genome{matrix: fsm.Matrix{Kind: e.kind, States: e.states, Genes: genes}}
}

func (e *matrixEncoding) decoded(genes []fsm.Gene) *genome {
	g := e.undecoded(genes)
	g.machine = g.matrix.Machine(e.policy, e.priorities)
	return g
}

// gene returns a transition on the condition, with a random action if it takes one.
func (e *matrixEncoding) gene(condition int, r *rand.Rand) fsm.Gene {
	gene := fsm.Gene{Condition: uint8(condition)}
	if e.kind == fsm.Mealy && condition != 0 {
		gene.Action = uint8(1 + r.IntN(len(e.spec.Actions)))
	}
	return gene
}

func (e *matrixEncoding) transition(r *rand.Rand) fsm.Gene {
	return e.gene(1+r.IntN(len(e.spec.Conditions)), r)
}

func (e *matrixEncoding) Genes() int { return e.states * e.states }

func (e *matrixEncoding) Random(r *rand.Rand) *genome {
	genes := make([]fsm.Gene, e.Genes())
	for i := range genes {
		genes[i] = e.gene(r.IntN(len(e.spec.Conditions)+1), r)
	}
	return e.decoded(genes)
}

func (e *matrixEncoding) Cross(a, b *genome, swap []bool) (*genome, *genome) {
	first, second := slices.Clone(a.matrix.Genes), slices.Clone(b.matrix.Genes)
	for i, swapped := range swap {
		if swapped {
			first[i], second[i] = second[i], first[i]
		}
	}
	return e.undecoded(first), e.undecoded(second)
}

func (e *matrixEncoding) Mutate(g *genome, r *rand.Rand) *genome {
	genes := slices.Clone(g.matrix.Genes)
	for i, gene := range genes {
		switch present, toggled := gene.Condition != 0, r.Float64() < e.pe; {
		case toggled && present:
			genes[i] = fsm.Gene{}
		case toggled, present && r.Float64() < e.pm:
			genes[i] = e.transition(r)
		}
	}
	return e.decoded(genes)
}
