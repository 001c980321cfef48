package mapfmt

import (
	"os"
	"path/filepath"
	"slices"
)

// A tiledProject holds the defaults of classes, which Tiled leaves out of maps and tilesets.
type tiledProject struct {
	Folders []string `json:"folders"`
	Types   []struct {
		Name    string          `json:"name"`
		Members tiledProperties `json:"members"`
	} `json:"propertyTypes"`

	declared, resolved map[string]tiledProperties
}

// findProject returns the nearest one that lists the map's folder, or an empty one.
func (t *tiledImport) findProject() *tiledProject {
	file, _ := filepath.Abs(t.name) // without it, no project is found
	for below, folder := file, filepath.Dir(file); folder != below; below, folder = folder, filepath.Dir(folder) {
		entries, _ := os.ReadDir(folder) // nor is one in a folder that may not be listed
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) != ".tiled-project" {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			project, err := t.openProject(path)
			if err != nil {
				t.warnf(t.file, "the defaults of its classes are not used: %v", err)
			} else if slices.ContainsFunc(project.Folders, func(listed string) bool {
				inside, err := filepath.Rel(beside(path, listed), file)
				return err == nil && filepath.IsLocal(inside)
			}) {
				return project
			}
		}
	}
	return &tiledProject{}
}

func (t *tiledImport) openProject(path string) (*tiledProject, error) {
	data, err := t.readNamed(path)
	if err != nil {
		return nil, err
	}
	project, err := parseTiled[tiledProject](path, "project", data)
	if err != nil {
		return nil, err
	}
	project.declared, project.resolved = map[string]tiledProperties{}, map[string]tiledProperties{}
	for _, class := range project.Types {
		project.declared[class.Name] = class.Members
	}
	return project, nil
}

// defaults lists what the project gives a thing of some class, and the class properties among its own.
func (t *tiledImport) defaults(class string, own tiledProperties) tiledProperties {
	if class == "" && !slices.ContainsFunc(own, tiledProperty.isClass) {
		return nil
	}
	if t.project == nil {
		t.project = t.findProject()
	}
	return slices.Concat(t.project.unsetMembers(own), t.project.members(class))
}

const maxMembers = 256

func (p *tiledProject) members(class string) tiledProperties {
	members, seen := p.resolved[class]
	if declared := p.declared[class]; !seen && declared != nil {
		p.resolved[class] = nil // for a class that holds itself
		members = append(slices.DeleteFunc(slices.Clone(declared), tiledProperty.isClass), p.unsetMembers(declared)...)
		members = members[:min(len(members), maxMembers)]
		p.resolved[class] = members
	}
	return members
}

func (p *tiledProject) unsetMembers(list tiledProperties) (members tiledProperties) {
	for _, property := range list {
		if property.isClass() && len(members) < maxMembers {
			members = append(members, property.holding(p.members(property.Class))...)
		}
	}
	return members
}

// marksOfClass returns the marks of a tile or a layer, or else those that the project gives it.
func (t *tiledImport) marksOfClass(class string, own tiledProperties, where func() string) (marks, error) {
	found, err := t.readMarks(own, where)
	if err != nil || found != unmarked() {
		return found, err
	}
	return t.readMarks(t.defaults(class, own), where)
}
