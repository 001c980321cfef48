// Package version names this build in the results that it saves.
package version

import "runtime/debug"

// String returns the module's version, or "devel" where the build has none.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
