package export_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/mooreland/mooreland/fsm"
	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/testenv"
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
	line := regexp.MustCompile(`^(stateDiagram-v2|  direction LR|  \[\*\] --> s1|  state "` + text + `" as s\d|  s\d --> s\d : ` + text + `)\n$`)
	for got := range bytes.Lines(encode(t, "mermaid")) {
		if !line.Match(got) || bytes.Contains(got, []byte("direction TB")) {
			t.Errorf("%s", got)
		}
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
