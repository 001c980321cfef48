package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/explain"
	"github.com/mooreland/mooreland/internal/godotkit"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/tracefile"
	"github.com/mooreland/mooreland/sim"
)

// SaveTrace writes in the background what a machine senses and does on the layouts that score it.
func (s *Session) SaveTrace(path string, m *fsm.Machine, then func(error)) (callOff func()) {
	edited, driver := s.EditedPlan(), sim.Agent{Machine: m}
	agents := []sim.Agent{edited.Scenario.Trainee().DrivenAs(driver)}
	return background(s, func(ctx context.Context) ([]byte, error) {
		buffer := &tracefile.Buffer{Path: path, Advice: "'mooreland run --trace' can play fewer --episodes"}
		err := explain.WriteTrace(ctx, edited, agents, lab.UnseenEpisodes, buffer)
		return buffer.Data, err
	}, func(data []byte, err error) { then(s.write(path, data, err)) })
}

// CheckTrace compares in the background a game's trace with a machine, and with the world in hand.
func (s *Session) CheckTrace(path string, m *fsm.Machine, then func(*explain.Comparison, error)) (callOff func()) {
	edited := s.EditedPlan()
	return background(s, func(ctx context.Context) (*explain.Comparison, error) {
		trace, err := safefile.Read(path)
		if err != nil {
			return nil, err
		}
		return explain.Check(ctx, edited, m, path, trace, lab.UnseenEpisodes)
	}, then)
}

func (s *Session) godotParts(file fsm.File) ([]export.Part, error) {
	file.TickSeconds = s.Spec.TickSeconds
	return export.Godot(file, "")
}

// ExportGodot writes the Godot kit into a folder. It replaces only what an export wrote, and never the hooks.
func (s *Session) ExportGodot(folder string, file fsm.File) error {
	parts, err := s.godotParts(file)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("%s: the kit needs a folder here: %w", folder, errors.Unwrap(err))
	}
	due, kept, warnings := godotkit.Due(parts, folder)
	for _, part := range due {
		path := filepath.Join(folder, part.Name)
		if old, _ := safefile.Read(path); safefile.Exists(path) && !godotkit.Generated(old) {
			return fmt.Errorf("%s: no export wrote this file, so it is not replaced; move it, or choose another folder", path)
		}
	}
	hooks := "Your " + strings.Join(kept, ", ") + " is as it was."
	for _, part := range due {
		if err := safefile.Write(filepath.Join(folder, part.Name), part.Data); err != nil {
			return err
		}
		if part.Once {
			hooks = "Fill in " + part.Name + ", and give that script to a Node."
		}
	}
	if s.Spec.TickSeconds > 0 {
		s.Tell(Advice, fmt.Sprintf("Exported to %s, with a tick every %g s. %s", folder, s.Spec.TickSeconds, hooks))
	} else {
		s.Tell(Warning, fmt.Sprintf("Exported to %s. Nothing says how long a tick lasts, so set the node's tick_seconds. %s", folder, hooks))
	}
	for _, warning := range warnings {
		s.Tell(Warning, warning)
	}
	return nil
}

// ArchiveGodot writes the Godot kit as one zip file, where there are no folders.
func (s *Session) ArchiveGodot(path string, file fsm.File) error {
	parts, err := s.godotParts(file)
	if err != nil {
		return err
	}
	data, err := godotkit.Archive(parts)
	if err = s.write(path, data, err); err == nil {
		s.Tell(Advice, "Unpack it into your Godot project. The first time, take "+godotkit.Blank+" off the name of the hooks, fill them in, and give that script to a Node.")
	}
	return err
}
