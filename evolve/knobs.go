package evolve

import "github.com/mooreland/mooreland/internal/base/knob"

var (
	carry     = knob.I("carry", 1)
	pickReach = knob.F("pickReach", 0.2)
pickWear = knob.F("pickWear", 0.005)
challenging = knob.F("challenging", 0.15)
leap = knob.F("leap", 1.5)
recheck = knob.F("recheck", 0.1)
renewal = knob.F("renewal", 0.1)
confirming = knob.F("confirming", 0.5)
episodesALayout = knob.F("episodesALayout", 900)
breakOff = knob.F("breakOff", 0.7)
exploringHalved = knob.F("exploringHalved", 2500)
goalBands = knob.I("goalBands", 1)
)
