package prefetch

import "unsafe"

//go:noescape
func fetchList(addresses *unsafe.Pointer, count int)

//go:noescape
func fetchRange(start unsafe.Pointer, size uintptr)
