package read

import (
	"bytes"
	"strings"

	"github.com/runexp/runexp/graph/read/internal/matfile"
)

func init() {
	formats["mat"] = arrayFormat(isMAT, matfile.Variables)
}

// isMAT does not go by the name alone: FSL and MATLAB's -ascii write text to .mat files. Version 4 has
// no mark, but starts with a small integer.
func isMAT(src *source) bool {
	return matfile.Is(src.data) || src.startsWith("MATLAB 5.0 MAT-file") ||
		strings.HasSuffix(src.name(), ".mat") && bytes.Contains(src.data[:min(len(src.data), 4)], []byte{0, 0})
}
