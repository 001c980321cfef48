package cli

import (
	"bytes"
	"errors"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/fsm/export"
	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/worlds"
)

// do runs a command line in this process.
func do(t *testing.T, line string, more ...string) (out, log string, err error) {
	var stdout, stderr bytes.Buffer
	p := &program{worlds: worlds.All(), out: &stdout, log: &stderr}
	defer p.cleanUp(0)
	root := p.root(nil)
	root.SetArgs(append(strings.Fields(line), more...))
	err = root.ExecuteContext(t.Context())
	return stdout.String(), stderr.String(), err
}

func succeed(t *testing.T, line string, more ...string) (out, log string) {
	t.Helper()
	out, log, err := do(t, line, more...)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out, log
}

func refuse(t *testing.T, line, cause string) {
	t.Helper()
	if _, _, err := do(t, line); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s\ngot  %v\nwant %s", line, err, cause)
	}
}

func put(name, text string) { must.Do(os.WriteFile(name, []byte(text), 0o644)) }

func content(name string) string { return string(must.Get(os.ReadFile(name))) }

const (
	tinyRun   = "evolve pong --set population=2 --set generations=0 --set balls=1"
	tinyStudy = "study pong --set population=2 --set generations=0 --set balls=1 --runs 2"
)

func TestOutNeverDestroys(t *testing.T) {
	t.Chdir(t.TempDir())
	put("track.csv", "x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,5\n200,0,5,5\n200,150,5,5\n0,150,5,5\n")
	put("mine.go", "package mine\n")
	put("mine.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	put("tiles.json", `{"type": "tileset", "name": "tiles"}`)
	put("ros.yaml", "image: h.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")
	put("empty", "")
	put("scene.xml", `<scenario world="pong"><map file="h.mp"/><agent machine="m.json"/></scenario>`)
	// All but the first replace what they made before.
	again := []string{
		"new guard", tinyRun + " --out run.json", tinyRun + " --out empty", tinyStudy + " --out study.json", tinyStudy + " --shard 1/2 --out 1.json", tinyStudy + " --shard 2/2 --out 2.json",
		"report 1.json 2.json --out merged.json --out r.html --out r.csv --out r.svg --out r.png", "export run.json --out m.json",
		"render run.json --size 64 --out still.png", "render run.json --size 64 --tick 1 --out film.gif",
	}
	for _, extension := range []string{"mp", "tga", "png", "txt", "csv", "tmx", "tmj", "json"} {
		again = append(again, "map convert maze h."+extension)
	}
	for _, format := range export.Formats() {
		if format != "json" && format != "godot" {
			again = append(again, "export run.json --out exported --to "+format)
		}
	}
	for _, line := range append(again, again[1:]...) {
		succeed(t, line)
	}
	must.Get(png.Decode(strings.NewReader(content("still.png"))))
	must.Get(png.Decode(strings.NewReader(content("r.png"))))
	must.Get(gif.DecodeAll(strings.NewReader(content("film.gif"))))
	if errors.Join(os.Symlink("run.json", "soft.json"), os.Link("run.json", "hard.json")) != nil {
		t.Skip("links do not work here")
	}

	const input, other = "an input of the command", "a file is here that is not"
	for _, c := range [][3]string{
		{"evolve guard.star --out", "guard.star", input},
		{"evolve fire-moore --map h.mp --out", "./h.mp", input},
		{"evolve fire-moore --test-map h.mp --out", "h.mp", input},
		{"evolve run.json --out", "soft.json", input},
		{"evolve run.json --seed 9 --resume --out", "hard.json", input},
		{"evolve pong --machine run.json --out", "run.json", input},
		{"export run.json --to go --out", "run.json", input},
		{"export m.json --simplify --out", "m.json", input},
		{"export 02,10 --scenario scene.xml --out", "m.json", input},
		{"render fire-moore --map h.png --out", "h.png", input},
		{"render fire-moore --map still.png --out", "still.png", input},
		{"map convert track.csv", "track.csv", input},
		{"map convert ros.yaml", "h.png", input},
		{"render fire-moore --map ros.yaml --out", "h.png", input},
		{"report study.json --out", "study.json", input},
		{"evolve pong --out", "guard.star", other},
		{"export run.json --out", "mine.go", other},
		{"export run.json --out", "r.svg", other},
		{"export run.json --to go --out", "m.json", "a mooreland-machine file is saved here"},
		{"render pong --out", "h.png", other},
		{"report study.json --out", "h.csv", other},
		{"report study.json --out", "mine.svg", other},
		{"report study.json --out", "still.png", other},
		{"report study.json --out", "h.json", other},
		{"map convert maze", "track.csv", other},
		{"map convert maze", "still.png", other},
		{"map convert maze", "tiles.json", other},
		{"map convert h.mp", "run.json", "a mooreland-run file is saved here"},
		{tinyStudy + " --out", "run.json", "a mooreland-run file is saved here"},
		{tinyRun + " --out", "study.json", "a mooreland-study file is saved here"},
		{tinyRun + " --resume --out", "study.json", "a mooreland-study file is saved here"},
		{tinyStudy + " --seed 2 --out", "study.json", "another study is saved here, with 2 runs"},
		{tinyStudy + " --seed 2 --resume --out", "study.json", "this is another study (seed 1, not 2)"},
		{"report 2.json --out", "1.json", "another study is saved here"},
		{"report 2.json --out", "merged.json", "another study is saved here"},
	} {
		before := content(c[1])
		_, _, err := do(t, c[0], c[1])
		if err == nil || !strings.Contains(err.Error(), c[2]) || !strings.Contains(err.Error(), "--force") || content(c[1]) != before {
			t.Errorf("%s %s: %v", c[0], c[1], err)
		}
	}
	refuse(t, "report study.json --out new.csv --out mine.svg", other)
	refuse(t, "report study.json --out new.csv --out ./new.csv", "named twice")
	if safefile.Exists("new.csv") {
		t.Error("a refused command has written a file")
	}
	succeed(t, "evolve run.json --set generations=1 --resume --out run.json")
	succeed(t, tinyRun+" --force --out study.json")
	succeed(t, "run study.json")
	if left := must.Get(filepath.Glob(".*")); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestAFileThatAnotherCommandWritesIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	defer must.Get(safefile.Lock("out.json"))()
	for _, line := range []string{tinyStudy, tinyStudy + " --resume", tinyRun + " --force"} {
		refuse(t, line+" --out out.json", "another mooreland command is writing to it")
	}
}

func TestOutMayBeADevice(t *testing.T) {
	if !safefile.IsStream(os.DevNull) {
		t.Skip("there is no null device")
	}
	succeed(t, tinyStudy+" --out", os.DevNull)
	succeed(t, tinyRun+" --set generations=2 --checkpoint-every 0s --out", os.DevNull)
	if safefile.Exists(os.DevNull + ".checkpoint") {
		t.Error("there is a checkpoint beside the device")
	}
}

func TestAWarningIsGivenAgainOnReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	put("bits.txt", strings.Repeat("0 0 0 0 1\n", 5))
	const tiny = " fire-moore --map bits.txt --set population=2 --set generations=0 --set swap=0.1"
	_, made := succeed(t, "evolve"+tiny+" --out run.json")
	if !strings.Contains(made, "warning: bits.txt") || !strings.Contains(made, "never reads swap") {
		t.Fatalf("made with: %s", made)
	}
	succeed(t, "study"+tiny+" --runs 1 --out study.json")
	must.Do(os.Remove("bits.txt"))
	for _, line := range []string{"run run.json", "render run.json --size 64 --out a.png", "report run.json"} {
		if _, log := succeed(t, line); log != made {
			t.Errorf("%s gives\n%s\nand not\n%s", line, log, made)
		}
	}
	for _, line := range []string{"evolve run.json", "report study.json"} {
		if _, log := succeed(t, line); strings.Count(log, "warning: bits.txt") != 1 {
			t.Errorf("%s gives %s", line, log)
		}
	}
}

