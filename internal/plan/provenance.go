package plan

import (
	"maps"
	"slices"
	"strconv"

	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/sim"
)

// Provenance is what a plan's command is made of, and [Saved] leaves out.
type Provenance struct {
	Origin   []string          `json:"origin"`
	Original map[string]string `json:"original"` // all the settings that Origin gives
	OneRole  bool              `json:"one_role,omitempty"`
}

// Provenance returns the plan's.
func (p Plan) Provenance() Provenance {
	original := map[string]string{layoutSeedKey: strconv.FormatUint(p.original.layoutSeed, 10)}
	for _, values := range []sim.Values{p.original.params, p.original.settings.form(p.Spec())} {
		for _, name := range values.Names() {
			original[name] = values.Text(name)
		}
	}
	return Provenance{p.Origin, original, p.original.settings.OneRole}
}

// From returns a loaded plan with the command and the changes that it had when it was saved.
func (p Plan) From(v Provenance) (Plan, error) {
	var settings []setup.Setting
	for _, key := range slices.Sorted(maps.Keys(v.Original)) {
		settings = append(settings, setup.Setting{Key: key, Value: v.Original[key]})
	}
	original, err := p.With(settings...)
	original.Settings.OneRole = v.OneRole
	p.Origin, p.original.params, p.original.settings, p.original.layoutSeed = v.Origin, original.Scenario.Params, original.Settings, original.LayoutSeed
	return p, err
}

// Whole is all of a plan, for another process or a later one. It needs no other file.
type Whole struct {
	Saved
	Provenance
	Seed uint64 `json:"seed"`
}

// Whole returns the plan for [Whole.Load].
func (p Plan) Whole() (Whole, error) {
	saved, err := p.Save()
	return Whole{saved, p.Provenance(), p.Seed}, err
}

// Load returns the plan. The name is for errors.
func (w Whole) Load(worlds setup.Worlds, name string) (Plan, error) {
	p, err := w.Saved.Load(worlds, name, 1)
	if err != nil {
		return p, err
	}
	p.Seed = w.Seed
	return p.From(w.Provenance)
}
