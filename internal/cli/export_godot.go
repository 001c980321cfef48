package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/evaluator"
	"github.com/mooreland/mooreland/internal/godotkit"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
)

const godotFormat = "godot"

// tickSeconds is that of the scenario or the run at source, or else of the built-in world that the machine names.
func (p *program) tickSeconds(file fsm.File, source string) float64 {
	if scenarios, err := p.worlds.Scenarios(); err == nil && setup.IsGenome(source) {
		source = scenarios[0].Name
	}
	if plan, _, err := lab.Open(p.worlds, source); err == nil {
		if sourced, ok := plan.Scenario.World.(setup.Sourced); ok {
			if source, reader := sourced.Source(); reader == (evaluator.Reader{}).Name() && !strings.Contains(source.Text, `"tick_seconds"`) {
				p.warn(`the judge's description had no "tick_seconds", so set the node's in the inspector`)
			}
		}
		return plan.Spec().TickSeconds
	}
	for _, world := range p.worlds.List {
		if spec := world.Spec(); spec.Name == file.World && spec.TickSeconds > 0 {
			return spec.TickSeconds
		}
	}
	const ofScripts = 0.05
	p.warn(fmt.Sprintf("a machine file does not say how long a tick lasts, so the node's tick_seconds is %g; --scenario gives the world's", ofScripts))
	return ofScripts
}

func (p *program) exportGodot(file fsm.File, name, folder string, tickSeconds float64) error {
	parts, err := export.Godot(file, name, tickSeconds)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("%s: --to godot needs a folder here: %w", folder, errors.Unwrap(err))
	}
	generated := unless("one that an export writes anew", func(_ string, data []byte) bool { return godotkit.Generated(data) })
	due, kept, warnings := godotkit.Due(parts, folder)
	for _, path := range kept {
		fmt.Fprintln(p.log, "kept", path)
	}
	p.warn(warnings...)
	for _, part := range due {
		if err := p.claim(filepath.Join(folder, part.Name), generated); err != nil {
			return err
		}
	}
	for _, part := range due {
		path := filepath.Join(folder, part.Name)
		if err := p.write(path, part.Data); err != nil {
			return err
		}
		if part.Once {
			fmt.Fprintf(p.log, "fill in %s, and give that script to a Node\n", path)
		}
	}
	return nil
}
