package paint

import (
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Frame returns what to show of a scene on a map.
func Frame(scene sim.Scene, m *mapfmt.Map, v sim.View) mapfmt.Rect {
	if framed, ok := scene.(sim.Framed); ok {
		return framed.Frame(v)
	}
	return m.Bounds
}
