package kit

import "github.com/mooreland/mooreland/internal/base/rng"

// A Stream embeds a [math/rand/v2.Rand]. Reset(seed, path...) moves it to the
// start of another stream without allocating.
type Stream = rng.Stream

// NewStream returns the stream that path names under seed. Streams are
// independent, so what one gives never depends on the use of another.
func NewStream(seed uint64, path ...uint64) *Stream { return rng.New(seed, path...) }

// DeriveSeed returns the seed that path names under seed, which also serves as one random number.
func DeriveSeed(seed uint64, path ...uint64) uint64 { return rng.Derive(seed, path...) }
