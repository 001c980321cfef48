package export_test

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/fsmtest"
)

var hostile = []string{`a"]; x -> y [label="`, `</text><script>`, `back\ \N &amp; é`, "%% note; end", "direction TB"}

func encode(t *testing.T, format string) []byte {
	m := &fsm.Machine{Kind: fsm.Mealy}
	for i, name := range hostile {
		m.States = append(m.States, fsm.State{Name: name, Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: i + 1}}, To: (i + 1) % len(hostile), Actions: []int{i + 1}}}})
	}
	data, err := export.Encode(format, fsm.File{Vocabulary: fsm.Vocabulary{Actions: hostile, Conditions: hostile}, Machine: m}, "")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func showsNamesAsText(t *testing.T, svg []byte) {
	var texts []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, name := range hostile {
		if !slices.Contains(texts, name) {
			t.Errorf("%q is not shown as it is", name)
		}
	}
}

func TestSVGKeepsNamesAsText(t *testing.T) { showsNamesAsText(t, encode(t, "svg")) }

func TestGraphvizKeepsNamesAsText(t *testing.T) {
	dot := exec.Command(testenv.Program(t, "dot"), "-Tsvg")
	dot.Stdin = bytes.NewReader(encode(t, "dot"))
	svg, err := dot.Output()
	if err != nil {
		t.Fatal(err)
	}
	showsNamesAsText(t, svg)
}

func TestMermaidHoldsNothingThatItWouldActOn(t *testing.T) {
	const text = `([\pL\d /,.]|#\d+;)+`
	line := regexp.MustCompile(`^(stateDiagram-v2|  direction LR|  \[\*\] --> s1|  state "` + text + `" as s\d|  s\d --> s\d : ` + text + `(<br>` + text + `)*)\n$`)
	for got := range bytes.Lines(encode(t, "mermaid")) {
		if !line.Match(got) || bytes.Contains(got, []byte("direction TB")) {
			t.Errorf("%s", got)
		}
	}
}

func drawn() fsm.File {
	return must.Get(fsm.ParseFile("m.json", must.Get(os.ReadFile("../testdata/design-v2.json"))))
}

func TestMermaidHasOneLoopWithAllItsLabels(t *testing.T) {
	m := &fsm.Machine{States: []fsm.State{{Transitions: []fsm.Transition{{Guard: fsm.Guard{{Input: 1}}}, {To: 1, Guard: fsm.Guard{{Input: 2}}}, {Guard: fsm.Guard{fsm.Timer(2)}}}}, {}}}
	got := string(must.Get(export.Encode("mermaid", fsm.File{Vocabulary: drawn().Vocabulary, Machine: m}, "")))
	if !strings.HasSuffix(got, "[*] --> s1\n  s1 --> s2 : 2#46; Green\n  s1 --> s1 : 1#46; Red<br>3#46; after 2 ticks\n") {
		t.Error(got)
	}
}

func TestDiagramsShowTimersLocksAndSuperstates(t *testing.T) {
	unplaced := drawn()
	unplaced.Design.Places = nil
	for format, wants := range map[string][]string{
		"dot":     {`subgraph cluster_1 {`, `label="Moving"`, `"Driving / Go, locked"`, `"2. after 3 ticks, locked"`, `"1. Red, from Moving"`},
		"mermaid": {`"Driving / Go, locked"`, "after 3 ticks, locked", "Red, from Moving"},
		"svg":     {">Moving<", ">after 3 ticks<", ">(restart)<"},
	} {
		got := string(must.Get(export.Encode(format, unplaced, "")))
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("no %s in\n%s", want, got)
			}
		}
	}
}

func TestGraphvizTakesAnySuperstates(t *testing.T) {
	r, v, graphs := rand.New(rand.NewPCG(1, 1)), drawn().Vocabulary, []byte(nil)
	for range 20 {
		design := fsmtest.Design(r, v, 5)
		for i := range design.Groups {
			design.Groups[i].Name = hostile[i]
		}
		graphs = append(graphs, must.Get(export.Encode("dot", fsm.File{Vocabulary: v, Machine: design.Flatten(), Design: design}, ""))...)
	}
	var complaints bytes.Buffer
	dot := exec.Command(testenv.Program(t, "dot"), "-Tplain")
	dot.Stdin, dot.Stderr = bytes.NewReader(graphs), &complaints
	if err := dot.Run(); err != nil || complaints.Len() > 0 {
		t.Error(err, complaints.String())
	}
}

func TestALayoutThatIsStoppedGivesNoPicture(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := export.EncodeContext(ctx, "svg", drawn(), ""); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

// BenchmarkSVG lays out 64 states, up to the most transitions that they may have.
func BenchmarkSVG(b *testing.B) {
	r, v := rand.New(rand.NewPCG(1, 1)), drawn().Vocabulary
	for _, each := range []int{1, 2, 5, 6, 64} {
		m := &fsm.Machine{Kind: fsm.Mealy, States: make([]fsm.State, fsm.MaxStates)}
		for i := range m.States {
			for _, to := range r.Perm(len(m.States))[:each] {
				m.States[i].Transitions = append(m.States[i].Transitions, fsm.Transition{Guard: fsmtest.Guard(r, v), To: to, Actions: []int{1}})
			}
		}
		if each == 1 { // one arrow short of where less effort is made
			m.States[0].Transitions, m.States[1].Transitions, m.States[2].Transitions, m.States[3].Transitions = nil, nil, nil, nil
		}
		b.Run(fmt.Sprint(m.Transitions(), "-transitions"), func(b *testing.B) {
			for b.Loop() {
				must.Get(export.Encode("svg", fsm.File{Vocabulary: v, Machine: m}, ""))
			}
		})
	}
}

func ExampleEncode() {
	matrix, _ := fsm.ParseMatrix("02,10")
	lights := fsm.Vocabulary{Actions: []string{"Wait", "Go"}, Conditions: []string{"Red", "Green"}}
	text, _ := export.Encode("mermaid", fsm.File{Vocabulary: lights, Machine: matrix.Machine(fsm.Priority, nil)}, "")
	fmt.Printf("%s", text)
	// Output:
	// stateDiagram-v2
	//   direction LR
	//   state "Wait" as s1
	//   state "Go" as s2
	//   [*] --> s1
	//   s1 --> s2 : Green
	//   s2 --> s1 : Red
}
