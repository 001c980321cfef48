package sim

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// MostAgents is the limit on the agents of all roles together.
const MostAgents = 500

// A Role is a kind of agent. Its agents share a machine, and each has its own place in it.
// Its lists are what they have besides those of the Spec, which come first.
type Role struct {
	Term
	Count string // the Whole parameter that counts its agents; without one there is one agent

	Actions    []Term
	Conditions []Term
	Sensors    []Sensor
	Rules      []ActionRule
	Measures   []Measure
}

// For returns the Spec as one of its Roles sees it, with that role's lists
// added to the shared ones. A Spec with no roles is returned as it is.
func (s Spec) For(role int) Spec {
	if len(s.Roles) == 0 {
		return s
	}
	seen := s.with(s.Roles[role])
	seen.role = role
	return seen
}

// AsCrew returns the Spec with the lists of its Crew added.
func (s Spec) AsCrew() Spec { return s.with(s.Crew) }

func (s Spec) with(r Role) Spec {
	if s.shared == nil {
		s.shared = &Role{Actions: s.Actions, Conditions: s.Conditions, Sensors: s.Sensors, Rules: s.Rules, Measures: s.Measures}
	}
	s.Actions, s.Conditions = slices.Concat(s.shared.Actions, r.Actions), slices.Concat(s.shared.Conditions, r.Conditions)
	s.Sensors, s.Rules = slices.Concat(s.shared.Sensors, r.Sensors), slices.Concat(s.shared.Rules, r.Rules)
	s.Measures = slices.Concat(s.shared.Measures, r.Measures)
	return s
}

// Role returns the index that was given to [Spec.For].
func (s Spec) Role() int { return s.role }

// RoleName returns the name of that role, or "" in a world with none.
func (s Spec) RoleName() string {
	if len(s.Roles) == 0 {
		return ""
	}
	return s.Roles[s.role].Name
}

// RoleNames lists the roles.
func (s Spec) RoleNames() []string { return namesOf(s.Roles, func(r Role) string { return r.Name }) }

// FindRole returns the index of a role, in whatever case it is named.
func (s Spec) FindRole(name string) (int, error) {
	names := s.RoleNames()
	if index := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, strings.TrimSpace(name)) }); index >= 0 {
		return index, nil
	} else if names == nil {
		return 0, fmt.Errorf("there is no role %q: the %s world has no roles", suggest.Shorten(name), s.Name)
	}
	return 0, suggest.Unknown("role", name, names)
}

// Counts returns how many agents each role has, or says that there are too many.
func (s Spec) Counts(params Values) (counts []int, err error) {
	total := 0
	for _, role := range s.Roles {
		count := 1
		if role.Count != "" {
			count = params.Int(role.Count)
		}
		counts, total = append(counts, count), total+count
	}
	if total > MostAgents {
		return nil, fmt.Errorf("the roles of the %s world have %d agents in all, over the limit of %d", s.Name, total, MostAgents)
	}
	return counts, nil
}

// A Teamed is a [Scene] of a world with roles, all of whose scenes are. Such a scene is
// given all its agents, role by role, and lists them first among its Things in that order.
type Teamed interface {
	// AgentOutcome overwrites out with that of one agent so far, counted from 0, in its role's measures.
	AgentOutcome(agent int, out *Outcome)
}

// A Stager is a [Task] with a quicker way to play many scenes of several agents.
type Stager interface {
	NewStage() (Stage, error)
}

// A Stage lays out scenes for one goroutine. They tick exactly as the task's own do.
type Stage interface {
	// Scene returns one that is valid until the next call, and is never drawn or
	// inspected. It is over soon after the context is.
	Scene(ctx context.Context, layout uint64, agents []Agent) (Scene, error)
}

// RoleOutcome overwrites out with a role's: the mean of its agents' measures, solved
// if all of them are, and what fired in any of them. It uses spare for each in turn.
func RoleOutcome(scene Teamed, agents []Agent, role int, out, spare *Outcome) {
	*out = Outcome{Measures: out.Measures[:0], Fired: out.Fired[:0], Solved: true}
	count := 0
	for i := range agents {
		if agents[i].Role != role {
			continue
		}
		scene.AgentOutcome(i, spare)
		if count == 0 {
			out.Measures, out.State = append(out.Measures, spare.Measures...), spare.State
		}
		for k := 0; count > 0 && k < min(len(out.Measures), len(spare.Measures)); k++ {
			out.Measures[k] += spare.Measures[k]
		}
		out.NoteFired(spare.Fired)
		if out.Err == nil {
			out.Err = spare.Err
		}
		out.Solved, count = out.Solved && spare.Solved, count+1
	}
	for k := range out.Measures {
		out.Measures[k] /= float64(count)
	}
}
