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
