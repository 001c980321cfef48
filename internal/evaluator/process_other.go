//go:build !unix && !windows

package evaluator

import (
	"errors"
	"os"
)

type process struct{}

func startProcess(string, []*os.File) (*process, error) { return nil, errors.ErrUnsupported }

func (*process) wait() string { return "" }

func (*process) kill() {}
