package race

import (
	"fmt"

	"github.com/mooreland/mooreland/sim"
)

var _ sim.Exporter = (*task)(nil)

// Export implements [sim.Exporter].
func (t *task) Export(agent sim.Agent, format, name string) ([]byte, error) {
	e, err := t.enter(agent)
	switch {
	case err != nil:
		return nil, err
	case format == "gdscript":
		return e.plan.GDScript(1 / t.enlarged)
	case format == "csharp":
		return e.plan.CSharp(name, 1/t.enlarged)
	}
	return nil, fmt.Errorf("the %s driver is exported to gdscript or csharp, and not to %s; a Go program imports the package sim/driver", agent.Builtin, format)
}
