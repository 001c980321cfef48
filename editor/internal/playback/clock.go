package playback

import (
	"math"
	"slices"
	"time"
)

// frameBudget is how long one update may tick for, so that the window still answers.
const frameBudget = 8 * time.Millisecond

// A Clock turns real time into ticks, whatever the frame rate.
type Clock struct {
	Speed  float64 // ticks a second; +Inf for as fast as possible
	Paused bool
	owed   float64
}

// Run lets some seconds pass for players that share the clock.
func (c *Clock) Run(seconds float64, players ...*Player) {
	if c.Paused {
		c.Settle()
		return
	}
	c.owed = min(c.owed+seconds*min(c.Speed, 1e9), 1e9)
	for deadline := time.Now().Add(frameBudget); c.owed >= 1; c.owed-- {
		if !Step(players...) || time.Now().After(deadline) {
			c.Settle()
			return
		}
	}
}

// Settle shows the current tick whole; the next follows at once.
func (c *Clock) Settle() { c.owed = math.Nextafter(1, 0) }

// Blend returns how far from the tick before to the current one to draw.
func (c *Clock) Blend() float64 { return c.owed }

// Step ticks each player that has not ended, and reports whether there was one.
func Step(players ...*Player) bool {
	going := slices.ContainsFunc(players, func(p *Player) bool { return !p.Ended() })
	for _, p := range players {
		if !p.Ended() {
			p.Step()
		}
	}
	return going
}
