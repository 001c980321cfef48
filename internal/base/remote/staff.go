package remote

import (
	"context"
	"sync"
	"time"
)

// A Staff lends out clients for one job, and hires more as they are needed. It is safe for concurrent use.
type Staff struct {
	Pool Pool
	Job  string
	// Latency is about how long a question and its answer take, with no work between.
	Latency time.Duration

	mu     sync.Mutex
	idle   []*Client
	broken error
}

// Borrow returns a client that nobody else is using. Once a hiring has failed, none is tried again.
func (s *Staff) Borrow(ctx context.Context) (*Client, error) {
	if client, err := s.takeIdle(); client != nil || err != nil {
		return client, err
	}
	client, err := Hire(ctx, s.Pool, s.Job)
	if err != nil && ctx.Err() == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.broken = err
	}
	return client, err
}

func (s *Staff) takeIdle() (client *Client, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) == 0 {
		return nil, s.broken
	}
	client, s.idle = s.idle[0], s.idle[1:]
	return client, nil
}

// Return takes a client back, or lets it go if its work has failed.
func (s *Staff) Return(client *Client, failure error) {
	if failure != nil {
		client.Close()
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, client)
}

// Close lets them all go. None may be out on loan.
func (s *Staff) Close() {
	for _, client := range s.idle {
		client.Close()
	}
	s.idle = nil
}
