package learn

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

const (
	mostTransitions = 8          // in a state
	mostTests       = 3          // in a guard, beside those that the rules add
	mostFitting     = 80_000_000 // work, shared among the states
)

// A fit is the transitions of one state, and what they and their errors cost.
type fit struct {
	transitions []fsm.Transition
	tally       tally
	cost        cost
}

// A rule is a transition in the making.
type rule struct {
	*exit
	tests []*option
}

func (r rule) holds() set {
	holds := r.allowed
	for _, test := range r.tests {
		holds = holds.and(test.holds)
	}
	return holds
}

func (r rule) with(test *option) rule { return rule{r.exit, append(slices.Clip(r.tests), test)} }

func priceOf(rules ...rule) (sum cost) {
	for _, r := range rules {
		sum += transitionPrice
		for _, test := range r.tests {
			sum += test.price
		}
	}
	return sum
}

// A fitter improves one state's list of rules.
type fitter struct {
	*learner
	*table
	list  []rule
	cost  cost
	tried []mark // room for extend
}

// fit finds the transitions for some visits to one state.
func (l *learner) fit(g labelling, visits []visit) fit {
	if len(visits) == 0 {
		return fit{}
	}
	f := &fitter{learner: l, table: l.newTable(g, visits), cost: math.MaxInt}
	f.consider(nil)
	slices.SortStableFunc(f.exits, func(a, b exit) int { return b.taken.count() - a.taken.count() })
	limit := l.work + mostFitting/len(g.does)
	mayGoOn := func() bool { return l.work < limit && l.ctx.Err() == nil }
	for len(f.list) < mostTransitions && mayGoOn() {
		before, list := f.cost, f.list
		for i := 0; i < len(f.exits) && mayGoOn(); i++ {
			f.grow(list, len(list), &f.exits[i])
			if len(list) > 0 {
				f.grow(list, 0, &f.exits[i])
			}
		}
		if f.cost == before {
			break
		}
		f.revise()
	}
	result := fit{tally: f.tallyOf(f.list), cost: f.cost + statePrice}
	for _, r := range f.list {
		var guard fsm.Guard
		for _, test := range r.tests {
			guard = append(guard, test.Test)
		}
		result.transitions = append(result.transitions, fsm.Transition{Guard: guard.With(r.due), To: r.to})
	}
	return result
}

func (f *fitter) tallyOf(list []rule) (t tally) {
	none := make(set, len(f.all))
	f.newSlot(list, 0, &exit{allowed: none, taken: none}).try(none, none, &t)
	return t
}

func (f *fitter) consider(list []rule) {
	t := f.tallyOf(list)
	if total := f.noise.of(&t) + priceOf(list...); total < f.cost {
		f.list, f.cost = list, total
	}
}

// revise drops, moves and rewords single rules, for as long as that pays.
func (f *fitter) revise() {
	for before := cost(math.MaxInt); f.cost < before; {
		before = f.cost
		for i := 0; i < len(f.list); i++ {
			r, others := f.list[i], slices.Delete(slices.Clone(f.list), i, i+1)
			f.consider(others)
			for at := range len(others) + 1 {
				f.consider(slices.Insert(slices.Clone(others), at, r))
			}
			s := f.newSlot(others, i, r.exit)
			if len(r.tests) < mostTests {
				s.extend(r)
			}
			for j := range r.tests {
				shorter := rule{r.exit, slices.Delete(slices.Clone(r.tests), j, j+1)}
				f.consider(slices.Insert(slices.Clone(others), i, shorter))
				s.extend(shorter)
			}
		}
	}
}

// grow looks for a new rule at one place in a list, by a beam search over its tests.
func (f *fitter) grow(list []rule, at int, e *exit) {
	s, beam := f.newSlot(list, at, e), []rule{{exit: e}}
	if s.wanted.count() == 0 {
		return
	}
	f.consider(slices.Insert(slices.Clone(list), at, beam[0]))
	for range mostTests {
		var leads []lead
		for _, r := range beam {
			// No further test can do more than rid a rule of the ticks in which it is wrong.
			if len(r.tests) == 0 || !s.isPure(r) {
				leads = append(leads, s.extend(r)...)
			}
		}
		// A test that is only part of a guard does not pay yet, but tells much.
		beam = nil
		var chosen []set
		take := func(upTo int, rank func(*lead) cost) {
			for len(beam) < upTo {
				var best *lead
				for i := range leads {
					if leads[i].tells > 0 && (best == nil || rank(&leads[i]) < rank(best)) {
						best = &leads[i]
					}
				}
				if best == nil {
					return
				}
				best.tells = 0
				r := best.from.with(best.test)
				if holds := r.holds(); !slices.ContainsFunc(chosen, func(c set) bool { return slices.Equal(c, holds) }) {
					beam, chosen = append(beam, r), append(chosen, holds)
				}
			}
		}
		take(2, func(l *lead) cost { return -l.tells })
		take(3, func(l *lead) cost { return l.cost })
	}
}

