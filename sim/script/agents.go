package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/kit"
)

// An agent is one of a scene's. What they share is kept as one more, which has no part and no machine.
type agent struct {
	*part
	me     *me
	memory []datum        // its fields in this scene
	args   starlark.Tuple // only me
	number int            // in the scene, from 0
	runner *fsm.Runner
	choice fsm.Choice // in the tick under way
}

// populate gives a scene its agents, with nothing set.
func (s *scene) populate(roles []int) {
	slots := len(s.fieldSlots)
	size := slots * (len(roles) + 1)
	s.memories, s.everyone = make([]datum, size, max(size, variablesABlock)), make([]agent, len(roles)+1)
	s.agents, s.common = s.everyone[:len(roles)], &s.everyone[len(roles)]
	teams := make([][]starlark.Value, len(s.parts))
	for i := range s.everyone {
		a := &s.everyone[i]
		a.number, a.memory = i, s.memories[i*slots:][:slots]
		a.me = &me{fields: a.memory, scene: s, role: noRole}
		a.args = starlark.Tuple{a.me}
		if a != s.common {
			role := roles[i]
			a.part, a.runner, a.me.role, a.me.index = &s.parts[role], &fsm.Runner{}, role, len(teams[role])
			teams[role] = append(teams[role], a.me)
		}
	}
	for _, team := range teams {
		list := starlark.NewList(team)
		list.Freeze()
		s.teams = append(s.teams, list)
	}
	s.turnTo(&s.agents[0])
}

// turnTo makes an agent the one whose functions are called.
func (s *scene) turnTo(a *agent) {
	if a.me.scene != s {
		s.reclaim()
	}
	s.agent, s.self.ref, s.chance.whose = a, a.me, a.number
}

// reclaim has each me stand for this scene's agent. A scene with roles and its snapshots
// use the same ones in turn, since a field may hold an agent, however deep inside a value.
func (s *scene) reclaim() {
	for i := range s.everyone {
		a := &s.everyone[i]
		a.me.scene, a.me.fields = s, a.memory
	}
}

// rolesOf lists the role of each agent that plays.
func (w *world) rolesOf(agents []sim.Agent) ([]int, error) {
	if !w.hasRoles() {
		return []int{0}, nil
	}
	roles := make([]int, len(agents))
	for i, a := range agents {
		if a.Role < 0 || a.Role >= len(w.parts) || a.Machine == nil {
			return nil, fmt.Errorf("%s: agent %d needs a machine, and one of the script's roles", w.source.Name, i+1)
		}
		roles[i] = a.Role
	}
	return roles, nil
}

func (w *world) hasRoles() bool { return len(w.spec.Roles) > 0 }

func (w *world) findRole(name string) (int, error) {
	if !w.hasRoles() {
		return 0, fmt.Errorf("there is no role %q; declare it with role() first", suggest.Shorten(name))
	}
	for i := range w.spec.Roles {
		if w.spec.Roles[i].Name == name {
			return i, nil
		}
	}
	return 0, suggest.Unknown("role", name, w.spec.RoleNames())
}

func (w *world) roleGiven(c call) (int, error) {
	var name string
	if err := c.unpack("role", &name); err != nil {
		return 0, err
	}
	return w.findRole(name)
}

var errNoEpisode = errors.New("there is no episode yet; call this from setup or later")

// agentsOf is no [helper], which would count the list as newly made.
func agentsOf(c call) (starlark.Value, error) {
	s, ok := c.thread.Local(sceneKey).(*scene)
	if !ok {
		return nil, errNoEpisode
	}
	role, err := s.roleGiven(c)
	return s.teams[role], err
}

func roleColor(c call) (starlark.Value, error) {
	var w *world
	if s, ok := c.thread.Local(sceneKey).(*scene); ok {
		w = s.world
	} else {
		w = c.thread.Local(loaderKey).(*loader).world
	}
	role, err := w.roleGiven(c)
	return starlark.String(fmt.Sprintf("#%06x", uint32(kit.RoleColor(role)))), err
}
