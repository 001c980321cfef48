package evolve

import (
	"context"
	"encoding/json"

	"github.com/mooreland/mooreland/internal/base/rng"
)

type random[G any] struct {
	species    Species[G]
	judge      Judge[G]
	population int
	seed       uint64
	state      randomState[G]
}

type randomState[G any] struct {
	Generation int        `json:"generation"`
	Best       *Scored[G] `json:"best"`
}

// NewRandom returns the search that samples blindly and keeps the best it saw.
func NewRandom[G any](species Species[G], judge Judge[G], population int, seed uint64) Search[G] {
	return &random[G]{species: species, judge: judge, population: population, seed: seed}
}

func randomGenomes[G any](species Species[G], seed uint64, generation, count int) []G {
	genomes, stream := make([]G, count), rng.New(0)
	for i := range genomes {
		stream.Reset(seed, uint64(generation), uint64(i))
		genomes[i] = species.Random(stream.Rand)
	}
	return genomes
}

func (s *random[G]) MarshalJSON() ([]byte, error) { return json.Marshal(s.state) }

func (s *random[G]) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.state) }

func (s *random[G]) Step(ctx context.Context) (Generation[G], error) {
	number := s.state.Generation
	genomes := randomGenomes(s.species, s.seed, number, evaluationsIn(number, s.population))
	if s.state.Best != nil {
		genomes[0] = s.state.Best.Genome // scored again, so that one lucky trial does not reign for good
	}
	scored, err := judgeAll(ctx, s.judge, number, genomes)
	if err != nil {
		return Generation[G]{}, err
	}
	rank(scored)
	s.state = randomState[G]{number + 1, &scored[0]}
	return Generation[G]{Number: number, Best: scored[0], Mean: meanFitness(scored)}, nil
}
