package command

import (
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startConfined starts cmd in a job object, and returns a function that closes the job. Windows kills
// a job's processes when its last handle closes, which it does even if this process is killed.
func startConfined(cmd *exec.Cmd) (killFamily func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	killFamily = func() { _ = windows.CloseHandle(job) }
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		killFamily()
		return nil, err
	}
	// This fails for a child that has already ended, which is reported when it gives no answer.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return killFamily, nil
}
