//go:build race

package testenv

// Race reports that the race detector is on, which changes what allocates.
const Race = true
