package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/mooreland/mooreland/internal/evaluator"
)

// After a signal, a command has this long to end by itself. That leaves time to save within two seconds.
const patienceAfterSignal = 1200 * time.Millisecond

// An ending is what has to happen however a command ends.
type ending struct {
	writing sync.Mutex // is held while a file is being replaced

	guard
	keep     func() // saves what has been found so far; it may be called while the command works
	cleanups []func()
	pools    []*evaluator.Pool
	window   bool // is open, and ends in its own time
}

type guard struct{ mu sync.Mutex }

func (g *guard) locked(change func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	change()
}

func (e *ending) atExit(cleanup func()) {
	e.locked(func() { e.cleanups = append(e.cleanups, cleanup) })
}

func (e *ending) closePools(patience time.Duration) {
	var pools []*evaluator.Pool
	e.locked(func() { pools = e.pools })
	var group sync.WaitGroup
	for _, pool := range pools {
		group.Go(func() { pool.Close(patience) })
	}
	group.Wait()
}

func (e *ending) cleanUp(patience time.Duration) {
	e.closePools(patience)
	e.locked(func() {
		for _, cleanup := range e.cleanups {
			cleanup()
		}
		e.cleanups = nil
	})
}

// heedSignals returns a context that a signal ends. If the command is then slow to end,
// or a second signal comes, what has been found is saved and the process exits.
func (p *program) heedSignals() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(hangUp) { // as under nohup
		signal.Notify(signals, hangUp)
	}
	go func() {
		<-signals
		cancel()
		deadline := time.After(patienceAfterSignal)
		p.closePools(200 * time.Millisecond)
		keep := func() {}
		p.locked(func() {
			if p.window {
				deadline = nil
			}
		})
		select {
		case <-signals:
		case <-deadline:
		}
		signal.Stop(signals) // a third ends even a save that hangs
		p.locked(func() {
			if p.keep != nil {
				keep = p.keep
			}
		})
		keep()
		p.writing.Lock()
		p.cleanUp(0)
		fmt.Fprintln(p.log, "mooreland: interrupted")
		os.Exit(interrupted)
	}()
	return ctx
}

// hangUp is SIGHUP, which not every system names. A judge does not get it when the terminal closes.
const hangUp = syscall.Signal(1)
