// Package rng derives independent random streams from one seed, so that a
// result never depends on which goroutine drew first.
package rng

import "math/rand/v2"

// Derive returns the seed of the stream that path names under seed.
func Derive(seed uint64, path ...uint64) uint64 {
	seed = mix(seed)
	for _, step := range path {
		seed = mix(seed ^ mix(step+1))
	}
	return seed
}

// mix is the SplitMix64 step.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Stream is a generator that can move to another stream without allocating.
type Stream struct {
	*rand.Rand
	source rand.PCG
}

// New returns the stream that path names under seed.
func New(seed uint64, path ...uint64) *Stream {
	s := &Stream{}
	s.Rand = rand.New(&s.source)
	s.Reset(seed, path...)
	return s
}

// Reset moves s to the start of the stream that path names under seed.
func (s *Stream) Reset(seed uint64, path ...uint64) {
	derived := Derive(seed, path...)
	s.source.Seed(derived, mix(derived))
}
