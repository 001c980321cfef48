package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/testenv"
)

// The tutorial's blocks are run in order: sh is commands, text is a part of what
// the last ones printed, and a block marked with a file's name is written to that file.
func TestTheTutorialWorksAsWritten(t *testing.T) {
	programs := t.TempDir()
	if err := os.Symlink(testenv.Godot(t), filepath.Join(programs, "godot")); err != nil {
		t.Skip("links do not work here")
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("HOME", programs)
	page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "tutorial.md"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	var printed []byte
	checked := 0
	for _, block := range regexp.MustCompile("(?s)```(\\w+) ?(\\S*)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		switch kind, file, text := block[1], block[2], block[3]; {
		case file != "":
			err = os.WriteFile(file, []byte(text), 0o644)
		case kind == "sh":
			printed, err = exec.Command("sh", "-ec", text).CombinedOutput()
		case !strings.Contains(string(printed), strings.TrimSuffix(text, "\n")):
			t.Fatalf("the page shows\n%sbut the commands print\n%s", text, printed)
		default:
			checked++
		}
		if err != nil {
			t.Fatalf("%s: %v\n%s", block[0], err, printed)
		}
	}
	if checked < 6 {
		t.Errorf("only %d outputs were checked", checked)
	}
}
