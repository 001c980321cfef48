package tracefile

import (
	"fmt"

	"github.com/mooreland/mooreland/internal/base/safefile"
)

// A Buffer collects a trace, and refuses one that is too large to be read again.
type Buffer struct {
	Path, Advice string // for the refusal
	Data         []byte
}

func (b *Buffer) Write(more []byte) (int, error) {
	if len(b.Data)+len(more) > safefile.MaxSize {
		return 0, fmt.Errorf("%s: the trace would be over the limit of %d MiB; %s", b.Path, safefile.MaxSize>>20, b.Advice)
	}
	b.Data = append(b.Data, more...)
	return len(more), nil
}
