package session

import (
	"fmt"
	"slices"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// An Exhibit is a built-in script, and its reference machines. The first of each role plays when it opens.
type Exhibit struct {
	Scenario   setup.Scenario
	references [][]Driver // by role
}

// Cast returns the agents that play when it opens.
func (e Exhibit) Cast() []sim.Agent {
	var drivers []sim.Agent
	for _, own := range e.references {
		drivers = append(drivers, own[0].Agent)
	}
	return lineup(e.Scenario, 0, drivers...)
}

// readGallery returns the exhibits among the scenarios; a program with its own
// list of worlds may have none.
func readGallery(scenarios []setup.Scenario) (gallery []Exhibit, err error) {
	for _, exhibit := range scripts.Gallery() {
		index := slices.IndexFunc(scenarios, func(scenario setup.Scenario) bool { return scenario.World.Spec().Name == exhibit.File() })
		if index < 0 {
			continue
		}
		references, err := readReferences(scenarios[index].World.Spec(), exhibit)
		if err != nil {
			return nil, err
		}
		gallery = append(gallery, Exhibit{scenarios[index], references})
	}
	return gallery, nil
}

func readReferences(spec sim.Spec, exhibit scripts.Exhibit) ([][]Driver, error) {
	name, references := "a reference machine of "+exhibit.Name, make([][]Driver, max(1, len(spec.Roles)))
	for _, data := range exhibit.References {
		file, err := fsm.ParseFile(name, data)
		role := max(0, slices.Index(spec.RoleNames(), file.Role))
		if err == nil {
			file, err = setup.Adopt(spec.For(role), name, file)
		}
		if err != nil {
			return nil, err
		}
		d := filed("Reference (model-written)", file)
		if len(exhibit.References) > 1 {
			d.Name = fmt.Sprintf("Reference %d (model-written)", len(references[role])+1)
		}
		d.Role = role
		references[role] = append(references[role], d)
	}
	return references, nil
}

// references lists the gallery's machines for a role of the world in hand.
func (s *Session) references(role int) []Driver {
	for _, exhibit := range s.Gallery {
		if spec := exhibit.Scenario.World.Spec(); spec.Name == s.Spec.Name && worldKey(spec.For(0)) == worldKey(s.Spec.For(0)) {
			return exhibit.references[role]
		}
	}
	return nil
}

func (s *Session) playReference() {
	team := make([]Driver, max(1, len(s.Spec.Roles)))
	for role := range team {
		references := s.references(role)
		if references == nil {
			return
		}
		team[role] = references[0]
	}
	if len(s.Spec.Roles) == 0 {
		s.Watch(team[0])
	} else {
		s.WatchTeam(team)
	}
}
