//go:build !js

package browser

import "github.com/mooreland/mooreland/internal/base/remote"

// Inside reports whether this build runs in a page.
const Inside = false

func letThePageRun() {}

// SetTitle has no page to name.
func SetTitle(string) {}

// SetAtRisk has no page to guard.
func SetAtRisk(bool) {}

// Fragment finds no address.
func Fragment() string { return "" }

// SetFragment has no address to change.
func SetFragment(string) {}

// OnFragment has no address to watch.
func OnFragment(func(string)) {}

// Workers returns nil, since goroutines have all the cores.
func Workers() remote.Pool { return nil }
