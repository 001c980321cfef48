package park

import (
	"fmt"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/park/internal/intent"
	"github.com/mooreland/mooreland/sim/park/internal/memory"
	"github.com/mooreland/mooreland/sim/park/internal/pose"
	"github.com/mooreland/mooreland/sim/park/internal/terrain"
)

type spot = terrain.Spot

// An id is an agent's place in the scene's list, from 1, or a fixture's from
// firstFixture. 0 is nobody.
type id = int32

const firstFixture id = 10_000

// A role is what an agent is, or a set of those.
type role uint8

const (
	adult role = 1 << iota
	child
	bird

	people = adult | child
)

func (r role) String() string { return [...]string{adult: "adult", child: "child", bird: "bird"}[r] }

// A number is a trait or a feeling that a scenario can set and the user can turn.
type number int

const (
	sociability number = iota
	dynamism
	energy
	shyness
	thirst
	hunger
	numbers
)

func (n number) param() sim.Param {
	text := [numbers][2]string{
		{"sociability", "The trait S: a liking for company"},
		{"dynamism", "The trait D: a liking for movement"},
		{"energy", "The feeling r: effort uses it up, and rest restores it"},
		{"shyness", "The feeling t: company lowers it"},
		{"thirst", "A person's; at 100 it interrupts anything"},
		{"hunger", "A bird's"},
	}[n]
	return sim.Param{Name: text[0], Help: text[1], Max: intent.Full}
}

// A psyche is an agent's traits and feelings, each from 0 to 100. Anxiety and
// boredom are in the active goal's record.
type psyche struct {
	levels         [numbers + maxFeelings]float64
	cheer          float64
	fear, tameness float64 // a bird's
}

func (p *psyche) change(n number, by float64) { p.levels[n] = within(p.levels[n] + by) }

func within(level float64) float64 { return min(max(level, 0), intent.Full) }

// An agent is a person or a bird. It holds what others can see and what every
// tick needs. The rest is in its mind, so that a big crowd's bodies fit the cache.
type agent struct {
	id      id
	partner id // in talk
	role    role
	gone    bool
	family  int
	body
	longestStall int // in ticks
	*mind
}

// clone returns an agent that goes on independently.
func (a agent) clone() agent {
	a.mind = new(*a.mind)
	a.chart = a.chart.Clone()
	if a.runner != nil {
		a.runner = a.runner.Clone()
	}
	return a
}

// A mind has first what every cycle needs.
type mind struct {
	goals    []*goal
	settings []float64   // the scene's
	queuing  id          // the fixture in whose queue it is
	runner   *fsm.Runner // in place of the intention planner
	glances  int         // left to take, between two goals
	hosting  bool        // it began the talk
	hailed   id          // by someone who waits for an answer
	psyche
	senses
	places, faces memory.Net
	tally
	intent  intent.Planner
	errands [intent.MaxGoals]errand

	aim     terrain.Aim
	visited [10]spot // where its latest strolls turned
	dice    uint64
	name    string
	outfit  int
	speech  string
	silent  int // the tick when the speech ends
	story   story
	part    part
}

// A body is where an agent is, and how it moves.
type body struct {
	pose      pose.Pose
	squeezing bool // past another, who takes the opposite step
	rising    bool // from its seat, as soon as there is room
	leftward  bool
	using     id   // the fixture whose seat it holds
	at, next  spot // equal, unless it is in mid-step

	place, before sim.Point // in cells, at this tick and the last
	route         []spot    // replaced and never edited
	done, whole   int       // ticks of the step
	stalled       int       // ticks without progress

	seat     int
	facing   int
	pace     float64 // its own share of the usual speed
	arrived  int     // the tick when its last step ended
	waited   int     // ticks, for the next cell
	rerouted bool    // since the last step
	trail    trail
}

// A trail is the latest cells that were new to a body, each from 1.
type trail [8]mapfmt.Cell

func (b *body) moving() bool { return b.at != b.next }

// seated reports whether it is on a bench or a ride, or getting on or off.
func (s *scene) seated(a *agent) bool { return a.using != 0 && s.fixture(a.using).mounted }

func (b *body) turn(direction int) {
	b.facing = direction & 7
	if x := terrain.Heading(b.facing).X; x != 0 {
		b.leftward = x < 0
	}
}

// face turns to a cell, unless it is the body's own.
func (b *body) face(p spot) {
	if p != b.at {
		b.turn(terrain.Direction(p.Sub(b.at)))
	}
}

// chance returns the agent's next random number, from 0 up to 1.
func (a *agent) chance() float64 {
	a.dice = kit.DeriveSeed(a.dice)
	return float64(a.dice>>11) / (1 << 53)
}

func (a *agent) between(least, most float64) float64 {
	return least + float64((most-least)*a.chance())
}

func (a *agent) pick(n int) int { return int(a.chance() * float64(n)) }

// personName names the people in turn, from 1.
func personName(number int) string {
	names := [...]string{
		"Ada", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo", "Kai", "Lena", "Max", "Nia", "Omar", "Pia",
		"Quin", "Rosa", "Sam", "Tess", "Uma", "Vic", "Wen", "Xavi", "Yara", "Zoe", "Alma", "Bo", "Cruz", "Dina", "Eli", "Fay",
	}
	name := names[(number-1)%len(names)]
	if round := (number - 1) / len(names); round > 0 {
		return fmt.Sprint(name, " ", round+1)
	}
	return name
}

func (s *scene) say(a *agent, words string) { a.speech, a.silent = words, s.now+25 }
