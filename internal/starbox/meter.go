package starbox

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"go.starlark.net/starlark"

	"github.com/mooreland/mooreland/sim"
)

// Starlark counts a step for an operation of any size, and cannot be stopped inside
// one. So a meter is told beforehand what each will cost, in items gone through.
const (
	FreeWork   = 64         // an operation this small is not counted
	mostAtOnce = 8_000_000  // in one operation
	mostWork   = 50_000_000 // in one call
	mostMade   = 4_000_000  // the length of what one operation makes
)

// In bytes.
const (
	ItemBytes    = 32        // a place in a list, and a small value
	EntryBytes   = 128       // a place in a dict or a set
	lookEvery    = 16 << 20  // made in one call, between looks at the heap
	LeastToBlame = 48 << 20  // made in one call
	heapRoom     = 512 << 20 // for all of a task's calls together
)

var errFillsMemory = errors.New("stopped because this fills the memory")

// A Meter stops a call that works too long or takes too much memory, and one that is called off.
type Meter struct {
	sim.Halt
	work, made int64  // in the call under way
	ceiling    uint64 // of the heap
}

func heapBytes(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

const (
	liveHeap  = "/gc/heap/live:bytes"
	wholeHeap = "/memory/classes/heap/objects:bytes"
)

// LiveHeap is the bytes in use at the last collection.
func LiveHeap() uint64 { return heapBytes(liveHeap) }

// HeapCeiling is how large scripts may make the heap from now on.
func HeapCeiling() uint64 {
	return min(LiveHeap()+heapRoom, uint64(debug.SetMemoryLimit(-1))/4*3)
}

// Restart begins a call.
func (m *Meter) Restart() { m.work, m.made = 0, 0 }

// Work is the items that the latest call went through.
func (m *Meter) Work() int64 { return m.work }

// Spend is asked before an operation.
func (m *Meter) Spend(work int64) error {
	if work <= FreeWork {
		return nil
	}
	m.work += work
	if work > mostAtOnce {
		return fmt.Errorf("this would go through more than %d items at once", mostAtOnce)
	} else if m.work > mostWork {
		return fmt.Errorf("stopped after going through %d items in one call; is this loop endless?", mostWork)
	}
	return m.Halted()
}

// allow is asked before an operation whose result can be far longer than what goes into it.
func allow(length int64) error {
	if length > mostMade {
		return fmt.Errorf("the result would be longer than the limit of %d", mostMade)
	}
	return nil
}

// Note counts a value that has just been made.
func (m *Meter) Note(value starlark.Value) error {
	bytes := ownBytes(value)
	if bytes <= FreeWork*ItemBytes/4 {
		return nil
	}
	return m.Take(bytes)
}

// Take counts memory. Only the heap can tell how much of that is still in use.
func (m *Meter) Take(bytes int64) error {
	before := m.made
	m.made += bytes
	if m.made >= LeastToBlame && m.made/lookEvery > before/lookEvery && heapBytes(wholeHeap) > m.ceiling {
		runtime.GC()
		if LiveHeap() > m.ceiling/4*3 {
			return errFillsMemory
		}
	}
	return m.Spend(min(bytes/(4*ItemBytes), mostAtOnce)) // copying is quick
}

// ownBytes is about the memory of a value, without any large one inside it.
func ownBytes(value starlark.Value) int64 {
	switch value := value.(type) {
	case starlark.String:
		return int64(len(value))
	case starlark.Bytes:
		return int64(len(value))
	case starlark.Int:
		return bigBits(value) / 8
	case starlark.Tuple:
		return ItemBytes * int64(len(value))
	case *starlark.List:
		return ItemBytes * int64(1+value.Len())
	case *starlark.Dict, *starlark.Set:
		return EntryBytes * (4 + Length(value))
	}
	return 0
}

// bigBits is 0 for an int that fits in 64 bits.
func bigBits(n starlark.Int) int64 {
	if _, small := n.Int64(); small {
		return 0
	}
	return int64(n.BigInt().BitLen())
}

// Length is 0 for what has none.
func Length(value starlark.Value) int64 { return int64(max(0, starlark.Len(value))) }

// times is a product that cannot overflow.
func times(a, b int64) int64 { return min(a, math.MaxInt32) * min(b, math.MaxInt32) }
