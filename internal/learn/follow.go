package learn

import "github.com/mooreland/mooreland/fsm"

// A record is how a machine did along the whole play. A slip is a run of ticks with another action than the player's.
type record struct {
	slips, wrong int
	squared      int // about half the sum of the slips' squared lengths
	resets       int
}

// follow runs a machine along the play. Where it stays wrong for longer than a player is late, it is put in the labelled state.
func (l *learner) follow(m *fsm.Machine, labelled []fsm.Cursor) (r record) {
	does := make([]int, len(m.States))
	for i, state := range m.States {
		does[i] = l.series.index(state.Actions)
	}
	t := 0
	for _, end := range l.ends {
		cursor, streak := fsm.Cursor{State: m.Start}, 0
		for ; t < end; t++ {
			cursor.Step(m, l.ticks[t].Sensed)
			if does[cursor.State] == l.did[t] {
				streak = 0
				continue
			}
			if streak == 0 {
				r.slips++
			}
			streak++
			r.wrong, r.squared = r.wrong+1, r.squared+streak
			if streak > 2*l.late {
				cursor, streak = labelled[t], 0
				r.resets++
			}
		}
	}
	return r
}

func (l *learner) costOf(r record) cost {
	const perTick, perReset = bit, 6 * bit
	return cost(r.slips)*(surprise(r.slips+1, len(l.ticks)+1)+bit) + cost(r.wrong)*perTick + cost(r.resets)*perReset
}

// astray is the cost of a machine's errors along the play.
func (l *learner) astray(m *fsm.Machine, labelled []fsm.Cursor) cost {
	return l.costOf(l.follow(m, labelled))
}
