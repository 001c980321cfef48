package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/mooreland/mooreland/internal/base/xmlfile"
)

const layoutSeedKey = "layout_seed"

// An outline is what an arm's scenario says to a reader who lacks its world.
type outline struct {
	name, world string
	keys        []string // of its parameters, and then of its search
	params      int      // how many of those are parameters
	values      map[string]string
	rest        map[string]string // all else, by the words for it
}

func (a savedArm) outline() outline {
	o := outline{values: map[string]string{}, rest: map[string]string{"the test maps": fmt.Sprint(a.TestMaps), "the evaluator": a.Evaluator}}
	file, err := xmlfile.Parse("scenario", []byte(a.Scenario))
	if err != nil {
		return o
	}
	root := file.Root()
	o.name, o.world = root.SelectAttrValue("name", ""), root.SelectAttrValue("world", "")
	o.rest["the world's rules"] = root.SelectAttrValue("rules", "")
	for _, element := range root.ChildElements() {
		if what := map[string]string{"map": "the maps", "agent": "the agents", "object": "the objects", "source": "the script"}[element.Tag]; what != "" {
			o.rest[what] += string(xmlfile.Encode(etree.NewDocumentWithRoot(element.Copy())))
		}
		if element.Tag != "parameters" && element.Tag != "search" {
			continue
		}
		for _, attr := range element.Attr {
			o.set(attr.Key, attr.Value)
		}
		if element.Tag == "parameters" {
			o.params = len(o.keys)
		}
	}
	if _, given := o.values[layoutSeedKey]; !given {
		o.set(layoutSeedKey, "1")
	}
	if slices.Contains(a.Varied, "seed") {
		o.set("seed", fmt.Sprint(a.Seed))
	}
	return o
}

func (o *outline) set(key, value string) {
	if _, known := o.values[key]; !known {
		o.keys = append(o.keys, key)
	}
	o.values[key] = value
}

// differences lists all in which two arms differ, as "states (5, 1)" or "the maps".
func (o outline) differences(other outline) (found []string) {
	if o.world != other.world {
		return []string{fmt.Sprintf("the world (%s, %s)", o.world, other.world)}
	}
	for _, key := range o.keys {
		if theirs, both := other.values[key]; both && theirs != o.values[key] {
			found = append(found, fmt.Sprintf("%s (%s, %s)", key, o.values[key], theirs))
		}
	}
	for _, what := range []string{"the script", "the world's rules", "the maps", "the agents", "the objects", "the test maps", "the evaluator"} {
		if o.rest[what] != other.rest[what] {
			found = append(found, what)
		}
	}
	return found
}

// variedKeys lists the settings that were varied, and any others in which arms differ.
func variedKeys(arms []savedArm, outlines []outline) (keys []string) {
	first := map[string]string{}
	for i, o := range outlines {
		for _, key := range arms[i].Varied {
			if index := slices.IndexFunc(o.keys, func(k string) bool { return strings.EqualFold(k, key) }); index >= 0 {
				keys = appendNew(keys, o.keys[index])
			}
		}
	}
	for _, o := range outlines {
		for _, key := range o.keys {
			if value, seen := first[key]; !seen {
				first[key] = o.values[key]
			} else if value != o.values[key] {
				keys = appendNew(keys, key)
			}
		}
	}
	return keys
}

func (f *studyFile) outlines() (outlines []outline) {
	for _, arm := range f.Arms {
		outlines = append(outlines, arm.outline())
	}
	return outlines
}
