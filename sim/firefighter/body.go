package firefighter

import (
	"math"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/nav"
)

// Energy is counted in thousandths, so that skipping ticks rounds nothing.
const (
	energyUnit   = 1000
	standEnergy  = 10   // a tick
	walkEnergy   = 1000 // a tick at speed 10; it grows with the square of speed
	shootEnergy  = 2000
	refillEnergy = 1000
)

// A site is what the agents share.
type site struct {
	task     *task
	planner  planner
	flames   []flame // by falling priority
	burning  int
	chargers []cell
	nearest  []uint8 // by cell, the cheapest charger to reach; nil if there is one
}

type flame struct {
	at      cell
	takers  int16 // the agents whose target it is
	out     bool
	removed bool // out, but by the user
}

const noFlame = -1

// claim takes the highest flame, looking from first on. With a dispatcher, that is one which nobody has.
func (s *site) claim(first int) int {
	for i := first; i < len(s.flames); i++ {
		if f := &s.flames[i]; !f.out && (f.takers == 0 || !s.task.dispatched) {
			f.takers++
			return i
		}
	}
	return noFlame
}

func (s *site) chargerFor(c cell) cell {
	if s.nearest == nil {
		return s.chargers[0]
	}
	return s.chargers[s.nearest[c]]
}

// traits are an agent's parameters in the units of the rules.
type traits struct {
	tank, startCharges int
	stride             nav.Cost // a tick
	walking, battery   int64    // energy a tick, and in all; 0 is unlimited
}

func (t *task) traitsOf(agent sim.Agent) traits {
	speed, tank := agent.Param(t.params, "speed"), int(agent.Param(t.params, "tank"))
	return traits{
		tank:         tank,
		startCharges: min(tank, int(agent.Param(t.params, "charges"))),
		stride:       max(1, nav.Cost(math.Round(speed*tickSeconds/t.grid.CellSize*float64(nav.Unit)))),
		walking:      standEnergy + int64(math.Round(walkEnergy*speed*speed/100)),
		battery:      int64(math.Ceil(agent.Param(t.params, "energy") * energyUnit)),
	}
}

// A tally is what an agent has done.
type tally struct{ flamesOut, refills, needless, changes, ticks, energy int64 }

func (t tally) plus(u tally, times int64) tally {
	return tally{
		t.flamesOut + u.flamesOut*times, t.refills + u.refills*times, t.needless + u.needless*times,
		t.changes + u.changes*times, t.ticks + u.ticks*times, t.energy + u.energy*times,
	}
}

func (t tally) report(out *sim.Outcome, solved bool, runner *fsm.Runner) {
	out.Set(solved, runner, float64(t.flamesOut), float64(t.refills), float64(t.needless),
		float64(t.changes), float64(t.ticks), float64(t.energy)/energyUnit)
}

// A body is the rules for one agent. It stands on a cell until it has paid the
// whole cost of the next.
type body struct {
	site   *site
	runner *fsm.Runner
	traits
	tally

	at      cell
	doused  cell // where it last put a flame out
	target  int  // a flame, or noFlame
	charges int

	errand  int // the action that set the destination, or 0
	goal    cell
	planned bool
	route   route
	step    int      // where at is on the route
	walked  nav.Cost // along the route
	urged   bool     // a walking action was updated this tick
}

func (b *body) start(at cell) {
	*b = body{site: b.site, runner: b.runner, traits: b.traits, at: at, charges: b.startCharges, goal: nowhere}
	b.target = b.site.claim(0)
	b.runner.Start(b)
}

func (b *body) exhausted() bool { return b.battery > 0 && b.energy >= b.battery }

func (b *body) spend(energy int64) {
	b.energy += energy
	if b.exhausted() {
		b.energy = b.battery
	}
}

// tick lives one tick, and reports whether a transition fired.
func (b *body) tick() (fired bool) {
	b.urged = false
	fired = !b.exhausted() && b.runner.Tick(b)
	if fired {
		b.changes++
	}
	b.pass(1)
	return fired
}

