// Package assets holds the built-in maps and scenarios. The art is drawn in
// code, by each world.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed maps scenarios
var files embed.FS

// Files returns the folders maps and scenarios.
func Files() fs.FS { return files }

// Scenarios returns the XML of built-in scenarios. It panics on a name that is
// not one, which only a fault in a world's declaration can cause.
func Scenarios(names ...string) (texts []string) {
	for _, name := range names {
		data, err := files.ReadFile("scenarios/" + name + ".xml")
		if err != nil {
			panic(err)
		}
		texts = append(texts, string(data))
	}
	return texts
}
