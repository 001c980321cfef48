// Package farm gives searches, a study's runs and long episodes to workers that share no
// memory with us. The results are those that the same seeds give here. Where no worker
// starts, the work is done here.
package farm

import (
	"time"

	"github.com/mooreland/mooreland/internal/base/remote"
	"github.com/mooreland/mooreland/internal/setup"
	"github.com/mooreland/mooreland/internal/trial"
)

const (
	searchJob  = "search"
	studyJob   = "study"
	episodeJob = "episodes"
)

// WebLatency is about what a question to a Web Worker costs.
const WebLatency = 500 * time.Microsecond

// A Worker does the jobs that it is hired for.
type Worker struct {
	Worlds  setup.Worlds
	Helpers remote.Pool   // for a search's episodes, or nil
	Latency time.Duration // of those
}

// Serve works until the line is closed.
func (w Worker) Serve(line remote.Line) {
	defer line.Close()
	server, err := remote.Accept(line)
	if err != nil {
		return
	}
	switch server.Job {
	case searchJob:
		w.search(server)
	case studyJob:
		w.record(server)
	case episodeJob:
		trial.Help(w.Worlds, server)
	}
}
