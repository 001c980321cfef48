package variant

import (
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/internal/trial"
)

// The chances of the ways to make a new rung.
const (
	betweenTwo  = 0.45 // its levels lie between those of rungs on either side of the aim
	easingOff   = 0.7  // one that has gone too far has a dial turned back
	anotherDial = 0.2
	anyParent   = 0.1 // it is made from the first strong machine, whatever has been found since
)

// propose adds a rung that has not played, or returns nil if it finds none that is new.
func (l *ladder) propose(aim float64) *rung {
	const mostDraws = 200
	for range mostDraws {
		parent := l.pick(aim, func(r *rung) bool { return r.tries })
		if l.r.Float64() < anyParent {
			parent = l.rungs[0]
		}
		child := &rung{panel: parent.panel, origin: parent.origin, levels: l.step(parent, aim), layouts: l.layouts(mostStrong + len(l.known))}
		var allowed bool
		child.contender, allowed = child.panel.set(l.charter, child.levels)
		if allowed && !actsAs(child, parent) && l.isNew(child) {
			l.rungs = append(l.rungs, child)
			return child
		}
	}
	return nil
}

// pick draws one of the rungs that suit, the nearer the likelier. It returns nil if none does.
func (l *ladder) pick(aim float64, suits func(*rung) bool) (picked *rung) {
	least := math.Inf(1)
	for _, r := range l.rungs {
		// A rung with many changes is harder to read, and to move.
		turned := len(r.levels) - zeros(r.levels)
		miss := float64((r.miss(aim, 1) + float64(0.02*l.unit*float64(turned))) * (0.3 + l.r.Float64()))
		if suits(r) && (picked == nil || miss < least) {
			picked, least = r, miss
		}
	}
	return picked
}

func zeros(levels []int) (count int) {
	for _, level := range levels {
		if level == 0 {
			count++
		}
	}
	return count
}

// step returns levels that may be nearer to the aim than the parent's.
func (l *ladder) step(parent *rung, aim float64) []int {
	levels, dials := slices.Clone(parent.levels), parent.panel.dials
	across := func(r *rung) bool { return r.panel == parent.panel && (r.value < aim) != (parent.value < aim) }
	if len(dials) == 0 {
		return levels
	} else if other := l.pick(aim, across); other != nil && l.r.Float64() < betweenTwo {
		share := min(max(parent.off(aim)/(parent.off(aim)+other.off(aim)), 0.2), 0.8)
		for i := range levels {
			levels[i] += int(math.Floor(float64(share*float64(other.levels[i]-levels[i])) + l.r.Float64()))
		}
		return levels
	}
	if across(parent.origin) && l.r.Float64() < easingOff {
		if i := l.drawDial(dials, func(i int) bool { return levels[i] != 0 }); i >= 0 {
			levels[i] -= l.stride(levels[i])
			return levels
		}
	}
	for again := true; again; again = l.r.Float64() < anotherDial {
		i := l.drawDial(dials, func(int) bool { return true })
		room := dials[i].most - levels[i]
		if down := dials[i].least - levels[i]; room == 0 || down < 0 && l.r.IntN(2) == 0 {
			room = down
		}
		levels[i] += l.stride(room)
	}
	return levels
}

// drawDial returns -1 if none suits.
func (l *ladder) drawDial(dials []dial, suits func(index int) bool) int {
	drawn, sum := -1, 0.0
	for i, d := range dials {
		if !suits(i) {
			continue
		}
		sum += d.weight
		if float64(l.r.Float64()*sum) < d.weight {
			drawn = i
		}
	}
	return drawn
}

// stride draws a part of the room, with its sign. Each order of size is as likely as the next.
func (l *ladder) stride(room int) int {
	if room < 0 {
		return -l.stride(-room)
	} else if room == 0 {
		return 0
	}
	low := 1 << l.r.IntN(bits.Len(uint(room)))
	return min(low+l.r.IntN(low), room)
}

// actsAs reports whether the child would have done just what its parent did, in all the episodes that were kept.
func actsAs(child, parent *rung) bool {
	return maps.Equal(child.parameters, parent.parameters) && !slices.ContainsFunc(parent.episodes[:keptTapes], func(e episode) bool {
		_, same := trial.Trace{Tape: e.tape}.Foresee(parent.Machine, child.Machine)
		return !same
	})
}
