package evaluator

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

// A Pool is the running copies of one command: as many as are asked at once.
type Pool struct {
	Command string
	Timeout time.Duration // for one answer
	Log     io.Writer     // gets their stderr, and their lines that are not JSON; from any goroutine
	Warn    func(string)  // gets each doubt about them once; if nil, Log does

	requests atomic.Int64
	closing  sync.Mutex
	mu       sync.Mutex
	workers  map[*worker]bool // whether it is busy
	closed   bool
	warned   []string
	memory   memory
}

func (p *Pool) errorf(format string, args ...any) error {
	return fmt.Errorf("the evaluator (%s) %s", p.Command, fmt.Sprintf(format, args...))
}

// warnf gives one warning of each kind, and so many in all.
func (p *Pool) warnf(kind, format string, args ...any) {
	const most = 10
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.warned) == most || slices.Contains(p.warned, kind) {
		return
	}
	p.warned = append(p.warned, kind)
	if text := p.errorf(format, args...).Error(); p.Warn != nil {
		p.Warn(text)
	} else {
		fmt.Fprintln(p.Log, "warning:", text)
	}
}

func quoted(line []byte) string { return strconv.Quote(suggest.Shorten(string(line))) }

func (p *Pool) take() (*worker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, context.Canceled
	}
	for w, busy := range p.workers {
		if !busy {
			p.workers[w] = true
			return w, nil
		}
	}
	w, err := startWorker(p.Command, p.Log)
	if err != nil {
		return nil, p.errorf("cannot be started: %v", err)
	}
	if p.workers == nil {
		p.workers = map[*worker]bool{}
	}
	p.workers[w] = true
	return w, nil
}

// ask sends a line and returns the answer. A worker that fails is not used again.
func (p *Pool) ask(ctx context.Context, question []byte) ([]byte, error) {
	w, err := p.take()
	if err != nil {
		return nil, err
	}
	answer, err := p.await(ctx, w, question)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, context.Canceled
	}
	p.workers[w] = false
	if err != nil {
		delete(p.workers, w)
	}
	return answer, err
}

func (p *Pool) await(ctx context.Context, w *worker, question []byte) ([]byte, error) {
	var answer []byte
	var aside atomic.Pointer[string]
	aside.Store(new(""))
	read := make(chan error, 1)
	go func() {
		var err error
		answer, err = w.exchange(question, func(line []byte) {
			fmt.Fprintf(p.Log, "%s\n", line)
			aside.Store(new("; its last line, " + quoted(line) + ", is not a JSON object"))
		})
		read <- err
	}()
	// Ticks are dropped while this process is suspended, so that time does not count.
	const beat, lastWords = 50 * time.Millisecond, 4
	clock := time.NewTicker(beat)
	defer clock.Stop()
	for waited, sinceEnd := time.Duration(0), 0; sinceEnd < lastWords; {
		select {
		case err := <-read:
			if err == nil {
				return answer, nil
			} else if errors.Is(err, bufio.ErrBufferFull) {
				w.stop(0)
				return nil, p.errorf("answered with a line of over 1 MB")
			}
			sinceEnd = lastWords
		case <-ctx.Done():
			w.stop(0)
			return nil, ctx.Err()
		case <-clock.C:
			waited += beat
			if w.hasEnded() {
				sinceEnd++
			} else if waited >= p.Timeout {
				w.stop(0)
				return nil, p.errorf("gave no answer in %s%s; it must write a line and flush it, or you can raise --evaluator-timeout", p.Timeout, *aside.Load())
			}
		}
	}
	w.stop(time.Second)
	return nil, p.errorf("ended before it answered (%s)%s", w.ending, *aside.Load())
}

// Close ends the workers, from any goroutine: the busy at once, and the others within
// patience. All that has been asked, or is asked later, fails with [context.Canceled].
func (p *Pool) Close(patience time.Duration) {
	p.closing.Lock()
	defer p.closing.Unlock()
	p.mu.Lock()
	workers := p.workers
	p.workers, p.closed = nil, true
	p.mu.Unlock()
	var group sync.WaitGroup
	for w, busy := range workers {
		if busy {
			w.kill()
		}
		group.Go(func() { w.stop(patience) })
	}
	group.Wait()
}
