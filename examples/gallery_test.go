package examples_test

import (
	"image/color"
	"testing"

	"github.com/mooreland/mooreland/internal/lab"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A tally is a canvas that only counts the shapes on it.
type tally struct{ shapes int }

func (c *tally) Ground(*mapfmt.Grid)                            {}
func (c *tally) Polygon([]sim.Point, color.NRGBA)               { c.shapes++ }
func (c *tally) Circle(sim.Point, float64, color.NRGBA)         { c.shapes++ }
func (c *tally) Line([]sim.Point, float64, color.NRGBA)         { c.shapes++ }
func (c *tally) Text(sim.Point, float64, string, color.NRGBA)   { c.shapes++ }
func (c *tally) Sprite(sim.Sprite, sim.Point, float64, float64) { c.shapes++ }

func TestEachGalleryScriptDrawsEveryTick(t *testing.T) {
	for _, exhibit := range scripts.Gallery() {
		plan := open(t, exhibit.Name)
		task := must.Get(plan.Scenario.Task(plan.Scenario.Maps[0]))
		var drivers []sim.Agent
		for role, name := range plan.Spec().RoleNames() {
			drivers = append(drivers, sim.Agent{Role: role, Machine: must.Get(lab.LoadMachine(plan.SeenBy(role), "teams/"+exhibit.Name+"."+name+".1.json"))})
		}
		if drivers == nil {
			drivers = []sim.Agent{{Machine: must.Get(lab.LoadMachine(plan, "scripts/"+exhibit.Name+".reference.json"))}}
		}
		scene := must.Get(task.NewScene(1, must.Get(plan.Scenario.Company()).Lineup(nil, drivers, 1)))
		for tick, over := 0, false; !over; tick++ {
			var canvas tally
			scene.Draw(&canvas, sim.View{})
			insight, _ := scene.Inspect(scene.Things()[0].ID)
			if insight.Outcome.Err != nil || canvas.shapes < 20 || len(insight.Fields) == 0 {
				t.Fatalf("%s, tick %d: %d shapes, fields %v, error %v", exhibit.Name, tick, canvas.shapes, insight.Fields, insight.Outcome.Err)
			}
			over = scene.Over()
			scene.Tick()
		}
	}
}
