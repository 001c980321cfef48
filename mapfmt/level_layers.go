package mapfmt

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A Layer is a part of a Tiled or LDtk level that [Options] can name.
type Layer struct {
	Name   string `json:"name"`   // with its groups, as "Group/Layer"
	Number int    `json:"number"` // from 1, at the bottom
	Tiles  bool   `json:"tiles"`
	Picked bool   `json:"picked"` // it counts
	Hidden bool   `json:"hidden"`

	ownName string
}

// noPenalty stands where nothing has given one.
const noPenalty = -1

// firstPenalty returns the first that is given.
func firstPenalty(penalties ...int) int {
	for _, penalty := range penalties {
		if penalty != noPenalty {
			return penalty
		}
	}
	return noPenalty
}

// A layerChoice is what the options say of a layer.
type layerChoice struct {
	picked  bool
	leftOut bool
	penalty int
}

func (r *reading) addLayer(path, name string, tiles, hidden bool) {
	r.Layers = append(r.Layers, Layer{Name: path, Number: len(r.Layers) + 1, Tiles: tiles, Hidden: hidden, ownName: name})
}

// at reports whether a path is the layer's, or that of a group of it.
func (l Layer) at(path string) bool { return l.Name == path || strings.HasPrefix(l.Name, path+"/") }

// findLayers returns all that have a name or a path, else those of a path from the top, else the one of a number.
func (r *reading) findLayers(name string) (found []int) {
	number, _ := strconv.Atoi(strings.TrimPrefix(name, "#"))
	for _, matches := range []func(Layer) bool{
		func(l Layer) bool { return l.ownName == name || l.at(name) },
		func(l Layer) bool { return strings.HasPrefix(name, "/") && l.at(name[1:]) },
		func(l Layer) bool { return l.Number == number },
		func(l Layer) bool {
			return strings.EqualFold(strings.TrimSpace(l.Name), name) || strings.EqualFold(l.ownName, name)
		},
	} {
		for i, layer := range r.Layers {
			if matches(layer) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	if len(found) > 1 && slices.ContainsFunc(found, func(i int) bool { return r.Layers[i].ownName == name }) {
		r.warnf(r.file, "%d layers are called %q, and all are meant; for one, give its path or its number, as /%s or #%d", len(found), name, r.Layers[found[0]].Name, found[0]+1)
	}
	return found
}

// chooseLayers applies the options. kinds are the other names that a penalty may have.
func (r *reading) chooseLayers(kinds []string) ([]layerChoice, error) {
	choices := slices.Repeat([]layerChoice{{leftOut: r.options.Layers != nil, penalty: noPenalty}}, len(r.Layers))
	var names []string
	for _, layer := range r.Layers {
		names = append(names, layer.Name)
	}
	each := func(name, what string, known []string, change func(*layerChoice)) error {
		found := r.findLayers(name)
		for _, i := range found {
			change(&choices[i])
		}
		if found == nil {
			return r.errorf("%w", suggest.Unknown(what, name, known[:min(len(known), 200)]))
		}
		return nil
	}
	for _, name := range r.options.Layers {
		if err := each(name, "layer", names, func(c *layerChoice) { c.picked, c.leftOut = true, false }); err != nil {
			return nil, err
		}
	}
	for _, named := range r.options.Penalties {
		if slices.ContainsFunc(kinds, named.is) && !slices.Contains(names, named.Name) {
			continue
		}
		if err := each(named.Name, "name for a penalty", slices.Concat(kinds, names), func(c *layerChoice) { c.penalty, c.leftOut = named.Penalty, false }); err != nil {
			return nil, err
		}
	}
	for _, name := range r.options.Skipped {
		if err := each(name, "layer", names, func(c *layerChoice) { c.leftOut = true }); err != nil {
			return nil, err
		}
	}
	return choices, nil
}

func (p NamedPenalty) is(name string) bool {
	return name != "" && strings.EqualFold(p.Name, strings.TrimSpace(name))
}

// penaltyOf returns the last penalty that the options give to any of some names.
func (o Options) penaltyOf(names ...string) int {
	for _, named := range slices.Backward(o.Penalties) {
		if slices.ContainsFunc(names, named.is) {
			return named.Penalty
		}
	}
	return noPenalty
}

// nameWords splits "outerWalls_2" into outer and walls.
func nameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.Fields(spaced.String())
}

// namedForWalls is true of "Walls", "stone_wall" and "CollisionLayer", but not of "Wallpaper", "Wall tops" or "NoCollision".
func namedForWalls(name string) bool {
	words := nameWords(suggest.Shorten(name))
	wall := func(word string) bool {
		word = strings.TrimSuffix(strings.TrimSuffix(word, "layer"), "s")
		return strings.HasSuffix(word, "wall") || word == "solid" || strings.HasPrefix(word, "collision") || strings.HasPrefix(word, "collid")
	}
	other := func(word string) bool {
		return strings.HasPrefix(word, "deco") || slices.Contains(strings.Fields("no non not top shadow background bg torch light lamp switch trigger"), strings.TrimSuffix(word, "s"))
	}
	return slices.ContainsFunc(words, wall) && !slices.ContainsFunc(words, other)
}
