package variant

import (
	"math"

	"github.com/mooreland/mooreland/internal/base/stats"
)

// An easy opponent may stall in this share of layouts more than the strong machine does.
const spareStalls = 0.03

// A patience tells a machine that is slow from one that has stopped trying. That stays in one action
// for over a third of an episode, and for over twice as long as the strong machine is wont to.
type patience struct {
	usual   []float64 // by action: the upper quartile of the strong machine's longest stretches
	allowed float64   // the share of episodes that may stall
}

func patienceOf(strong *contender) patience {
	p := patience{usual: make([]float64, len(strong.episodes[0].longest))}
	for action := range p.usual {
		var stretches []float64
		for _, e := range strong.episodes {
			if e.longest[action] > 0 {
				stretches = append(stretches, float64(e.longest[action]))
			}
		}
		if stretches != nil {
			p.usual[action] = stats.Quantile(stretches, 0.75)
		}
	}
	p.allowed = p.stalled(strong) + spareStalls
	return p
}

// stalls counts the episodes that stalled, and those that were watched.
func (p patience) stalls(c *contender) (stalled, watched float64) {
	for _, e := range c.episodes {
		if e.ticks > 0 {
			watched++
		}
		for action, stretch := range e.longest {
			if 3*stretch > e.ticks && float64(stretch) > 2*p.usual[action] {
				stalled++
				break
			}
		}
	}
	return stalled, watched
}

func (p patience) stalled(c *contender) (share float64) {
	stalled, watched := p.stalls(c)
	return stalled / max(1, watched)
}

// tries gives a contender with few episodes the benefit of the doubt.
func (p patience) tries(c *contender) bool {
	stalled, watched := p.stalls(c)
	expected := float64(p.allowed * watched)
	return stalled <= expected+float64(1.5*math.Sqrt(expected))
}
