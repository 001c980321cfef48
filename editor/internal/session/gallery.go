package session

import (
	"slices"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/setup"
)

// An Exhibit is a built-in script, and the machine that plays it when it opens.
type Exhibit struct {
	Scenario  setup.Scenario
	Reference Driver
}

// readGallery returns the exhibits among the scenarios; a program with its own
// list of worlds may have none.
func readGallery(scenarios []setup.Scenario) (gallery []Exhibit, err error) {
	for _, exhibit := range scripts.Gallery() {
		index := slices.IndexFunc(scenarios, func(scenario setup.Scenario) bool { return scenario.World.Spec().Name == exhibit.File() })
		if index < 0 {
			continue
		}
		name := "the reference machine of " + exhibit.Name
		file, err := fsm.ParseFile(name, exhibit.Reference)
		if err == nil {
			file, err = setup.Adopt(scenarios[index].World.Spec(), name, file)
		}
		if err != nil {
			return nil, err
		}
		gallery = append(gallery, Exhibit{scenarios[index], filed("Reference (model-written)", file)})
	}
	return gallery, nil
}

// references lists the gallery's machines for a role of the world in hand.
func (s *Session) references(role int) []Driver {
	for _, exhibit := range s.Gallery {
		if spec := exhibit.Scenario.World.Spec(); spec.Name == s.Spec.Name && worldKey(spec) == worldKey(s.Spec) {
			return []Driver{exhibit.Reference}
		}
	}
	return nil
}

func (s *Session) playReference() {
	if references := s.references(0); references != nil {
		s.Watch(references[0])
	}
}
