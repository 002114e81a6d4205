//go:build !amd64

package prefetch

import "unsafe"

func fetchList(*unsafe.Pointer, int)     {}
func fetchRange(unsafe.Pointer, uintptr) {}
