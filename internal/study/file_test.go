package study_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/labtest"
	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/study"
)

func TestEachMapAndScriptIsStoredOnce(t *testing.T) {
	arm := func(population int) plan.Plan {
		p := labtest.OnMap(labtest.Open(t, "angler", fmt.Sprint("population=", population)), "halls")
		p.TestMaps = labtest.OnMap(p, "field").Scenario.Maps
		return p
	}
	one, three := must.Get(must.Get(labtest.Study(1, arm(2)).Begin()).Encode()), must.Get(must.Get(labtest.Study(1, arm(2), arm(3), arm(4)).Begin()).Encode())
	for _, text := range []string{"<vertex", "def setup"} {
		if count := bytes.Count(one, []byte(text)); count == 0 || bytes.Count(three, []byte(text)) != count {
			t.Errorf("%s stands %d times for one arm, and %d for three", text, count, bytes.Count(three, []byte(text)))
		}
	}
	if again := must.Get(must.Get(study.DecodeResults("study", three)).Encode()); !bytes.Equal(again, three) {
		t.Error("the file does not read back the same")
	}
	if _, err := study.DecodeResults("study", bytes.Replace(three, []byte("def setup"), []byte("def start"), 1)); err == nil || !strings.Contains(err.Error(), "has been changed") {
		t.Errorf("with another script: %v", err)
	}
}

// firstRecord returns it as a line to append.
func firstRecord(file []byte) []byte {
	var saved struct{ Records []json.RawMessage }
	must.Do(json.Unmarshal(file, &saved))
	return append(saved.Records[0], '\n')
}

func TestARecordOfAnotherStudyIsNeverCounted(t *testing.T) {
	file := func(settings ...string) []byte {
		return must.Get(labtest.Finish(t, labtest.Study(1, quick(t, settings...))).Encode())
	}
	own := file()
	for _, other := range [][]byte{file("pm=0.3"), file("seed=2")} {
		if _, err := study.DecodeResults("study", append(own, firstRecord(other)...)); err == nil || !strings.Contains(err.Error(), "record 2 is not of this study") {
			t.Error(err)
		}
	}
	old := must.Get(os.ReadFile("testdata/study-v1.json"))
	mixed := must.Get(study.DecodeResults("old", bytes.Join([][]byte{old, firstRecord(old), firstRecord(file("seed=2"))}, nil)))
	if done, planned := mixed.Progress(); done != 4 || planned != 4 || !strings.Contains(fmt.Sprint(mixed.Warnings()), "left out 2 runs") {
		t.Errorf("%d of %d runs; %v", done, planned, mixed.Warnings())
	}
}

func TestAStudyWithSortedAndIndentedKeysReadsTheSame(t *testing.T) {
	file := must.Get(labtest.Finish(t, labtest.Study(2, quick(t))).Encode())
	var keys map[string]json.RawMessage
	must.Do(json.Unmarshal(file, &keys))
	resaved := append([]byte("\ufeff"), bytes.ReplaceAll(must.Get(json.MarshalIndent(keys, "", " ")), []byte("\n"), []byte("\r\n"))...)
	if again := must.Get(must.Get(study.DecodeResults("study", resaved)).Encode()); !bytes.Equal(again, file) {
		t.Error("it differs")
	}
}

func TestJudgesOfVersion1AreToldApartByTheirCommands(t *testing.T) {
	part := func(judge string) study.Part {
		text := strings.NewReplacer(`world=\"pong\"`, `world=\"external\"`, "mooreland study pong", "mooreland study --evaluator-timeout 1s --evaluator "+judge).
			Replace(string(must.Get(os.ReadFile("testdata/auto-study-v1.json"))))
		return study.Part{Path: judge, Results: must.Get(study.DecodeResults(judge, []byte(text)))}
	}
	merged, _, err := study.Merge([]study.Part{part("./game"), part(`'sh '\\''my game'\\'''`), part("./game")})
	if err != nil {
		t.Fatal(err)
	}
	if arms := merged.Summary().Arms; len(arms) != 2 || arms[0].Name != "pong evaluator=./game" || arms[1].Name != "pong evaluator=sh 'my game'" {
		t.Errorf("got %s", labtest.JSON(arms))
	}
}

// BenchmarkRead gives the heap that reading a study takes from the system, against the size of its file.
// Those of version 1 hold the map again in each arm. Run one case in a process.
func BenchmarkRead(b *testing.B) {
	sample := string(must.Get(os.ReadFile("testdata/auto-study-v1.json")))
	var saved struct{ Arms, Records []json.RawMessage }
	must.Do(json.Unmarshal([]byte(sample), &saved))
	for _, size := range []struct{ arms, mapBytes, records int }{{10, 3 << 20, 1}, {100, 3 << 20, 1}, {1, 0, 30_000}, {1, 0, 300_000}} {
		b.Run(fmt.Sprintf("arms=%d,records=%d", size.arms, size.records), func(b *testing.B) {
			file := must.Get(os.Create(filepath.Join(b.TempDir(), "study.json")))
			defer file.Close()
			arm := strings.Replace(string(saved.Arms[0]), "<World ", "<World note='"+strings.Repeat("x", size.mapBytes)+"' ", 1)
			fmt.Fprint(file, `{"format":"mooreland-study","version":1,"mooreland":"","commands":[],"runs":0,"records":[],"arms":[`, arm)
			for range size.arms - 1 {
				fmt.Fprint(file, ",", arm)
			}
			fmt.Fprintln(file, "]}")
			for i := range size.records {
				fmt.Fprintln(file, `{"arm":0,"run":0,"seed":`, i, string(saved.Records[0][bytes.Index(saved.Records[0], []byte(`,"fitness"`)):]))
			}
			var results *study.Results
			for b.Loop() {
				must.Get(file.Seek(0, 0))
				results = must.Get(study.ReadResults("study", file))
				if done, _ := results.Progress(); done != size.records {
					b.Fatal(done)
				}
			}
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			runtime.KeepAlive(results)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, "held-MB")
			b.ReportMetric(float64(memory.HeapSys)/1e6, "heap-MB")
			b.ReportMetric(float64(must.Get(file.Stat()).Size())/1e6, "file-MB")
		})
	}
}

func TestArmsThatShareAMapKeepTheirOwnParameters(t *testing.T) {
	base := quick(t)
	base.TestMaps = base.Scenario.Maps
	with := func(key, value string) plan.Plan { return must.Get(base.With(setup.Setting{Key: key, Value: value})) }
	plans := []plan.Plan{base, with("flames", "1"), with("pm", "0.5")}
	records := func(plans ...plan.Plan) []study.Record {
		var file struct{ Records []study.Record }
		must.Do(json.Unmarshal(must.Get(labtest.Finish(t, labtest.Study(1, plans...)).Encode()), &file))
		return file.Records
	}
	for i, record := range records(plans...) {
		record.Arm = 0
		if labtest.JSON(record) != labtest.JSON(records(plans[i])[0]) {
			t.Errorf("arm %d differs from a study of its own", i+1)
		}
	}
}
