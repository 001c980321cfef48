package setup

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Review returns the doubts about one map: its world's, and those about its objects.
func (s Scenario) Review(named NamedMap) (warnings []string, err error) {
	task, err := s.Task(named)
	if reviewer, ok := task.(sim.Reviewer); ok {
		warnings = slices.Clone(reviewer.Warnings())
	}
	spec, m := s.World.Spec(), s.furnished(named.Map)
	// A world with a note has its own idea of what a wall is.
	if len(m.Objects) > 0 && spec.MapNote == "" {
		warnings = append(warnings, m.ObjectWarnings(m.Grid())...)
	}
	return append(warnings, slips(spec, m.Objects)...), err
}

func kindNames(spec sim.Spec) (names []string) {
	for _, kind := range spec.Objects {
		names = append(names, kind.Name)
	}
	return names
}

// slips finds the kinds and attributes that the world passes over, though it nearly knows them.
func slips(spec sim.Spec, objects []mapfmt.Object) (warnings []string) {
	const most = 10
	kinds, seen := kindNames(spec), map[[2]string]bool{}
	doubt := func(object mapfmt.Object, what, name string, known []string) {
		if key := [2]string{object.Kind, name}; !seen[key] && len(warnings) < most {
			seen[key] = true
			if meant, near := suggest.Slip(name, known...); near {
				warnings = append(warnings, fmt.Sprintf("the %s %q is not used; did you mean %q?", what, suggest.Shorten(name), meant))
			}
		}
	}
	for _, object := range objects {
		kind, known := spec.ObjectKind(object.Kind)
		if !known {
			doubt(object, "kind of object", object.Kind, kinds)
		}
		values := sim.Defaults(kind.Attrs)
		for _, attr := range object.Attrs {
			if known && !values.Has(attr.Key) {
				doubt(object, object.Kind+" attribute", attr.Key, values.Names())
			}
		}
	}
	return warnings
}
