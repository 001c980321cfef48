package race

import (
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/sim"
)

func TestAModelCarLapsAModelCircuit(t *testing.T) {
	m := published(t, "f1tenth-Oschersleben")
	if warnings := taskOn(m).Warnings(); len(warnings) != 1 || !strings.Contains(warnings[0], "too narrow for the car") || !strings.Contains(warnings[0], "--set car=tenth") {
		t.Errorf("a full-size car gets the warnings %q", warnings)
	}
	task := taskOn(m, "car=tenth")
	for _, driver := range []string{basicName, tunedName} {
		scene := must.Get(task.NewScene(1, []sim.Agent{{Builtin: driver}})).(*scene)
		if car := scene.Things()[0]; car.At.Dist(m.Objects[0].At) > 1.5 || car.Radius > 0.4 || scene.Frame(sim.View{}).Dx() > m.Bounds.Dx() {
			t.Errorf("the car is shown as %+v in %v", car, scene.Frame(sim.View{}))
		}
		var out sim.Outcome
		scene.play().Outcome(&out)
		if laps, offRoad := out.Measures[0], out.Measures[2]; laps != 3 || offRoad != 0 || len(task.Warnings()) > 0 {
			t.Errorf("%s: %v, with the warnings %q", driver, out.Measures, task.Warnings())
		}
	}
}
