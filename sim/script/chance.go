package script

import (
	"math/rand/v2"
	"slices"

	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/sim"
)

var _ sim.Aligner = (*task)(nil)

// Aligned gives each line of the script its own stream of chance for each agent. With one stream
// for all, a single draw more or less changes all the luck that follows.
func (t *task) Aligned() sim.Task {
	aligned := *t
	aligned.byLine = true
	return &aligned
}

// chance is an episode's source of random numbers.
type chance struct {
	byLine bool
	line   int32 // of the draw under way
	whose  int   // and the number of the agent that it is for
	stream rand.PCG
	seed   uint64
	drawn  [][256]uint32 // by agent and line; lines that share a count still draw different numbers
}

func (c *chance) reset(layout uint64, byLine bool, agents int) {
	c.byLine, c.seed = byLine, rng.Derive(layout)
	c.stream.Seed(c.seed, rng.Derive(layout, 1))
	if byLine {
		c.drawn = slices.Grow(c.drawn[:0], agents)[:agents]
		clear(c.drawn)
	}
}

func (c *chance) Uint64() uint64 {
	if !c.byLine {
		return c.stream.Uint64()
	}
	count := &c.drawn[c.whose][uint8(c.line)]
	*count++
	return rng.Derive(c.seed + uint64(c.whose)<<54 + uint64(c.line)<<32 + uint64(*count))
}
