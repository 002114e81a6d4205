//go:build !amd64

package prefetch

import "unsafe"

func fetchLines(unsafe.Pointer, *int32, int) {}
func fetchRange(unsafe.Pointer, uintptr)     {}
