//go:build !unix && !windows

package evaluator

import "os/exec"

func shell(command string) *exec.Cmd { return exec.Command("sh", "-c", command) }

func kill(process *exec.Cmd) { _ = process.Process.Kill() } // it may have ended
