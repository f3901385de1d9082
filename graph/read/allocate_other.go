//go:build !linux

package read

func preferHugePages([]byte) {}
