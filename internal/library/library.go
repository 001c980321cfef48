// Package library finds the built-in maps by name.
package library

import (
	"io/fs"
	"path"
	"strings"

	"github.com/mooreland/mooreland/assets"
)

// MapNames lists the built-in maps.
func MapNames() (names []string) {
	entries, _ := fs.ReadDir(assets.Files(), "maps") // the folder is embedded
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())))
	}
	return names
}

// Map returns the file of a built-in map.
func Map(name string) (data []byte, ok bool) {
	entries, _ := fs.ReadDir(assets.Files(), "maps")
	for _, entry := range entries {
		if name+path.Ext(entry.Name()) == entry.Name() {
			data, err := fs.ReadFile(assets.Files(), "maps/"+entry.Name())
			return data, err == nil
		}
	}
	return nil, false
}
