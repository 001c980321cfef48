package study

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

// Results are the runs of a study so far, or of several files merged.
type Results struct{ file studyFile }

// A Record is one run of one arm, both counted from 0.
type Record struct {
	Arm int `json:"arm"`
	Run int `json:"run"`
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
	Arms     []savedArm `json:"arms"`
	Records  []Record   `json:"records"`
}

type savedArm struct {
	Name string `json:"name"`
	Seed uint64 `json:"seed"`
	plan.Saved
}

// identity is equal for the shards of one study.
func (f *studyFile) identity() string {
	parts := []string{fmt.Sprint(f.Runs, max(1, f.Shard.Count))}
	for _, arm := range f.Arms {
		parts = append(parts, arm.Name, fmt.Sprint(arm.Seed), arm.Identity())
	}
	return strings.Join(parts, "\x00")
}

// missing lists the planned runs that are not there, arms in turn.
func (r *Results) missing() (jobs []Record) {
	have := map[[2]int]bool{}
	for _, record := range r.file.Records {
		have[[2]int{record.Arm, record.Run}] = true
	}
	for run := range r.file.Runs {
		for arm := range r.file.Arms {
			if r.file.Shard.has(run) && !have[[2]int{arm, run}] {
				jobs = append(jobs, Record{Arm: arm, Run: run})
			}
		}
	}
	return jobs
}

// Progress counts the runs done, and those planned.
func (r *Results) Progress() (done, planned int) {
	return len(r.file.Records), len(r.file.Records) + len(r.missing())
}

// Commands returns the command lines that made the results.
func (r *Results) Commands() []string { return r.file.Commands }

// Clone returns results that later runs do not change.
func (r *Results) Clone() *Results {
	clone := *r
	clone.file.Records = slices.Clone(r.file.Records)
	return &clone
}

// sorted returns the records in an order that does not depend on who finished first.
func (r *Results) sorted() []Record {
	return slices.SortedStableFunc(slices.Values(r.file.Records), func(a, b Record) int { return cmp.Or(a.Run-b.Run, a.Arm-b.Arm) })
}

// Encode returns the study file, on one line. It stays readable with any number
// of [Record.Encode] lines appended, which is how a study in progress is kept.
func (r *Results) Encode() ([]byte, error) {
	file := r.file
	file.Records = append([]Record{}, r.sorted()...)
	return jsonfile.EncodeLine(file)
}

// Encode returns the record as a line to append to a study file.
func (r Record) Encode() ([]byte, error) { return jsonfile.EncodeLine(r) }

// DecodeResults reads a study file or a saved run. A last line that a crash cut
// short is left out.
func DecodeResults(path string, data []byte) (*Results, error) {
	if jsonfile.Format(data) == lab.RunFormat {
		run, err := lab.ParseRunFile(path, data)
		if err != nil {
			return nil, err
		}
		return &Results{studyFile{
			Header: studyHeader(), Program: run.Program, Commands: []string{run.Command},
			Arms: []savedArm{{Name: run.Name, Saved: run.Saved}}, Records: []Record{{Result: run.Result}},
		}}, nil
	}
	var appended []byte
	if first, rest, _ := bytes.Cut(data, []byte("\n")); bytes.HasSuffix(bytes.TrimSpace(first), []byte("}")) {
		data, appended = first, rest
	}
	file, err := jsonfile.Decode[studyFile](path, data, studyHeader())
	if err != nil {
		return nil, err
	}
	number := 1
	for line := range bytes.Lines(appended) {
		number++
		if len(bytes.TrimSpace(line)) == 0 || !bytes.HasSuffix(line, []byte("\n")) {
			continue
		}
		record, err := jsonfile.Parse[Record](fmt.Sprintf("%s, line %d", path, number), string(line))
		if err != nil {
			return nil, err
		}
		if err := record.Check(); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, number, err)
		}
		file.Records = append(file.Records, *record)
	}
	if err := file.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Results{*file}, nil
}

func (f *studyFile) check() error {
	if len(f.Arms) == 0 || f.Runs < 0 || f.Runs > maxRuns || f.Runs*len(f.Arms) > 10*maxRuns {
		return fmt.Errorf("a study cannot have %d arms of %d runs", len(f.Arms), f.Runs)
	}
	if _, err := ParseShard(f.Shard.String()); err != nil {
		return err
	}
	for i, record := range f.Records {
		if record.Arm < 0 || record.Arm >= len(f.Arms) {
			return fmt.Errorf("record %d is of an arm that the study does not have", i+1)
		}
		if err := record.Check(); err != nil {
			return fmt.Errorf("record %d: %w", i+1, err)
		}
	}
	return nil
}

// Continue takes over the runs of an earlier attempt at the same study, which
// may have planned fewer of them.
func (r *Results) Continue(path string, earlier *Results) error {
	old := earlier.file
	old.Runs = max(old.Runs, r.file.Runs)
	old.Arms = slices.Clone(old.Arms)
	for i := range min(len(old.Arms), len(r.file.Arms)) {
		if old.Arms[i].AgreesWith(r.file.Arms[i].Saved) {
			if old.Arms[i].Edition != r.file.Arms[i].Edition {
				return fmt.Errorf("%s: the search of %s has changed since this study was begun, and runs of the two cannot be pooled; start over with another --out", path, old.Arms[i].Name)
			}
			old.Arms[i].Saved = r.file.Arms[i].Saved
		}
	}
	if old.identity() != r.file.identity() || old.Shard.String() != r.file.Shard.String() {
		return fmt.Errorf("%s: this is another study (%s); it was made by: %s", path, difference(&earlier.file, &r.file), strings.Join(old.Commands, "; "))
	}
	r.file.Records = earlier.file.Records
	return nil
}

// difference words the first way in which one study is not another.
func difference(a, b *studyFile) string {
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
			return cmp.Or(strings.Join(arm.Unlike(other.Saved), ", "), "another map or scene")
		}
	}
	if a.Runs != b.Runs {
		return fmt.Sprintf("%d runs, not %d", a.Runs, b.Runs)
	}
	return fmt.Sprintf("shard %s, not %s", a.Shard, b.Shard)
}
