// Package study repeats plans over many seeds, and sums up and merges the results.
package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/rng"
	"github.com/mooreland/mooreland/internal/base/version"
	"github.com/mooreland/mooreland/internal/lab"
	"github.com/mooreland/mooreland/internal/plan"
)

// maxRuns is the most runs of one arm.
const maxRuns = 100_000

// An Arm is one of the things that a study compares.
type Arm struct {
	Name string
	Plan plan.Plan

	varied []string // keys, in lower case
}

// A Shard is the part of a study that one process does: the runs whose number
// leaves the remainder Index − 1 when divided by Count. The zero value is all.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads "I/N", with I from 1.
func ParseShard(text string) (Shard, error) {
	indexText, countText, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(indexText)
	count, _ := strconv.Atoi(countText)
	if index < 1 || index > count || count > maxRuns {
		return Shard{}, fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %q", text)
	}
	return Shard{index, count}, nil
}

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(1, s.Index), max(1, s.Count)) }

func (s Shard) has(run int) bool { return s.Count <= 1 || run%s.Count == s.Index-1 }

// A Study runs each arm's plan with many seeds, drawn from the plan's own.
type Study struct {
	Arms    []Arm
	Runs    int
	Shard   Shard
	Race    bool   // the arms are [Entrants], of which the losers are dropped early
	Workers int    // 0 for all cores
	Command string // that repeats it, for reports
	// Delegate, if there is one, does a run elsewhere. One that it fails to do is done here.
	Delegate func(ctx context.Context, arm int, seed uint64) (*lab.Result, error)
}

// runSeed fits in 48 bits, which any JSON reader keeps exact. Deriving it keeps
// the runs of studies with nearby seeds apart.
func runSeed(seed uint64, run int) uint64 {
	return rng.Derive(seed, plan.StudyStream, uint64(run)) >> 16
}

// Warn keeps warnings with the results, for those who report on them later.
func (r *Results) Warn(warnings ...string) { r.file.Warnings = appendNew(r.file.Warnings, warnings...) }

func (s Study) prepare() (prepared []*lab.Prepared, err error) {
	var arenas lab.Arenas
	for _, arm := range s.Arms {
		one, err := arenas.Prepare(arm.Plan)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", arm.Name, err)
		}
		prepared = append(prepared, one)
	}
	return prepared, nil
}

// Begin returns the study's results before any run, or says what is wrong with it.
func (s Study) Begin() (*Results, error) {
	if s.Runs < 1 || s.Runs > maxRuns {
		return nil, fmt.Errorf("runs must be a whole number from 1 to %d, not %d", maxRuns, s.Runs)
	}
	if s.Race && (s.Shard.Count > 1 || len(s.Arms) < 2) {
		return nil, errors.New("a race needs two arms or more, and cannot be cut into shards, since each round waits for the one before")
	}
	if _, err := s.prepare(); err != nil {
		return nil, err
	}
	file := studyFile{Header: studyHeader(), Program: version.String(), Commands: []string{s.Command}, Runs: s.Runs, Shard: s.Shard, Race: s.Race, Parts: parts{}}
	var saved plan.Saved
	for i, arm := range s.Arms {
		var err error
		saved, err = file.Parts.save(arm.Plan, s.Arms[max(0, i-1)].Plan, saved)
		if err != nil {
			return nil, err
		}
		file.Arms = append(file.Arms, savedArm{
			Name: arm.Name, Seed: arm.Plan.Seed, Saved: saved, Varied: arm.varied,
			Formula: formulaOf(arm.Plan, arm.Plan.OwnParams().Float), searches: arm.Plan.Searches(),
		})
		file.Warnings = appendNew(file.Warnings, arm.Plan.Scenario.Warnings...)
	}
	for _, text := range file.Parts {
		if quoted, _ := jsonfile.EncodeLine(text); len(quoted) >= maxValue {
			return nil, fmt.Errorf("a map could not be read back from the study's file: %w", errLongValue)
		}
	}
	return &Results{file: file}, nil
}

// Run does the runs that results lacks, and adds them. It takes the arms in
// turn, so that a partial result is balanced. finished is called after each
// run, one call at a time; its error stops the study.
func (s Study) Run(ctx context.Context, results *Results, finished func(Record) error) error {
	prepared, err := s.prepare()
	if err != nil {
		return err
	}
	for again := true; again && err == nil; {
		before := len(results.file.Records)
		err = s.runStage(ctx, prepared, results, finished)
		again = s.Race && len(results.file.Records) > before
	}
	return err
}

func (s Study) runStage(ctx context.Context, prepared []*lab.Prepared, results *Results, finished func(Record) error) error {
	workers := s.Workers
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var adding sync.Mutex
	for job := range results.missing() {
		if running.Err() != nil {
			break
		}
		group.Go(func() error {
			result, err := s.record(running, prepared[job.Arm], job)
			if err != nil {
				return err
			}
			adding.Lock()
			defer adding.Unlock()
			job.Result = *result
			results.file.Records = append(results.file.Records, job)
			return finished(job)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

func (s Study) record(ctx context.Context, arm *lab.Prepared, job Record) (*lab.Result, error) {
	if s.Delegate != nil {
		if result, err := s.Delegate(ctx, job.Arm, job.Seed); err == nil {
			return result, nil
		}
	}
	return arm.Record(ctx, job.Seed)
}
