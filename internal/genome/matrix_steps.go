package genome

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// Start is sparse, since a state with many transitions seldom gets to act.
func (e *MatrixSpace) Start(r *rand.Rand) *Matrix {
	genes := make([]fsm.Gene, e.Genes())
	for i := range genes {
		if r.Float64() < startDensity {
			genes[i] = e.transition(r)
		}
	}
	return e.decoded(genes)
}

func (e *MatrixSpace) Breadth(Past) int {
	breadth := e.Genes() * len(e.spec.Conditions)
	if e.kind == fsm.Mealy {
		breadth *= 2
	}
	return breadth
}

// Clutter is none, since fitness counts all that a matrix has.
func (e *MatrixSpace) Clutter(*Matrix) int { return 0 }

func (e *MatrixSpace) Trimmed(g *Matrix, past Past) (*Matrix, []fsm.Edge, bool) {
	genes := make([]fsm.Gene, e.Genes())
	for _, edge := range past.Fired {
		genes[e.place(g, edge)] = g.matrix.Genes[e.place(g, edge)]
	}
	return e.decoded(genes), past.Fired, true
}

// Near changes only rows that were consulted: any other change does nothing.
func (e *MatrixSpace) Near(g *Matrix, past Past, _ Example, r *rand.Rand) *Matrix {
	genes := slices.Clone(g.matrix.Genes)
	var room [fsm.MaxStates]int
	visited := past.visited(g.machine, room[:0])
	if past.Solved && r.IntN(4) == 0 {
		e.merge(genes, visited[r.IntN(len(visited))], r.IntN(e.states))
	} else if r.Float64() < matrixDetour {
		e.detour(genes, g, past, visited, r)
	}
	for changed := !slices.Equal(genes, g.matrix.Genes); !changed; changed = !slices.Equal(genes, g.matrix.Genes) && r.Float64() >= anotherChange {
		row := visited[r.IntN(len(visited))]
		if !past.Solved && r.Float64() < whereItEnded {
			row = past.Ended
		}
		e.changeRow(genes[row*e.states:][:e.states], r)
	}
	return e.decoded(genes)
}

func (e *MatrixSpace) place(g *Matrix, edge fsm.Edge) int {
	return edge.State*e.states + g.machine.States[edge.State].Transitions[edge.Index].To
}

// put sets a gene, and clears any other on its condition, which would hide it or be hidden.
func put(row []fsm.Gene, to int, gene fsm.Gene) {
	for other := range row {
		if row[other].Condition == gene.Condition {
			row[other] = fsm.Gene{}
		}
	}
	row[to] = gene
}

// changeRow adds, drops, redraws or redirects one transition.
func (e *MatrixSpace) changeRow(row []fsm.Gene, r *rand.Rand) {
	to := r.IntN(len(row))
	switch gene, choice := &row[to], r.IntN(4); {
	case gene.Condition == 0 || choice == 0:
		put(row, to, e.transition(r))
	case choice == 1:
		*gene = fsm.Gene{}
	case choice == 2 && e.kind == fsm.Mealy:
		*gene = e.gene(int(gene.Condition), r)
	default:
		other := r.IntN(len(row))
		*gene, row[other] = row[other], *gene
	}
}

// detour leads from a visited state through others, each with one way on, and back.
func (e *MatrixSpace) detour(genes []fsm.Gene, g *Matrix, past Past, visited []int, r *rand.Rand) {
	u, from := e.untried(g.machine, past), visited[r.IntN(len(visited))]
	if r.Float64() < whereItEnded {
		from = past.Ended
	}
	spare := slices.DeleteFunc(r.Perm(e.states), func(state int) bool { return slices.Contains(visited, state) })
	for back := false; !back; {
		to := visited[r.IntN(len(visited))]
		back = len(spare) == 0 || r.Float64() >= longerDetour
		if !back {
			to, spare = spare[0], spare[1:]
			clear(genes[to*e.states:][:e.states])
		}
		gene := fsm.Gene{Condition: uint8(draw(u.conditions, len(e.spec.Conditions), r))}
		if e.kind == fsm.Mealy {
			gene.Action = uint8(draw(u.actions, len(e.spec.Actions), r))
		}
		put(genes[from*e.states:][:e.states], to, gene)
		from = to
	}
}

// merge leads all that went to one state to another, which takes over its ways
// out where it has room.
func (e *MatrixSpace) merge(genes []fsm.Gene, from, into int) {
	move := func(old, fresh int) {
		if gene := genes[old]; old != fresh {
			genes[old] = fsm.Gene{}
			if genes[fresh].Condition == 0 {
				genes[fresh] = gene
			}
		}
	}
	for other := range e.states {
		move(from*e.states+other, into*e.states+other)
	}
	for other := range e.states {
		move(other*e.states+from, other*e.states+into)
	}
}
