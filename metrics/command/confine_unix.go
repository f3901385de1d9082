//go:build unix

package command

import (
	"os"
	"os/exec"
	"syscall"
)

// startConfined starts cmd in a new process group, and returns a function that kills the group.
//
// The group's leader is a watchdog that waits on a pipe from this process and then kills the group,
// so the children and theirs end even if this process is killed outright. The watchdog's script is
// fixed; nothing of the user's passes through a shell.
func startConfined(cmd *exec.Cmd) (killFamily func(), err error) {
	watchdog := exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := watchdog.StdinPipe(); err != nil {
		return nil, err
	}
	if err := watchdog.Start(); err != nil {
		return nil, err
	}
	group := watchdog.Process.Pid // cannot be reused before the watchdog is waited for
	killFamily = func() {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = watchdog.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error {
		_ = syscall.Kill(-group, syscall.SIGKILL)
		_ = cmd.Process.Kill() // in case it has left the group
		return os.ErrProcessDone
	}
	if err := cmd.Start(); err != nil {
		killFamily()
		return nil, err
	}
	return killFamily, nil
}
