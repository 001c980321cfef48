package evaluator

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A process is a shell in a job object, which ends all that is in it when it is closed, also by our own death.
type process struct {
	shell *exec.Cmd
	kill  func()
}

// startProcess makes a group of its own, so that Ctrl-C reaches only us. The shell is held until it
// is in the job, lest a child slip out. cmd.exe has its own rules for quotes, so it gets the line as typed.
func startProcess(command string, files []*os.File) (*process, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	p := &process{exec.Command("cmd.exe"), sync.OnceFunc(func() { windows.CloseHandle(job) })}
	p.shell.Stdin, p.shell.Stdout, p.shell.Stderr = files[0], files[1], files[2]
	p.shell.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`, CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinned runtime.Pinner // the call takes its address as a number
	pinned.Pin(limits)
	defer pinned.Unpin()
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	if err == nil {
		err = p.shell.Start()
	}
	if err != nil {
		p.kill()
		return nil, err
	}
	var joinErr error
	err = p.shell.Process.WithHandle(func(handle uintptr) { joinErr = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	if err = cmp.Or(err, joinErr, resume(uint32(p.shell.Process.Pid))); err != nil {
		_ = p.shell.Process.Kill()
		p.kill()
		p.wait()
		return nil, err
	}
	return p, nil
}

// resume starts the one thread of a process that was made suspended.
func resume(pid uint32) error {
	threads, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPTHREAD, 0)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(threads)
	entry := windows.ThreadEntry32{Size: uint32(unsafe.Sizeof(windows.ThreadEntry32{}))}
	err = windows.Thread32First(threads, &entry)
	for err == nil && entry.OwnerProcessID != pid {
		err = windows.Thread32Next(threads, &entry)
	}
	if err != nil {
		return err
	}
	thread, err := windows.OpenThread(windows.THREAD_SUSPEND_RESUME, false, entry.ThreadID)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(thread)
	_, err = windows.ResumeThread(thread)
	return err
}

// wait says how the process ended.
func (p *process) wait() string {
	_ = p.shell.Wait() // its state says how it ended
	return p.shell.ProcessState.String()
}
