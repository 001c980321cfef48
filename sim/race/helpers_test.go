package race

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/track"
)

var (
	spec      = World{}.Spec()
	ownTracks = []string{"circuit", "oval", "eight", "hairpins", "chicanes"}
)

func load(name string) *mapfmt.Map {
	return must.Get(setup.LoadMap([]sim.World{World{}}, name, mapfmt.Options{})).Map
}

func published(t testing.TB, name string) *mapfmt.Map {
	return load(testenv.Data(t, "tracks/"+name+".csv"))
}

// taskOn takes settings as key=value.
func taskOn(m *mapfmt.Map, settings ...string) *task {
	params := sim.Defaults(spec.Params)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		params = must.Get(params.With(key, value))
	}
	return must.Get(World{}.NewTask(m, params)).(*task)
}

func lineUp(t *task, layout uint64, agents ...sim.Agent) *race {
	var machines []*fsm.Machine
	for _, agent := range agents {
		machines = append(machines, agent.Machine)
	}
	r := &race{task: t}
	r.start(must.Get(t.field(agents)), machines, layout)
	return r
}

func (r *race) play() *race {
	for !r.Over() {
		r.tick()
	}
	return r
}

func alone(t *task, builtin string) *car {
	return &lineUp(t, 1, sim.Agent{Builtin: builtin}).play().cars[0]
}

func trackThrough(radius float64, points ...sim.Point) *mapfmt.Map {
	m := mapfmt.New(100, 100)
	for _, at := range points {
		m.Objects = append(m.Objects, mapfmt.Object{Kind: nodeID, At: at}.With(radiusAttr, textfile.Format(radius)))
	}
	return m
}

// randomTrack draws a circuit whose middle a car can steer round: narrow or wide, smooth or
// winding, with few nodes or many, either way round, and a third of them crossing themselves.
func randomTrack(seed uint64) *mapfmt.Map {
	r := rand.New(rand.NewPCG(seed, 9))
	between := func(low, high float64) float64 { return low * math.Pow(high/low, r.Float64()) }
	crosses, radius, spacing, tight := seed%3 == 0, between(2.2, 10), between(0.7, 70), between(10, 40)
	for {
		size, count, winding := between(60, 450), 5+r.IntN(14), r.Float64()
		var corners []sim.Point
		for i := range count {
			angle := 2 * math.Pi * (float64(i) + 0.5*r.Float64()) / float64(count)
			at := geom.Polar(size*(1-0.75*winding*r.Float64()), angle)
			if crosses {
				at.Y *= 1.4 * math.Cos(angle)
			}
			corners = append(corners, at)
		}
		outline := rounded(corners, 10, func() float64 { return tight * between(1, 1+7*r.Float64()) })
		if outline == nil {
			continue
		}
		places, _ := track.Evenly(outline, spacing)
		m, start := trackThrough(radius), r.IntN(len(places))
		for i := range places {
			p := places[(start+i)%len(places)]
			at := outline[p.Index].Lerp(outline[geom.Wrap(p.Index+1, len(outline))], p.Share)
			if spacing > 3 { // as surveyed
				at = at.Add(geom.Polar(0.1*r.Float64(), 7*r.Float64()))
			}
			m.Objects = append(m.Objects, trackThrough(radius*(1+0.15*math.Sin(at.X/30)), at).Objects...)
		}
		if r.IntN(2) == 0 {
			slices.Reverse(m.Objects)
		}
		road := taskOn(m).road
		sharpest := 0.0
		for i := range road.Middle {
			sharpest = max(sharpest, math.Abs(road.Turning(i)))
		}
		if sharpest < 1/9.5 {
			return m
		}
	}
}

// surveyedTrack draws a full-size circuit as a surveyor's file, with a point every 5 m. It has hairpins
// that may be tighter than a car can steer, and each edge wanders by itself. A third cross themselves.
func surveyedTrack(seed uint64) *mapfmt.Map {
	r := rand.New(rand.NewPCG(seed, 10))
	var outline []sim.Point
	for outline == nil {
		var corners []sim.Point
		count, size := 9+r.IntN(12), 250+350*r.Float64()
		for i := range count {
			angle := 2 * math.Pi * (float64(i) + 0.8*r.Float64()) / float64(count)
			at := geom.Polar(size*(1-0.8*r.Float64()), angle)
			if seed%3 == 0 {
				at.Y *= 1.4 * math.Cos(angle)
			}
			corners = append(corners, at)
		}
		outline = rounded(corners, 6.5, func() float64 { return 6.5 * math.Pow(40, r.Float64()*r.Float64()) })
	}
	if seed%2 == 0 {
		slices.Reverse(outline)
	}
	places, _ := track.Evenly(outline, 5)
	text, widths := []byte(header), [2]float64{5.5, 5.5}
	for _, p := range places {
		at := outline[p.Index].Lerp(outline[geom.Wrap(p.Index+1, len(outline))], p.Share)
		for side := range widths {
			widths[side] = geom.Clamp(widths[side]+0.2*r.NormFloat64(), 3.7, 8)
		}
		text = fmt.Appendf(text, "%f,%f,%f,%f\n", at.X, at.Y, widths[0], widths[1])
	}
	return must.Get(read(string(text))).Map
}

// rounded joins corners by straights and arcs. It returns nil if an arc of the least radius does not fit.
func rounded(corners []sim.Point, least float64, radius func() float64) (outline []sim.Point) {
	for i, corner := range corners {
		in, out := corner.Sub(corners[geom.Wrap(i-1, len(corners))]), corners[geom.Wrap(i+1, len(corners))].Sub(corner)
		turn := geom.AngleFrom(in, out)
		slope := math.Tan(math.Abs(turn) / 2)
		arc := min(radius(), min(in.Len(), out.Len())/2/slope)
		if arc < least {
			return nil
		}
		spoke := in.Unit().Left().Mul(-math.Copysign(arc, turn))
		center := corner.Sub(in.Unit().Mul(arc * slope)).Sub(spoke)
		for k := range 41 {
			outline = append(outline, center.Add(spoke.Rotate(turn*float64(k)/40)))
		}
	}
	return outline
}
