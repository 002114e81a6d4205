package prefetch

import "unsafe"

//go:noescape
func fetchLines(base unsafe.Pointer, lines *int32, count int)

//go:noescape
func fetchRange(start unsafe.Pointer, size uintptr)
