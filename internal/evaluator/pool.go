package evaluator

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mooreland/mooreland/internal/base/suggest"
)

const maxLine = 1 << 20

// A Pool is the running copies of one command: as many as are asked at once.
type Pool struct {
	Command string
	Timeout time.Duration // for one answer
	Log     io.Writer     // gets their stderr

	requests atomic.Int64
	mu       sync.Mutex
	idle     []*worker
}

type worker struct {
	process *exec.Cmd
	in      io.WriteCloser
	out     *os.File
	lines   *bufio.Reader
	ended   chan struct{}
}

func (p *Pool) errorf(format string, args ...any) error {
	return fmt.Errorf("the evaluator (%s) %s", p.Command, fmt.Sprintf(format, args...))
}

func quoted(line []byte) string { return strconv.Quote(suggest.Shorten(string(line))) }

func (p *Pool) take() (*worker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		w := p.idle[last]
		p.idle = p.idle[:last]
		return w, nil
	}
	// With a pipe of our own, a last line is still there to read after the process has ended.
	out, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	w := &worker{process: shell(p.Command), out: out, lines: bufio.NewReaderSize(out, maxLine), ended: make(chan struct{})}
	w.process.Stdout, w.process.Stderr, w.process.WaitDelay = theirs, p.Log, time.Second
	w.in, err = w.process.StdinPipe()
	if err = cmp.Or(err, w.process.Start()); err != nil {
		return nil, errors.Join(p.errorf("cannot be started: %v", err), out.Close())
	}
	go func() {
		_ = w.process.Wait() // its state says how it ended
		close(w.ended)
	}()
	return w, nil
}

// stop gives a worker a moment to end by itself, and then ends it and all that it started.
func (w *worker) stop(patience time.Duration) {
	w.in.Close()
	select {
	case <-w.ended:
	case <-time.After(patience):
	}
	kill(w.process)
	<-w.ended
	w.out.Close()
}

// ask sends a line and returns the answer. A worker that fails is not used again.
func (p *Pool) ask(question []byte) ([]byte, error) {
	w, err := p.take()
	if err != nil {
		return nil, err
	}
	var line []byte
	read := make(chan error, 1)
	go func() {
		var err error
		_, _ = w.in.Write(question) // if it has ended, reading tells
		for len(line) == 0 && err == nil {
			line, err = w.lines.ReadSlice('\n')
			line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		}
		read <- err
	}()
	select {
	case <-time.After(p.Timeout):
		w.stop(0)
		return nil, p.errorf("gave no answer in %s; it must write a line and flush it, or you can raise --evaluator-timeout", p.Timeout)
	case err := <-read:
		if errors.Is(err, bufio.ErrBufferFull) {
			w.stop(0)
			return nil, p.errorf("answered with a line of over 1 MB")
		} else if err != nil {
			w.stop(time.Second)
			return nil, p.errorf("ended before it answered (%s)", w.process.ProcessState)
		}
	}
	line = bytes.Clone(line)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	return line, nil
}

// Close ends the workers.
func (p *Pool) Close() {
	var group sync.WaitGroup
	for _, w := range p.idle {
		group.Go(func() { w.stop(time.Second) })
	}
	group.Wait()
	p.idle = nil
}
