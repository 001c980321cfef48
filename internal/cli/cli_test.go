package cli_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/internal/base/testenv"
	"github.com/mooreland/mooreland/internal/cli"
	"github.com/mooreland/mooreland/internal/worlds"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mooreland": func() { os.Exit(cli.Main(worlds.All(), editor.Run)) }})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// exits CODE ARGS... runs mooreland, and wants that exit code and no stack trace.
		"exits": func(ts *testscript.TestScript, _ bool, args []string) {
			exit, ok := errors.AsType[*exec.ExitError](ts.Exec("mooreland", args[1:]...))
			if !ok || strconv.Itoa(exit.ExitCode()) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine") {
				ts.Fatalf("want exit code %s, got %v", args[0], exit)
			}
		},
	}})
}

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	command := exec.Command(program, args...)
	var log bytes.Buffer
	command.Stderr = &log
	out, err := command.Output()
	if err != nil || log.Len() > 0 {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &log)
	}
	return out
}

// signalWhen runs mooreland until a condition holds, then signals it and returns its exit code.
func signalWhen(t *testing.T, signal os.Signal, ready func() bool, args ...string) int {
	t.Helper()
	command := exec.Command("mooreland", args...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !ready() && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if err := command.Process.Signal(signal); err != nil {
		testenv.Missing(t, "signals do not work here: "+err.Error())
	}
	if command.Wait() == nil {
		t.Fatal("it finished before the signal")
	}
	return command.ProcessState.ExitCode()
}

func linesIn(path string) int {
	data, _ := os.ReadFile(path)
	return bytes.Count(data, []byte("\n"))
}

const studyLine = "study fire-moore fire-mealy --runs 12 --vary search=classic,auto --set generations=25 --json"

func TestAKilledStudyResumesToTheSameJSON(t *testing.T) {
	t.Chdir(t.TempDir())
	args := strings.Fields(studyLine)
	want := output(t, "mooreland", append(args, "--out", "straight.json")...)
	args = append(args, "--out", "broken.json", "--resume")
	signalWhen(t, syscall.SIGKILL, func() bool { return linesIn("broken.json") > 3 }, args...)
	if out, _ := exec.Command("mooreland", args[:len(args)-1]...).CombinedOutput(); !bytes.Contains(out, []byte("an unfinished study is saved here")) {
		t.Errorf("without --resume: %s", out)
	}
	before := linesIn("broken.json")
	if code := signalWhen(t, os.Interrupt, func() bool { return linesIn("broken.json") > before }, args...); code != 130 {
		t.Errorf("Ctrl-C gave the exit code %d", code)
	}
	got := output(t, "mooreland", args...)
	straight, _ := os.ReadFile("straight.json")
	if resumed, _ := os.ReadFile("broken.json"); !bytes.Equal(got, want) || !bytes.Equal(resumed, straight) {
		t.Errorf("resumed:\n%s\nstraight through:\n%s", got, want)
	}
}

func TestShardsUnderGNUParallelMergeToTheSameJSON(t *testing.T) {
	parallel := testenv.Program(t, "parallel")
	t.Chdir(t.TempDir())
	output(t, parallel, "--will-cite", "mooreland "+studyLine+" --shard {}/3 --workers 1 --out shard-{}.json", ":::", "1", "2", "3")
	got := output(t, "mooreland", "report", "shard-3.json", "shard-1.json", "shard-2.json", "--json")
	if want := output(t, "mooreland", strings.Fields(studyLine)...); !bytes.Equal(got, want) {
		t.Errorf("merged:\n%s\nstraight through:\n%s", got, want)
	}
}

func TestAKilledRunResumesFromItsCheckpoint(t *testing.T) {
	t.Chdir(t.TempDir())
	args := strings.Fields("evolve fire-mealy-refill --search classic --set generations=400 --json --out run.json --resume --checkpoint-every 50ms")
	signalWhen(t, syscall.SIGKILL, func() bool { return linesIn("run.json.checkpoint") > 0 }, args...)
	if got, want := output(t, "mooreland", args...), output(t, "mooreland", args[:7]...); !bytes.Equal(got, want) || linesIn("run.json.checkpoint") > 0 {
		t.Errorf("resumed:\n%s\nstraight through:\n%s", got, want)
	}
}
