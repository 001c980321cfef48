package export

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/internal/base/geom"
	"github.com/mooreland/mooreland/internal/base/pen"
	"github.com/mooreland/mooreland/internal/diagram"
	"github.com/mooreland/mooreland/internal/palette"
)

func svg(ctx context.Context, file fsm.File) ([]byte, error) {
	var d *diagram.Diagram
	design, room := designOf(file), geom.Pt(900, 560)
	if design.Places == nil && design.Groups != nil {
		design.Places = diagram.Places(ctx, design, file.Vocabulary, room)
	}
	if design.Places != nil {
		d = diagram.Placed(ctx, design, file.Vocabulary)
	} else {
		d = diagram.New(ctx, file.Machine, file.Vocabulary, room)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	picture := &pen.SVG{}
	picture.Polygon(d.Bounds.Corners(), diagram.Light().Paper.Solid())
	d.Draw(picture, diagram.Light(), nil)
	return []byte(picture.Document(d.Bounds)), nil
}

func stateLabels(file fsm.File) []string {
	labels := diagram.StateLabels(file.Machine, file.Vocabulary)
	for i, state := range file.Machine.States {
		if state.Locked {
			labels[i] += ", locked"
		}
	}
	return labels
}

// transitionLabel words one of the flat machine, which shows the order in which a state tries them.
func transitionLabel(file fsm.File, edge fsm.Edge) string {
	t := file.Machine.States[edge.State].Transitions[edge.Index]
	label := diagram.GuardLabel(file.Machine, file.Vocabulary, edge)
	if file.Machine.Kind == fsm.Mealy {
		label += " / " + file.Vocabulary.ActionText(t.Actions)
	}
	if notes := notesOn(file, edge, pen.OneLine); notes != "" {
		label += ", " + notes
	}
	return label
}

// notesOn says which superstate a transition of the flat machine is from, and whether it is locked.
func notesOn(file fsm.File, edge fsm.Edge, harmless func(string) string) string {
	var notes []string
	if design := file.Design; design != nil {
		if group := design.Sources(edge.State)[edge.Index].State - len(design.Machine.States); group >= 0 {
			notes = append(notes, "from "+harmless(diagram.GroupName(*design, group)))
		}
	}
	if file.Machine.States[edge.State].Transitions[edge.Index].Locked {
		notes = append(notes, "locked")
	}
	return strings.Join(notes, ", ")
}

func dotText(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(pen.OneLine(text))
}

func dot(file fsm.File) (out []byte) {
	out = fmt.Appendf(out, "digraph machine {\n  rankdir=LR;\n  node [shape=box, style=rounded, color=%q, fontname=Helvetica];\n"+
		"  edge [fontname=Helvetica];\n  start [shape=point, color=black];\n", palette.Kind(file.Machine.Kind).Hex())
	for i, label := range stateLabels(file) {
		out = fmt.Appendf(out, "  s%d [label=\"%s\"];\n", i+1, dotText(label))
	}
	design := designOf(file)
	var groups []int
	for i := range design.Groups {
		groups = append(groups, i)
	}
	slices.SortStableFunc(groups, func(a, b int) int { return len(design.Groups[b].Members) - len(design.Groups[a].Members) })
	if groups != nil {
		out = append(out, "  newrank=true;\n"...) // without it, some clusters crash Graphviz
	}
	out = appendClusters(out, design, groups, "  ")
	out = fmt.Appendf(out, "  start -> s%d;\n", file.Machine.Start+1)
	for from, state := range file.Machine.States {
		for index, t := range state.Transitions {
			out = fmt.Appendf(out, "  s%d -> s%d [label=\"%s\"];\n", from+1, t.To+1, dotText(transitionLabel(file, fsm.Edge{State: from, Index: index})))
		}
	}
	return append(out, "}\n"...)
}

// appendClusters frames superstates, which are given largest first. Clusters can only
// nest, so one that lies partly in another gets no frame.
func appendClusters(out []byte, design fsm.Design, groups []int, indent string) []byte {
	if len(groups) == 0 {
		return out
	}
	outer := design.Groups[groups[0]]
	var inside, apart []int
	for _, other := range groups[1:] {
		members := design.Groups[other].Members
		switch strangers := slices.DeleteFunc(slices.Clone(members), func(state int) bool { return slices.Contains(outer.Members, state) }); len(strangers) {
		case 0:
			inside = append(inside, other)
		case len(members):
			apart = append(apart, other)
		}
	}
	out = fmt.Appendf(out, "%ssubgraph cluster_%d {\n%[1]s  label=\"%[3]s\"; style=rounded; fontname=Helvetica;\n", indent, groups[0]+1, dotText(diagram.GroupName(design, groups[0])))
	out = appendClusters(out, design, inside, indent+"  ")
	for _, member := range outer.Members {
		out = fmt.Appendf(out, "%s  s%d;\n", indent, member+1)
	}
	return appendClusters(append(out, indent+"}\n"...), design, apart, indent)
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

// mermaid has no frames, since its arrows may not join the states of two of them.
func mermaid(file fsm.File) []byte {
	out := []byte("stateDiagram-v2\n  direction LR\n")
	for i, label := range stateLabels(file) {
		out = fmt.Appendf(out, "  state \"%s\" as s%d\n", mermaidText(label), i+1)
	}
	out = fmt.Appendf(out, "  [*] --> s%d\n", file.Machine.Start+1)
	for from, state := range file.Machine.States {
		var loops []string // Mermaid draws only a state's last loop
		for index, t := range state.Transitions {
			label := mermaidText(transitionLabel(file, fsm.Edge{State: from, Index: index}))
			if t.To == from {
				loops = append(loops, label)
			} else {
				out = fmt.Appendf(out, "  s%d --> s%d : %s\n", from+1, t.To+1, label)
			}
		}
		if loops != nil {
			out = fmt.Appendf(out, "  s%d --> s%[1]d : %s\n", from+1, strings.Join(loops, "<br>"))
		}
	}
	return out
}
