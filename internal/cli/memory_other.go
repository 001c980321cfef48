//go:build !linux

package cli

// heedMemoryCap knows of caps only on Linux.
func heedMemoryCap() {}