// pass lets ticks go by in which no transition fires. While the agent walks,
// they must not be more than the route takes.
func (b *body) pass(ticks int64) {
	b.ticks += ticks
	rate, walking := int64(standEnergy), b.walks()
	if walking {
		rate = b.walking
	}
	if b.battery > 0 {
		ticks = min(ticks, ceilDiv(b.battery-b.energy, rate))
	}
	b.spend(ticks * rate)
	if walking {
		b.walked += nav.Cost(ticks) * b.stride
		b.step = b.route.reached(b.step, b.walked)
		b.at = b.route.cells[b.step]
	}
}

// walks reports whether the agent is on its way somewhere.
func (b *body) walks() bool {
	if !b.urged || b.exhausted() {
		return false
	}
	if !b.planned { // spares a call in most ticks
		b.plan()
	}
	return b.step+1 < len(b.route.cells)
}

// plan finds the route when it is first needed: many machines leave a walking
// state before they take a step.
func (b *body) plan() {
	if region := b.site.task.region; !b.planned && b.goal != nowhere && region[b.at] == region[b.goal] {
		b.route = b.site.planner.plan(b.at, b.goal)
	}
	b.planned = true
}

// setOut begins an errand from where the agent stands; 0 ends one.
func (b *body) setOut(errand int) {
	if b.planned {
		b.planned, b.route = false, route{}
	}
	b.errand, b.goal, b.step, b.walked = errand, nowhere, 0, 0
	if errand == goToFlame && b.target != noFlame {
		b.goal = b.site.flames[b.target].at
	} else if errand == goToCharger {
		b.goal = b.site.chargerFor(b.at)
	}
}

// Enter implements [fsm.Agent].
func (b *body) Enter(action int) {
	switch action {
	case goToFlame, goToCharger:
		b.setOut(action)
	case shoot:
		if b.charges > 0 && b.Condition(nearFlame) {
			b.site.flames[b.target].out = true
			b.doused = b.site.flames[b.target].at
			b.site.burning--
			b.charges--
			b.flamesOut++
			b.target = b.site.claim(0)
		}
		b.spend(shootEnergy)
	case refill:
		if b.Condition(nearCharger) {
			b.refills++
			if b.charges > 0 {
				b.needless++
			}
			b.charges = b.tank
		}
		b.spend(refillEnergy)
	case otherFlame:
		b.turnToOtherFlame()
	}
}

// Update implements [fsm.Agent]. Two walking actions in series still take one stride.
func (b *body) Update(action int) {
	b.urged = b.urged || action == goToFlame || action == goToCharger
}

// Exit implements [fsm.Agent].
func (b *body) Exit(action int) {
	if action == b.errand {
		b.setOut(0)
	}
}

// Condition implements [fsm.Senses].
func (b *body) Condition(number int) bool { return b.conditionAt(number, b.at) }

// Sensor implements [fsm.Senses].
func (b *body) Sensor(number int) float64 { return b.sensorAt(number, b.at) }

func (b *body) conditionAt(number int, at cell) bool {
	switch t := b.site.task; number {
	case empty:
		return b.charges == 0
	case moreFlames:
		return b.target != noFlame
	case nearFlame:
		return b.target != noFlame && t.apart(at, b.site.flames[b.target].at) <= t.shootReach.squared
	case flameTaken:
		return b.target != noFlame && b.site.flames[b.target].takers > 1
	default:
		return t.apart(at, b.site.chargerFor(at)) <= t.refillReach.squared
	}
}

func (b *body) sensorAt(number int, at cell) float64 {
	switch {
	case number == chargesLeft:
		return float64(b.charges)
	case number == chargerDistance:
		return b.site.task.distance(at, b.site.chargerFor(at))
	case b.target == noFlame:
		return math.Inf(1)
	}
	return b.site.task.distance(at, b.site.flames[b.target].at)
}

// changesWithPlace reports whether walking can change a test's answer.
func changesWithPlace(test fsm.Test) bool {
	if test.Numeric() {
		return test.Input == flameDistance || test.Input == chargerDistance
	}
	return test.Input == nearFlame || test.Input == nearCharger
}
