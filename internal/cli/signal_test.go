//go:build linux

package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mooreland/mooreland/internal/base/must"
)

// The judge answers so many requests, and then does as its second argument says.
const moodyJudge = `
left=$1
while read -r line; do
	case "$line" in *'"describe"'*) echo '{"actions": ["A"], "conditions": ["C"]}'; continue; esac
	if [ $((left -= 1)) -lt 0 ]; then echo $$ > pid.new; mv pid.new pid; left=99999; eval "$2"; fi
	id=${line#*'"id":'}
	echo "{\"id\": ${id%%,*}, \"fitness\": 7}"
done
`

// untilMoody starts mooreland in a folder of its own, and returns when the judge has turned.
func untilMoody(t *testing.T, line, judge string) (command *exec.Cmd, log *bytes.Buffer, pid string) {
	t.Helper()
	command, log = exec.Command("mooreland", append(strings.Fields(line+" --workers 1 --evaluator"), "sh judge.sh "+judge)...), &bytes.Buffer{}
	command.Dir, command.Stderr = t.TempDir(), log
	command.Env = append(command.Environ(), "TMPDIR="+command.Dir)
	must.Do(os.WriteFile(filepath.Join(command.Dir, "judge.sh"), []byte(moodyJudge), 0o644))
	must.Do(command.Start())
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		if data, err := os.ReadFile(filepath.Join(command.Dir, "pid")); err == nil {
			return command, log, strings.TrimSpace(string(data))
		}
	}
	_ = command.Process.Kill()
	t.Fatalf("the judge never turned: %v\n%s", command.Wait(), log)
	return
}

func TestOneSignalEndsAStuckJudgeAndKeepsWhatWasFound(t *testing.T) {
	const evolve, study = "evolve --search classic --set population=2", "study --runs 99 --search classic --set population=2 --set generations=0"
	for line, kept := range map[string]string{
		evolve + " --out run.json": "run.json.checkpoint", evolve: "mooreland-*/run.best.json",
		study + " --out study.json": "study.json", study: "mooreland-*/study.json",
	} {
		t.Run(kept, func(t *testing.T) {
			t.Parallel()
			answers := map[bool]string{true: "30", false: "200"}[strings.HasPrefix(line, "evolve")]
			if answers == "30" {
				line = strings.Replace(line, "population=2", "population=2 --set generations=999", 1)
			}
			command, log, pid := untilMoody(t, line+" --evaluator-timeout 1h", answers+` "trap '' INT TERM; exec sleep 3600"`)
			must.Do(command.Process.Signal(syscall.SIGTERM))
			_ = command.Wait()
			if found, _ := filepath.Glob(filepath.Join(command.Dir, kept)); command.ProcessState.ExitCode() != 130 || found == nil || !strings.Contains(log.String(), "go on with --resume") {
				t.Errorf("%v, and %v is kept:\n%s", command.ProcessState, found, log)
			}
			if name, _ := os.ReadFile("/proc/" + pid + "/cmdline"); len(name) > 0 {
				t.Errorf("%q is left running", name)
			}
		})
	}
}

func TestTimeSpentSuspendedIsNotTheJudges(t *testing.T) {
	t.Parallel()
	command, log, _ := untilMoody(t, "evolve --set population=2 --set generations=0 --evaluator-timeout 2s", `0 "until [ -e go ]; do sleep 0.05; done"`)
	must.Do(command.Process.Signal(syscall.SIGSTOP))
	time.Sleep(2200 * time.Millisecond)
	must.Do(command.Process.Signal(syscall.SIGCONT))
	time.Sleep(100 * time.Millisecond)
	must.Do(os.WriteFile(filepath.Join(command.Dir, "go"), nil, 0o644))
	if err := command.Wait(); err != nil {
		t.Errorf("%v\n%s", err, log)
	}
}

func TestASignalEndsWorkThatHeedsNoContext(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "map.mp")
	must.Do(syscall.Mkfifo(pipe, 0o600))
	command := exec.Command("mooreland", "map", "info", pipe)
	must.Do(command.Start())
	defer must.Get(os.OpenFile(pipe, os.O_WRONLY, 0)).Close() // which waits for the reader
	must.Do(command.Process.Signal(os.Interrupt))
	if err := command.Wait(); command.ProcessState.ExitCode() != 130 {
		t.Error(err)
	}
}

func TestOutToStdoutAddsToALog(t *testing.T) {
	t.Parallel()
	command := exec.Command("sh", "-c", `echo before > log; mooreland export 02,10 --scenario pong --to dot --out /dev/stdout >> log && cat log &&
		mooreland study pong --runs 1 --set generations=0 --set population=2 --out /dev/fd/3 3>&1 >/dev/null | mooreland report /dev/stdin --json`)
	command.Dir = t.TempDir()
	if out, err := command.CombinedOutput(); err != nil || !bytes.HasPrefix(out, []byte("before\ndigraph")) || !bytes.Contains(out, []byte(`"runs": 1`)) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestASignalInTheFirstGenerationKeepsTheBestMachineSoFar(t *testing.T) {
	for _, search := range []string{"auto", "classic"} {
		t.Run(search, func(t *testing.T) {
			t.Parallel()
			command, log, _ := untilMoody(t, "evolve --out run.json --set episodes=20 --search "+search, `3 "exec sleep 3600"`)
			must.Do(command.Process.Signal(os.Interrupt))
			_ = command.Wait()
			if data, _ := os.ReadFile(filepath.Join(command.Dir, "run.best.json")); !bytes.Contains(data, []byte("mooreland-machine")) || !strings.Contains(log.String(), "No generation has ended") {
				t.Errorf("%s\n%s", data, log)
			}
		})
	}
}
