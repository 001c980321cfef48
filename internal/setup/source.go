package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/sim"
)

// A WorldReader is a source of worlds: it makes them from what users write. A
// scenario names it as its world, and gives a <source>.
type WorldReader interface {
	Name() string
	// ReadWorld returns a world that is also [Sourced]. Its one scenario names no world.
	ReadWorld(source Source) (sim.World, error)
}

// A Language is a WorldReader whose files work wherever a scenario does.
type Language interface {
	WorldReader
	// Extension is that of its files, with the dot.
	Extension() string
	// Starter returns a small world that works, for a user to change.
	Starter(title string) string
}

// A Scriptable is a built-in World that scripts of its own kind can change. A scenario names it, and gives a <source>.
type Scriptable interface {
	// Claims reports whether a text in a [Language] is one of those scripts.
	Claims(text string) bool
	// ReadWorld is that of a [WorldReader].
	ReadWorld(source Source) (sim.World, error)
}

// A sourceReader is a [WorldReader] or a [Scriptable].
type sourceReader interface {
	ReadWorld(source Source) (sim.World, error)
}

// An Exhibitor is a WorldReader with built-in scenarios, each of which holds its source.
type Exhibitor interface {
	// Scenarios returns them as XML.
	Scenarios() []string
}

// A Source is the text of a world.
type Source struct {
	Name, Text string
	OnDisk     bool // Name is the path that it was read from
	Loaded     []LoadedFile
	// FirstRules marks the script of a run of format version 1. To replay as it did, it
	// keeps the helpers of that time, and any value passes for true or false.
	FirstRules bool
	Reading
}

// A Reading is what the reader of a source is to heed. All of it is optional.
type Reading struct {
	Context context.Context   // calls the reading off
	Asked   func(path string) // is told of each file that the source tries to load
}

// A Sourced is a World that was read from a text, which is saved with its scenarios.
type Sourced interface {
	// Source also returns the name of the [WorldReader] or the [Scriptable].
	Source() (source Source, reader string)
}

// Languages returns the readers that are languages.
func (worlds Worlds) Languages() (languages []Language) {
	for _, reader := range worlds.Readers {
		if language, ok := reader.(Language); ok {
			languages = append(languages, language)
		}
	}
	return languages
}

// Language returns the language of a file, by its extension.
func (worlds Worlds) Language(path string) (Language, bool) {
	for _, language := range worlds.Languages() {
		if strings.EqualFold(filepath.Ext(path), language.Extension()) {
			return language, true
		}
	}
	return nil, false
}

func newSource(name string, data []byte, onDisk bool) (Source, error) {
	if err := safefile.Within(name, data, "a script", 1<<20); err != nil {
		return Source{}, err
	}
	text, err := textfile.Decode(name, data)
	return Source{Name: name, Text: text, OnDisk: onDisk}, err
}

// readSource reads the world that a scenario's <source> names or holds.
func (r *scenarioReader) readSource(root *etree.Element, reader sourceReader) error {
	children := root.ChildElements()
	index := slices.IndexFunc(children, func(e *etree.Element) bool { return xmlfile.Is(e, "source") })
	if index < 0 {
		return errors.New(`this world needs a <source file="…"/>`)
	}
	element := children[index]
	if slices.ContainsFunc(children[index+1:], func(e *etree.Element) bool { return xmlfile.Is(e, "source") }) {
		return errors.New("there is a second <source>; a scenario has one")
	}
	if attr(element, "file") != "" && strings.TrimSpace(element.Text()) != "" {
		return errors.New("<source> names a file or holds a text, not both")
	}
	if err := onlyAttrs(element, "file", "name"); err != nil {
		return err
	}
	name, data, path := cmp.Or(attr(element, "name"), "source"), []byte(element.Text()), attr(element, "file")
	var err error
	if path != "" {
		name = r.beside(path)
		data, err = safefile.Read(name)
		if err != nil {
			return err
		}
	}
	source, err := newSource(name, data, path != "")
	if err != nil {
		return err
	}
	_, isLanguage := reader.(Language)
	source.FirstRules = isLanguage && r.worlds.FirstRules
	source.Loaded, err = readLoaded(children)
	if err != nil {
		return err
	} else if source.OnDisk && source.Loaded != nil {
		return errors.New("a <source> in a file of its own loads the files beside that, and takes no <loaded>")
	}
	return r.startFrom(reader, source, !slices.ContainsFunc(children, func(e *etree.Element) bool { return xmlfile.Is(e, "map") }))
}

// startFrom reads a world, and begins with its own scenario.
func (r *scenarioReader) startFrom(reader sourceReader, source Source, withMap bool) error {
	for _, world := range r.worlds.List {
		_, isLanguage := reader.(Language)
		if scriptable, ok := world.(Scriptable); ok && isLanguage && scriptable.Claims(source.Text) {
			reader = scriptable
		}
	}
	source.Reading = r.worlds.Reading
	world, err := reader.ReadWorld(source)
	if err != nil {
		return err
	}
	if err := world.Spec().Check(); err != nil {
		return fmt.Errorf("%s: %w", source.Name, err)
	}
	own := &scenarioReader{folder: r.folder, spec: world.Spec()}
	if source.OnDisk {
		own.folder = filepath.Dir(source.Name)
	}
	own.World, own.Params = world, sim.Defaults(own.spec.Params)
	own.xml, err = xmlfile.Parse(source.Name, []byte(own.spec.Scenarios[0]))
	if err != nil {
		return err
	}
	for _, element := range own.xml.Root().ChildElements() {
		if withMap || !xmlfile.Is(element, "map") {
			if err := own.element(element); err != nil {
				return own.xml.Errorf(element, "%w", err)
			}
		}
	}
	if withMap && own.Objects != nil { // they belong to its own map, and to no other
		m := *own.Maps[0].Map
		m.Objects = slices.Concat(m.Objects, own.Objects)
		own.Maps[0].Map = &m
	}
	own.Objects = nil
	r.Scenario, r.spec = own.Scenario, own.spec
	source, _ = world.(Sourced).Source()
	r.FirstRules, r.Files = source.FirstRules, append(r.Files, source.Files()...)
	return nil
}
