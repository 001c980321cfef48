package study

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/plan"
	"github.com/mooreland/mooreland/internal/setup"
)

// parts are the long texts of a study's arms, such as maps and scripts, by their digests. An
// arm has <part id="DIGEST"/> in place of each, so equal arms are still equal, and are quick to compare.
type parts map[string]string

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

func (p parts) add(text string) (reference string) {
	const shortest = 200
	if len(text) < shortest {
		return text
	}
	id := digest(text)
	if _, known := p[id]; !known {
		p[id] = strings.Clone(text)
	}
	return `<part id="` + id + `"/>`
}

var (
	// The scenario's own children are indented once.
	childStart    = regexp.MustCompile(`^<(\w+)(?: +[\w:]+="[^"]*")*>`)
	partReference = regexp.MustCompile(`<part id="([0-9a-f]{24})"/>`)
)

// pack takes out the test maps, and what is inside each child of the scenario.
func (p parts) pack(saved plan.Saved) plan.Saved {
	var packed strings.Builder
	for rest := saved.Upgraded().Scenario; rest != ""; {
		next := strings.Index(rest, "\n  <")
		if next < 0 {
			packed.WriteString(rest)
			break
		}
		packed.WriteString(rest[:next+3])
		rest = rest[next+3:]
		if tag := childStart.FindStringSubmatch(rest); tag != nil {
			inside, end := rest[len(tag[0]):], "</"+tag[1]+">"
			if strings.HasPrefix(inside, "\n    <") { // elements, of which one may have the same name
				end = "\n  " + end
			}
			if length := strings.Index(inside, end); length >= 0 {
				packed.WriteString(tag[0] + p.add(inside[:length]) + end)
				rest = inside[length+len(end):]
			}
		}
	}
	saved.Scenario, saved.TestMaps = packed.String(), slices.Clone(saved.TestMaps)
	for i := range saved.TestMaps {
		saved.TestMaps[i].MP = p.add(saved.TestMaps[i].MP)
	}
	return saved
}

func (p parts) unpack(saved plan.Saved) plan.Saved {
	whole := func(text string) string {
		return partReference.ReplaceAllStringFunc(text, func(reference string) string { return p[partReference.FindStringSubmatch(reference)[1]] })
	}
	saved.Scenario, saved.TestMaps = whole(saved.Scenario), slices.Clone(saved.TestMaps)
	for i := range saved.TestMaps {
		saved.TestMaps[i].MP = whole(saved.TestMaps[i].MP)
	}
	return saved
}

// check reports a part that an arm lacks.
func (p parts) check(arm savedArm) error {
	for _, reference := range partReference.FindAllStringSubmatch(arm.Identity(), -1) {
		if _, known := p[reference[1]]; !known {
			return fmt.Errorf(`the arm %q needs %q, which is not among the "parts"`, arm.Name, reference[1])
		}
	}
	return nil
}

// save packs a plan. If it is on the maps of one that is packed already, they are not encoded again, which is slow.
func (p parts) save(next, earlier plan.Plan, packed plan.Saved) (plan.Saved, error) {
	same := func(a, b setup.NamedMap) bool { return a.Map == b.Map && a.Name == b.Name }
	_, maps, found := strings.Cut(packed.Scenario, mapsStart)
	if !found || !slices.EqualFunc(next.Scenario.Maps, earlier.Scenario.Maps, same) || !slices.EqualFunc(next.TestMaps, earlier.TestMaps, same) {
		saved, err := next.Save()
		return p.pack(saved), err
	}
	next.Scenario.Maps, next.TestMaps = nil, nil
	saved, err := next.Save()
	saved = p.pack(saved)
	saved.Scenario, saved.TestMaps = strings.TrimSuffix(saved.Scenario, "\n</scenario>\n")+mapsStart+maps, packed.TestMaps
	return saved, err
}

// The maps come last in a scenario.
const mapsStart = "\n  <map "
