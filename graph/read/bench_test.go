package read

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
)

func matrixText(nodes int, format string) string {
	var text bytes.Buffer
	for u := range nodes {
		for v := range nodes {
			fmt.Fprintf(&text, format+" ", rand.New(rand.NewPCG(uint64(min(u, v)), uint64(max(u, v)))).Float64())
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// edgeText lists distinct links, in order or shuffled.
func edgeText(nodes, each int, shuffled bool) string {
	rng := rand.New(rand.NewPCG(1, 2))
	var lines [][]byte
	for u := range nodes {
		v := u
		for range each {
			v += 1 + rng.IntN(nodes/(2*each)-1)
			lines = append(lines, fmt.Appendf(nil, "%d %d %.4f\n", u, v, 0.1+rng.Float64()))
		}
	}
	if shuffled {
		rng.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	}
	return string(bytes.Join(lines, nil))
}

func BenchmarkFile(b *testing.B) {
	for _, c := range []struct {
		name string
		text func() string
	}{
		{"matrix-20", func() string { return matrixText(20, "%.6f") }},
		{"matrix-1000-binary", func() string { return matrixText(1000, "%.0f") }},
		{"matrix-1000-short", func() string { return matrixText(1000, "%.6f") }},
		{"matrix-1000-savetxt", func() string { return matrixText(1000, "%.18e") }},
		{"edges-million-sorted", func() string { return edgeText(100_000, 10, false) }},
		{"edges-million-shuffled", func() string { return edgeText(100_000, 10, true) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			text := c.text()
			path := write(b, "a.txt", text)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := File(path, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
