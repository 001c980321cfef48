// Package browser has what the app needs to live in a web page.
package browser

import "time"

// A Worker is a goroutine with long work. In a page all goroutines share one
// thread with the drawing, and none is ever interrupted.
type Worker struct {
	since time.Time
	steps uint16
}

// Yield lets the page draw and take input now and then. Elsewhere it does nothing.
func (w *Worker) Yield() {
	const stretch = 30 * time.Millisecond
	if !Inside {
		return
	}
	if w.since.IsZero() {
		w.since = time.Now()
	} else if time.Since(w.since) > stretch {
		letThePageRun()
		w.since = time.Now()
	}
}

// Step is Yield for the inside of a tight loop.
func (w *Worker) Step() {
	if Inside {
		w.steps++
		if w.steps == 0 {
			w.Yield()
		}
	}
}
