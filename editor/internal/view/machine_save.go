package view

import (
	"github.com/mooreland/mooreland/editor/internal/session"
	"github.com/mooreland/mooreland/editor/internal/ui"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/sim"
)

const machineFormats = "Save as .json, code (.go .h .cs .gd .js .scxml) or a diagram (.svg .dot .mmd)"

// exportItems is a menu of the formats. The extension that the user ends up typing decides.
func (a *App) exportItems(m session.Driver) (items []ui.Item) {
	for _, format := range [][2]string{
		{"Machine file", ".json"}, {"Go", ".go"}, {"C", ".h"}, {"C#", ".cs"}, {"GDScript", ".gd"}, {"JavaScript", ".js"}, {"SCXML", ".scxml"},
		{"SVG picture", ".svg"}, {"Graphviz", ".dot"}, {"Mermaid", ".mmd"},
	} {
		items = append(items, ui.Item{Text: format[0], Keys: format[1], Do: func() { a.saveMachineAs(m, format[1]) }})
	}
	return append(items, ui.Item{}, ui.Item{Text: "Godot 4 kit", Do: func() { a.exportGodot(m) }})
}

func (a *App) exportAgent(agent sim.Agent) {
	a.askSave("Export the driver for this track, as GDScript (.gd) or C# (.cs)", "driver.gd", func(path string) error { return a.s.ExportAgent(path, agent) })
}

func (a *App) saveMachine(m session.Driver) { a.saveMachineAs(m, ".json") }

func (a *App) saveMachineAs(m session.Driver, extension string) {
	file, workshop := a.s.FileToSave(m), a.s.Workshop
	a.askSave(machineFormats, "machine"+extension, func(path string) error {
		err := a.s.SaveMachine(path, file)
		if format, _ := export.FormatOf(path); err == nil && format == "json" && workshop != nil && workshop.Design == file.Design {
			workshop.MarkSaved(file.Design)
		}
		return err
	})
}
