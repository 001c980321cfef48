package genome

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/sim"
)

// A Matrix has a gene for each pair of states.
type Matrix struct {
	matrix  fsm.Matrix
	machine *fsm.Machine // nil for one that is only a step towards a child
	key     string
}

func (g *Matrix) Driver() sim.Agent { return sim.Agent{Machine: g.machine} }

func (g *Matrix) Key() string { return g.key }

func (g *Matrix) Phenotype() Phenotype {
	return Phenotype{Notation: g.matrix.String(), Machine: g.machine}
}

// Genes returns the matrix itself.
func (g *Matrix) Genes() fsm.Matrix { return g.matrix }

func (g *Matrix) MarshalJSON() ([]byte, error) { return json.Marshal(g.Phenotype()) }

func (g *Matrix) UnmarshalJSON(data []byte) error {
	var saved Phenotype
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	matrix, err := fsm.ParseMatrix(saved.Notation)
	if err != nil || saved.Machine == nil {
		return cmp.Or(err, errors.New("a matrix lacks its machine"))
	}
	*g = *MatrixOf(matrix, saved.Machine)
	return nil
}

// A MatrixSpace is all the matrices of a plan.
type MatrixSpace struct {
	shape
	policy     fsm.Policy
	priorities []int
}

var _ evolve.Species[*Matrix] = (*MatrixSpace)(nil)

func NewMatrixSpace(p plan.Plan) *MatrixSpace {
	return &MatrixSpace{shapeOf(p), p.Settings.Policy, p.Settings.Priorities}
}

func (e *MatrixSpace) undecoded(genes []fsm.Gene) *Matrix {
	return &Matrix{matrix: fsm.Matrix{Kind: e.kind, States: e.states, Genes: genes}}
}

func (e *MatrixSpace) decoded(genes []fsm.Gene) *Matrix {
	g := e.undecoded(genes)
	g.machine = g.matrix.Machine(e.policy, e.priorities)
	g.key = machineKey(g.machine)
	return g
}

// Widened gives a matrix the states that it lacks, with no transitions to or from them.
func (e *MatrixSpace) Widened(p Phenotype) (Phenotype, error) {
	old, err := fsm.ParseMatrix(p.Notation)
	if err != nil {
		return p, err
	} else if old.States > e.states {
		return p, fmt.Errorf("its best machine has %d states, and this run %d", old.States, e.states)
	}
	genes := make([]fsm.Gene, e.Genes())
	for i, gene := range old.Genes {
		genes[i/old.States*e.states+i%old.States] = gene
	}
	return e.decoded(genes).Phenotype(), nil
}

// gene returns a transition on the condition, with a random action if it takes one.
func (e *MatrixSpace) gene(condition int, r *rand.Rand) fsm.Gene {
	gene := fsm.Gene{Condition: uint8(condition)}
	if e.kind == fsm.Mealy && condition != 0 {
		gene.Action = uint8(1 + r.IntN(len(e.spec.Actions)))
	}
	return gene
}

func (e *MatrixSpace) transition(r *rand.Rand) fsm.Gene {
	return e.gene(1+r.IntN(len(e.spec.Conditions)), r)
}

func (e *MatrixSpace) Genes() int { return e.states * e.states }

func (e *MatrixSpace) Random(r *rand.Rand) *Matrix {
	genes := make([]fsm.Gene, e.Genes())
	for i := range genes {
		genes[i] = e.gene(r.IntN(len(e.spec.Conditions)+1), r)
	}
	return e.decoded(genes)
}

func (e *MatrixSpace) Cross(a, b *Matrix, swap []bool) (*Matrix, *Matrix) {
	first, second := slices.Clone(a.matrix.Genes), slices.Clone(b.matrix.Genes)
	for i, swapped := range swap {
		if swapped {
			first[i], second[i] = second[i], first[i]
		}
	}
	return e.undecoded(first), e.undecoded(second)
}

func (e *MatrixSpace) Mutate(g *Matrix, r *rand.Rand) *Matrix {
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
