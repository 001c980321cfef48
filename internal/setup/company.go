package setup

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/sim"
)

// Spec returns the world's declarations, as the trainee has them.
func (s Scenario) Spec() sim.Spec {
	spec := s.World.Spec()
	if len(spec.Roles) == 0 && s.isCrew() {
		return spec.AsCrew()
	}
	return spec.For(s.Role)
}

// isCrew reports whether the agents train together. Runs of format version 1 trained the first alone.
func (s Scenario) isCrew() bool {
	machines := 0
	for _, agent := range s.Agents {
		if agent.Builtin == "" {
			machines++
		}
	}
	return machines > 1 && !s.FirstRules
}

// Count returns how many agents a role has.
func (s Scenario) Count(role int) int {
	if name := s.World.Spec().Roles[role].Count; name != "" {
		return s.Params.Int(name)
	}
	return 1
}

// Machines lists those that the scenario gives a role.
func (s Scenario) Machines(role int) (machines []*fsm.Machine) {
	for _, agent := range s.Agents {
		if agent.Role == role && agent.Machine != nil {
			machines = append(machines, agent.Machine)
		}
	}
	return machines
}

// WithMachines returns the scenario with other machines for a role.
func (s Scenario) WithMachines(role int, designs ...fsm.Design) Scenario {
	s.Agents = slices.DeleteFunc(slices.Clone(s.Agents), func(a sim.Agent) bool { return a.Role == role })
	for _, design := range designs {
		m := design.Machine // the very one, so that callers can tell that it has not changed
		if design.Groups != nil {
			m = design.Flatten()
		}
		s.Agents = append(s.Agents, sim.Agent{Role: role, Machine: m})
		s.noteDesign(design)
	}
	slices.SortStableFunc(s.Agents, func(a, b sim.Agent) int { return a.Role - b.Role })
	return s
}

func (s *Scenario) noteDesign(design fsm.Design) {
	if design.Groups != nil || design.Places != nil {
		s.designs = append([]fsm.Design{design}, s.designs...)
	}
}

// A Company is those who play beside a trainee: the rest of its crew, or of its role and the other roles.
type Company struct {
	crew     []sim.Agent
	names    []string         // of the roles
	counts   []int            // by role
	machines [][]*fsm.Machine // by role
}

// Company says why not, if there are too many agents.
func (s Scenario) Company() (c Company, err error) {
	spec := s.World.Spec()
	if len(spec.Roles) == 0 && s.isCrew() {
		c.crew = s.Agents
	}
	for role := range spec.Roles {
		c.machines = append(c.machines, s.Machines(role))
	}
	c.names = spec.RoleNames()
	c.counts, err = spec.Counts(s.Params)
	return c, err
}

// Crew counts the agents of a world with no roles who share the trainee's machine. It is 1 for one that is alone.
func (c Company) Crew() int { return max(1, len(c.crew)) }

// Playing returns the company with other machines, by role. A layout draws one of each role's.
func (c Company) Playing(machines [][]*fsm.Machine) Company {
	c.machines = machines
	return c
}

// Check reports a role that neither the drivers nor the company have a machine for.
func (c Company) Check(drivers []sim.Agent) error {
	for role, name := range c.names {
		if len(c.machines[role]) == 0 && !slices.ContainsFunc(drivers, func(d sim.Agent) bool { return d.Role == role }) {
			return fmt.Errorf("the role %s has no machine; give it one, as with --machine %s=FILE", name, name)
		}
	}
	return nil
}

// Lineup appends all the agents of an episode. A lone driver drives the whole crew, and
// several are the agents themselves. Where there are roles, each driver drives its own.
func (c Company) Lineup(agents, drivers []sim.Agent, layout uint64) []sim.Agent {
	if c.counts == nil && (c.crew == nil || len(drivers) != 1) {
		return append(agents, drivers...)
	} else if c.counts == nil {
		agents = append(agents, drivers[0])
		for _, mate := range c.crew[1:] {
			mate.Machine, mate.Builtin = drivers[0].Machine, drivers[0].Builtin
			agents = append(agents, mate)
		}
	}
	for role, count := range c.counts {
		agent := sim.Agent{Role: role}
		if i := slices.IndexFunc(drivers, func(d sim.Agent) bool { return d.Role == role }); i >= 0 {
			agent = drivers[i]
		} else if pool := c.machines[role]; len(pool) > 0 {
			agent.Machine = pool[rng.Derive(layout, uint64(role))%uint64(len(pool))]
		} else {
			agent.Machine = &fsm.Machine{States: []fsm.State{{}}} // which stands still
		}
		for range count {
			agents = append(agents, agent)
		}
	}
	return agents
}
