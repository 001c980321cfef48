package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mooreland/mooreland/internal/base/must"
	"github.com/mooreland/mooreland/internal/base/testenv"
)

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	readme := filepath.Join(testenv.Root(), "README.md")
	link, reached := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`), map[string]bool{readme: true}
	pages := append(must.Get(filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))), readme)
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(string(must.Get(os.ReadFile(page))), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			reached[target] = true
			text, err := os.ReadFile(target)
			heading := regexp.MustCompile("(?im)^#+ `?" + strings.ReplaceAll(match[2], "-", ".") + "`?$")
			if err != nil || match[2] != "" && !heading.Match(text) {
				t.Errorf("%s: %s leads nowhere", page, match[0])
			}
		}
	}
	for _, page := range pages {
		if !reached[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}
