package view

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/maptest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// frameRate counts frames, with no cap, while something goes on for three seconds.
func (u *user) frameRate(meanwhile func(seconds float64)) float64 {
	u.do(func() { ebiten.SetVsyncEnabled(false) })
	began, first := time.Now(), theHost.frames.Load()
	for time.Since(began) < 3*time.Second {
		meanwhile(time.Since(began).Seconds())
	}
	return float64(theHost.frames.Load()-first) / time.Since(began).Seconds()
}

func reportRates(b *testing.B, light, heavy float64) {
	b.ReportMetric(light/float64(b.N), "fps-light")
	b.ReportMetric(heavy/float64(b.N), "fps-heavy")
	b.ReportMetric(heavy/light, "share")
}

// BenchmarkDraggingAVertex compares a drag among 5,000 polygons with the same
// movements of the pointer over an empty map.
func BenchmarkDraggingAVertex(b *testing.B) {
	u, r := newUser(b).start("fire-moore"), rand.New(rand.NewPCG(1, 1))
	u.resize(1280, 800)
	u.press("1")
	full := mapfmt.New(500, 500)
	for range 4999 {
		full.Polygons = append(full.Polygons, maptest.Polygon(r, full.Bounds, 4))
	}
	full.Polygons = append(full.Polygons, mapfmt.Polygon{Penalty: 50, Points: geom.XYWH(100, 100, 150, 150).Corners()})
	var rates [2]float64
	for b.Loop() {
		for i, m := range []*mapfmt.Map{mapfmt.New(500, 500), full} {
			u.do(func() { must.Do(u.app.s.NewMap(m)) })
			u.settle()
			u.clickPoints(170, 170)
			corner := u.onCanvas(250, 250)
			u.moveTo(corner)
			u.xdotool("mousedown", "1")
			rates[i] += u.frameRate(func(seconds float64) { u.moveTo(corner.Add(geom.Polar(60, 5*seconds))) })
			u.expect("a drag", func() bool { return u.app.s.Editor.Lifted() == (i == 1) })
			u.xdotool("mouseup", "1")
		}
	}
	reportRates(b, rates[0], rates[1])
}

// BenchmarkManyAgents compares 200 agents, each on its way to a flame, with one.
func BenchmarkManyAgents(b *testing.B) {
	u := newUser(b).start("fire-mealy-refill")
	u.resize(1280, 800)
	s := u.app.s
	champion := session.Machine("", must.Get(lab.LoadMachine(s.Plan, "0201,3000,0000,4000/0205,3000,0000,4000")))
	var rates [2]float64
	for b.Loop() {
		for i, agents := range []int{1, 200} {
			u.do(func() {
				s.Plan.Scenario.Agents = make([]sim.Agent, agents)
				must.Do(s.Set("flames", fmt.Sprint(max(10, 2*agents))))
				s.Watch(champion)
			})
			rates[i] += u.frameRate(func(float64) { time.Sleep(50 * time.Millisecond) })
			u.expect("agents at work", func() bool {
				return len(u.things(sim.AgentKind)) == agents && !s.Stage.Player.Ended() && s.Stage.Player.Tick() > 40
			})
		}
	}
	reportRates(b, rates[0], rates[1])
}

// BenchmarkWatchingASearch compares the live view while a search runs flat out with the same view alone.
func BenchmarkWatchingASearch(b *testing.B) {
	u := newUser(b).start("flock")
	u.resize(1280, 800)
	s := u.app.s
	var rates [2]float64
	for b.Loop() {
		rates[0] += u.frameRate(func(float64) { time.Sleep(50 * time.Millisecond) })
		u.do(func() { s.Pace.On = false; must.Do(s.Set("generations", "1000")); s.Evolve(false) })
		rates[1] += u.frameRate(func(float64) { time.Sleep(50 * time.Millisecond) })
		u.expect("a search", s.Run.Active)
		u.do(s.Run.Stop)
		u.await("its end", func() bool { return !s.Run.Active() })
	}
	reportRates(b, rates[0], rates[1])
}
