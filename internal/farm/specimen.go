package farm

import (
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/genome"
)

// A specimen is the genome of a machine, in a form that can be sent.
type specimen struct {
	Matrix  *fsm.Matrix // nil under the rules encoding
	Machine *fsm.Machine
}

func specimenOf(g genome.Genome) specimen {
	s := specimen{Machine: g.Driver().Machine}
	if matrix, ok := g.(*genome.Matrix); ok {
		s.Matrix = new(matrix.Genes())
	}
	return s
}

func (s specimen) genome() genome.Genome {
	if s.Matrix == nil {
		return genome.Rules{Machine: s.Machine}
	}
	return genome.MatrixOf(*s.Matrix, s.Machine)
}
