package setup

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/textfile"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/mapfmt"
	"github.com/mooreland/mooreland/sim"
)

// Encode writes the scenario as a file that needs no other: its maps and
// machines are inside it, and every parameter is spelt out.
func (s Scenario) Encode() ([]byte, error) {
	spec, doc := s.Spec(), etree.NewDocument()
	root := doc.CreateElement("scenario")
	root.CreateAttr("version", strconv.Itoa(scenarioVersion))
	root.CreateAttr("name", s.Name)
	root.CreateAttr("world", spec.Name)
	if s.FirstRules {
		root.CreateAttr("rules", "1")
	}
	if s.About != "" {
		root.CreateElement("about").SetText(s.About)
	}
	if sourced, ok := s.World.(Sourced); ok {
		source, reader := sourced.Source()
		root.CreateAttr("world", reader)
		writeSource(root, source)
	}
	parameters := root.CreateElement("parameters")
	for _, name := range s.Params.Names() {
		parameters.CreateAttr(name, s.Params.Text(name))
	}
	search := root.CreateElement("search")
	for _, setting := range s.Search {
		search.CreateAttr(setting.Key, setting.Value)
	}
	for i, agent := range s.Agents {
		spec := spec.For(agent.Role)
		file := MachineFile(spec, agent.Machine)
		file.TickSeconds = 0 // the scenario's world says it
		if i == 0 || len(spec.Roles) > 0 {
			file.Design = new(s.DesignOf(agent.Machine))
		}
		if err := writeAgent(root.CreateElement("agent"), agent, file, spec); err != nil {
			return nil, err
		}
	}
	for _, object := range s.Objects {
		element := root.CreateElement("object")
		element.CreateAttr("kind", object.Kind)
		writePosition(element, object.At)
		for _, a := range object.Attrs {
			element.CreateAttr(a.Key, a.Value)
		}
	}
	for _, named := range s.Maps {
		if err := writeMap(root.CreateElement("map"), named); err != nil {
			return nil, err
		}
	}
	return xmlfile.Encode(doc), nil
}

func writePosition(element *etree.Element, at sim.Point) {
	element.CreateAttr("x", textfile.Format(at.X))
	element.CreateAttr("y", textfile.Format(at.Y))
}

func writeAgent(element *etree.Element, agent sim.Agent, machine fsm.File, spec sim.Spec) error {
	if len(spec.Roles) > 0 {
		element.CreateAttr("role", spec.RoleName())
	}
	if agent.At != nil {
		writePosition(element, *agent.At)
	}
	for _, param := range spec.Params {
		if value, ok := agent.Own[param.Name]; ok {
			element.CreateAttr(param.Name, param.Format(value))
		}
	}
	if agent.Builtin != "" {
		element.CreateAttr("builtin", agent.Builtin)
	}
	if agent.Machine == nil {
		return nil
	}
	data, err := jsonfile.EncodeLine(machine)
	// This can occur only inside a JSON string, where the escape means the same.
	element.SetCData(strings.ReplaceAll(strings.TrimSpace(string(data)), "]]>", `]]\u003e`))
	return err
}

func writeMap(element *etree.Element, named NamedMap) error {
	element.CreateAttr("name", filepath.Base(named.Name))
	data, _, err := mapfmt.Encode(named.Name+".mp", named.Map)
	if err != nil {
		return err
	}
	inline, err := xmlfile.Parse(named.Name, data)
	if err != nil {
		return err
	}
	element.AddChild(inline.Root())
	return nil
}
