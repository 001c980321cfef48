package worlds

import (
	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/internal/setup"
)

// withGallery is the script language, with the gallery's scripts built in.
type withGallery struct{ setup.Language }

var _ setup.Exhibitor = withGallery{}

// Scenarios wraps each script in one, so that it opens by name with no file on disk.
func (l withGallery) Scenarios() (scenarios []string) {
	for _, exhibit := range scripts.Gallery() {
		doc := etree.NewDocument()
		scenario := doc.CreateElement("scenario")
		scenario.CreateAttr("name", exhibit.Name)
		scenario.CreateAttr("world", l.Name())
		source := scenario.CreateElement("source")
		source.CreateAttr("name", exhibit.File())
		source.SetText(string(exhibit.Script))
		scenarios = append(scenarios, string(xmlfile.Encode(doc)))
	}
	return scenarios
}
