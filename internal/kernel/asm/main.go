// Command asm writes the assembly of package kernel, and the Go code that dispatches to it, into
// the folder named by its argument. Run it with "go generate ./internal/kernel".
//
// A family of kernels is one file here that calls [family], and becomes three files there.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// A kernel is described once for every vector width. Package kernel must define <name>Portable.
type kernel struct {
	name      string
	signature string     // such as "(x, y []float64) float64"
	body      func(*gen) // all but the return
}

var families = map[string][]kernel{}

func family(name string, kernels ...kernel) { families[name] = kernels }

// A target is an instruction set.
type target struct {
	suffix     string
	lanes      int      // float64 values in a vector
	registers  int      // vector registers
	extensions []string // what package kernel's check of the processor guarantees
}

var targets = []target{
	{"AVX2", 4, 16, []string{"CMOV", "SSE", "SSE2", "SSE3", "SSE4.1", "POPCNT", "MMX+", "AVX", "AVX2"}},
	{"AVX512", 8, 32, []string{"CMOV", "SSE", "SSE2", "SSE3", "SSE4.1", "POPCNT", "MMX+", "AVX", "AVX2", "AVX512F", "AVX512DQ", "AVX512VL"}},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: asm FOLDER")
	}
	for name, kernels := range families {
		if err := write(filepath.Join(os.Args[1], name), kernels); err != nil {
			log.Fatalf("%s: %v", name, err)
		}
	}
}

func write(stem string, kernels []kernel) error {
	assembly, err := assemble(kernels)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(stem+"_amd64.s", assembly, 0o644),
		writeDispatch(stem+"_amd64.go", amd64Dispatch, kernels),
		writeDispatch(stem+"_other.go", otherDispatch, kernels),
	)
}

func assemble(kernels []kernel) ([]byte, error) {
	g := &gen{Context: build.NewContext(), constants: map[uint64]operand.Mem{}}
	for _, k := range kernels {
		for _, g.target = range targets {
			g.Function(k.name + g.suffix)
			g.Attributes(attr.NOSPLIT)
			g.SignatureExpr("func" + k.signature)
			k.body(g)
			g.VZEROUPPER()
			g.RET()
		}
	}
	file, err := g.Result()
	if err != nil {
		return nil, err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	for i, function := range file.Functions() {
		if err := targets[i%len(targets)].check(function); err != nil {
			return nil, fmt.Errorf("%s: %w", function.Name, err)
		}
	}
	return printer.NewGoAsm(printer.Config{Name: "internal/kernel/asm"}).Print(file)
}

// check refuses code that the target cannot run. Left alone, avo would give an AVX2 function that
// runs out of registers the sixteen more that only AVX-512 has.
func (t target) check(function *ir.Function) error {
	for _, extension := range function.ISA {
		if !slices.Contains(t.extensions, extension) {
			return fmt.Errorf("needs %s", extension)
		}
	}
	for _, instruction := range function.Instructions() {
		for _, r := range instruction.Registers() {
			if r.Kind() == reg.KindVector && int(reg.ToPhysical(r).PhysicalIndex()) >= t.registers {
				return fmt.Errorf("needs more than %d vector registers", t.registers)
			}
		}
	}
	return nil
}
