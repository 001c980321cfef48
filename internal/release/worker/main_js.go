// Worker is the program of the page's Web Workers. It is apart from the window's, since Ebitengine cannot start without a document.
package main

import (
	"github.com/mooreland/mooreland/internal/base/browser"
	"github.com/mooreland/mooreland/internal/farm"
	"github.com/mooreland/mooreland/internal/worlds"
)

func main() {
	browser.Employ(farm.Worker{Worlds: worlds.All(), Helpers: browser.Workers(), Latency: farm.WebLatency}.Serve)
}
