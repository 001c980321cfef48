package mapfmt

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

func pointText(p Point) string { return textfile.Rounded(p.X, 2) + "," + textfile.Rounded(p.Y, 2) }

// andOthers words how many more there are like the first of count.
func andOthers(count int) string {
	if count < 2 {
		return ""
	}
	return fmt.Sprintf(" (and %d more)", count-1)
}

// describe names a polygon, with its place if it has no name.
func (m *Map) describe(index int) string {
	p := m.Polygons[index]
	if p.Name == "" && p.Place != "" {
		return fmt.Sprintf("%s of %q", p.label(index), suggest.Shorten(p.Place))
	}
	return p.label(index)
}

// outsideWarnings tells of polygons that no cell holds, or that reach more than a cell past the bounds.
func (m *Map) outsideWarnings() (warnings []string) {
	var wholly, partly []int
	loose, tight := m.Bounds.Inset(-m.CellSize), m.Bounds.Inset(m.CellSize/1e6)
	for i, polygon := range m.Polygons {
		if box := geom.Bounds(polygon.Points...); !box.Overlaps(tight) {
			wholly = append(wholly, i)
		} else if !loose.Contains(box.Min) || !loose.Contains(box.Max) {
			partly = append(partly, i)
		}
	}
	tell := func(list []int, how string) {
		if list != nil {
			warnings = append(warnings, fmt.Sprintf("%s%s lies %s the bounds, %s to %s, where it has no effect",
				m.describe(list[0]), andOthers(len(list)), how, pointText(m.Bounds.Min), pointText(m.Bounds.Max)))
		}
	}
	tell(wholly, "outside")
	tell(partly, "partly outside")
	return warnings
}

// A Misplacement is an object that agents cannot walk to from the others.
type Misplacement struct {
	Object int    // in the map's list
	Why    string // such as "is in a wall"
}

// Misplaced lists the objects that lie outside g, the map's grid, in a wall, or
// away from the region that holds the most objects.
func (m *Map) Misplaced(g *Grid) (list []Misplacement) {
	var region []int32
	var sizes []int
	held, main := map[int32]int{}, int32(0)
	if len(m.Objects) > 1 {
		region, sizes = g.Regions()
	}
	for _, object := range m.Objects {
		if cell, inside := g.CellAt(object.At); inside && region != nil && region[cell] != 0 {
			here := region[cell]
			held[here]++
			if main == 0 || held[here] > held[main] || held[here] == held[main] && sizes[here-1] > sizes[main-1] {
				main = here
			}
		}
	}
	for i, object := range m.Objects {
		switch cell, inside := g.CellAt(object.At); {
		case !inside:
			list = append(list, Misplacement{i, "is outside the map"})
		case g.Blocked(cell):
			list = append(list, Misplacement{i, "is in a wall"})
		case region != nil && region[cell] != main:
			list = append(list, Misplacement{i, "is cut off from the other objects"})
		}
	}
	return list
}

// ObjectWarnings words what [Map.Misplaced] finds, once for each kind of object and fault.
func (m *Map) ObjectWarnings(g *Grid) (warnings []string) {
	for list := m.Misplaced(g); len(list) > 0; {
		if len(warnings) == maxWarnings {
			return append(warnings, textfile.Count(len(list), "more object")+" cannot be reached")
		}
		first, before := list[0], len(list)
		object := m.Objects[first.Object]
		list = slices.DeleteFunc(list, func(other Misplacement) bool {
			return other.Why == first.Why && m.Objects[other.Object].Kind == object.Kind
		})
		warnings = append(warnings, fmt.Sprintf("the %s at %s%s %s", suggest.Shorten(object.Kind), pointText(object.At), andOthers(before-len(list)), first.Why))
	}
	return warnings
}
