// Package export writes a machine as a diagram, or as source code that needs no library.
package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/suggest"
)

// Formats lists what Encode writes. "json" is the machine file.
func Formats() []string {
	return []string{"go", "c", "csharp", "gdscript", "js", "scxml", "svg", "dot", "mermaid", "json"}
}

// FormatOf returns the format that a file name's extension asks for.
func FormatOf(path string) (string, error) {
	extensions := []string{".go", ".h", ".cs", ".gd", ".js", ".scxml", ".svg", ".dot", ".mmd", ".json"}
	extension := strings.ToLower(filepath.Ext(path))
	index := slices.Index(extensions, cmp.Or(map[string]string{".c": ".h", ".mjs": ".js", ".gv": ".dot"}[extension], extension))
	if index < 0 {
		return "", fmt.Errorf("%s: %w", path, suggest.Unknown("extension", extension, extensions))
	}
	return Formats()[index], nil
}

// Encode writes a machine in one of the [Formats]. Code calls it by name, or
// without one by its world's. Whatever any name holds, it stays harmless.
func Encode(format string, file fsm.File, name string) ([]byte, error) {
	return EncodeContext(context.Background(), format, file, name)
}

func titleOf(file fsm.File, name string) string {
	return cmp.Or(name, strings.TrimSuffix(file.World, filepath.Ext(file.World)))
}

func designOf(file fsm.File) fsm.Design {
	return *cmp.Or(file.Design, &fsm.Design{Machine: file.Machine})
}

// EncodeContext is [Encode], but gives up laying out a diagram when the context ends.
func EncodeContext(ctx context.Context, format string, file fsm.File, name string) ([]byte, error) {
	if err := designOf(file).Check(file.Vocabulary); err != nil {
		return nil, err
	}
	format = strings.ToLower(format)
	switch format {
	case "go", "c", "csharp", "gdscript", "js", "scxml":
		return newProgram(file, titleOf(file, name)).write(format)
	case "svg":
		return svg(ctx, file)
	case "dot":
		return dot(file), nil
	case "mermaid":
		return mermaid(file), nil
	case "json":
		return jsonfile.Encode(file)
	}
	return nil, suggest.Unknown("format", format, Formats())
}
