package cli

import (
	"fmt"
	"slices"
	"sync"
)

// warnings are those that the command has given, so that its run can give them again.
type warnings struct {
	mu    sync.Mutex
	given []string
}

// warn gives each warning once, from any goroutine.
func (p *program) warn(warnings ...string) {
	p.warnings.mu.Lock()
	defer p.warnings.mu.Unlock()
	for _, warning := range warnings {
		if !slices.Contains(p.warnings.given, warning) {
			p.warnings.given = append(p.warnings.given, warning)
			p.warnInPassing(warning)
		}
	}
}

// warnInPassing is for what a replay finds by itself, or has no need of.
func (p *program) warnInPassing(warning string) { fmt.Fprintf(p.log, "warning: %s\n", warning) }

// warned returns the warnings so far, but for some.
func (p *program) warned(but []string) []string {
	p.warnings.mu.Lock()
	defer p.warnings.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.warnings.given), func(warning string) bool { return slices.Contains(but, warning) })
}
