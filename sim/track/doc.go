// Package track is a racing circuit: a smooth road through a closed chain of
// nodes, where a point is on it, and the racing line. It knows nothing of
// worlds, maps or machines. Package driver drives on it.
package track
