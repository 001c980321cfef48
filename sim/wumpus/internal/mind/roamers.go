package mind

import (
	"slices"

	"github.com/mooreland/mooreland/sim/wumpus/internal/grid"
	"github.com/mooreland/mooreland/sim/wumpus/internal/odds"
)

// trace is the least share of a cell that is not ruled out.
const trace = 1e-15

// roamers tracks wumpuses that move. It treats them as alike and independent,
// which is exact for one.
type roamers struct {
	rules Rules
	// share is the chance that a given live one is in a cell. It is 0 exactly
	// where none can be, and that spreads no faster than they walk.
	share   []float64
	carcass []bool // one may lie there
	screams int
	spare   []float64
}

func (r *roamers) reset(rules Rules) {
	*r = roamers{rules: rules, share: grid.Filled(rules.Grid, r.share, 1), carcass: grid.Filled(rules.Grid, r.carcass, false), spare: r.spare}
	r.share[rules.Entry] = 0
	if r.extinct() {
		clear(r.share)
	}
	r.normalise()
}

func (r *roamers) clone() tracker {
	return &roamers{rules: r.rules, share: slices.Clone(r.share), carcass: slices.Clone(r.carcass), screams: r.screams}
}

func (r *roamers) extinct() bool { return r.rules.Dealt && r.screams == r.rules.Wumpuses }

// alive is how many it reckons with.
func (r *roamers) alive() int { return max(r.rules.Wumpuses-r.screams, 1) }

// alone reports that exactly one is known to live.
func (r *roamers) alone() bool { return r.rules.Dealt && r.rules.Wumpuses-r.screams == 1 }

// scale weighs a cell, and rules it out only on proof.
func (r *roamers) scale(c grid.Cell, factor float64) {
	if r.share[c] > 0 {
		r.share[c] = max(r.share[c]*factor, trace)
	}
}

func (r *roamers) normalise() {
	total := 0.0
	for _, share := range r.share {
		total += share
	}
	for c := range r.rules.Grid.Cells() {
		r.scale(c, 1/max(total, trace))
	}
}

func (r *roamers) verdict(c grid.Cell) odds.Fact {
	if r.share[c] == 0 {
		return odds.Absent
	}
	return odds.Open
}

func (r *roamers) missed(from grid.Cell, way grid.Direction, _ *findings) {
	for c := range r.rules.Grid.Line(from, way) {
		r.share[c] = 0
	}
}

func (r *roamers) hit(from grid.Cell, way grid.Direction, f *findings) {
	first := true
	for c := range r.rules.Grid.Line(from, way) {
		if r.share[c] > 0 {
			r.carcass[c] = true
			if first {
				r.share[c], first = 0, false
			}
		}
	}
	r.screams++
	if r.extinct() {
		clear(r.share)
		f.add(Wumpus, accountedFor, from)
	}
}

func (r *roamers) ate(at grid.Cell, _ *findings) {
	if r.alone() {
		clear(r.share)
	}
	for c := range r.rules.Grid.Cells() {
		r.scale(c, float64(r.alive()-1))
	}
	r.share[at]++
}

func (r *roamers) turnPassed(at grid.Cell) {
	if r.extinct() {
		return
	}
	g := r.rules.Grid
	r.share[at], r.spare = 0, grid.Filled(g, r.spare, 0)
	for c := range g.Cells() {
		fifth, stays := r.share[c]/5, 5.0
		for _, next := range g.Beside(c) {
			if next != at && next != r.rules.Entry {
				r.spare[next] += fifth
				stays--
			}
		}
		r.spare[c] += float64(stays * fifth)
	}
	r.share, r.spare = r.spare, r.share
}

func (r *roamers) sensed(at grid.Cell, stench, _ bool, f *findings) {
	if r.extinct() {
		return
	}
	beside := r.rules.Grid.Beside(at)
	if !stench {
		for _, c := range beside {
			if r.share[c] > 0 {
				f.add(Wumpus, unwarned, c)
			}
			r.share[c], r.carcass[c] = 0, false
		}
	} else {
		f.add(Wumpus, warned, at)
		if !slices.ContainsFunc(beside, func(c grid.Cell) bool { return r.carcass[c] }) {
			r.normalise()
			r.drawNear(beside)
		}
	}
	r.normalise()
}

// drawNear takes in that a live one is on one of some cells.
func (r *roamers) drawNear(cells []grid.Cell) {
	near := 0.0
	for _, c := range cells {
		near += r.share[c]
	}
	another := 1 - odds.Power(1-min(near, 1), r.alive()-1)
	for c := range r.rules.Grid.Cells() {
		if slices.Contains(cells, c) {
			continue
		}
		r.scale(c, another)
		if r.alone() {
			r.share[c] = 0
		}
	}
}

func (r *roamers) chances(_ *odds.Solver, live []float64) (exact bool) {
	for c, share := range r.share {
		live[c] = min(share*float64(r.alive()), 1)
	}
	return r.extinct() || r.alone() && r.screams == 0
}
