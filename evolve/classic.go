package evolve

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/internal/base/rng"
)

// Selection is how parents are paired.
type Selection int

const (
	Vasconcelos Selection = iota // the best with the worst, and so on inwards
	Roulette                     // by lot, in proportion to fitness above the worst
	Tournament                   // the best of three drawn
)

// Crossover is which genes two children exchange.
type Crossover int

const (
	Uniform  Crossover = iota // each, with the chance Swap
	OnePoint                  // all from a random place on
)

// ClassicOptions vary the genetic algorithm. The published one has only
// Population and Swap set.
type ClassicOptions struct {
	Population int
	Swap       float64
	Selection  Selection
	Crossover  Crossover
	// Retired is the share of parents, worst first, that may not survive. At 0
	// elitism is total; at 1 the children replace their parents.
	Retired float64
}

// Breeding shows how a generation of the classic search came about. In
// generation 0 there are only survivors.
type Breeding[G any] struct {
	Parents   []Scored[G] // as they ranked before, with their new scores
	Children  []Child[G]
	Survivors []Survivor[G] // best first
}

// A Child is a copy of one parent, with some genes of the other, then mutated.
type Child[G any] struct {
	Scored[G]
	Parent, Mate int // indices into Parents
	Swapped      []bool
	Crossed      G // before mutation
}

// A Survivor is a member of the new population.
type Survivor[G any] struct {
	Scored[G]
	From int // an index into the parents followed by the children
}

type classic[G any] struct {
	species Species[G]
	judge   Judge[G]
	options ClassicOptions
	seed    uint64
	state   classicState[G]
}

type classicState[G any] struct {
	Generation int         `json:"generation"`
	Ranked     []Scored[G] `json:"ranked"`
}

// NewClassic returns the genetic algorithm of E. Jaimes Islas (UNAM, 2012):
// Vasconcelos pairing, uniform crossover, mutation, and total elitism, with
// parents and children scored on a fresh trial each generation.
func NewClassic[G any](species Species[G], judge Judge[G], options ClassicOptions, seed uint64) Search[G] {
	return &classic[G]{species: species, judge: judge, options: options, seed: seed}
}

func (c *classic[G]) MarshalJSON() ([]byte, error) { return json.Marshal(c.state) }

func (c *classic[G]) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &c.state); err != nil {
		return err
	}
	if len(c.state.Ranked) != c.options.Population {
		return fmt.Errorf("the population has %d genomes, not %d", len(c.state.Ranked), c.options.Population)
	}
	return nil
}

func (c *classic[G]) Step(ctx context.Context) (Generation[G], error) {
	n, number, parents := c.options.Population, c.state.Generation, len(c.state.Ranked)
	breeding := &Breeding[G]{}
	genomes := make([]G, 0, 2*n)
	if number == 0 {
		genomes = randomGenomes(c.species, c.seed, 0, n)
	} else {
		breeding.Children = c.breed()
		for _, parent := range c.state.Ranked {
			genomes = append(genomes, parent.Genome)
		}
		for _, child := range breeding.Children {
			genomes = append(genomes, child.Genome)
		}
	}
	scored, err := judgeAll(ctx, c.judge, number, genomes)
	if err != nil {
		return Generation[G]{}, err
	}
	breeding.Parents = scored[:parents]
	for i := range breeding.Children {
		breeding.Children[i].Score = scored[parents+i].Score
	}

	ranked := make([]Scored[G], n)
	breeding.Survivors = make([]Survivor[G], n)
	for i, from := range c.survivors(scored, parents) {
		ranked[i], breeding.Survivors[i] = scored[from], Survivor[G]{scored[from], from}
	}
	c.state = classicState[G]{number + 1, ranked}
	return Generation[G]{Number: number, Best: ranked[0], Mean: meanFitness(ranked), Breeding: breeding}, nil
}

// survivors picks the best n of the parents and children, the earlier of equals.
func (c *classic[G]) survivors(scored []Scored[G], parents int) []int {
	order := make([]int, len(scored))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(scored[b].Score.Fitness, scored[a].Score.Fitness), a-b)
	})
	elite := parents - int(math.Round(c.options.Retired*float64(parents)))
	order = slices.DeleteFunc(order, func(i int) bool {
		if i < parents {
			elite--
		}
		return i < parents && elite < 0
	})
	return order[:c.options.Population]
}

func (c *classic[G]) breed() []Child[G] {
	n, genes, stream := c.options.Population, c.species.Genes(), rng.New(0)
	children, masks := make([]Child[G], 0, n), make([]bool, (n+1)/2*genes)
	for pair := 0; len(children) < n; pair++ {
		stream.Reset(c.seed, uint64(c.state.Generation), uint64(pair))
		r := stream.Rand
		a, b := pair, n-1-pair
		if c.options.Selection != Vasconcelos {
			a, b = c.drawParent(r), c.drawParent(r)
		}
		swap := masks[pair*genes:][:genes]
		c.drawSwaps(swap, r)
		first, second := c.species.Cross(c.state.Ranked[a].Genome, c.state.Ranked[b].Genome, swap)
		children = append(children, Child[G]{Scored[G]{Genome: c.species.Mutate(first, r)}, a, b, swap, first})
		if len(children) < n {
			children = append(children, Child[G]{Scored[G]{Genome: c.species.Mutate(second, r)}, b, a, swap, second})
		}
	}
	return children
}

func (c *classic[G]) drawSwaps(swap []bool, r *rand.Rand) {
	if c.options.Crossover == OnePoint {
		for i := 1 + r.IntN(max(1, len(swap)-1)); i < len(swap); i++ {
			swap[i] = true
		}
		return
	}
	for i := range swap {
		swap[i] = r.Float64() < c.options.Swap
	}
}

func (c *classic[G]) drawParent(r *rand.Rand) int {
	ranked := c.state.Ranked
	if c.options.Selection == Tournament {
		return min(r.IntN(len(ranked)), r.IntN(len(ranked)), r.IntN(len(ranked)))
	}
	for len(ranked) > 1 && math.IsNaN(ranked[len(ranked)-1].Score.Fitness) {
		ranked = ranked[:len(ranked)-1]
	}
	worst, total := ranked[len(ranked)-1].Score.Fitness, 0.0
	for _, member := range ranked {
		total += member.Score.Fitness - worst
	}
	ball := float64(r.Float64() * total)
	for i, member := range ranked {
		ball -= member.Score.Fitness - worst
		if ball < 0 {
			return i
		}
	}
	return r.IntN(len(ranked)) // all are equally fit
}
