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
	betweenTwo  = 0.6 // its levels lie between those of rungs on either side of the aim
	easingOff   = 0.7 // one that has gone too far has a dial turned back
	anotherDial = 0.2
	anyParent   = 0.1 // it is made from the first strong machine, whatever has been found since
)

// propose adds a rung that has not played, or returns nil if it finds none that is new.
func (l *ladder) propose(aim float64) *rung {
	const mostDraws = 200
	for range mostDraws {
		// A rung with many changes is harder to read.
		parent := l.pick(aim, func(r *rung) []int { return r.origin.levels }, 0.02, func(r *rung) bool { return r.tries })
		if l.r.Float64() < anyParent {
			parent = l.rungs[0]
		}
		child := &rung{panel: parent.panel, origin: parent.origin, levels: l.step(parent, aim), layouts: l.layouts(mostStrong + len(l.known))}
		var allowed bool
		child.contender, allowed = child.panel.set(l.charter, child.levels)
		if allowed && !parent.actsAs(&child.contender) && l.isNew(child) {
			child.follow(parent, l.bench.Maps(), l.r.IntN)
			l.rungs = append(l.rungs, child)
			return child
		}
	}
	return nil
}

// pick draws one of the rungs that suit, or returns nil if none does. The likeliest
// are near the aim, and have few dials at other levels than those given.
func (l *ladder) pick(aim float64, levels func(*rung) []int, aDial float64, suits func(*rung) bool) (picked *rung) {
	least := 0.0
	for _, r := range l.rungs {
		if !suits(r) {
			continue
		}
		dials, _ := apart(r.levels, levels(r))
		if miss := float64((r.miss(aim, 1) + float64(aDial*l.unit*float64(dials))) * (0.3 + l.r.Float64())); picked == nil || miss < least {
			picked, least = r, miss
		}
	}
	return picked
}

// apart counts the dials whose levels differ, and all the levels between.
func apart(a, b []int) (dials, levels int) {
	for i := range a {
		if a[i] != b[i] {
			dials, levels = dials+1, levels+max(a[i]-b[i], b[i]-a[i])
		}
	}
	return dials, levels
}

// step returns levels that may be nearer to the aim than the parent's.
func (l *ladder) step(parent *rung, aim float64) []int {
	levels, dials := slices.Clone(parent.levels), parent.panel.dials
	across := func(r *rung) bool { return r.panel == parent.panel && (r.value < aim) != (parent.value < aim) }
	// The fewer the dials between two, the more surely the measure runs from one to the other.
	other := l.pick(aim, func(*rung) []int { return levels }, 0.15, func(r *rung) bool {
		if !across(r) {
			return false
		}
		_, between := apart(r.levels, levels)
		return between > 1
	})
	if len(dials) == 0 {
		return levels
	} else if other != nil && l.r.Float64() < betweenTwo {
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

// actsAs reports whether another would have done just the same, in all the episodes that were kept.
func (r *rung) actsAs(other *contender) bool {
	return maps.Equal(r.parameters, other.parameters) && !slices.ContainsFunc(r.episodes[:keptTapes], func(e episode) bool {
		_, same := trial.Trace{Tape: e.tape}.Foresee(r.Machine, other.Machine)
		return !same
	})
}

// prune undoes the changes that did nothing in a new rung's first look. If that leaves an older rung, the new one goes.
func (l *ladder) prune(r *rung) {
	key := r.Key()
	for i, level := range r.levels {
		if level == 0 {
			continue
		}
		r.levels[i] = 0
		plainer, allowed := r.panel.set(l.charter, r.levels)
		if !allowed || !r.actsAs(&plainer) {
			r.levels[i] = level
			continue
		}
		r.Phenotype = plainer.Phenotype
		for k := range r.episodes {
			r.episodes[k].fitness = l.bench.Weights.Fitness(r.episodes[k].measures, r.Machine.Transitions())
		}
	}
	if r.Key() == key {
		return
	}
	r.episodes = r.episodes[:keptTapes] // only these are known to stay as they are
	r.estimate(l.gauge.read, l.unit)
	if !l.isNew(r) {
		l.discard(r)
	}
}
