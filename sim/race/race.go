package race

import (
	"math"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/driver"
	"github.com/mooreland/mooreland/sim/kit"
	"github.com/mooreland/mooreland/sim/track"
)

// An entry is a car and its driver's plan, ready for any number of races.
type entry struct {
	name   string
	plan   *driver.Plan
	scored bool // it is an agent, and no rival that the world added
}

// A car is an entry in a race.
type car struct {
	chassis
	task *task
	road *track.Road
	entry
	driver driver.Driver
	record

	runner   *fsm.Runner // if a machine works the pedals,
	action   int
	passing  bool
	isPerson bool // or if a person drives
	held     sim.Controls
}

func (c *car) drive(others []*driver.Car) driver.Controls {
	switch {
	case c.retired:
		return driver.Controls{Brake: c.Mass * c.Grip}
	case c.isPerson:
		return c.byKeys()
	case c.runner != nil:
		return c.byMachine(others)
	}
	return c.driver.Drive(others...)
}

// A record is how a car's race has gone. It stops changing when the race is done.
type record struct {
	progress                       float64   // metres past the start line
	lapEnds                        []float64 // in seconds
	ticks, offTicks, edgeTicks     int
	excursions, contacts, overtook int
	finished, retired              bool

	mark                float64 // the progress at markTick
	markTick, touchTick int
}

func (r *record) done() bool { return r.finished || r.retired }

func (r *record) lapTime(lap int) float64 {
	if lap == 0 {
		return r.lapEnds[0]
	}
	return r.lapEnds[lap] - r.lapEnds[lap-1]
}

// bestLap is 0 until there is one.
func (r *record) bestLap() (best float64) {
	for lap := range r.lapEnds {
		if best == 0 || r.lapTime(lap) < best {
			best = r.lapTime(lap)
		}
	}
	return best
}

func (r *record) seconds() float64 {
	if r.finished {
		return r.lapEnds[len(r.lapEnds)-1]
	}
	return float64(r.ticks) * tickSeconds
}

// A race is the rules.
type race struct {
	task *task
	cars []car
	now  int
	led  []bool // for each pair of cars, whether the first was last clearly ahead
}

func (r *race) tick() {
	r.now++
	running := make([]*driver.Car, 0, maxCars+1)
	for i := range r.cars {
		if !r.cars[i].retired {
			running = append(running, &r.cars[i].driver.Car)
		}
	}
	for i := range r.cars {
		c := &r.cars[i]
		c.move(c.drive(running), c.driver.OnRoad())
	}
	for i := range r.cars {
		for j := range i {
			r.meet(i, j)
		}
	}
	for i := range r.cars {
		r.cars[i].advance()
	}
}

// meet settles what passes between two cars. Where the track crosses itself,
// one stretch bridges the other.
func (r *race) meet(i, j int) {
	const hardEnough, oneContact = 0.3, 50 // m/s, and ticks
	a, b := &r.cars[i], &r.cars[j]
	reach := (max(a.Length, a.Width) + max(b.Length, b.Width)) / 2
	if lead, led := a.progress-b.progress, &r.led[i*len(r.cars)+j]; math.Abs(lead) > reach && *led != (lead > 0) {
		*led = lead > 0
		if a.done() || b.done() {
			return
		} else if *led {
			a.overtook++
		} else {
			b.overtook++
		}
	}
	if away := a.At.Sub(b.At); away.Dot(away) > reach*reach || a.retired || b.retired ||
		math.Abs(a.road.Between(a.driver.Place, b.driver.Place)) > 2*reach+6*a.road.Radius[a.driver.Index] || collide(&a.chassis, &b.chassis) < hardEnough {
		return
	}
	for _, c := range [2]*car{a, b} {
		if !c.done() && (c.contacts == 0 || r.now > c.touchTick+oneContact) {
			c.contacts++
		}
		c.touchTick = r.now
	}
}

// A car retires if it gains under so many metres in so many ticks with none in
// its way, besides what its machine's timers may take, or when the race has lasted four hours.
const stuckMetres, stuckTicks, mostTicks = 15, 1000, 720_000

// advance finds the car on the road, and keeps its record.
func (c *car) advance() {
	before := c.driver.Spot
	c.driver.Observe(c.State, tickSeconds)
	gain := c.road.Between(before.Place, c.driver.Place)
	c.progress += gain
	if c.done() {
		return
	}
	c.ticks++
	if !c.driver.OnRoad() {
		c.offTicks++
		if before.Clearance >= 0 || c.excursions == 0 {
			c.excursions++
		}
	}
	if c.driver.Clearance < c.Width/2 {
		c.edgeTicks++
	}
	if beyond := c.progress - float64(float64(len(c.lapEnds)+1)*c.road.Length); beyond >= 0 {
		c.lapEnds = append(c.lapEnds, (float64(c.ticks)-beyond/gain)*tickSeconds)
		c.finished = len(c.lapEnds) == c.task.laps
	}
	if c.progress > c.mark+stuckMetres {
		c.mark, c.markTick = c.progress, c.ticks
	} else if c.driver.Outlook().Waiting {
		c.markTick++ // waiting behind another car is not being stuck
	}
	overdue := c.ticks - c.markTick - stuckTicks
	stuck := overdue > 0 && !c.isPerson && (c.runner == nil || overdue > c.runner.Machine().Wait())
	// Or a machine could finish on full throttle, across the grass.
	disqualified := c.runner != nil && float64(c.offTicks)*tickSeconds > c.task.offLimit*float64(len(c.lapEnds)+1)
	c.retired = !c.finished && (stuck || disqualified || c.ticks >= mostTicks)
}

// Over implements [sim.Scene].
func (r *race) Over() bool {
	for i := range r.cars {
		if c := &r.cars[i]; c.scored && !c.done() {
			return false
		}
	}
	return true
}

// Outcome implements [sim.Scene].
func (r *race) Outcome(out *sim.Outcome) { r.sum(out, func(c *car) bool { return c.scored }) }

// sum adds up the measures of some cars, but for the best lap, which is the best of all.
func (r *race) sum(out *sim.Outcome, counts func(*car) bool) {
	var laps, best, off, progress, seconds, excursions, edge, contacts, overtakes float64
	var runner *fsm.Runner
	solved, first := true, true
	for i := range r.cars {
		c := &r.cars[i]
		if !counts(c) {
			continue
		}
		if first {
			runner, first = c.runner, false
		}
		if lap := c.bestLap(); best == 0 || lap > 0 && lap < best {
			best = lap
		}
		solved = solved && c.finished
		laps += float64(len(c.lapEnds))
		off += float64(float64(c.offTicks) * tickSeconds)
		edge += float64(float64(c.edgeTicks) * tickSeconds)
		progress += kit.Clamp(c.progress/c.road.Length, float64(len(c.lapEnds)), float64(c.task.laps))
		seconds += c.seconds()
		excursions += float64(c.excursions)
		contacts += float64(c.contacts)
		overtakes += float64(c.overtook)
	}
	out.Set(solved, runner, laps, best, off, progress, seconds, excursions, edge, contacts, overtakes)
}

// clone returns a race that goes on independently.
func (r *race) clone() race {
	twin := race{r.task, slices.Clone(r.cars), r.now, slices.Clone(r.led)}
	for i := range twin.cars {
		c := &twin.cars[i]
		c.lapEnds = slices.Clone(c.lapEnds)
		if c.runner != nil {
			c.runner = c.runner.Clone()
		}
	}
	return twin
}
