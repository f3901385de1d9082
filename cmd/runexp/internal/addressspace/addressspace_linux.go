package addressspace

import (
	"os"
	"runtime/debug"
	"syscall"
)

func init() {
	const reserved = 800 << 20 // by Go's runtime and the program itself, before any heap
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur > 1<<50 {
		return
	}
	// glibc would reserve 64 MiB more for each thread, and heeds only the environment at start-up.
	if self, err := os.Executable(); err == nil && os.Getenv("MALLOC_ARENA_MAX") == "" {
		syscall.Exec(self, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1"))
	}
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), max(int64(limit.Cur)-reserved, 64<<20)))
}
