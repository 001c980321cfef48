package setup

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

const scenarioVersion = 1

// IsScenario reports whether a file's content is a scenario.
func IsScenario(data []byte) bool { return xmlfile.RootTag(textfile.Head(data)) == "scenario" }

type scenarioReader struct {
	Scenario
	worlds Worlds
	xml    *xmlfile.File
	folder string
	spec   sim.Spec
}

// ParseScenario reads a scenario file, or a world in some [Language]. The files
// that it names are found beside path.
func (worlds Worlds) ParseScenario(path string, data []byte) (Scenario, error) {
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if len(data) < 100 && textfile.Head(data) == "" {
		return Scenario{}, fmt.Errorf("%s: the file is empty", path)
	}
	if language, ok := worlds.Language(path); ok {
		r := scenarioReader{worlds: worlds}
		source, err := newSource(path, data, true)
		if err == nil {
			err = r.startFrom(language, source, true)
		}
		r.Name = stem
		return r.Scenario, err
	}
	if !strings.HasPrefix(textfile.Head(data), "<") {
		return Scenario{}, fmt.Errorf("%s: this is not a scenario, which is XML that starts with <scenario>", path)
	}
	file, err := xmlfile.Parse(path, data)
	if err != nil {
		return Scenario{}, err
	}
	r := &scenarioReader{worlds: worlds, xml: file, folder: filepath.Dir(path)}
	root := file.Root()
	if err := r.header(root, worlds); err != nil {
		return Scenario{}, file.Errorf(root, "%w", err)
	}
	r.Name = cmp.Or(attr(root, "name"), stem)
	r.foreseeCrew(root)
	for _, element := range root.ChildElements() {
		if err := r.element(element); err != nil {
			return Scenario{}, file.Errorf(element, "%w", err)
		}
	}
	if len(r.Maps) == 0 {
		return Scenario{}, file.Errorf(root, `the scenario has no map; add <map file="…"/> or <map builtin="…"/>`)
	}
	return r.Scenario, nil
}

// foreseeCrew gives the agents' machines the names that they gain by being several.
func (r *scenarioReader) foreseeCrew(root *etree.Element) {
	listed := r.Scenario
	for _, element := range root.ChildElements() {
		if xmlfile.Is(element, "agent") {
			listed.Agents = append(slices.Clip(listed.Agents), sim.Agent{Builtin: attr(element, "builtin")})
		}
	}
	if len(r.spec.Roles) == 0 && listed.isCrew() {
		r.FirstRules = r.worlds.FirstRules
		listed.FirstRules = r.FirstRules
		r.spec = listed.Spec()
	}
}

func attr(element *etree.Element, key string) string {
	value, _ := xmlfile.Attr(element, key)
	return strings.TrimSpace(value)
}

func onlyAttrs(element *etree.Element, known ...string) error {
	for _, a := range element.Attr {
		if a.Space == "" && a.Key != "xmlns" && !slices.ContainsFunc(known, func(key string) bool { return strings.EqualFold(key, a.Key) }) {
			return suggest.Unknown("<"+element.Tag+"> attribute", a.Key, known)
		}
	}
	return nil
}

func (r *scenarioReader) header(root *etree.Element, worlds Worlds) (err error) {
	if xmlfile.Is(root, "World") || xmlfile.Is(root, "map") {
		return errors.New("this is a map, not a scenario; name a scenario, and give the map with --map")
	}
	if !xmlfile.Is(root, "scenario") {
		return fmt.Errorf("this XML file holds a <%s>, not a <scenario>", root.FullTag())
	}
	if attr(root, "version") != "" {
		if version, err := xmlfile.Number(root, "version"); err != nil {
			return err
		} else if version > scenarioVersion {
			return fmt.Errorf("scenario version %g is newer than this Mooreland reads (up to %d)", version, scenarioVersion)
		}
	}
	if err := cmp.Or(onlyAttrs(root, "version", "name", "world", "rules"), checkForm(root)); err != nil {
		return err
	}
	if rules := attr(root, "rules"); rules == "1" {
		r.worlds.FirstRules = true
	} else if rules != "" {
		return fmt.Errorf(`this Mooreland knows rules="1", and no rules=%q`, suggest.Shorten(rules))
	}
	if reader, ok := worlds.reader(attr(root, "world")); ok {
		return r.readSource(root, reader)
	}
	r.World, err = worlds.Find(attr(root, "world"))
	if err != nil && attr(root, "world") == "" {
		return fmt.Errorf(`<scenario> needs a world="…": %w`, err)
	} else if err != nil {
		return err
	}
	if scriptable, ok := r.World.(Scriptable); ok && slices.ContainsFunc(root.ChildElements(), func(e *etree.Element) bool { return xmlfile.Is(e, "source") }) {
		return r.readSource(root, scriptable)
	}
	if revised, ok := r.World.(sim.Revised); ok && r.worlds.FirstRules {
		r.World, r.FirstRules = revised.FirstRules(), true
	}
	r.spec = r.World.Spec()
	r.Params = sim.Defaults(r.spec.Params)
	return r.spec.Check()
}

