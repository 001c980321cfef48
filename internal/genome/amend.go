package genome

import (
	"slices"

	"github.com/mooreland/mooreland/fsm"
)

// PhenotypeOf returns a drawn machine as a search would show it.
func PhenotypeOf(d fsm.Design) Phenotype { return rulesOf(d).Phenotype() }

// Amended returns a tidied machine after a change that adds no state, within the world's rules and
// tidied again. It reports false if the change has lost what must stay, or has put that out of use.
func (c *Charter) Amended(p Phenotype, change func(draft fsm.Design)) (Phenotype, bool) {
	before := Rules{p.Machine, p.Design}.design()
	// Only where all its states are kept does a tidied machine still have the seed's numbers.
	if !c.start.Keeps() || len(before.Machine.States) < len(c.held) || len(before.Groups) != len(c.seed.Groups) {
		c = c.from(before)
	}
	d := cloned(before)
	change(d)
	for state, held := range c.held {
		if held && !slices.Equal(d.Machine.States[state].Actions, before.Machine.States[state].Actions) {
			return Phenotype{}, false
		}
	}
	if c.rules.AllowsStart(before.Machine) && !c.rules.AllowsStart(d.Machine) {
		return Phenotype{}, false
	}
	for edge, tests := range c.rules.Due(d) {
		if t := d.At(edge); !t.Locked {
			t.Guard = t.Guard.With(tests)
		}
	}
	if held, all := c.heldIn(d); !all || !c.stillLive(d, held) {
		return Phenotype{}, false
	}
	return c.Tidied(PhenotypeOf(d)), true
}
