package editor_test

import (
	"context"
	"fmt"

	"github.com/mooreland/mooreland/editor"
	"github.com/mooreland/mooreland/sim"
	"github.com/mooreland/mooreland/sim/firefighter"
)

// Run opens the window on any list of worlds. It reads its file first, so with
// the name "fire-moore" this would show the window, and as it is it shows why not.
func ExampleRun() {
	if err := editor.Run(context.Background(), []sim.World{firefighter.World{}}, "missing.mp"); err != nil {
		fmt.Println(err)
	}
	// Output: missing.mp: no such file or directory
}
