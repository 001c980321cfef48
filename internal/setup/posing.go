package setup

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// A posing reader passes for a world, since editor.Run and experiment.Open take
// only a list of those. [NewWorlds] sorts it out again.
type posing struct{ reader WorldReader }

func (p posing) Spec() sim.Spec {
	name := p.reader.Name()
	return sim.Spec{Name: name, Title: strings.ToUpper(name[:1]) + name[1:]}
}

func (p posing) NewTask(*mapfmt.Map, sim.Values) (sim.Task, error) {
	return nil, fmt.Errorf("a %q world needs its source", p.reader.Name())
}

// Pose returns what stands for a reader in a public list of worlds.
func Pose(reader WorldReader) sim.World { return posing{reader} }

// A Judge is a program that scores machines.
type Judge interface {
	// Scenario returns one that it judges: like base, or with none as the program describes it.
	Scenario(base *Scenario) (Scenario, error)
}

// A Launch is what the command line changes in the scenario that the window opens on.
type Launch struct {
	Map      string
	Reading  mapfmt.Options
	Settings []Setting
}

// A posingLaunch only travels in the list, and is never asked anything as a world.
type posingLaunch struct {
	sim.World
	judge  Judge
	launch Launch
}

// NewWorlds sorts a public list into worlds, readers and a judge.
func NewWorlds(public ...sim.World) (worlds Worlds) {
	for _, world := range public {
		if p, ok := world.(posing); ok {
			worlds.Readers = append(worlds.Readers, p.reader)
		} else if p, ok := world.(posingLaunch); ok {
			worlds.Judge, worlds.Launch = p.judge, p.launch
		} else {
			worlds.List = append(worlds.List, world)
		}
	}
	return worlds
}

// Public is the reverse of [NewWorlds].
func (worlds Worlds) Public() []sim.World {
	public := slices.Clone(worlds.List)
	for _, reader := range worlds.Readers {
		public = append(public, Pose(reader))
	}
	if worlds.Judge != nil || !reflect.ValueOf(worlds.Launch).IsZero() {
		public = append(public, posingLaunch{judge: worlds.Judge, launch: worlds.Launch})
	}
	return public
}
