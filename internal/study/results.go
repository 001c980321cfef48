package study

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

// Results are the runs of a study so far, or of several files merged.
type Results struct {
	file   studyFile
	oneRun bool // they were read from a saved run
}

// IsStudy reports whether they are more than a saved run that was read as one.
func (r *Results) IsStudy() bool { return !r.oneRun }

// Warnings are those that were given when the runs were made.
func (r *Results) Warnings() []string { return r.file.Warnings }

// A Record is one run of one arm, both counted from 0.
type Record struct {
	Arm   int    `json:"arm"`
	ArmID string `json:"arm_id,omitempty"` // a digest of all that the arm is made of
	Run   int    `json:"run"`
	lab.Result
}

// Format is the one that study files name.
const Format = "mooreland-study"

func studyHeader() jsonfile.Header { return jsonfile.Header{Format: Format, Version: 2} }

type studyFile struct {
	jsonfile.Header
	Program  string     `json:"mooreland"`
	Commands []string   `json:"commands"`
	Runs     int        `json:"runs"` // planned for each arm; 0 in a merge of different studies
	Shard    Shard      `json:"shard,omitzero"`
	Race     bool       `json:"race,omitempty"`
	Warnings []string   `json:"warnings,omitempty"` // about what it was made from
	Arms     []savedArm `json:"arms"`
	Parts    parts      `json:"parts,omitempty"`
	Records  []Record   `json:"records"`
}

type savedArm struct {
	Name string `json:"name"`
	Seed uint64 `json:"seed"`
	plan.Saved
	Varied  []string `json:"varied,omitempty"`
	Formula *formula `json:"formula,omitempty"` // saved runs and version 1 have none

	commands []string // of the file that it was merged from
	searches bool     // known only in a study that has just begun
}

// identity is equal for the shards of one study.
func (f *studyFile) identity() string {
	parts := []string{fmt.Sprint(f.Runs, max(1, f.Shard.Count), f.Race)}
	for _, arm := range f.Arms {
		parts = append(parts, arm.Name, fmt.Sprint(arm.Seed), arm.Identity())
	}
	return strings.Join(parts, "\x00")
}

// A runKey is equal for two records of one run.
type runKey struct {
	arm  int
	seed uint64
}

func (r Record) key() runKey { return runKey{r.Arm, r.Seed} }

func (f *studyFile) armIDs() (ids []string) {
	for _, arm := range f.Arms {
		content, _ := json.Marshal(arm.Saved) // text and numbers cannot fail
		ids = append(ids, digest(string(content)))
	}
	return ids
}

// plans reports whether a record of one of its arms is of a run that the study would do. A merge plans none, and takes any.
func (f *studyFile) plans(record Record) bool {
	runs := f.Runs
	if f.Race {
		runs *= 2
	}
	return f.Runs == 0 || record.Run >= 0 && record.Run < runs && f.Shard.has(record.Run) && record.Seed == runSeed(f.Arms[record.Arm].Seed, record.Run)
}

func (f *studyFile) held() map[runKey]bool {
	held := map[runKey]bool{}
	for _, record := range f.Records {
		held[record.key()] = true
	}
	return held
}

// missing lists the planned runs that are not there yet, arms in turn. Of a race, it lists one round.
func (r *Results) missing() iter.Seq[Record] {
	file := &r.file
	held, ids := file.held(), file.armIDs()
	next := stage{arms: file.allArms(), to: file.Runs}
	if file.Race {
		next = file.course().next
	}
	return func(yield func(Record) bool) {
		for run := next.from; run < next.to; run++ {
			for _, arm := range next.arms {
				job := Record{arm, ids[arm], run, lab.Result{Seed: runSeed(file.Arms[arm].Seed, run)}}
				if file.Shard.has(run) && !held[job.key()] && !yield(job) {
					return
				}
			}
		}
	}
}

func (f *studyFile) allArms() (arms []int) {
	for arm := range f.Arms {
		arms = append(arms, arm)
	}
	return arms
}

// Progress counts the runs done, and those planned.
func (r *Results) Progress() (done, planned int) {
	for run := range r.file.Runs {
		if r.file.Shard.has(run) {
			planned += len(r.file.Arms)
		}
	}
	if r.file.Race {
		planned = r.file.raceRuns()
	}
	return len(r.file.Records), max(planned, len(r.file.Records))
}

