package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/mooreland/mooreland/internal/base/safefile"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/study"
)

// A studyFile is where a study is kept as it goes.
type studyFile struct {
	p       *program
	path    string // or ""
	growing bool   // each run is appended as it ends, which a stream does not allow

	latest  atomic.Pointer[study.Results]
	closing sync.Once
}

// openStudyFile keeps an earlier attempt's runs if asked to, and never overwrites others.
func (p *program) openStudyFile(results *study.Results, path string, resume bool) (*studyFile, error) {
	file := &studyFile{p: p, path: path, growing: path != "" && !safefile.IsStream(path)}
	if path == "" {
		return file, nil
	}
	if err := p.reserve(path); err != nil {
		return nil, err
	}
	if resume && file.growing && holdsData(path) {
		earlier, err := readResults(path)
		if err == nil {
			err = results.Continue(path, earlier)
		}
		if err != nil {
			return nil, fmt.Errorf("%w\nChoose another file, or replace this one with --force in place of --resume", err)
		}
		p.warn(earlier.Warnings()...)
	} else if err := p.mayReplace(path, unlessStudy(func(earlier *study.Results) bool {
		done, planned := earlier.Progress()
		return done == planned && results.SameStudy(earlier)
	}, ", which --resume goes on with")); err != nil {
		return nil, err
	}
	if file.growing {
		return file, p.save(path, results.Encode)
	}
	return file, nil
}

func (f *studyFile) add(record study.Record, results *study.Results) error {
	f.latest.Store(results.Clone())
	if !f.growing {
		return nil
	}
	line, err := record.Encode()
	if err != nil {
		return err
	}
	f.p.writing.Lock()
	defer f.p.writing.Unlock()
	return safefile.Append(f.path, line)
}

// cutShort says, once, where the runs so far are. If they have no file, it makes one.
func (f *studyFile) cutShort() {
	f.closing.Do(func() {
		results, path, advice := f.latest.Load(), f.path, "--resume"
		done, planned := results.Progress()
		if !f.growing && done == 0 {
			return
		}
		if !f.growing {
			var err error
			path, err = refuge("study.json")
			if err == nil {
				err = f.p.save(path, results.Encode)
			}
			if err != nil {
				fmt.Fprintf(f.p.log, "mooreland: %v\n", err)
				return
			}
			advice = shellwords.Join([]string{"--resume", "--out", path})
		}
		fmt.Fprintf(f.p.log, "%s holds %d of %d runs; go on with %s.\n", path, done, planned, advice)
	})
}

func (p *program) runStudy(ctx context.Context, asked study.Study, out string, resume bool) (*study.Results, error) {
	results, err := asked.Begin()
	if err != nil {
		return nil, err
	}
	results.Warn(p.warned(nil)...)
	file, err := p.openStudyFile(results, out, resume)
	if err != nil {
		return nil, err
	}
	file.latest.Store(results.Clone())
	p.locked(func() { p.keep = file.cutShort })
	done, planned := results.Progress()
	bar := p.progress("runs", planned)
	_ = bar.Set(done) // a bar that cannot be drawn stops nothing
	err = asked.Run(ctx, results, func(record study.Record) error {
		_ = bar.Add(1)
		return file.add(record, results)
	})
	_ = bar.Finish()
	results.Warn(p.warned(nil)...)
	// Folding the appended lines in leaves one JSON object.
	if file.growing || out != "" && err == nil {
		err = errors.Join(err, p.save(out, results.Encode))
	}
	if err != nil {
		file.cutShort()
	}
	return results, err
}
