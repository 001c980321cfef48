package script

import (
	"math/rand/v2"

	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/sim"
)

var _ sim.Aligner = (*task)(nil)

// Aligned gives each line of the script its own stream of chance. With one stream
// for all, a single draw more or less changes all the luck that follows.
func (t *task) Aligned() sim.Task {
	aligned := *t
	aligned.byLine = true
	return &aligned
}

// chance is an episode's source of random numbers. A plain copy goes on from the same point.
type chance struct {
	byLine bool
	line   int32 // of the draw under way
	stream rand.PCG
	seed   uint64
	drawn  [256]uint32 // by line; lines that share a count still draw different numbers
}

func (c *chance) reset(layout uint64, byLine bool) {
	c.byLine, c.seed = byLine, rng.Derive(layout)
	c.stream.Seed(c.seed, rng.Derive(layout, 1))
}

func (c *chance) Uint64() uint64 {
	if !c.byLine {
		return c.stream.Uint64()
	}
	count := &c.drawn[uint8(c.line)]
	*count++
	return rng.Derive(c.seed + uint64(c.line)<<32 + uint64(*count))
}