// checkForm refuses what a reader of the element would pass over.
func checkForm(element *etree.Element) error {
	tag, seen := strings.ToLower(element.FullTag()), map[string]bool{}
	for _, a := range element.Attr {
		if seen[strings.ToLower(a.FullKey())] {
			return fmt.Errorf("<%s> has %s twice", element.Tag, a.Key)
		}
		seen[strings.ToLower(a.FullKey())] = true
	}
	if children := element.ChildElements(); len(children) > 0 && tag != "map" && tag != "scenario" {
		return fmt.Errorf(`<%s> holds no <%s>; write settings as attributes, key="value"`, element.Tag, children[0].Tag)
	}
	for _, token := range element.Child {
		if text, ok := token.(*etree.CharData); ok && strings.TrimSpace(text.Data) != "" && tag != "about" && tag != "agent" && tag != "source" && tag != "loaded" {
			return fmt.Errorf(`<%s> holds no text, such as %q; write settings as attributes, key="value"`, element.Tag, suggest.Shorten(strings.TrimSpace(text.Data)))
		}
	}
	return nil
}

func (r *scenarioReader) element(element *etree.Element) (err error) {
	tags, tag := []string{"about", "map", "parameters", "search", "agent", "object", "source", "loaded"}, strings.ToLower(element.FullTag())
	if !slices.Contains(tags, tag) {
		return suggest.Unknown("element", tag, tags[:len(tags)-2])
	}
	if err := checkForm(element); err != nil {
		return err
	}
	switch tag {
	case "about":
		r.About = strings.Join(strings.Fields(element.Text()), " ")
	case "map":
		return r.readMap(element)
	case "parameters":
		for i := 0; i < len(element.Attr) && err == nil; i++ {
			r.Params, err = r.Params.With(element.Attr[i].FullKey(), element.Attr[i].Value)
		}
	case "search":
		for _, a := range element.Attr {
			r.Search = append(r.Search, Setting{a.FullKey(), a.Value, r.xml.Where(element)})
		}
	case "source", "loaded":
		if _, ok := r.World.(Sourced); !ok {
			return fmt.Errorf("the %s world takes no <%s>", r.spec.Name, tag)
		}
	case "agent":
		return r.agent(element)
	case "object":
		return r.object(element)
	}
	return err
}

// beside finds a file that the scenario names, with either kind of slash.
func (r *scenarioReader) beside(name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.folder, name)
}

func position(element *etree.Element) (sim.Point, error) {
	x, errX := xmlfile.Number(element, "x")
	y, errY := xmlfile.Number(element, "y")
	return sim.Point{X: x, Y: y}, cmp.Or(errX, errY)
}

