//go:build !unix && !js

package safefile

import (
	"io/fs"
	"os"
)

func keepOwner(*os.File, fs.FileInfo) {}

// syncFolder has nothing to do: on Windows the rename itself writes through.
func syncFolder(string) {}
