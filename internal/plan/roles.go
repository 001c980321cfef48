package plan

import (
	"fmt"

	"github.com/mooreland/mooreland/fsm"
)

// roleKey is a setting only in a world with roles, so that other scripts keep the name for themselves.
const roleKey = "role"

// League reports whether the plan evolves several roles together.
func (p Plan) League() bool { return len(p.Spec().Roles) > 1 && !p.Settings.OneRole }

// SeenBy returns the plan with that role's machine as the one that is scored, traced and edited.
func (p Plan) SeenBy(role int) Plan {
	if role == p.Scenario.Role {
		return p
	}
	p.Scenario.Role = role
	p.Settings.Priorities = defaultSettings(p.Spec()).Priorities
	p.original.settings.Priorities = p.Settings.Priorities
	return p
}

// Only returns the plan that evolves just the named role, against the machines that the scenario gives the others.
func (p Plan) Only(name string) (Plan, error) {
	role, err := p.Spec().FindRole(name)
	if err != nil {
		return p, err
	}
	p = p.SeenBy(role)
	p.Settings.OneRole = true
	return p, nil
}

// Part returns one role's share of a [Plan.League]. That starts from the role's machine, if it has one.
func (p Plan) Part(role int) Plan {
	p = p.SeenBy(role)
	s, m := &p.Settings, p.StartMachine()
	s.OneRole = true
	if m == nil {
		s.Start = FromRandom
	} else {
		s.Kind, s.States = m.Kind, max(s.States, len(m.States))
	}
	if s.mooreMatrix() {
		s.States = min(s.States, len(p.Spec().Actions))
	}
	return p
}

// RoleStartingFrom is [Plan.StartingFrom] for any one role of a league.
func (p Plan) RoleStartingFrom(role int, d fsm.Design, start Start) (Plan, error) {
	own := p.Scenario.Role
	seeded, err := p.SeenBy(role).StartingFrom(d, start)
	seeded.Settings.Kind = p.Settings.Kind // for the roles that have no machine
	return seeded.SeenBy(own), err
}

func (p Plan) checkLeague() error {
	started := false
	for role, name := range p.Spec().RoleNames() {
		part := p.Part(role)
		if err := part.Check(); err != nil {
			return fmt.Errorf("the role %s: %w", name, err)
		}
		if count := len(p.Scenario.Machines(role)); count > 1 && p.Settings.Start != FromRandom {
			return fmt.Errorf("the role %s has %d machines, and can start from only one; to evolve against them all, name the role that evolves with --role", name, count)
		}
		started = started || part.Settings.Start == p.Settings.Start
	}
	if !started {
		return fmt.Errorf("start=%s needs a role with a machine; give one with --machine ROLE=FILE", p.Settings.Start)
	}
	return nil
}
