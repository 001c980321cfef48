package main

import (
	"context"
	"strings"
	"syscall/js"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/internal/worlds"
)

// In a page there is only the window. The address may end in #NAME, a built-in scenario or map.
func main() {
	name := strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#")
	if err := editor.Run(context.Background(), worlds.All().Public(), name); err != nil {
		js.Global().Call("moorelandFailed", err.Error())
	}
}
