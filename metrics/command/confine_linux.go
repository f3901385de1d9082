package command

import "syscall"

// dieWithParent also covers a child that leaves its process group.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
