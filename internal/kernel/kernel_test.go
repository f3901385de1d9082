package kernel

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// eachVariant calls f with each variant that this processor runs in force, the portable one first.
func eachVariant(f func()) {
	defer func(v variant) { active = v }(active)
	for v := range widest() + 1 {
		active = v
		f()
	}
}

// sameBits checks that compute gives the same bits under every variant, and returns them. Each call
// gets the same random numbers. One NaN is as good as another.
func sameBits(t *testing.T, compute func(rng *rand.Rand) []float64) []float64 {
	t.Helper()
	var want []float64
	eachVariant(func() {
		t.Helper()
		got := compute(rand.New(rand.NewPCG(1, 2)))
		if active == portable {
			want = slices.Clone(got)
		}
		if len(got) != len(want) {
			t.Fatalf("%v gives %d values, portable gives %d", active, len(got), len(want))
		}
		for i := range want {
			if !identical(got[i], want[i]) {
				t.Fatalf("value %d of %d: %v gives %v, portable gives %v", i, len(want), active, got[i], want[i])
			}
		}
	})
	return want
}

func identical(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

// benchmarkVariants times f under every variant.
func benchmarkVariants(b *testing.B, f func()) {
	eachVariant(func() {
		b.Run(Name(), func(b *testing.B) {
			for b.Loop() {
				f()
			}
		})
	})
}

// normals returns n draws from the standard normal distribution.
func normals(rng *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	return x
}

func TestGODEBUGNarrowsTheVariant(t *testing.T) {
	const child = "KERNEL_TEST_PRINT_NAME"
	t.Logf("variant=%s.", Name())
	if os.Getenv(child) != "" {
		return
	}
	if widest() == portable {
		t.Skip("there is nothing to switch off")
	}
	for setting, want := range map[string]string{
		"cpu.avx512f=off":              "avx2",
		"cpu.avx2=off":                 "portable",
		"cpu.avx512f=off,cpu.avx2=off": "portable",
	} {
		command := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		command.Env = append(os.Environ(), child+"=1", "GODEBUG="+setting)
		output, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(output), "variant="+want+".") {
			t.Errorf("GODEBUG=%s: want %s, got %s (%v)", setting, want, output, err)
		}
	}
}
