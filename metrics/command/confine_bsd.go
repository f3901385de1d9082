//go:build unix && !linux

package command

import "syscall"

// dieWithParent leaves it to the watchdog, as macOS has no signal for the death of a parent.
func dieWithParent(*syscall.SysProcAttr) {}
