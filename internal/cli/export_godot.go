package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/godotkit"
	"github.com/mooreland/mooreland/internal/lab"
)

const godotFormat = "godot"

// tickSeconds is the machine's own, or else that of the run at source, or of the built-in world that the machine names.
// It is 0 if none of them says.
func (p *program) tickSeconds(file fsm.File, source string) float64 {
	if file.TickSeconds > 0 {
		return file.TickSeconds
	}
	if plan, _, err := lab.Open(p.worlds, source); err == nil {
		return plan.Spec().TickSeconds
	}
	for _, world := range p.worlds.List {
		if spec := world.Spec(); spec.Name == file.World {
			return spec.TickSeconds
		}
	}
	return 0
}

func (p *program) exportGodot(file fsm.File, name, folder string) error {
	if file.TickSeconds == 0 {
		p.warn(`nothing says how long a tick lasts, so the node's is 0.05 s, as in a script that does not say; ` +
			`give the machine file or the judge's description a "tick_seconds", or name the world with --scenario`)
	}
	parts, err := export.Godot(file, name)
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
