// Package prefetch asks the processor to load memory before it is needed.
//
// With thousands of hosts, the modules of the one whose turn it is are not in
// the cache. Following their pointers then waits for memory twenty times in a
// row, which takes longer than the work. Fetching them all at once waits twice.
//
// A prefetch is only a hint, so nothing here can change a result.
package prefetch

import (
	"reflect"
	"slices"
	"unsafe"
)

const lineSize = 64

// Footprint is a list of cache lines, by their distance from itself. That takes
// half the room of pointers, and none of the collector's time. It must be on the
// heap, where nothing moves, and must not be copied.
type Footprint struct {
	// The first lines are always used, and those after them only next time.
	count, lasting int16
	lines          [27]int32
}

// Add adds what a pointer points to, as far as there is room.
func (f *Footprint) Add(pointer any) {
	v := reflect.ValueOf(pointer)
	if v.Kind() != reflect.Pointer || v.IsNil() {
		return
	}
	start, size := v.UnsafePointer(), v.Type().Elem().Size()
	for offset := uintptr(0); offset < size; offset += lineSize - (uintptr(start)+offset)%lineSize {
		f.addLine(unsafe.Add(start, offset))
	}
}

// AddStart adds only the first line of what a pointer points to.
func (f *Footprint) AddStart(pointer any) { f.addLine(reflect.ValueOf(pointer).UnsafePointer()) }

// AddFunc adds what a closure has captured.
func (f *Footprint) AddFunc(closure func()) { f.addLine(*(*unsafe.Pointer)(unsafe.Pointer(&closure))) }

func (f *Footprint) addLine(address unsafe.Pointer) {
	line := f.lineOf(uintptr(address))
	if int(f.count) < len(f.lines) && !slices.Contains(f.lines[:f.count], line) {
		f.lines[f.count] = line
		f.count++
		f.lasting = f.count
	}
}

// Next says what the next use will touch besides the usual, in place of what was
// said before.
func Next[A, B any](f *Footprint, a *A, b *B) {
	f.count = f.lasting
	f.addRange(unsafe.Pointer(a), unsafe.Sizeof(*a))
	f.addRange(unsafe.Pointer(b), unsafe.Sizeof(*b))
}

func (f *Footprint) addRange(start unsafe.Pointer, size uintptr) {
	line, last := f.lineOf(uintptr(start)), f.lineOf(uintptr(start)+size-1)
	for ; line <= last && int(f.count) < len(f.lines); line++ {
		f.lines[f.count] = line
		f.count++
	}
}

func (f *Footprint) lineOf(address uintptr) int32 {
	return int32(address/lineSize - uintptr(unsafe.Pointer(f))/lineSize)
}

// Fetch starts loading the lines.
func (f *Footprint) Fetch() { fetchLines(unsafe.Pointer(f), &f.lines[0], int(f.count)) }

// Object starts loading what a pointer points to.
func Object[T any](pointer *T) { fetchRange(unsafe.Pointer(pointer), unsafe.Sizeof(*pointer)) }

// Slice starts loading a slice, or the beginning of a long one.
func Slice[T any](items []T) {
	const longest = 16 * lineSize
	var item T
	fetchRange(unsafe.Pointer(unsafe.SliceData(items)), min(uintptr(len(items))*unsafe.Sizeof(item), longest))
}
