package evaluator

import (
	"os/exec"
	"strconv"
	"syscall"
)

// shell puts the command in a group of its own, so that Ctrl-C reaches only us.
// cmd.exe has its own rules for quotes, so it gets the line as typed.
func shell(command string) *exec.Cmd {
	process := exec.Command("cmd.exe")
	process.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	return process
}

func kill(process *exec.Cmd) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Process.Pid)).Run() // it may have ended
}
