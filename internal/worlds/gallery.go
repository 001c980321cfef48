package worlds

import (
	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/examples/scripts"
	"github.com/mooreland/mooreland/internal/base/xmlfile"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// galleryLanguage is a language whose built-in scenarios are the gallery's
// scripts, so that each opens by its name with no file on disk.
type galleryLanguage struct {
	setup.Language
	spec sim.Spec
}

func (l galleryLanguage) Spec() sim.Spec { return l.spec }

func withGallery(language setup.Language) galleryLanguage {
	spec := language.Spec()
	for _, exhibit := range scripts.Gallery() {
		doc := etree.NewDocument()
		scenario := doc.CreateElement("scenario")
		scenario.CreateAttr("name", exhibit.Name)
		scenario.CreateAttr("world", spec.Name)
		source := scenario.CreateElement("source")
		source.CreateAttr("name", exhibit.File())
		source.SetText(string(exhibit.Script))
		spec.Scenarios = append(spec.Scenarios, string(xmlfile.Encode(doc)))
	}
	return galleryLanguage{language, spec}
}
