package learn

import "github.com/mooreland/mooreland/fsm"

// A course is the whole play, as a machine is run along it.
type course struct {
	*learner
	labelled []fsm.Cursor // by tick, the state that the player is taken to be in
	around   []uint64     // by tick, a bit for each series that the player does about then
	// waits is for a player who, once late, goes on from there. A machine that is ahead then
	// waits for them. Otherwise it goes on, as when only the log is late.
	waits bool
}

func (l *learner) newCourse(g labelling, m *fsm.Machine) *course {
	c := &course{learner: l, labelled: make([]fsm.Cursor, len(l.ticks))}
	for _, v := range g.visits {
		for t := max(v.entered, 0); t <= v.left; t++ {
			if t > v.entered || !v.opens {
				c.labelled[t] = fsm.Cursor{State: v.state, Updates: t - v.entered}
			}
		}
	}
	c.around = make([]uint64, len(l.ticks))
	for t, series := range l.did {
		for near := max(t-l.late-1, 0); near < min(t+l.late+2, len(l.did)); near++ {
			c.around[near] |= 1 << series
		}
	}
	patient := &course{l, c.labelled, c.around, true}
	if patient.astray(m) < c.astray(m) {
		return patient
	}
	return c
}

// A record is how a machine did along a course. A slip is a run of ticks with another action than the player's.
type record struct {
	slips, wrong int
	squared      int // about half the sum of the slips' squared lengths
	waited       int // the wrong ticks in which it waited for the player
	resets       int
	unmatched    int // changes that the machine made and the player did not, or the other way about
}

// follow runs a machine. Where it stays wrong for longer than a player is late, it is put in the labelled state.
func (c *course) follow(m *fsm.Machine) (r record) {
	does := make([]int, len(m.States))
	for i, state := range m.States {
		does[i] = c.series.index(state.Actions)
	}
	t := 0
	for _, end := range c.ends {
		cursor, streak := fsm.Cursor{State: m.Start}, 0
		var shown [mostSeries + 1]int // by series, the tick after the machine last did it
		for began := t; t < end; t++ {
			if c.did[t] != c.did[began] {
				if shown[c.did[began]] <= max(began-c.late, 0) {
					r.unmatched++
				}
				began = t
			}
			fired := cursor.Step(m, c.ticks[t].Sensed) >= 0
			shown[does[cursor.State]] = t + 1
			if does[cursor.State] == c.did[t] {
				streak = 0
				continue
			}
			if fired && c.around[t]>>does[cursor.State]&1 == 0 {
				r.unmatched++
			}
			if streak == 0 {
				r.slips++
			}
			if fired && streak == 0 && c.waits {
				if delay := c.lag(t, end, does[cursor.State]); delay > 0 {
					r.wrong, r.squared, t = r.wrong+delay, r.squared+delay*(delay+1)/2, t+delay
					r.waited += delay
					began, shown[c.did[t]] = t, t+1
					continue
				}
			}
			streak++
			r.wrong, r.squared = r.wrong+1, r.squared+streak
			if streak > 2*c.late {
				cursor, streak = c.labelled[t], 0
				r.resets++
			}
		}
	}
	return r
}

// lag returns the ticks until the player's next change, if that comes soon and is to this series; else 0.
func (c *course) lag(from, end, series int) int {
	for t := from + 1; t < min(end, from+c.late+2); t++ {
		if c.did[t] == series {
			return t - from
		} else if c.did[t] != c.did[from] {
			break
		}
	}
	return 0
}

// astray is the cost of a machine's errors.
func (c *course) astray(m *fsm.Machine) cost {
	const perTick, perBlunder = bit, 6 * bit
	r := c.follow(m)
	return cost(r.slips)*(surprise(r.slips+1, len(c.ticks)+1)+bit) + cost(r.wrong)*perTick + cost(r.resets+r.unmatched)*perBlunder
}

// spread is the cost of its errors by their squares. A change that is not matched counts as a long delay.
func (c *course) spread(m *fsm.Machine) cost {
	r := c.follow(m)
	return cost(r.squared+r.unmatched*c.late) * bit
}
