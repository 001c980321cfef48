package mapfmt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
)

// Options say how to read a file. Each applies to some formats only.
type Options struct {
	Invert    bool           // pictures: white is wall
	OneWall   bool           // text grids: 1 is wall
	Level     string         // LDtk: the level to read; "" for the first
	Layers    []string       // Tiled and LDtk: the layers that count, by path, name or number; nil for the usual ones
	Skipped   []string       // Tiled and LDtk: layers that do not count
	Penalties []NamedPenalty // the last of a name stands
	CellSize  float64        // in place of the file's own, if above 0
}

// A NamedPenalty is that of an LDtk value, a Tiled class, a layer, the "unknown"
// ground of a ROS map, or a value in a text grid.
type NamedPenalty struct {
	Name    string
	Penalty int
}

// ParseNamedPenalty reads "water=40".
func ParseNamedPenalty(text string) (NamedPenalty, error) {
	at := strings.LastIndexByte(text, '=')
	if at < 0 || strings.TrimSpace(text[:at]) == "" {
		return NamedPenalty{}, fmt.Errorf("%q is not NAME=N, such as water=40", suggest.Shorten(text))
	}
	penalty, _, err := parsePenalty(text[at+1:])
	return NamedPenalty{strings.TrimSpace(text[:at]), penalty}, err
}

// String is the reverse of [ParseNamedPenalty].
func (p NamedPenalty) String() string { return p.Name + "=" + strconv.Itoa(p.Penalty) }

// Flags returns the options as words of a command line.
func (o Options) Flags() (words []string) {
	if o.Invert {
		words = append(words, "--invert")
	}
	if o.OneWall {
		words = append(words, "--one-is-wall")
	}
	if o.Level != "" {
		words = append(words, "--level", o.Level)
	}
	for _, layer := range o.Layers {
		words = append(words, "--layer", layer)
	}
	for _, layer := range o.Skipped {
		words = append(words, "--skip-layer", layer)
	}
	for _, penalty := range o.Penalties {
		words = append(words, "--penalty", penalty.String())
	}
	if o.CellSize != 0 {
		words = append(words, "--cell-size", textfile.Format(o.CellSize))
	}
	return words
}

// Idle warns of the options that do nothing to a file of some format, which may be a world's own.
func (o Options) Idle(name string, format Format) (warnings []string) {
	idle := func(flag string, given bool, formats ...Format) {
		if given && !slices.Contains(formats, format) {
			warnings = append(warnings, fmt.Sprintf("%s: %s does nothing to a map of the format %s", name, flag, format))
		}
	}
	idle("--invert", o.Invert, TGA, PNG, PGM)
	idle("--one-is-wall", o.OneWall, Text)
	idle("--level", o.Level != "", LDtk)
	idle("--layer", o.Layers != nil, TMX, TMJ, LDtk)
	idle("--skip-layer", len(o.Skipped) > 0, TMX, TMJ, LDtk)
	idle("--penalty", len(o.Penalties) > 0, Text, TMX, TMJ, LDtk, ROS)
	idle("--cell-size", o.CellSize != 0, MP, TGA, PNG, PGM, Text, MovingAI, TMX, TMJ, LDtk, ROS)
	return warnings
}
