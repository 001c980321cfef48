package testenv

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// CompareRecord holds some promises to those in a file. With MOORELAND_RECORD set,
// it writes the file.
func CompareRecord(t testing.TB, path string, lines []string) {
	t.Helper()
	slices.Sort(lines)
	if os.Getenv("MOORELAND_RECORD") != "" {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.Split(strings.TrimSpace(string(text)), "\n")
	for _, line := range recorded {
		if !slices.Contains(lines, line) {
			t.Errorf("promised in %s, and now changed or gone: %s", path, line)
		}
	}
	for _, line := range lines {
		if !slices.Contains(recorded, line) {
			t.Errorf("new, and to be promised for good; MOORELAND_RECORD=1 adds it to %s: %s", path, line)
		}
	}
}
