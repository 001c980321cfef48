// Package scripts holds the gallery: the example scripts that are built into the program.
package scripts

import (
	"embed"
	"io/fs"

	"github.com/mooreland/mooreland/examples/teams"
)

//go:embed *.star *.reference.json
var files embed.FS

// An Exhibit is a script, and model-written machines that play it well: one, or some for each role.
type Exhibit struct {
	Name       string // of its built-in scenario
	Script     []byte
	References [][]byte // machine files
}

// File returns the name of the script's file, which is also that of its world.
func (e Exhibit) File() string { return e.Name + ".star" }

// Gallery returns the exhibits, in the order in which to show them.
func Gallery() (exhibits []Exhibit) {
	for _, name := range []string{"miner", "angler", "sheepdog", "smith", "drone", "bee"} {
		exhibits = append(exhibits, read(files, name))
	}
	for _, name := range []string{"heist", "pack", "football"} {
		exhibits = append(exhibits, read(teams.Files, name))
	}
	return exhibits
}

// read takes a missing file as empty, which whoever parses it reports.
func read(folder embed.FS, name string) Exhibit {
	exhibit := Exhibit{Name: name}
	exhibit.Script, _ = folder.ReadFile(exhibit.File())
	paths, _ := fs.Glob(folder, name+".*.json")
	for _, path := range paths {
		reference, _ := folder.ReadFile(path)
		exhibit.References = append(exhibit.References, reference)
	}
	return exhibit
}
