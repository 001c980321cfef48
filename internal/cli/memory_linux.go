package cli

import (
	"math"
	"runtime/debug"
	"syscall"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// heedMemoryCap tells the collector of a container's or ulimit's cap, unless
// GOMEMLIMIT has. It would otherwise let garbage double the heap, past the cap.
func heedMemoryCap() {
	most := uint64(math.MaxInt64)
	if container, err := memlimit.FromCgroup(); err == nil {
		most = min(most, container)
	}
	var data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) == nil {
		most = min(most, data.Cur)
	}
	if most < math.MaxInt64 && debug.SetMemoryLimit(-1) == math.MaxInt64 {
		debug.SetMemoryLimit(int64(most / 3 * 2))
	}
}
