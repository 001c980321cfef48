package main

import (
	"context"
	"syscall/js"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/internal/worlds"
)

// In a page there is only the window, which reads the address itself.
func main() {
	if err := editor.Run(context.Background(), worlds.All().Public(), ""); err != nil {
		js.Global().Call("moorelandFailed", err.Error())
	}
}
