package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/mapfmt"
)

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

// NamesAFormat reports whether a name ends in an extension that the window writes. "level 1.5" does not.
func NamesAFormat(path string) bool {
	_, err := export.FormatOf(path)
	return err == nil || slices.Contains([]string{".mp", ".tmx", ".tmj", ".tga", ".png", ".txt", ".csv", ".xml", ".html", ".htm", ".zip"}, extensionOf(path))
}

// A FileKind is what a dialog asks the user for.
type FileKind int

const (
	AnyFile     FileKind = iota // that [Session.Examine] reads
	MachineFile                 // or a saved run
	TraceFile
)

// Extensions lists those that files of a kind usually have.
func (s *Session) Extensions(kind FileKind) []string {
	switch kind {
	case MachineFile:
		return []string{".json"}
	case TraceFile:
		return []string{".csv", ".tsv", ".txt"}
	}
	extensions := []string{".mp", ".tmx", ".tmj", ".ldtk", ".ldtkl", ".tga", ".png", ".pgm", ".map", ".txt", ".csv", ".tsv", ".yaml", ".yml", ".json", ".xml"}
	for _, language := range s.Worlds.Languages() {
		extensions = append(extensions, language.Extension())
	}
	return extensions
}

// Opens reports whether a file is worth offering. Where other programs use its
// extension too, it goes by the content, unless that would take long.
func (s *Session) Opens(kind FileKind, path string) bool {
	const mostBytes = 256 << 10
	extension := extensionOf(path)
	if !slices.Contains(s.Extensions(kind), extension) {
		return false
	}
	if kind == TraceFile || !slices.Contains([]string{".map", ".txt", ".csv", ".tsv", ".yaml", ".yml", ".json", ".xml"}, extension) {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > mostBytes {
		return err == nil && info.Mode().IsRegular()
	}
	data, err := safefile.Read(path)
	if format := jsonfile.Format(data); err != nil || format == fsm.FileFormat || format == lab.RunFormat || kind == MachineFile {
		return format == fsm.FileFormat || format == lab.RunFormat
	}
	if setup.IsScenario(data) {
		return true
	}
	_, err = setup.DecodeMap(s.Worlds.List, path, data, mapfmt.Options{})
	return err == nil
}

// Reader returns a stand-in on which another goroutine may call Examine and Opens.
func (s *Session) Reader() *Session {
	return &Session{Worlds: s.Worlds, Scenarios: s.Scenarios, Plan: s.Plan, Spec: s.Spec, ctx: s.ctx}
}
