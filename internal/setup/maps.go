package setup

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// LoadMap reads a map for some worlds: a file, or else a built-in map of that name.
func LoadMap(worlds []sim.World, name string, options mapfmt.Options) (*mapfmt.Decoded, error) {
	data, _, err := ReadMap(name)
	if err != nil {
		return nil, err
	}
	return DecodeMap(worlds, name, data, options)
}

// ReadMap returns the content of a file, or else of a built-in map.
func ReadMap(name string) (data []byte, builtin bool, err error) {
	data, builtin = library.Map(name)
	info, err := os.Stat(name)
	if builtin && (err != nil || info.IsDir()) {
		return data, true, nil
	}
	if errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return nil, false, fmt.Errorf("%s: no such file, and %w", name, suggest.Unknown("built-in map", name, library.MapNames()))
	}
	data, err = safefile.Read(name)
	return data, false, err
}

// DecodeMap is [mapfmt.Decode] after trying the worlds' own formats. The Format
// of such a map is its world's name.
func DecodeMap(worlds []sim.World, name string, data []byte, options mapfmt.Options) (*mapfmt.Decoded, error) {
	// A grid whose values are given penalties may look like a track or a trail.
	if len(options.Penalties) > 0 {
		if decoded, err := mapfmt.Decode(name, data, options); err == nil {
			return decoded, nil
		}
	}
	for _, world := range worlds {
		if reader, ok := world.(sim.MapReader); ok {
			if decoded, err := reader.ReadMap(name, data); err != nil {
				return nil, err
			} else if decoded != nil {
				decoded.Format = mapfmt.Format(world.Spec().Name)
				decoded.Warnings = append(decoded.Warnings, options.Idle(name, decoded.Format)...)
				return decoded, nil
			}
		}
	}
	return mapfmt.Decode(name, data, options)
}

// A Level is what a map from another program has that a saved run does not hold.
type Level struct {
	Files   []string // the one that was opened, and those that it names
	Options mapfmt.Options
	Art     *mapfmt.Art // or nil
}

// NewNamedMap readies a file's map for a world. Objects take the world's spelling
// of their kind, so that a level's "Spawn Point" is a script's spawn_point.
func NewNamedMap(world sim.World, name string, decoded *mapfmt.Decoded, options mapfmt.Options) NamedMap {
	m, spec, spelt := *decoded.Map, world.Spec(), map[string]string{}
	for _, kind := range spec.Objects {
		spelt[suggest.Fold(kind.Name)] = kind.Name
	}
	m.Objects = slices.Clone(m.Objects)
	for i, object := range m.Objects {
		if _, exact := spec.ObjectKind(object.Kind); !exact {
			m.Objects[i].Kind = cmp.Or(spelt[suggest.Fold(object.Kind)], object.Kind)
		}
	}
	named := NamedMap{Name: name, Map: &m}
	if decoded.Format.IsLevel() {
		named.Level = &Level{append([]string{name}, decoded.Files...), options, decoded.Art}
	}
	return named
}
