package view

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mooreland/mooreland/internal/base/must"
)

func TestAScriptKeepsItsPaceAndIsReloadedWithWhatItLoads(t *testing.T) {
	u := newUser(t)
	save := func(name, text string) { must.Do(os.WriteFile(name, []byte(text), 0o644)) }
	const script = "load('lib.star', 'PACE')\nworld(tick_seconds = PACE)\naction('A')\ncondition('C', lambda me: True)\nmeasure('m', lambda me: 1, goal = True)\n"
	save("npc.star", script)
	save("lib.star", "PACE = 0.5")
	u.start("")
	u.do(func() {
		u.app.openDropped(fstest.MapFS{"lib.star": {Data: []byte("PACE = 0.5")}, "npc.star": {Data: []byte(script)}})
	})
	u.expect("two ticks a second", func() bool { return u.app.s.Spec.Name == "npc.star" && u.app.s.Stage.Clock.Speed == 2 })
	save("lib.star", "load('new.star', 'PACE')")
	u.await("the missing file", func() bool {
		return strings.Contains(fmt.Sprint(u.app.s.Notices), "lib.star:1:1: cannot load new.star")
	})
	save("new.star", "PACE = 0.25")
	u.await("four ticks a second", func() bool { return u.app.s.Stage.Clock.Speed == 4 })

	save("loot.mp", `<World min_X="0" max_X="9" min_Y="0" max_Y="9"><world_object kind="loot" x="20" y="2"/></World>`)
	save("npc.star", script+"map_object('loot')\nworld(map = 'loot.mp')")
	u.await("the warning", func() bool {
		return strings.Contains(fmt.Sprint(u.app.s.Notices), "the loot at 20,2 is outside the map")
	})
}
