package setup

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// LoadMap reads a map for some worlds: a file, or else a built-in map of that name.
func LoadMap(worlds []sim.World, name string, options mapfmt.Options) (*mapfmt.Decoded, error) {
	data, builtin := library.Map(name)
	if info, err := os.Stat(name); !builtin || err == nil && !info.IsDir() {
		if errors.Is(err, os.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
			return nil, fmt.Errorf("%s: no such file, and %w", name, suggest.Unknown("built-in map", name, library.MapNames()))
		}
		data, err = safefile.Read(name)
		if err != nil {
			return nil, err
		}
	}
	return DecodeMap(worlds, name, data, options)
}

// DecodeMap is [mapfmt.Decode] after trying the worlds' own formats. The Format
// of such a map is its world's name.
func DecodeMap(worlds []sim.World, name string, data []byte, options mapfmt.Options) (*mapfmt.Decoded, error) {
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
