package evaluator

import (
	"crypto/sha256"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/mooreland/mooreland/internal/base/textfile"
)

// A verdict is what must be equal in two answers to one machine and seed.
type verdict struct {
	fitness, goal float64
	solved        bool
}

func (v verdict) String() string {
	return fmt.Sprintf("fitness %s, goal %s, solved %t", textfile.Format(v.fitness), textfile.Format(v.goal), v.solved)
}

// A memory holds the latest verdicts.
type memory struct {
	mu       sync.Mutex
	verdicts map[[sha256.Size]byte]string
	count    uint64
}

// note returns an earlier verdict on the same, or else this one. A search seldom repeats
// itself, so it also says when to ask again: the first few times, and then ever more rarely.
func (m *memory) note(machines []byte, seed uint64, now string) (earlier string, askAgain bool) {
	const most, firstFew = 1 << 16, 4
	key := sha256.Sum256(fmt.Append(slices.Clip(machines), seed))
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier, known := m.verdicts[key]; known {
		return earlier, false
	}
	if m.verdicts == nil || len(m.verdicts) == most {
		m.verdicts = map[[sha256.Size]byte]string{}
	}
	m.verdicts[key] = now
	m.count++
	return now, m.count <= firstFew || bits.OnesCount64(m.count) == 1
}

// remember warns of a judge that has said otherwise of the same episode, and reports whether to ask for it again.
func (p *Pool) remember(machines []byte, seed uint64, now string) (askAgain bool) {
	earlier, askAgain := p.memory.note(machines, seed, now)
	if earlier != now {
		p.warnf("repeat", "answered the same request differently: for one machine and seed %d, first %s, and then %s. "+
			"Draw all chance from the seed, and keep nothing between episodes, or results cannot be trusted or repeated", seed, earlier, now)
	}
	return askAgain
}
