//go:build unix

package evaluator

import (
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// A process is a shell in a group of its own, so that Ctrl-C reaches only us, and kill reaches all of it.
type process struct {
	leader *os.Process
	kill   func() // acts once, since the group's number may later be another's
}

func startProcess(command string, files []*os.File) (*process, error) {
	shell := exec.Command("sh", "-c", command)
	shell.Stdin, shell.Stdout, shell.Stderr, shell.SysProcAttr = files[0], files[1], files[2], &syscall.SysProcAttr{Setpgid: true}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	group := -shell.Process.Pid
	return &process{shell.Process, sync.OnceFunc(func() { _ = syscall.Kill(group, syscall.SIGKILL) })}, nil // it may have ended
}

// wait says how the process ended. One that the system stops for using the terminal is ended here.
func (p *process) wait() (ending string) {
	defer p.leader.Release()
	for {
		var status syscall.WaitStatus
		switch _, err := syscall.Wait4(p.leader.Pid, &status, syscall.WUNTRACED, nil); {
		case err == syscall.EINTR:
		case err != nil:
			return err.Error()
		case status.Stopped():
			if signal := status.StopSignal(); signal == syscall.SIGTTIN || signal == syscall.SIGTTOU {
				ending = "it asked at the terminal, as for a password, and a judge has none"
				p.kill()
			}
		case ending != "":
			return ending
		case status.Signaled():
			return "signal: " + status.Signal().String()
		default:
			return fmt.Sprint("exit status ", status.ExitStatus())
		}
	}
}
