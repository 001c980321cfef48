package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/mooreland/mooreland/internal/base/jsonfile"
	"github.com/mooreland/mooreland/internal/base/shellwords"
	"github.com/mooreland/mooreland/internal/lab"
)

// A generation under way gets this long to end after a signal. A slower one has a checkpoint from before it.
const grace = 600 * time.Millisecond

// A keeper holds a run as of a whole generation, and saves that if the run is cut short.
type keeper struct {
	p       *program
	run     *lab.Run
	options evolveOptions
	judged  bool // by a program, which may well work the next time

	made, written time.Time     // the latest checkpoint
	cost          time.Duration // of making it

	guard      // against the signal's goroutine
	best       lab.Progress
	checkpoint []byte
	generation int // of the checkpoint
	closed     bool
}

// note follows a generation that took so long. It makes a checkpoint as often as that costs next
// to nothing, and sooner after a slow generation, since the next could not be waited for.
func (k *keeper) note(run *lab.Run, progress lab.Progress, took time.Duration, stopping bool) error {
	const rarity, afterSlow = 50, 10
	k.locked(func() { k.best = progress })
	resumable, age := k.options.resumable(), time.Since(k.made)
	due := resumable && !stopping && time.Since(k.written) >= k.options.every
	cheap := resumable && (run.Done() || age > rarity*k.cost) || took > grace/2 && age > afterSlow*k.cost
	if stopping {
		cheap = k.cost < grace/2
	}
	if !due && !cheap && !k.judged {
		return nil
	}
	began := time.Now()
	checkpoint, err := run.Checkpoint()
	if err != nil {
		return err
	}
	k.made, k.cost = time.Now(), time.Since(began)
	k.locked(func() {
		k.checkpoint, k.generation = checkpoint, progress.Generation
		if due && !k.closed {
			err = k.p.write(k.options.checkpoint(), checkpoint)
			k.written = time.Now()
		}
	})
	return err
}

// close says that the run is safe elsewhere.
func (k *keeper) close() { k.locked(func() { k.closed = true }) }

// interrupted saves what there is, once, and says where.
func (k *keeper) interrupted() {
	if said, err := k.rescue(false); err != nil {
		fmt.Fprintf(k.p.log, "\nmooreland: %v\n", err)
	} else if said != "" {
		fmt.Fprintf(k.p.log, "\n%s.\n", said)
	}
}

// failed saves what there is, and returns the failure with where that is.
func (k *keeper) failed(failure error) error {
	if errors.Is(failure, context.Canceled) {
		k.interrupted()
		return failure
	}
	said, err := k.rescue(true)
	if said != "" {
		failure = fmt.Errorf("%w\n%s", failure, said)
	}
	return errors.Join(failure, err)
}

func (k *keeper) rescue(failed bool) (said string, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.closed {
		return "", nil
	}
	k.closed = true
	// A script that has failed would fail again at the same place.
	resumes := k.checkpoint != nil && (!failed || k.judged)
	machine, which := k.best.Machine, fmt.Sprint("The best machine of generation ", k.best.Generation)
	withBest := machine.Machine != nil && (failed || !k.options.resumable())
	if machine.Machine == nil {
		machine, which = k.run.EarlyBest(), "No generation has ended. The machine with the best episode"
		withBest = machine.Machine != nil
	}
	if !resumes && !withBest && !failed {
		return "No generation has ended, so there is nothing new to save", nil
	} else if !resumes && !withBest {
		return "", nil
	}
	options, advice := k.options, "--resume"
	if !options.resumable() {
		options.out, err = refuge("run.json")
		if err != nil {
			return "", err
		}
		advice = shellwords.Join([]string{"--resume", "--out", options.out})
	}
	said = fmt.Sprintf("Saved generation %d to %s", k.generation, options.checkpoint())
	if withBest {
		best := unusedName(strings.TrimSuffix(options.out, ".json")+".best", ".json")
		if err := k.p.save(best, func() ([]byte, error) { return jsonfile.Encode(machine) }); err != nil {
			return "", err
		}
		said = which + " is saved in " + best
	}
	if !resumes {
		return said, nil
	}
	if err := k.p.write(options.checkpoint(), k.checkpoint); err != nil {
		return "", err
	}
	return said + "; go on with " + advice, nil
}

func unusedName(stem, extension string) string {
	name := stem + extension
	for number := 2; ; number++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(stem, "-", number, extension)
	}
}

// withGrace returns a context that ends a little after ctx does.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, cancel
}
