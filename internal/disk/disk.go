// Package disk names and fingerprints files in the same way for every package.
package disk

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"
)

// Abs is [filepath.Abs] from the working folder's real place. Where the shell reached that folder
// by a symbolic link, as on many clusters, filepath.Abs would take ".." to mean the link's parent.
func Abs(path string) (string, error) {
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	working, err := os.Getwd()
	return filepath.Join(RealFolder(working), path), err
}

// RealFolder returns dir without symbolic links, so that joining ".." to it leads where the system
// would go. A folder that cannot be found is left for whoever opens it to report.
func RealFolder(dir string) string {
	resolved, _ := filepath.EvalSymlinks(dir)
	return cmp.Or(resolved, dir)
}

// SHA256 returns the checksum of a file's contents, in hexadecimal.
func SHA256(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
