// Package scripts holds the gallery: the example scripts that are built into the program.
package scripts

import "embed"

//go:embed *.star *.reference.json
var files embed.FS

// An Exhibit is a script, and a model-written machine that plays it well.
type Exhibit struct {
	Name      string // of its built-in scenario
	Script    []byte
	Reference []byte // a machine file
}

// File returns the name of the script's file, which is also that of its world.
func (e Exhibit) File() string { return e.Name + ".star" }

// Gallery returns the exhibits, in the order in which to show them.
func Gallery() (exhibits []Exhibit) {
	for _, name := range []string{"miner", "angler", "sheepdog", "smith", "drone", "bee"} {
		// A missing file reads as empty, which whoever parses it reports.
		script, _ := files.ReadFile(name + ".star")
		reference, _ := files.ReadFile(name + ".reference.json")
		exhibits = append(exhibits, Exhibit{name, script, reference})
	}
	return exhibits
}
