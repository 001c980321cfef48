//go:build !js

package browser

// Inside reports whether this build runs in a page.
const Inside = false

func letThePageRun() {}

// SetTitle has no page to name.
func SetTitle(string) {}
