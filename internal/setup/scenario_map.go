package setup

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/internal/library"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

func (r *scenarioReader) readMap(element *etree.Element) error {
	options, err := mapOptions(element)
	if err != nil {
		return err
	}
	var name string
	var data []byte
	switch file, builtin, inline := attr(element, "file"), attr(element, "builtin"), element.ChildElements(); {
	case file != "" && builtin == "" && len(inline) == 0:
		name = r.beside(file)
		data, err = safefile.Read(name)
	case builtin != "" && file == "" && len(inline) == 0:
		var ok bool
		name = builtin
		data, ok = library.Map(name)
		if !ok {
			err = suggest.Unknown("built-in map", name, library.MapNames())
		}
	case file == "" && builtin == "" && len(inline) == 1:
		name, data = cmp.Or(attr(element, "name"), "map"), xmlfile.Encode(etree.NewDocumentWithRoot(inline[0].Copy()))
	default:
		err = errors.New("<map> needs a file, a builtin, or one <World> inside it, and only one of those")
	}
	if err != nil {
		return err
	}
	decoded, err := DecodeMap([]sim.World{r.World}, name, data, options)
	if err != nil {
		return err
	}
	// A map inside a saved run stays as it was played.
	named := NamedMap{Name: name, Map: decoded.Map}
	if len(element.ChildElements()) == 0 {
		named = NewNamedMap(r.World, name, decoded, options)
	}
	r.Maps, r.Warnings = append(r.Maps, named), append(r.Warnings, decoded.Warnings...)
	return nil
}

func mapOptions(element *etree.Element) (options mapfmt.Options, err error) {
	if err := onlyAttrs(element, "file", "builtin", "name", "invert", "one_is_wall", "level", "layers", "skip_layers", "penalty", "cell_size"); err != nil {
		return options, err
	}
	flag := func(key string) bool {
		value, flagErr := sim.Param{Name: key, Choices: []string{"false", "true"}}.Parse(cmp.Or(attr(element, key), "false"))
		err = cmp.Or(err, flagErr)
		return value == 1
	}
	options.Invert, options.OneWall, options.Level = flag("invert"), flag("one_is_wall"), attr(element, "level")
	options.Layers, options.Skipped = splitList(attr(element, "layers")), splitList(attr(element, "skip_layers"))
	for _, text := range splitList(attr(element, "penalty")) {
		named, err := mapfmt.ParseNamedPenalty(text)
		if err != nil {
			return options, fmt.Errorf("penalty: %w", err)
		}
		options.Penalties = append(options.Penalties, named)
	}
	if attr(element, "cell_size") != "" && err == nil {
		options.CellSize, err = xmlfile.Number(element, "cell_size")
	}
	return options, err
}

// splitList parts an attribute at its commas. An item with a comma in it stands in double quotes.
func splitList(text string) (items []string) {
	reader := csv.NewReader(strings.NewReader(strings.ReplaceAll(text, "\n", " ")))
	reader.LazyQuotes, reader.TrimLeadingSpace = true, true
	fields, _ := reader.Read() // one lazily quoted line fails only by being empty
	for _, field := range fields {
		if item := strings.TrimSpace(field); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// JoinList writes items as the value of an attribute such as layers.
func JoinList(items []string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{items}) // memory cannot fail
	return strings.TrimSpace(text.String())
}
