package worlds

import (
	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

// gallery wraps each built-in script in a scenario, so that it opens by name with no file on disk.
func gallery() (scenarios []string) {
	for _, exhibit := range scripts.Gallery() {
		doc := etree.NewDocument()
		scenario := doc.CreateElement("scenario")
		scenario.CreateAttr("name", exhibit.Name)
		scenario.CreateAttr("world", "script")
		source := scenario.CreateElement("source")
		source.CreateAttr("name", exhibit.File())
		source.SetText(string(exhibit.Script))
		scenarios = append(scenarios, string(xmlfile.Encode(doc)))
	}
	return scenarios
}
