package script

import (
	"fmt"

	"github.com/beevik/etree"
	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

// A mapReading is how world() says to read its map.
type mapReading struct {
	level           string
	layers, skipped layerNames
	penalties       penalties
}

func (r mapReading) write(element *etree.Element) {
	for _, attr := range [][2]string{{"level", r.level}, {"layers", setup.JoinList(r.layers)}, {"skip_layers", setup.JoinList(r.skipped)}, {"penalty", setup.JoinList(r.penalties)}} {
		if attr[1] != "" {
			element.CreateAttr(attr[0], attr[1])
		}
	}
}

// layerNames are one name or number, or a list of them.
type layerNames []string

func (names *layerNames) Unpack(value starlark.Value) error {
	items := []starlark.Value{value}
	switch list := value.(type) {
	case *starlark.List:
		items = nil
		for item := range list.Elements() {
			items = append(items, item)
		}
	case starlark.Tuple:
		items = list
	}
	for _, item := range items {
		switch item := item.(type) {
		case starlark.String:
			*names = append(*names, string(item))
		case starlark.Int:
			*names = append(*names, "#"+item.String())
		default:
			return fmt.Errorf("got %s, want a layer's name or number, or a list of them", item.Type())
		}
	}
	return nil
}

// penalties are a dict, each entry as NAME=N.
type penalties []string

func (list *penalties) Unpack(value starlark.Value) error {
	dict, ok := value.(*starlark.Dict)
	if !ok {
		return fmt.Errorf(`got %s, want a dict such as {"water": 40}`, value.Type())
	}
	for name, penalty := range dict.Entries() {
		named, err := mapfmt.ParseNamedPenalty(text(name) + "=" + text(penalty))
		if err != nil {
			return err
		}
		*list = append(*list, named.String())
	}
	return nil
}
