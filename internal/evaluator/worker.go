package evaluator

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"regexp"
	"time"
)

const maxLine = 1 << 20

// A worker is one running copy of the command.
type worker struct {
	*process
	in, out *os.File
	lines   *bufio.Reader
	ended   chan struct{}
	ending  string // how, once it has
}

// startWorker uses pipes of its own, so that a last line is still there to read after the process has ended.
func startWorker(command string, log io.Writer) (*worker, error) {
	var ours, theirs [3]*os.File // stdin, stdout and stderr
	var errs [3]error
	theirs[0], ours[0], errs[0] = os.Pipe()
	ours[1], theirs[1], errs[1] = os.Pipe()
	defer closeAll(theirs[:2])
	stderr, direct := log.(*os.File)
	if !direct {
		ours[2], stderr, errs[2] = os.Pipe()
		defer stderr.Close()
	}
	theirs[2] = stderr
	w := &worker{in: ours[0], out: ours[1], lines: bufio.NewReaderSize(ours[1], maxLine), ended: make(chan struct{})}
	err := errors.Join(errs[:]...)
	if err == nil {
		w.process, err = startProcess(command, theirs[:])
	}
	if err != nil {
		closeAll(ours[:])
		return nil, err
	}
	if !direct {
		go func() {
			_, _ = io.Copy(log, ours[2]) // a log that fails stops nothing
			ours[2].Close()
		}()
	}
	go func() {
		w.ending = w.wait()
		w.kill() // what it started may hold its stdout
		close(w.ended)
	}()
	return w, nil
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}

// stop gives a worker a moment to end by itself, and then ends it and all that it started.
func (w *worker) stop(patience time.Duration) {
	w.in.Close()
	select {
	case <-w.ended:
	case <-time.After(patience):
		w.kill()
		<-w.ended
	}
	w.out.Close()
}

// exchange sends a question and returns the answer. Lines before that go to other.
func (w *worker) exchange(question []byte, other func(line []byte)) ([]byte, error) {
	go w.in.Write(question) // it may print before it reads; if it has ended, reading tells
	for {
		line, err := w.lines.ReadSlice('\n')
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		case isAnswer(line):
			return bytes.Clone(line), nil
		case len(line) > 0:
			other(line)
		}
		if err != nil {
			return nil, err
		}
	}
}

var meantAsAnswer = regexp.MustCompile(`^\{.*\b(id|fitness|actions)['"]? *:`)

// isAnswer takes a spoilt answer too, such as one with NaN in it, so that its fault is named at once.
func isAnswer(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && (json.Valid(line) || meantAsAnswer.Match(line))
}

func (w *worker) hasEnded() bool {
	select {
	case <-w.ended:
		return true
	default:
		return false
	}
}
