package study

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A Part is results and the file that they came from.
type Part struct {
	Path    string
	Results *Results
}

// Merge joins saved runs, studies and shards. Runs with the same name and
// settings form one arm, and a run that comes twice counts once. The warnings
// name what is missing or doubled; shards of different studies are an error.
func Merge(parts []Part) (merged *Results, warnings []string, err error) {
	warnings, err = checkShards(parts)
	if err != nil {
		return nil, nil, err
	}
	first := &parts[0].Results.file
	file := studyFile{Header: studyHeader(), Program: first.Program, Runs: first.Runs, Race: first.Race, Parts: map[string]string{}}
	armOf, source := map[string]int{}, map[runKey]string{}
	for _, part := range parts {
		from := &part.Results.file
		if from.identity() != first.identity() && (from.Race || first.Race) {
			return nil, nil, fmt.Errorf("%s and %s cannot be merged: a race of --tune is reported on by itself", parts[0].Path, part.Path)
		} else if from.identity() != first.identity() {
			file.Runs = 0
		}
		if from.Program != first.Program {
			warnings = append(warnings, fmt.Sprintf("%s was made by Mooreland %s, and %s by %s", part.Path, from.Program, parts[0].Path, first.Program))
		}
		file.Commands = appendNew(file.Commands, from.Commands...)
		maps.Copy(file.Parts, from.Parts)
		file.Warnings = appendNew(file.Warnings, from.Warnings...)
		arms := make([]int, len(from.Arms))
		for i, arm := range from.Arms {
			key := arm.Name + "\x00" + arm.Identity()
			if from.Race { // whose arms must keep their places
				key = fmt.Sprint(i)
			}
			if _, known := armOf[key]; !known {
				arm.commands = from.Commands
				armOf[key], file.Arms = len(file.Arms), append(file.Arms, arm)
			}
			arms[i] = armOf[key]
		}
		doubled, twin := 0, ""
		for _, record := range from.Records {
			record.Arm = arms[record.Arm]
			if key := record.key(); source[key] != "" {
				doubled, twin = doubled+1, source[key]
			} else {
				source[key], file.Records = part.Path, append(file.Records, record)
			}
		}
		what := part.Path
		if from.Shard.Count > 1 {
			what += " (shard " + from.Shard.String() + ")"
		}
		if doubled > 0 {
			warnings = append(warnings, fmt.Sprintf("%s is doubled: %s also in %s, and counted once", what, textfile.Count(doubled, "run"), twin))
		}
		if done, planned := part.Results.Progress(); done < planned {
			warnings = append(warnings, fmt.Sprintf("%s is unfinished: %d of its %d runs are missing; go on with --resume", what, planned-done, planned))
		}
	}
	tellApart(file.Arms)
	return &Results{file: file}, append(warnings, file.Warnings...), nil
}

func appendNew(list []string, more ...string) []string {
	for _, text := range more {
		if !slices.Contains(list, text) {
			list = append(list, text)
		}
	}
	return list
}

func checkShards(parts []Part) (warnings []string, err error) {
	shards := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return p.Results.file.Shard.Count <= 1 })
	if len(shards) == 0 {
		return nil, nil
	}
	first := &shards[0].Results.file
	present := make([]bool, first.Shard.Count+1)
	for _, shard := range shards {
		file := &shard.Results.file
		if file.identity() != first.identity() {
			return nil, fmt.Errorf("%s: mismatched shard: it is not of the same study as %s (%s)", shard.Path, shards[0].Path, difference(file, first))
		}
		present[max(1, file.Shard.Index)] = true
	}
	var absent []string
	for index := 1; index < len(present); index++ {
		if !present[index] {
			absent = append(absent, Shard{index, first.Shard.Count}.String())
		}
	}
	if absent != nil {
		warnings = append(warnings, fmt.Sprintf("missing %s: %s", textfile.Count(len(absent), "shard"), strings.Join(absent, ", ")))
	}
	return warnings, nil
}

// tellApart adds to equal names the settings in which those arms differ.
func tellApart(arms []savedArm) {
	named := slices.Clone(arms)
	for i, arm := range named {
		var marks []string
		namesakes := 0
		for j, other := range named {
			if j != i && other.Name == arm.Name {
				marks, namesakes = append(marks, arm.Unlike(other.Saved)...), namesakes+1
				if arm.Edition < other.Edition && arm.Setting("search") == other.Setting("search") {
					marks = append(marks, "(earlier search)")
				}
			}
		}
		slices.Sort(marks)
		name := strings.Join(append([]string{arm.Name}, slices.Compact(marks)...), " ")
		if namesakes > 0 && (marks == nil && !slices.ContainsFunc(named, func(a savedArm) bool { return a.Name == arm.Name && a.Edition < arm.Edition }) || slices.ContainsFunc(arms[:i], func(a savedArm) bool { return a.Name == name })) {
			name += fmt.Sprintf(" #%d", i+1)
		}
		arms[i].Name = name
	}
}
