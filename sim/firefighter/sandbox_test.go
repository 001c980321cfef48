package firefighter_test

import (
	"slices"
	"testing"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

func thingsOf(scene sim.Scene, kind string) []sim.Thing {
	return slices.DeleteFunc(scene.Things(), func(thing sim.Thing) bool { return thing.Kind != kind })
}

// settle ticks until nothing more happens, and returns the flames left.
func settle(t *testing.T, scene sim.Scene) int {
	t.Helper()
	for range 5000 {
		scene.Tick()
		if scene.(sim.Sandbox).Resting() {
			return len(thingsOf(scene, "flame"))
		}
	}
	t.Fatal("the scene never came to rest")
	return 0
}

func TestFiveAgentsPutOutEveryFlame(t *testing.T) {
	task := must.Get(firefighter.World{}.NewTask(builtin("house"), values("flames=17", "tank=2")))
	var agents []sim.Agent
	for i := range 5 {
		agents = append(agents, sim.Agent{
			Machine: genome([]string{refillChampion, "02000,00300,02001,04000,00040"}[i%2]), Own: map[string]float64{"speed": float64(6 + 3*i)},
		})
	}
	for layout := range uint64(50) {
		scene := must.Get(task.NewScene(layout, agents))
		sandbox := scene.(sim.Sandbox)
		for range 3 {
			scene.Tick()
		}
		// Flames that agents are walking to vanish and move under them.
		flames := thingsOf(scene, "flame")
		if sandbox.Remove(flames[0].ID) != nil || sandbox.Move(flames[1].ID, geom.Pt(3, 24)) != nil || sandbox.Move(scene.Things()[2].ID, geom.Pt(45, 24)) != nil {
			t.Fatal("an edit was refused")
		}
		if left := settle(t, scene); left != 0 {
			t.Fatalf("layout %d: %d flames are left", layout, left)
		}
		for _, agent := range thingsOf(scene, sim.AgentKind) {
			if insight, _ := scene.Inspect(agent.ID); insight.Outcome.Measures[0] == 0 {
				t.Errorf("layout %d: %s put out nothing", layout, agent.Label)
			}
		}
		for i := range 6 {
			must.Get(sandbox.AddObject("flame", geom.Pt(4+8*float64(i), 24)))
		}
		if sandbox.Resting() || settle(t, scene) != 0 {
			t.Fatalf("layout %d: new flames were not put out", layout)
		}
	}
}

func route(scene sim.Scene) string {
	insight, _ := scene.Inspect(scene.Things()[0].ID)
	return insight.Fields[slices.IndexFunc(insight.Fields, func(f sim.Field) bool { return f.Name == "Route" })].Value
}

func TestAWalledOffAgentSaysSoAndPlansAgainWhenTheMapChanges(t *testing.T) {
	open := mapfmt.New(30, 10)
	open.Objects = []mapfmt.Object{{Kind: "flame", At: geom.Pt(28, 5)}}
	walled := *open
	walled.Polygons = []mapfmt.Polygon{{Penalty: mapfmt.Wall, Points: geom.XYWH(20, 0, 2, 10).Corners()}}
	scene := must.Get(must.Get(firefighter.World{}.NewTask(&walled, values())).NewScene(1, []sim.Agent{{Machine: genome(mooreChampion), At: &sim.Point{X: 1, Y: 5}}}))
	if left := settle(t, scene); left != 1 || route(scene) != "no route" {
		t.Fatalf("%d flames left, route %q", left, route(scene))
	}
	if err := scene.(sim.Sandbox).Move(scene.Things()[0].ID, geom.Pt(21, 5)); err == nil {
		t.Error("the agent was moved into a wall")
	}
	if err := scene.(sim.Sandbox).Retask(must.Get(firefighter.World{}.NewTask(open, values()))); err != nil || settle(t, scene) != 0 {
		t.Errorf("the flame still burns with the wall gone (%v)", err)
	}
}

func TestAnExhaustedAgentLeavesItsFlameToAnother(t *testing.T) {
	task := must.Get(firefighter.World{}.NewTask(builtin("house"), values()))
	scene := must.Get(task.NewScene(3, []sim.Agent{{Machine: genome(mooreChampion), Own: map[string]float64{"energy": 2}}, {Machine: genome(mooreChampion)}}))
	if left := settle(t, scene); left != 0 {
		t.Errorf("%d flames are left", left)
	}
}
