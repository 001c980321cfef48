// Package remotetest has goroutines stand in for workers.
package remotetest

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/mooreland/mooreland/internal/base/remote"
)

// A Pool serves each line in a goroutine.
type Pool struct {
	Serve        func(remote.Line)
	Opened, Sent atomic.Int64 // lines; messages either way
	// Lifetime is the count of messages at which a worker dies, once; 0 for never.
	Lifetime int64
	// Serving ends when all lines have been closed.
	Serving sync.WaitGroup
}

var _ remote.Pool = (*Pool)(nil)

func (*Pool) Size() int { return 3 }

func (p *Pool) Open() remote.Line {
	there, back, closed := make(chan []byte, 4), make(chan []byte, 4), make(chan struct{})
	hangUp := sync.OnceFunc(func() { close(closed) })
	p.Opened.Add(1)
	p.Serving.Go(func() { p.Serve(line{p, there, back, closed, hangUp}) })
	return line{p, back, there, closed, hangUp}
}

type line struct {
	pool    *Pool
	in, out chan []byte
	closed  chan struct{}
	hangUp  func()
}

func (l line) Send(message []byte) {
	if l.pool.Sent.Add(1) == l.pool.Lifetime {
		l.hangUp()
	}
	select {
	case <-l.closed:
	default:
		l.out <- message
	}
}

func (l line) Receive(ctx context.Context) ([]byte, error) {
	select {
	case message := <-l.in:
		return message, nil
	case <-l.closed:
		return nil, remote.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (l line) Close() { l.hangUp() }
