package evaluator

import (
	"crypto/sha256"
	"fmt"
	"math/bits"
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
	verdicts map[[sha256.Size]byte]verdict
	count    uint64
}

// note returns an earlier verdict on the same, or else this one. A search seldom repeats
// itself, so it also says when to ask again: the first few times, and then ever more rarely.
func (m *memory) note(machine []byte, seed uint64, now verdict) (earlier verdict, askAgain bool) {
	const most, firstFew = 1 << 16, 4
	key := sha256.Sum256(fmt.Append(machine[:len(machine):len(machine)], seed))
	m.mu.Lock()
	defer m.mu.Unlock()
	if earlier, known := m.verdicts[key]; known {
		return earlier, false
	}
	if m.verdicts == nil || len(m.verdicts) == most {
		m.verdicts = map[[sha256.Size]byte]verdict{}
	}
	m.verdicts[key] = now
	m.count++
	return now, m.count <= firstFew || bits.OnesCount64(m.count) == 1
}