func TestRenderReportsAFaultInDrawing(t *testing.T) {
	t.Chdir(t.TempDir())
	put("w.star", "world(ticks=2)\naction('A')\ncondition('C', lambda me: True)\nmeasure('m', lambda me: 1, weight=1, goal=True)\ndef draw(me, pen):\n    pen.circle(me.gone, 1, 'red')\n")
	for _, name := range []string{"a.png", "a.gif --tick 0"} {
		refuse(t, "render w.star --machine 0 --size 64 --out "+name, "w.star:6")
	}
}

func TestASpoiltKeyInASavedFileIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, tinyRun+" --out run.json")
	succeed(t, tinyStudy+" --out study.json")
	for _, c := range [][4]string{
		{"run.json", `"task_score"`, `"task_scor"`, `bad.json:9: unknown key "task_scor"; did you mean "task_score"?`},
		{"run.json", `"seed": 1,`, ``, `the key "seed" is missing`},
		{"run.json", `"seed": 1,`, `"seed": null,`, `"seed" cannot be or hold null`},
		{"study.json", `"runs":2`, `"run":2`, `bad.json (its top level): unknown key "run"; did you mean "runs"?`},
		{"study.json", `"arm":0,`, ``, `bad.json (record 1): the key "arm" is missing`},
		{"study.json", `"seed":1,`, `"seed":null,`, `bad.json (arm 1): "seed" cannot be or hold null`},
		{"study.json", `balls=\"1\"`, `balls=\"2\"`, `record 1 is not of this study`},
	} {
		put("bad.json", strings.Replace(content(c[0]), c[1], c[2], 1))
		refuse(t, "report bad.json", c[3])
	}
	put("new.json.checkpoint", `{"format": "mooreland-checkpoint", "version": 2, "sead": 1}`)
	refuse(t, tinyRun+" --resume --out new.json", `new.json.checkpoint:1: unknown key "sead"`)
}
