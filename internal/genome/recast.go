package genome

import (
	"github.com/mooreland/mooreland/evolve"
	"github.com/mooreland/mooreland/fsm"
)

// MatrixOf puts a [Matrix] together from its genes and its machine, which may be nil.
func MatrixOf(genes fsm.Matrix, m *fsm.Machine) *Matrix {
	if m == nil {
		return &Matrix{matrix: genes}
	}
	return &Matrix{genes, m, machineKey(m)}
}

// Recast returns a breeding with each genome in another type, or nil for nil.
func Recast[From, To any](b *evolve.Breeding[From], cast func(From) To) *evolve.Breeding[To] {
	if b == nil {
		return nil
	}
	scored := func(one evolve.Scored[From]) evolve.Scored[To] {
		return evolve.Scored[To]{Genome: cast(one.Genome), Score: one.Score}
	}
	recast := &evolve.Breeding[To]{}
	for _, parent := range b.Parents {
		recast.Parents = append(recast.Parents, scored(parent))
	}
	for _, c := range b.Children {
		recast.Children = append(recast.Children, evolve.Child[To]{Scored: scored(c.Scored), Parent: c.Parent, Mate: c.Mate, Swapped: c.Swapped, Crossed: cast(c.Crossed)})
	}
	for _, survivor := range b.Survivors {
		recast.Survivors = append(recast.Survivors, evolve.Survivor[To]{Scored: scored(survivor.Scored), From: survivor.From})
	}
	return recast
}
