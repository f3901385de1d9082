package runner

import (
	"fmt"
	"math"
	"runtime/debug"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
)

// memoryLimit is the least of the machine's memory, the control group's limit (which containers
// and Slurm set) and GOMEMLIMIT.
var memoryLimit = sync.OnceValue(func() float64 {
	limit := float64(debug.SetMemoryLimit(-1))
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := provider(); err == nil && bytes > 0 {
			limit = min(limit, float64(bytes))
		}
	}
	return limit
})

// fitsInMemory returns an error that completes a sentence about what needs the bytes.
func fitsInMemory(bytes float64) error {
	if bytes <= 16<<20 || bytes <= memoryLimit() { // small jobs need not ask the system
		return nil
	}
	return fmt.Errorf("needs about %s of memory, and the limit here is %s",
		humanize.Bytes(uint64(min(bytes, math.MaxInt64))), humanize.Bytes(uint64(memoryLimit())))
}

func graphBytes(nodes, links int) float64 { return 4*float64(nodes) + 24*float64(links) }