// SameStudy reports whether both plan the very same runs.
func (r *Results) SameStudy(other *Results) bool {
	return r.file.identity() == other.file.identity() && r.file.Shard.String() == other.file.Shard.String()
}

// Repeats reports whether it is the same study as another, with the same runs done.
func (r *Results) Repeats(other *Results) bool {
	return r.SameStudy(other) && maps.Equal(r.file.held(), other.file.held())
}

// Commands returns the command lines that made the results.
func (r *Results) Commands() []string { return r.file.Commands }

// Clone returns results that later runs do not change.
func (r *Results) Clone() *Results {
	clone := *r
	clone.file.Records = slices.Clip(r.file.Records) // which are only ever added to
	return &clone
}

// sorted returns the records in an order that does not depend on who finished first.
func (r *Results) sorted() []Record {
	return slices.SortedStableFunc(slices.Values(r.file.Records), func(a, b Record) int { return cmp.Or(a.Run-b.Run, a.Arm-b.Arm) })
}

// Encode returns the study file, on one line. It stays readable with any number
// of [Record.Encode] lines appended, which is how a study in progress is kept.
func (r *Results) Encode() ([]byte, error) {
	file, ids := r.file, r.file.armIDs()
	file.Records = []Record{}
	empty, err := jsonfile.EncodeLine(file)
	const end = "]}\n"
	out := bytes.NewBuffer(bytes.TrimSuffix(empty, []byte(end)))
	for i, record := range r.sorted() {
		record.ArmID = ids[record.Arm]
		line, recordErr := record.Encode()
		if i > 0 {
			out.WriteByte(',')
		}
		out.Write(bytes.TrimSpace(line))
		err = cmp.Or(err, recordErr)
	}
	out.WriteString(end)
	return out.Bytes(), err
}

// Encode returns the record as a line to append to a study file.
func (r Record) Encode() ([]byte, error) { return jsonfile.EncodeLine(r) }

// Continue takes over the runs of an earlier attempt at the same study, which
// may have planned fewer of them, unless it is a race.
func (r *Results) Continue(path string, earlier *Results) error {
	old := earlier.file
	if !old.Race {
		old.Runs = max(old.Runs, r.file.Runs)
	}
	old.Arms = slices.Clone(old.Arms)
	for i := range min(len(old.Arms), len(r.file.Arms)) {
		if old.Arms[i].AgreesWith(r.file.Arms[i].Saved) {
			// A built-in agent may have gained numbers to tune.
			onlyScored := func(record Record) bool { return record.Arm == i && record.Builtin != "" && record.Parameters == nil }
			if old.Arms[i].Edition != r.file.Arms[i].Edition || r.file.Arms[i].searches && slices.ContainsFunc(old.Records, onlyScored) {
				return fmt.Errorf("%s: the search of %s has changed since this study was begun, and runs of the two cannot be pooled; start over with another --out", path, old.Arms[i].Name)
			}
			old.Arms[i].Saved = r.file.Arms[i].Saved
		}
	}
	if !r.SameStudy(&Results{file: old}) || slices.ContainsFunc(old.Records, func(record Record) bool { return !r.file.plans(record) }) {
		return fmt.Errorf("%s: this is another study (%s); it was made by: %s", path, difference(&earlier.file, &r.file), strings.Join(old.Commands, "; "))
	}
	r.file.Records = earlier.file.Records
	r.Warn(earlier.file.Warnings...)
	return nil
}

// difference words the first way in which one study is not another.
func difference(a, b *studyFile) string {
	if a.Race != b.Race {
		return "only one of them is a race"
	}
	if len(a.Arms) != len(b.Arms) {
		return fmt.Sprintf("%d arms, not %d", len(a.Arms), len(b.Arms))
	}
	for i, arm := range a.Arms {
		switch other := b.Arms[i]; {
		case arm.Name != other.Name:
			return fmt.Sprintf("arm %q, not %q", arm.Name, other.Name)
		case arm.Seed != other.Seed:
			return fmt.Sprintf("seed %d, not %d", arm.Seed, other.Seed)
		case arm.Edition != other.Edition:
			return "the search has changed between them"
		case arm.Identity() != other.Identity():
			return cmp.Or(strings.Join(arm.Unlike(other.Saved), ", "), "another map, scene or script")
		}
	}
	if a.Runs != b.Runs {
		return fmt.Sprintf("%d runs, not %d", a.Runs, b.Runs)
	}
	return fmt.Sprintf("shard %s, not %s", a.Shard, b.Shard)
}