// A slot is a place in a list, with what the other rules do worked out.
type slot struct {
	*fitter
	others []rule
	at     int
	taken  set // by visit: it leads to the slot's exit
	wanted set // and no rule foretells that to the tick
	open   set // no earlier rule holds
	fires  set // some rule holds
	right  set // and the first that does leads where the visit did
}

func (f *fitter) newSlot(others []rule, at int, e *exit) *slot {
	s := &slot{fitter: f, others: others, at: at, taken: e.taken, open: f.all, fires: make(set, len(f.all)), right: make(set, f.groups()*f.depth)}
	for index, r := range others {
		holds := r.holds()
		for i := range s.right {
			s.right[i] |= holds[i] &^ s.fires[i] & r.taken[i/f.depth]
		}
		for i := range holds {
			s.fires[i] |= holds[i]
		}
		if index < at {
			s.open = s.open.without(holds)
		}
	}
	for group := range f.groups() {
		s.wanted = append(s.wanted, e.taken[group]&^s.right[group*f.depth])
	}
	return s
}

// try tallies the list with a rule that holds in both sets. It returns the wanted ends at which
// that rule holds, and the other ticks in which it holds and no rule was right.
func (s *slot) try(base, test set, t *tally) (hits, others int) {
	*t = tally{missed: s.ended}
	depth, fires, right := s.depth, s.fires, s.right
	for group, wanted := range s.wanted {
		var foretold, holds uint64
		taken, first := s.taken[group], group*depth
		for i := first + depth - 1; i >= first; i-- {
			holds = base[i] & test[i]
			now := (right[i]&^holds | holds&taken) &^ foretold
			foretold |= now
			t.late[i-first] += bits.OnesCount64(now)
			t.ignored += bits.OnesCount64((fires[i] | holds) &^ foretold)
			others += bits.OnesCount64(holds &^ (right[i] & taken))
		}
		t.missed -= bits.OnesCount64(foretold)
		hits += bits.OnesCount64(holds & wanted)
	}
	for i := len(right); i < len(fires); i++ {
		holds := base[i] & test[i]
		t.ignored += bits.OnesCount64(fires[i] | holds)
		others += bits.OnesCount64(holds)
	}
	s.work += len(fires) + len(right) + 30
	return hits, others - hits
}

func (s *slot) isPure(r rule) bool {
	_, others := s.try(r.holds(), s.open, &tally{})
	return others == 0
}

// A lead is a rule with one more test, as it did in a slot.
type lead struct {
	from *rule
	test *option
	mark
}

type mark struct {
	cost  cost
	tells cost // about the wanted ends
}

// extend tries a rule with each further test, and returns the cheapest and the most telling of each family.
func (s *slot) extend(r rule) (leads []lead) {
	const coarse = 12 // thresholds of a family that are tried at first
	base, price := r.holds().and(s.open), priceOf(s.others...)+priceOf(r)
	ticks, ends := s.all.count(), s.wanted.count()
	chance := surprise(max(ends, 1), max(ticks, 1))
	var t tally
	leads = make([]lead, 0, 2*len(s.families))
	for _, family := range s.families {
		if len(family) == 0 {
			continue
		}
		s.tried = append(s.tried[:0], make([]mark, len(family))...)
		tried, cheapest, telling := s.tried, 0, 0
		try := func(i int) {
			if i < 0 || i >= len(family) || tried[i].cost > 0 {
				return
			}
			hits, others := s.try(base, family[i].holds, &t)
			tried[i].cost = s.noise.of(&t) + price + family[i].price
			if hits > 0 {
				tried[i].tells = cost(hits)*(chance-surprise(hits, hits+others)) - family[i].price + thresholdPrice
			}
			if tried[i].cost < tried[cheapest].cost {
				cheapest = i
			}
			if tried[i].tells > tried[telling].tells {
				telling = i
			}
		}
		stride := (len(family) + coarse - 1) / coarse
		for i := 0; i < len(family); i += stride {
			try(i)
		}
		try(len(family) - 1)
		for stride > 1 {
			stride = (stride + 1) / 2
			for _, i := range [...]int{cheapest - stride, cheapest + stride, telling - stride, telling + stride} {
				try(i)
			}
		}
		leads = append(leads, lead{&r, &family[cheapest], tried[cheapest]})
		if telling != cheapest {
			leads = append(leads, lead{&r, &family[telling], tried[telling]})
		}
		if best := tried[cheapest]; best.cost < s.cost {
			s.list, s.cost = slices.Insert(slices.Clone(s.others), s.at, r.with(&family[cheapest])), best.cost
		}
	}
	return leads
}
