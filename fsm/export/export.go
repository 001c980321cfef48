// Package export writes a machine as a diagram, or as source code that needs no library.
package export

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/base/suggest"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/palette"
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
	if err := cmp.Or(file.Design, &fsm.Design{Machine: file.Machine}).Check(file.Vocabulary); err != nil {
		return nil, err
	}
	format = strings.ToLower(format)
	switch format {
	case "go", "c", "csharp", "gdscript", "js", "scxml":
		return newProgram(file, cmp.Or(name, strings.TrimSuffix(file.World, filepath.Ext(file.World)))).write(format)
	case "svg":
		return svg(file), nil
	case "dot":
		return dot(file), nil
	case "mermaid":
		return mermaid(file), nil
	case "json":
		return jsonfile.Encode(file)
	}
	return nil, suggest.Unknown("format", format, Formats())
}

func svg(file fsm.File) []byte {
	d, picture := diagram.New(file.Machine, file.Vocabulary, geom.Pt(900, 560)), &pen.SVG{}
	if design := file.Design; design != nil && design.Places != nil {
		d = diagram.Placed(*design, file.Vocabulary)
	}
	picture.Polygon(d.Bounds.Corners(), diagram.Light().Paper.Solid())
	d.Draw(picture, diagram.Light(), nil)
	return []byte(picture.Document(d.Bounds))
}

// eachTransition calls write with the states, from 1, and the label of each transition.
func eachTransition(file fsm.File, write func(from, to int, label string)) {
	for from, state := range file.Machine.States {
		for index, t := range state.Transitions {
			label := diagram.GuardLabel(file.Machine, file.Vocabulary, fsm.Edge{State: from, Index: index})
			if file.Machine.Kind == fsm.Mealy {
				label += " / " + file.Vocabulary.ActionText(t.Actions)
			}
			write(from+1, t.To+1, label)
		}
	}
}

func dot(file fsm.File) (out []byte) {
	escaper := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	escape := func(text string) string { return escaper.Replace(pen.OneLine(text)) }
	out = fmt.Appendf(out, "digraph machine {\n  rankdir=LR;\n  node [shape=box, style=rounded, color=%q, fontname=Helvetica];\n"+
		"  edge [fontname=Helvetica];\n  start [shape=point, color=black];\n", palette.Kind(file.Machine.Kind).Hex())
	for i, label := range diagram.StateLabels(file.Machine, file.Vocabulary) {
		out = fmt.Appendf(out, "  s%d [label=\"%s\"];\n", i+1, escape(label))
	}
	out = fmt.Appendf(out, "  start -> s%d;\n", file.Machine.Start+1)
	eachTransition(file, func(from, to int, label string) {
		out = fmt.Appendf(out, "  s%d -> s%d [label=\"%s\"];\n", from, to, escape(label))
	})
	return append(out, "}\n"...)
}

// mermaidText writes as an entity all that Mermaid or Markdown might act on.
func mermaidText(text string) string {
	var out strings.Builder
	for i, r := range pen.OneLine(text) {
		listMark, keyword := r == '.' && i <= 2, strings.HasPrefix(strings.ToLower(text[min(i, len(text)):]), "direction")
		if (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" /,.", r)) && !listMark && !keyword {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

func mermaid(file fsm.File) []byte {
	out := []byte("stateDiagram-v2\n  direction LR\n")
	for i, label := range diagram.StateLabels(file.Machine, file.Vocabulary) {
		out = fmt.Appendf(out, "  state \"%s\" as s%d\n", mermaidText(label), i+1)
	}
	out = fmt.Appendf(out, "  [*] --> s%d\n", file.Machine.Start+1)
	eachTransition(file, func(from, to int, label string) {
		out = fmt.Appendf(out, "  s%d --> s%d : %s\n", from, to, mermaidText(label))
	})
	return out
}
