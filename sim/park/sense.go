package park

import (
	"image"
	"math"

	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

// How far sounds carry, in cells. Walls do not stop them.
const (
	footsteps = 3
	splashing = 7
	creaking  = 10 // of a ride in use
	voice     = 7
)

const maxPercepts = 10

// senses are what an agent takes in, and the ground that it has seen.
type senses struct {
	looked      bool // the view is from its centre, towards lookedTo, on the present land
	charted     bool // something new, since the route was last checked
	lookedTo    int
	view        terrain.Patch
	company     percepts
	attractions percepts
	chart       terrain.Chart
}

// A percept is a thing that is seen or heard now.
type percept struct {
	thing  id
	seen   bool
	weight float32
}

// percepts holds the weightiest.
type percepts struct {
	count int
	list  [maxPercepts]percept
}

func (p *percepts) held() []percept { return p.list[:p.count] }

// analyse weighs a percept: 1 for what is seen close by, less with distance, and half if it is only heard.
func (p *percepts) analyse(thing id, seen bool, apart int, interest float64) {
	weight := float32(max(0.3, 1-math.Sqrt(float64(apart))/(2*terrain.Range)) * interest)
	if !seen {
		weight /= 2
	}
	slot := p.count
	if slot < maxPercepts {
		p.count++
	} else {
		slot = 0
		for i := range p.list {
			if p.list[i].weight < p.list[slot].weight {
				slot = i
			}
		}
		if p.list[slot].weight >= weight {
			return
		}
	}
	p.list[slot] = percept{thing, seen, weight}
}

// look renews the view if the agent has moved or turned, and reports whether it
// has charted anything since the last report.
func (s *scene) look(a *agent) (news bool) {
	s.renewView(a)
	news, a.charted = a.charted, false
	return news
}

func (s *scene) renewView(a *agent) {
	if a.looked && a.view.Center == a.at && a.lookedTo == a.facing {
		return
	}
	var seat image.Rectangle
	if s.seated(a) {
		seat = s.fixture(a.using).box
	}
	s.task.eyes[a.layer()].Look(&a.view, s.land, a.at, a.facing, seat)
	a.looked, a.lookedTo, a.charted = true, a.facing, a.chart.Note(&a.view, s.land) || a.charted
}

// interest doubles the weight of one's own child, and of what one is after.
func (s *scene) interest(a *agent, thing id) float64 {
	if thing == a.target() || thing < firstFixture && a.parentOf(s.agent(thing)) {
		return 2
	}
	return 1
}

func (a *agent) parentOf(other *agent) bool {
	return a.role == adult && other.role == child && a.family == other.family && a.family != 0
}

// sense is the first two steps of the cycle: it sees, hears and analyses.
func (s *scene) sense(a *agent) {
	s.renewView(a)
	a.company.count, a.attractions.count = 0, 0
	crowd, earshot := s.crowd(), &s.task.earshot
	for layer := range crowd.held {
		if layer == 1 && a.role == adult {
			break // adults take no notice of birds
		}
		for p := range a.view.Among(crowd.held[layer], earshot) {
			other := s.agent(crowd.holder(layer, p))
			if seen := a.view.Has(p); other != a && other.at == p && (seen || other.moving() && other.role != bird) {
				a.company.analyse(other.id, seen, terrain.Apart(a.at, p), s.interest(a, other.id))
			}
		}
	}
	for _, index := range s.nearby(a.at) {
		mark, which := s.landmarks[index], firstFixture+id(index)
		apart := terrain.Apart(a.at, mark.at())
		if mark.forBirds != (a.role == bird) || apart > (terrain.Range+2)*(terrain.Range+2) {
			continue
		}
		heard := mark.heard > 0 && apart <= int(mark.heard)*int(mark.heard) || apart <= creaking*creaking && s.use(which).speed > 0
		if seen := a.view.Touches(mark.box()); seen || heard {
			a.attractions.analyse(which, seen, apart, s.interest(a, which))
		}
	}
}

// How many cycles pass between two sweeps of a memory.
const faceCycles, placeCycles = 4, 20

// decays are the memory's half-lives, in seconds.
func decays() (places, faces memory.Decay) {
	return memory.NewDecay(placeCycles*cycleSeconds, [...]float64{memory.There: 900, memory.Taken: 60, memory.Liked: 1, memory.Barred: 240}),
		memory.NewDecay(faceCycles*cycleSeconds, [...]float64{memory.There: 12, memory.Taken: 10, memory.Liked: 1200, memory.Barred: 30})
}

// learn is the third step: seeing strengthens, contradiction corrects, and time fades.
func (s *scene) learn(a *agent) {
	for _, p := range a.attractions.held() {
		mark := s.landmarks[p.thing-firstFixture]
		if neuron := s.notice(&a.places, p, uint8(mark.kind), mark.at()); p.seen {
			neuron.Learn(memory.Taken, s.fullness(a, p.thing), 0.95)
		}
	}
	for _, p := range a.company.held() {
		if other := s.agent(p.thing); a.role != bird {
			if neuron := s.notice(&a.faces, p, uint8(other.role), other.at); p.seen {
				neuron.Learn(memory.Taken, truth(other.pose.Busy() && other.partner != a.id), 0.95)
				if a.parentOf(other) {
					neuron.Learn(memory.Liked, 1, 1) // so that no stranger takes its neuron
				}
			}
		}
	}
	if sought := a.recall(a.target()); sought != nil {
		s.correct(a, sought)
	}
	turn := s.now/cycleTicks + int(a.id)
	if turn%faceCycles == 0 {
		s.correctAll(a, &a.faces)
		a.faces.Fade(s.task.facesFade)
	}
	if s.site != s.task.site { // only the user moves fixtures
		s.correctAll(a, &a.places)
	}
	if turn%placeCycles == 0 {
		a.places.Fade(s.task.placesFade)
	}
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (s *scene) notice(net *memory.Net, p percept, kind uint8, at spot) *memory.Neuron {
	neuron := net.Notice(p.thing, kind, at)
	neuron.Learn(memory.There, 1, min(1, float64(p.weight)))
	if p.seen {
		neuron.See(s.now)
	}
	return neuron
}

// fullness is the share of a fixture's usable seats that others hold.
func (s *scene) fullness(a *agent, which id) float64 {
	if mark := s.landmarks[which-firstFixture]; mark.queues {
		return s.queueFullness(a, which)
	} else if mark.room > 0 {
		return min(1, float64(s.use(which).others(a.id))/float64(mark.room))
	}
	return 1
}

// correct unlearns a thing whose place is in view without it. With its
// attention full, the agent cannot tell.
func (s *scene) correct(a *agent, n *memory.Neuron) {
	present := &a.company
	if n.Thing >= firstFixture {
		present = &a.attractions
	}
	if n.Seen() != s.now && present.count < maxPercepts && a.view.Has(n.At()) {
		n.Learn(memory.There, 0, 0.6)
	}
}

func (s *scene) correctAll(a *agent, net *memory.Net) {
	for i := range net.Neurons() {
		s.correct(a, &net.Neurons()[i])
	}
}
