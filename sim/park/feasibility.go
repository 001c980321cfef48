package park

import (
	"math"

	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// A prospect is a goal's feasibility, the reason for it, and the thing to go for.
type prospect struct {
	feasibility float64
	why         string
	target      id
}

// The reasons that a fuzzy rule can give.
const (
	freeInSight = "in sight and free"
	fillingUp   = "in sight, filling up"
	justSeen    = "seen a moment ago"
	remembered  = "only remembered"
	taken       = "taken"
	outOfReach  = "cannot be reached"
	notThere    = "not where it was"
)

// rising is a fuzzy set whose membership climbs from 0 at one value to 1 at another.
func rising(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) }

// The rules that infer more from what the memory recalls.
func isFriend(n *memory.Neuron) bool { return n.Recall(memory.Liked) >= 0.5 }
func isTaken(n *memory.Neuron) bool  { return n.Recall(memory.Taken) >= 0.8 }
func isBarred(n *memory.Neuron) bool { return n.Recall(memory.Barred) >= 0.5 }

// inSight is 1 for what was seen within the last two seconds, the time of a look round.
func (s *scene) inSight(n *memory.Neuron) float64 {
	return 1 - rising(float64(s.now-n.Seen()), 2*second, 5*second)
}

// fuzzyFeasibility is the mean of the rules' outputs, each weighted by the
// least of its premises. The premises are from 0 to 1.
func fuzzyFeasibility(inSight, there, fullness float64) float64 {
	free, full := 1-rising(fullness, 0.05, 0.5), rising(fullness, 0.7, 0.8)
	filling, known := 1-max(free, full), rising(there, 0.1, 0.6)
	recalled, forgotten := min(1-inSight, known), min(1-inSight, 1-known)
	var sum, weight float64
	for _, rule := range [...]struct{ strength, output float64 }{
		{min(inSight, free), intent.Full},
		{min(inSight, filling), 60},
		{min(recalled, free), 30},
		{min(recalled, filling), 20},
		{full, 0},
		{forgotten, 0},
	} {
		sum, weight = sum+float64(rule.strength*rule.output), weight+rule.strength
	}
	return sum / weight
}

// judge applies the rules to one thing. With shared, its being taken is no hindrance.
func (s *scene) judge(n *memory.Neuron, shared bool) prospect {
	fullness := n.Recall(memory.Taken)
	if shared {
		fullness = 0
	}
	sight := s.inSight(n)
	p := prospect{fuzzyFeasibility(sight, n.Recall(memory.There), fullness), remembered, n.Thing}
	switch {
	case isBarred(n):
		p.feasibility, p.why = 0, outOfReach
	case !shared && isTaken(n):
		p.feasibility, p.why = 0, taken
	case p.feasibility == 0:
		p.why = notThere
	case sight == 1 && fullness < 0.1:
		p.why = freeInSight
	case sight == 1:
		p.why = fillingUp
	case sight > 0:
		p.why = justSeen
	}
	return p
}

// survey judges the wanted things in a memory. A goal keeps its target while that
// is feasible. Otherwise it is as feasible as the best thing, and aims for the best for its distance.
func (s *scene) survey(a *agent, net *memory.Net, current id, shared bool, none string, wanted func(*memory.Neuron) bool) prospect {
	if n := net.Find(current); n != nil && wanted(n) {
		if kept := s.judge(n, shared); kept.feasibility > 0 {
			return kept
		}
	}
	best, most := prospect{why: none}, -1.0
	neurons := net.Neurons()
	for i := range neurons {
		if n := &neurons[i]; wanted(n) {
			p := s.judge(n, shared)
			if worth := p.feasibility / (10 + math.Sqrt(float64(terrain.Apart(a.at, n.At())))); worth > most || worth == most && n.Thing == current {
				best.target, most = p.target, worth
			}
			if p.feasibility > best.feasibility || best.feasibility == 0 && best.target == p.target {
				best.feasibility, best.why = p.feasibility, p.why
			}
		}
	}
	return best
}

// atA returns the feasibility of a goal that needs a seat of some kind.
func atA(k kind) func(*scene, *agent, *errand) prospect {
	none := "no " + k.String() + " known"
	return func(s *scene, a *agent, e *errand) prospect {
		return s.survey(a, &a.places, e.target, false, none, func(n *memory.Neuron) bool { return kind(n.Kind) == k })
	}
}

// recall returns the neuron of a fixture or an agent, or nil.
func (a *agent) recall(thing id) *memory.Neuron {
	if thing == 0 {
		return nil
	} else if thing >= firstFixture {
		return a.places.Find(thing)
	}
	return a.faces.Find(thing)
}

// bar notes that going to a thing came to nothing.
func (a *agent) bar(thing id, rate float64) {
	if n := a.recall(thing); n != nil {
		n.Learn(memory.Barred, 1, rate)
	}
}