func (r *scenarioReader) agent(element *etree.Element) (err error) {
	if len(r.spec.Roles) > 0 {
		return r.roleMachine(element)
	}
	if attr(element, "role") != "" && !r.Params.Has("role") {
		_, err := r.spec.FindRole(attr(element, "role"))
		return err
	}
	if most := max(1, r.spec.MaxAgents); len(r.Agents) == most {
		return fmt.Errorf("the %s world takes at most %s", r.spec.Name, textfile.Count(most, "agent"))
	}
	var agent sim.Agent
	known := []string{"machine", "builtin", "policy", "x", "y"}
	for _, param := range r.spec.Params {
		if !param.PerAgent {
			continue
		}
		known = append(known, param.Name)
		if attr(element, param.Name) != "" {
			if agent.Own == nil {
				agent.Own = map[string]float64{}
			}
			agent.Own[param.Name], err = param.Parse(attr(element, param.Name))
			if err != nil {
				return err
			}
		}
	}
	if err := onlyAttrs(element, known...); err != nil {
		return err
	}
	if attr(element, "x") != "" || attr(element, "y") != "" {
		at, err := position(element)
		if err != nil {
			return err
		}
		agent.At = &at
	}
	file, err := r.machine(element, r.spec)
	agent.Machine = file.Machine
	if len(r.Agents) == 0 {
		r.Drawn = file.Design
	}
	if name := attr(element, "builtin"); name != "" && err == nil {
		var builtin sim.Builtin
		builtin, err = Builtin(r.spec, name)
		if agent.Machine != nil {
			err = errors.New("an agent is built in or has a machine, not both")
		}
		agent.Builtin = builtin.Name
	}
	r.Agents = append(r.Agents, agent)
	return err
}

// roleMachine reads an <agent> of a world with roles, which only gives one of them a machine.
func (r *scenarioReader) roleMachine(element *etree.Element) error {
	if err := onlyAttrs(element, "role", "machine", "policy"); err != nil {
		return fmt.Errorf("%w; where there are roles, an <agent> only gives one of them a machine", err)
	}
	names := r.spec.RoleNames()
	if attr(element, "role") == "" && len(names) > 1 {
		return fmt.Errorf("say which role this agent's machine is for, with role=%q or the like", names[0])
	}
	role, err := r.spec.FindRole(cmp.Or(attr(element, "role"), names[0]))
	if err != nil {
		return err
	}
	file, err := r.machine(element, r.spec.For(role))
	if err == nil && file.Machine == nil {
		err = fmt.Errorf("this agent has no machine; a parameter counts the agents of the role %s", names[role])
	}
	r.Agents = append(r.Agents, sim.Agent{Role: role, Machine: file.Machine})
	r.noteDesign(file.Drawn())
	return err
}

// machine reads an agent's genome, its machine file, or the JSON inside it.
func (r *scenarioReader) machine(element *etree.Element, spec sim.Spec) (fsm.File, error) {
	name, data := "the machine inside <agent>", []byte(strings.TrimSpace(element.Text()))
	switch text := attr(element, "machine"); {
	case text != "" && len(data) > 0:
		return fsm.File{}, errors.New("an agent names a machine or holds one, not both")
	case attr(element, "policy") != "" && !IsGenome(text):
		r.Warnings = append(r.Warnings, r.xml.Where(element)+": policy does nothing here; it says how to read a genome")
	}
	switch text := attr(element, "machine"); {
	case IsGenome(text):
		policy, err := PolicyParam().Parse(cmp.Or(attr(element, "policy"), "priority"))
		if err != nil {
			return fsm.File{}, err
		}
		m, err := ParseGenome(spec, text, fsm.Policy(policy), nil)
		return fsm.File{Machine: m}, err
	case text != "":
		var err error
		name = r.beside(text)
		r.Files = append(r.Files, name)
		data, err = safefile.Read(name)
		if err != nil {
			return fsm.File{}, err
		}
	case len(data) == 0:
		return fsm.File{}, nil
	}
	file, err := fsm.ParseFile(name, data)
	if err != nil {
		return fsm.File{}, err
	}
	return Adopt(spec, name, file)
}

func (r *scenarioReader) object(element *etree.Element) (err error) {
	object := mapfmt.Object{Kind: strings.ToLower(attr(element, "kind"))}
	if kinds := kindNames(r.spec); !slices.Contains(kinds, object.Kind) {
		return suggest.Unknown("kind of object", object.Kind, kinds)
	}
	for _, a := range element.Attr {
		if !slices.Contains([]string{"kind", "x", "y"}, strings.ToLower(a.Key)) {
			object.Attrs = append(object.Attrs, mapfmt.Attr{Key: a.FullKey(), Value: a.Value})
		}
	}
	object.At, err = position(element)
	r.Objects = append(r.Objects, object)
	return err
}
