package read

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zip"
	"github.com/klauspost/compress/zlib"
)

var matHeader = strings.Repeat(" ", 124) + "\x00\x01IM"

func words(values ...uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(data)
}

// matArray is the heading of an array called x.
func matArray(class, rows, columns uint32) string {
	return words(6, 8, class, 0, 5, 8, rows, columns, 1<<16|1, 'x')
}

func matElement(kind uint32, body string) string { return words(kind, uint32(len(body))) + body }

func nestedCells(depth int) string {
	inner := matElement(14, matArray(6, 2, 2)+words(4<<16|2, 0x00010100))
	for range depth {
		inner = matElement(14, matArray(1, 1, 1)+inner)
	}
	return matHeader + inner
}

func npyClaiming(shape string) string {
	header := "{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + ", }\n"
	return npyMagic + "\x02\x00" + words(uint32(len(header))) + header
}

func gzipBomb() string {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	w.Write(bytes.Repeat([]byte("0 0\n"), 1<<20))
	w.Close()
	return strings.Repeat(member.String(), 256)
}

// matBomb and zipBomb only claim a gibibyte, since they must be refused before anything is unpacked.
func matBomb() string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	w.Write([]byte(words(14, 1<<30) + matArray(6, 1<<13, 1<<14) + strings.Repeat("\x00", 1024)))
	w.Close()
	return matHeader + matElement(15, packed.String()+strings.Repeat("\x00", 1<<20))
}

func zipBomb(name string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	w.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, UncompressedSize64: 1 << 30})
	w.Close()
	return archive.String()
}

func zipped(name, text string) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	member, _ := w.Create(name)
	member.Write([]byte(text))
	w.Close()
	return archive.String()
}

func TestLimits(t *testing.T) {
	const market = "%%MatrixMarket matrix coordinate real general\n"
	for _, c := range []struct{ file, text, want string }{
		{"bomb.csv.gz", gzipBomb(), "unpack to more than the limit"},
		{"bomb.mat", matBomb(), "limit of 256 MiB"},
		{"bomb.npz", zipBomb("a.npy"), "limit of 256 MiB"},
		{"bomb.xlsx", zipBomb("xl/workbook.xml"), "limit of 2 MiB"},
		{"full.npz", zipped("a.npy", strings.Replace(npyClaiming("(4200, 4200)"), "<f8", "|u1", 1)+strings.Repeat("\x01", 4200*4200)), "the limit for a file of this size"},
		{"huge4.mat", words(0, 1e5, 1e5, 0, 2) + "x\x00", "damaged or cut short"},
		{"a.adjlist", "0 1 2\n1 2\n2\n", "adjacency lists are not read"},
		{"huge.npy", npyClaiming("(100000, 100000)"), "takes 80000000000 bytes, but there are 0"},
		{"overflow.npy", npyClaiming("(4294967296, 4294967296)"), "impossible shape"},
		{"huge.mat", matHeader + matElement(14, matArray(6, 1e5, 1e5)+matElement(9, "")), "has 0 values"},
		{"cells.mat", matHeader + matElement(14, matArray(1, 1e5, 1e5)), "cells and fields, which is the limit"},
		{"nodes.mtx", market + "2000000000 2000000000 1\n1 2 1\n", "outside the limit"},
		{"links.mtx", market + "90000 90000 90000000\n1 2 1\n", "ends after 1 of"},
		{"huge.net", "*Vertices 2000000000\n*Edges\n", "outside the limit"},
		{"huge.g6", "~~~~~~~~\n", "outside the limit"},
		{"wide.csv", strings.Repeat("0,", 200_000), "cells, which is the limit"},
		{"deep.mat", nestedCells(100), "nested more than 64 deep"},
		{"deep.gml", strings.Repeat("graph [ ", 100_000), "nested more than 64 deep"},
		{"deep.graphml", "<graphml>" + strings.Repeat("<a>", 100_000), "nested more than 64 deep"},
		{"deep.xlsx", zipped("xl/workbook.xml", strings.Repeat("<a>", 100_000)), "nested more than 64 deep"},
		{"cut.xlsx", zipped("xl/worksheets/sheet1.xml", "<worksheet><sheetData>"), "xl/worksheets/sheet1.xml: line 1: the XML is damaged"},
		{"entities.graphml", `<!DOCTYPE g [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><graphml>&b;</graphml>`, "damaged"},
	} {
		t.Run(c.file, func(t *testing.T) {
			path := write(t, c.file, c.text)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := File(path, Options{})
			runtime.ReadMemStats(&after)
			expect(t, "", err, "!"+c.want)
			if used := after.TotalAlloc - before.TotalAlloc; used > 64<<20 {
				t.Errorf("the refusal took %d MiB", used>>20)
			}
		})
	}
}
