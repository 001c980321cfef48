//go:build unix

package evaluator

import (
	"os/exec"
	"syscall"
)

// shell puts the command in a group of its own, so that Ctrl-C reaches only us,
// and so that kill reaches all of it.
func shell(command string) *exec.Cmd {
	process := exec.Command("sh", "-c", command)
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return process
}

func kill(process *exec.Cmd) { _ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL) } // it may have ended
