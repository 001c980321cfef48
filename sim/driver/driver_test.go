package driver

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/sim/track"
)

// stadium has straights of 300 m, and bends with a radius of 30 m.
func stadium() *track.Road {
	var nodes []track.Node
	for _, end := range []float64{1, -1} {
		for x := -150.0; x < 150; x += 10 {
			nodes = append(nodes, track.Node{At: geom.Pt(x, -30).Mul(end), Radius: 5})
		}
		for k := range 10 {
			nodes = append(nodes, track.Node{At: geom.Pt(150, 0).Add(geom.Polar(30, math.Pi*(float64(k)/10-0.5))).Mul(end), Radius: 5})
		}
	}
	return must.Get(track.New(nodes))
}

func eastward(x, y, speed float64) State {
	return State{At: geom.Pt(x, y), Heading: geom.Pt(1, 0), Velocity: geom.Pt(speed, 0)}
}

func TestDriversSayWhy(t *testing.T) {
	road := stadium()
	basic, tuned := must.Get(NewBasic(road, DefaultModel(), DefaultBasic())), must.Get(NewTuned(road, DefaultModel(), DefaultTuned()))
	slow := NewCar(road, basic.Model(), eastward(12, -30, 10))
	for _, c := range []struct {
		plan   *Plan
		state  State
		others []*Car
		scale  float64
		want   string
	}{
		{basic, eastward(110, -30, 30), nil, 1, `^braking to 9 m/s for the sharp curve in 4\d m$`},
		{basic, eastward(110, -30, 30), nil, 0.1, `^braking to 0.9 m/s for the sharp curve in 4.\d m$`},
		{basic, eastward(152, -30, 9), nil, 1, `^holding 9 m/s for the sharp curve$`},
		{basic, eastward(152, -30, 10), nil, 1, `^easing to 9 m/s for the sharp curve$`},
		{basic, eastward(0, -30, 20), nil, 1, `^accelerating`},
		{basic, eastward(0, -30, 20), []*Car{slow}, 1, `^keeping to 12 m/s behind the car 7 m ahead; overtaking on the`},
		{basic, eastward(0, -45, 5), nil, 1, `^recovering: making for the road$`},
		{tuned, eastward(110, -33, 45), nil, 1, `^braking to 1[89] m/s for the sharp curve in \d\d m$`},
	} {
		d := c.plan.Driver(c.state)
		d.Drive(c.others...)
		if got := d.Why(c.scale); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q does not match %s", got, c.want)
		}
	}
}

func TestSomethingElseCanWorkThePedalsOfEitherDriver(t *testing.T) {
	road := stadium()
	for _, plan := range []*Plan{must.Get(NewBasic(road, DefaultModel(), DefaultBasic())), must.Get(NewTuned(road, DefaultModel(), DefaultTuned()))} {
		for state, tooFast := range map[State]bool{eastward(-100, -30, 5): false, eastward(140, -30, 35): true} {
			d := plan.Driver(state)
			d.Look(false)
			if d.Outlook().SafeSpeed < d.Speed() != tooFast || d.Do(Brake).Brake == 0 || d.Do(Coast).Pedal > 0 || !tooFast && d.Do(Accelerate).Pedal == 0 {
				t.Errorf("at %v it sees %+v", state.At, d.Outlook())
			}
		}
	}
}

func TestADriverFindsItsCarAnywhere(t *testing.T) {
	plan := must.Get(NewTuned(stadium(), DefaultModel(), DefaultTuned()))
	for i, w := range plan.Route() {
		if d := plan.Driver(State{At: w.At, Heading: w.Along}); !d.OnRoad() || plan.pilot.line.Path[d.onLine].At.Dist(w.At) > 4 {
			t.Fatalf("at waypoint %d it is at %+v, and station %d of its line", i, d.Spot, d.onLine)
		}
	}
}

func TestWhatCannotBeDrivenIsRefusedByName(t *testing.T) {
	road := stadium()
	for want, spoil := range map[string]func(*Model, *Tuned){
		"Grip must be a number above 0, not 0":      func(m *Model, _ *Tuned) { m.Grip = 0 },
		"Drag must":                                 func(m *Model, _ *Tuned) { m.Drag = -1 },
		"Lock is in radians":                        func(m *Model, _ *Tuned) { m.Lock = 30 },
		"one in Gears":                              func(m *Model, _ *Tuned) { m.Gears = nil },
		"Engine must rise":                          func(m *Model, _ *Tuned) { slices.Reverse(m.Engine) },
		"Preview must be a number above 0, not NaN": func(_ *Model, t *Tuned) { t.Preview = math.NaN() },
	} {
		m, numbers := DefaultModel(), DefaultTuned()
		spoil(&m, &numbers)
		if _, err := NewTuned(road, m, numbers); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, and not %s", err, want)
		}
	}
	if _, err := NewBasic(road, DefaultModel(), Basic{}); err == nil {
		t.Error("a driver with no speeds was taken")
	}
	if _, err := must.Get(NewBasic(road, DefaultModel(), DefaultBasic())).CSharp("A {}", 1); err == nil {
		t.Error("code was taken for a name")
	}
	for want, node := range map[string]track.Node{"same place": {Radius: 5}, "radius of 0 m": {At: geom.Pt(0, 90)}, "unknown bend": {At: geom.Pt(0, 90), Radius: 5, Bend: 9}} {
		if _, err := track.New([]track.Node{{Radius: 5}, {At: geom.Pt(90, 0), Radius: 5}, {At: geom.Pt(90, 90), Radius: 5}, node}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, and not %s", err, want)
		}
	}
}
