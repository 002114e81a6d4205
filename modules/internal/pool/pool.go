// Package pool reuses objects within one run. Unlike sync.Pool it takes no lock
// and hands out the object that was used last, which is still in the cache.
package pool

// Pool holds objects that are free. The zero value is ready to use.
type Pool[T any] struct {
	free []*T
}

// Get returns a new object, or a free one as it was left.
func (p *Pool[T]) Get() *T {
	last := len(p.free) - 1
	if last < 0 {
		return new(T)
	}
	object := p.free[last]
	p.free = p.free[:last]
	return object
}

// Put frees an object.
func (p *Pool[T]) Put(object *T) { p.free = append(p.free, object) }
