// Package remote talks to workers that share no memory with us, such as a page's Web Workers.
// A [Client] asks, and a [Server] replies, strictly in turns.
package remote

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
)

// ErrClosed is the error of a line whose other end has hung up or died.
var ErrClosed = errors.New("a worker has stopped, perhaps for lack of memory")

// A Line carries messages both ways, in order.
type Line interface {
	Send(message []byte)
	// Receive fails with [ErrClosed] or the context's error.
	Receive(ctx context.Context) ([]byte, error)
	Close()
}

// A Pool has workers, each of which serves the lines that lead to it.
type Pool interface {
	// Size is how many can work at once.
	Size() int
	Open() Line
}

// A wire is a line that carries values.
type wire struct {
	Line
	in, out bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
}

func newWire(line Line) *wire {
	w := &wire{Line: line}
	w.encoder, w.decoder = gob.NewEncoder(&w.out), gob.NewDecoder(&w.in)
	return w
}

func send[T any](w *wire, value T) error {
	defer w.out.Reset()
	if err := w.encoder.Encode(value); err != nil {
		w.Close() // or the other end would wait for ever
		return err
	}
	w.Send(bytes.Clone(w.out.Bytes()))
	return nil
}

func decode[T any](w *wire, message []byte) (value T, err error) {
	w.in.Reset()
	w.in.Write(message)
	err = w.decoder.Decode(&value)
	return value, err
}

type reply[A any] struct {
	Answer  A
	Problem string
}

// A Client has one worker do one kind of job. It serves one goroutine at a time.
type Client struct{ *wire }

// Hire returns once a worker is ready for the job.
func Hire(ctx context.Context, pool Pool, job string) (*Client, error) {
	c := &Client{newWire(pool.Open())}
	err := send(c.wire, job)
	if err == nil {
		_, err = c.Receive(ctx)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Ask waits for the answer. If ctx ends meanwhile, so does the context of the work, and the client can still be used.
func Ask[A, Q any](ctx context.Context, c *Client, question Q) (answer A, err error) {
	if err := send(c.wire, question); err != nil {
		return answer, err
	}
	message, err := c.Receive(ctx)
	if err != nil && !errors.Is(err, ErrClosed) {
		c.Send(nil)
		message, err = c.Receive(context.WithoutCancel(ctx))
	}
	if err != nil {
		return answer, err
	}
	r, err := decode[reply[A]](c.wire, message)
	if r.Problem != "" {
		err = cmp.Or(ctx.Err(), errors.New(r.Problem))
	}
	return r.Answer, err
}

// A Server is a worker's end of a line.
type Server struct {
	*wire
	Job       string
	questions chan question
}

type question struct {
	ctx     context.Context
	message []byte
}

// Accept waits to be told the job.
func Accept(line Line) (*Server, error) {
	s := &Server{wire: newWire(line), questions: make(chan question, 1)}
	go s.listen()
	_, job, err := Next[string](s)
	s.Job = job
	s.Send(nil)
	return s, err
}

// listen takes an empty message to call off the work in hand.
func (s *Server) listen() {
	defer close(s.questions)
	for s.listenUntilCalledOff() == nil {
	}
}

func (s *Server) listenUntilCalledOff() error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	for {
		message, err := s.Receive(ctx)
		if len(message) == 0 {
			return err
		}
		s.questions <- question{ctx, message}
	}
}

// Next waits for a question. Its context ends if the client's does, or the client hangs up.
func Next[Q any](s *Server) (_ context.Context, asked Q, err error) {
	q, open := <-s.questions
	if !open {
		return nil, asked, ErrClosed
	}
	asked, err = decode[Q](s.wire, q.message)
	return q.ctx, asked, err
}

// Reply answers the last question.
func Reply[A any](s *Server, answer A, problem error) error {
	if problem != nil {
		return send(s.wire, reply[A]{Problem: problem.Error()})
	}
	return send(s.wire, reply[A]{Answer: answer})
}

// Answer replies to every question, until the client hangs up.
func Answer[Q, A any](s *Server, do func(context.Context, Q) (A, error)) {
	for {
		ctx, asked, err := Next[Q](s)
		if err != nil {
			return
		}
		answer, problem := do(ctx, asked)
		if Reply(s, answer, problem) != nil {
			return
		}
	}
}
