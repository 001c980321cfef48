package race

import (
	"fmt"
	"math"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A melee is what some races came to. A car is pushed if it leaves the road within 3 s of a contact.
type melee struct{ races, pushed, excursions, offTrack, contacts, overtakes, seconds, retired float64 }

func (m *melee) add(r *race) {
	m.races++
	for before := make([]int, len(r.cars)); !r.Over(); {
		r.tick()
		for i := range r.cars {
			c := &r.cars[i]
			if c.excursions > before[i] && c.contacts > 0 && r.now-c.touchTick < 3/tickSeconds {
				m.pushed++
			}
			before[i] = c.excursions
		}
	}
	for _, c := range r.cars {
		m.excursions += float64(c.excursions)
		m.offTrack += float64(c.offTicks) * tickSeconds
		m.contacts += float64(c.contacts)
		m.overtakes += float64(c.overtook)
		m.seconds += c.seconds() / float64(len(r.cars))
		if c.retired {
			m.retired++
		}
	}
}

// crowd races the cars of race-grid for two laps, on circuits that a function draws.
func crowd(yielding bool, draw func(seed uint64) *mapfmt.Map, first, races uint64) (m melee) {
	agents := gridAgents()
	for seed := first; seed < first+races; seed++ {
		course := taskOn(draw(seed), "laps=2")
		course.firstRules = !yielding
		m.add(lineUp(course, seed, agents...))
	}
	return m
}

// ofWidth draws circuits with a road that swells and shrinks between two widths.
func ofWidth(draw func(uint64) *mapfmt.Map, least, most float64) func(uint64) *mapfmt.Map {
	return func(seed uint64) *mapfmt.Map {
		m := draw(seed)
		for i, node := range m.Objects {
			m.Objects[i] = trackThrough(geom.Lerp(least, most, (1+math.Sin(node.At.X/30))/2)/2, node.At).Objects[0]
		}
		return m
	}
}

func TestCarsYieldWhereTheRoadNarrows(t *testing.T) {
	t.Parallel()
	narrowing := ofWidth(randomTrack, 4, 9)
	before, now := crowd(false, narrowing, 4, 4), crowd(true, narrowing, 4, 4)
	if before.pushed < 3 || now.excursions+now.contacts+now.retired > 0 || now.overtakes < before.overtakes/2 {
		t.Errorf("without yielding %+v, and with it %+v", before, now)
	}
}

// The figures are those of release c97147a.
func TestTheFirstRulesRaceAsTheyDid(t *testing.T) {
	t.Parallel()
	params := must.Get(sim.Defaults(spec.Params).With("laps", "1"))
	course := must.Get(World{}.FirstRules().NewTask(ofWidth(randomTrack, 4, 9)(4), params))
	var out sim.Outcome
	sim.TickWhile(must.Get(course.NewScene(4, append(gridAgents(), sim.Agent{Machine: genome(racer)}))), &out, nil)
	if got := fmt.Sprintf("%.3f", out.Measures); got != "[9.000 74.451 0.000 9.000 1045.264 0.000 5.900 14.000 16.000]" {
		t.Error(got)
	}
}

func BenchmarkCrowds(b *testing.B) {
	for _, c := range []struct {
		name string
		draw func(uint64) *mapfmt.Map
	}{
		{"4.5-6m", ofWidth(randomTrack, 4.5, 6)}, {"4-9m", ofWidth(randomTrack, 4, 9)}, {"6-7m", ofWidth(randomTrack, 6, 7)},
		{"hairpins-6-8m", ofWidth(surveyedTrack, 6, 8)}, {"hairpins-7-16m", surveyedTrack},
	} {
		for _, yielding := range []bool{false, true} {
			b.Run(fmt.Sprint(c.name, "/yielding=", yielding), func(b *testing.B) {
				for b.Loop() {
					m := crowd(yielding, c.draw, 1000, 50)
					b.ReportMetric(m.pushed, "pushed")
					b.ReportMetric(m.excursions, "excursions")
					b.ReportMetric(m.offTrack, "s-off")
					b.ReportMetric(m.contacts, "contacts")
					b.ReportMetric(m.overtakes, "overtakes")
					b.ReportMetric(m.retired, "retired")
					b.ReportMetric(m.seconds/m.races, "s/race")
				}
			})
		}
	}
}
