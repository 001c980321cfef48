package script

import (
	"fmt"

	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

var _ sim.Reviewer = (*task)(nil)

// Warnings names the objects of the script's own kinds that walk cannot reach.
func (t *task) Warnings() (warnings []string) {
	var own []mapfmt.Object
	homes, home := map[int32]int{}, t.regions[t.open[0]]
	for _, object := range t.ground.Objects {
		if _, declared := t.spec.ObjectKind(object.Kind); declared {
			own = append(own, object)
			if cell, inside := t.grid.CellAt(object.At); inside && !t.grid.Blocked(cell) {
				homes[t.regions[cell]]++
				if homes[t.regions[cell]] > homes[home] {
					home = t.regions[cell]
				}
			}
		}
	}
	if largest := t.regions[t.open[0]]; homes[largest] == homes[home] {
		home = largest
	}
	const most = 10
	more := 0
	for _, object := range own {
		var fault string
		switch cell, inside := t.grid.CellAt(object.At); {
		case !inside:
			fault = "outside the map"
		case t.grid.Blocked(cell):
			fault = "in a wall"
		case t.regions[cell] != home:
			fault = "cut off from the other objects"
		default:
			continue
		}
		if len(warnings) == most {
			more++
			continue
		}
		warnings = append(warnings, fmt.Sprintf("the %s at %s,%s is %s", object.Kind, textfile.Rounded(object.At.X, 3), textfile.Rounded(object.At.Y, 3), fault))
	}
	if more > 0 {
		warnings = append(warnings, fmt.Sprintf("%d more objects cannot be reached", more))
	}
	return warnings
}
