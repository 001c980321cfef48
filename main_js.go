package main

import (
	"context"
	"syscall/js"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/farm"
	"github.com/mooreland/mooreland/internal/worlds"
)

// In a page there is only the window, and the workers that search for it.
func main() {
	all := worlds.All()
	browser.Employ(farm.Worker{Worlds: all, Helpers: browser.Workers(), Latency: farm.WebLatency}.Serve)
	if err := editor.Run(context.Background(), all.Public(), ""); err != nil {
		js.Global().Call("moorelandFailed", err.Error())
	}
}
