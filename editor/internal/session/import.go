package session

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

// Builtin reports whether it is one of our own maps.
func (o *Opening) Builtin() bool { return o.builtin }

// HasChoices reports whether a map can be read in more ways than one.
func (o *Opening) HasChoices() bool {
	d := o.Decoded
	return len(d.Levels) > 1 || len(d.Layers) > 1 || len(d.Layers) == 1 && !d.Layers[0].Picked || len(d.Kinds) > 0 && !d.Binary
}

// choose reads the map again with changed options, or leaves all as it was.
func (o *Opening) choose(change func(*mapfmt.Options)) error {
	options := o.Options
	options.Skipped, options.Penalties = slices.Clone(options.Skipped), slices.Clone(options.Penalties)
	change(&options)
	decoded, err := mapfmt.Decode(o.Path, o.data, options)
	if err == nil {
		o.Decoded, o.Options = decoded, options
	}
	return err
}

// ReadOneAsWall is for a grid of 0 and 1.
func (o *Opening) ReadOneAsWall() error {
	return o.choose(func(options *mapfmt.Options) { options.OneWall = true })
}

// SetLevel turns to another level of an LDtk project.
func (o *Opening) SetLevel(name string) error {
	return o.choose(func(options *mapfmt.Options) { options.Level = name })
}

// LayerName returns what names one layer in the options, and nothing else.
func (o *Opening) LayerName(index int) string {
	layers := o.Decoded.Layers
	name := layers[index].Name
	shared := slices.ContainsFunc(layers, func(l mapfmt.Layer) bool {
		return l.Number != index+1 && (l.Name == name || strings.HasPrefix(l.Name, name+"/") || strings.HasSuffix(l.Name, "/"+name))
	}) || slices.ContainsFunc(o.kinds, func(kind string) bool { return strings.EqualFold(kind, name) })
	if shared || name == "" || name != strings.TrimSpace(name) {
		return "#" + strconv.Itoa(index+1)
	}
	return name
}

func without(penalties []mapfmt.NamedPenalty, name string) []mapfmt.NamedPenalty {
	return slices.DeleteFunc(penalties, func(p mapfmt.NamedPenalty) bool { return p.Name == name })
}

// Tick makes a layer count, or not. One that the file does not mark becomes walls.
func (o *Opening) Tick(index int, on bool) error {
	name := o.LayerName(index)
	err := o.choose(func(options *mapfmt.Options) {
		options.Skipped = slices.DeleteFunc(options.Skipped, func(skipped string) bool { return skipped == name })
		options.Penalties = without(options.Penalties, name)
	})
	if err != nil || o.Decoded.Layers[index].Picked == on {
		return err
	}
	if on {
		return o.SetPenalty(name, strconv.Itoa(mapfmt.Wall))
	}
	return o.choose(func(options *mapfmt.Options) { options.Skipped = append(options.Skipped, name) })
}

// Penalty returns the one that was set for a layer or a kind of ground, or "".
func (o *Opening) Penalty(name string) string {
	for _, named := range o.Options.Penalties {
		if named.Name == name {
			return strconv.Itoa(named.Penalty)
		}
	}
	return ""
}

// SetPenalty takes what was typed; nothing leaves it to the file.
func (o *Opening) SetPenalty(name, text string) error {
	var added []mapfmt.NamedPenalty
	if strings.TrimSpace(text) != "" {
		named, err := mapfmt.ParseNamedPenalty(name + "=" + text)
		if err != nil {
			return err
		}
		added = append(added, named)
	}
	return o.choose(func(options *mapfmt.Options) {
		options.Skipped = slices.DeleteFunc(options.Skipped, func(skipped string) bool { return skipped == name })
		options.Penalties = append(without(options.Penalties, name), added...)
	})
}

// CheckChoices refuses those that would give a blank map.
func (o *Opening) CheckChoices() error {
	if layers := o.Decoded.Layers; len(layers) > 0 && !slices.ContainsFunc(layers, func(l mapfmt.Layer) bool { return l.Picked }) {
		return errors.New("no layer is ticked, so the map would be blank; tick one at least")
	}
	return nil
}

// MainFile picks, of files that were chosen together, the one that may name the others.
func (s *Session) MainFile(names []string, read func(name string) []byte) string {
	rank := func(name string) int {
		data := read(name)
		if _, isScript := s.Worlds.Language(name); isScript {
			if slices.ContainsFunc(names, func(other string) bool { return other != name && quotes(read(other), filepath.Base(name)) }) {
				return 8 // another loads it
			}
			return 9
		} else if setup.IsScenario(data) {
			return 10
		}
		return mapfmt.Standing(name, data)
	}
	best, highest := "", -1
	for _, name := range names {
		if r := rank(name); r > highest {
			best, highest = name, r
		}
	}
	return best
}

// quotes reports whether a text has a quoted path that ends in a file's name.
func quotes(text []byte, name string) bool {
	return regexp.MustCompile(`["'/\\]` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `["']`).Match(text)
}
