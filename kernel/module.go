package kernel

import (
	"errors"
	"io"
	"slices"
	"strconv"
)

// Model is the Go value that gives a module its behaviour. It may be a
// [Starter], a [Finisher] and an [io.Closer].
type Model any

// Starter is a model that acts once all modules exist and are connected.
type Starter interface {
	Start() error
}

// Finisher is a model that acts when the run ends or its module is deleted.
type Finisher interface {
	Finish() error
}

// FinishFunc is a model that is nothing but its Finish.
type FinishFunc func() error

// Finish implements [Finisher].
func (finish FinishFunc) Finish() error { return finish() }

// Scalar is the index of a module or gate that is not part of a vector.
const Scalar = -1

// Module is a node of the module tree.
type Module struct {
	sim       *Simulation
	parent    *Module
	listeners *listenerChain
	model     Model
	children  []*Module
	gates     []*Gate
	name      string
	index     int32
	deleted   bool
}

// NewRoot creates the top of the tree.
func (s *Simulation) NewRoot(name string) *Module {
	s.root = &Module{sim: s, name: name, index: Scalar}
	s.Enter(s.root)
	return s.root
}

// NewChild adds a submodule; index is its place in a vector, or [Scalar]. A
// module added while running begins to act when its Start is called.
func (m *Module) NewChild(name string, index int) *Module {
	child := &Module{sim: m.sim, parent: m, name: name, index: int32(index)}
	m.children = append(m.children, child)
	return child
}

// Simulation is the run that the module belongs to.
func (m *Module) Simulation() *Simulation { return m.sim }

// Name is the module's name without its index.
func (m *Module) Name() string { return m.name }

// Index is the module's place in its vector, or [Scalar].
func (m *Module) Index() int { return int(m.index) }

// Parent is nil for the root.
func (m *Module) Parent() *Module { return m.parent }

// Children lists the submodules in order of creation. Do not modify the list.
func (m *Module) Children() []*Module { return m.children }

// Model is nil for a module that only holds others.
func (m *Module) Model() Model { return m.model }

// SetModel gives the module its behaviour.
func (m *Module) SetModel(model Model) { m.model = model }

// Deleted reports whether the module has been removed from the tree.
func (m *Module) Deleted() bool { return m.deleted }

// Path names the module from the root, as in "Network.car[3].nic[0]".
func (m *Module) Path() string { return string(m.appendPath(nil)) }

func (m *Module) appendPath(path []byte) []byte {
	if m.parent != nil {
		path = append(m.parent.appendPath(path), '.')
	}
	return appendIndexed(path, m.name, int(m.index))
}

func appendIndexed(text []byte, name string, index int) []byte {
	text = append(text, name...)
	if index == Scalar {
		return text
	}
	return append(strconv.AppendInt(append(text, '['), int64(index), 10), ']')
}

// Enclosing finds the nearest model of type T at or above m.
func Enclosing[T Model](m *Module) (model T, found bool) {
	for ; m != nil && !found; m = m.parent {
		model, found = m.model.(T)
	}
	return model, found
}

// Submodule finds the first model of type T among the children of m.
func Submodule[T Model](m *Module) (model T, found bool) {
	for _, child := range m.children {
		if model, found = child.model.(T); found {
			break
		}
	}
	return model, found
}

// Start starts the models of the module and of everything in it.
func (m *Module) Start() error {
	return m.walk(func(each *Module) error {
		if starter, ok := each.model.(Starter); ok {
			return starter.Start()
		}
		return nil
	})
}

// Finish finishes the models of the module and of everything in it.
func (m *Module) Finish() error {
	return m.walk(func(each *Module) error {
		if finisher, ok := each.model.(Finisher); ok {
			return finisher.Finish()
		}
		return nil
	})
}

// Close releases the models, of the module and of everything in it, that are an
// [io.Closer]. Unlike Finish it is also called after a failure.
func (m *Module) Close() (err error) {
	m.each(func(each *Module) {
		if closer, ok := each.model.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	})
	return err
}

// ModuleDeleted is emitted by a module that has been deleted, and by each one in it.
var ModuleDeleted = NewSignal[*Module]("moduleDeleted")

// Delete finishes the module and everything in it, disconnects their gates
// and removes them. Their timers, and messages on the way to them, are dropped.
// A Finisher can tell this from the end of the run by [Module.Deleted].
func (m *Module) Delete() error {
	if m.deleted {
		return nil
	}
	if m.parent != nil {
		// A copy, because a caller may be ranging over Children.
		at := slices.Index(m.parent.children, m)
		m.parent.children = slices.Concat(m.parent.children[:at], m.parent.children[at+1:])
	}
	m.sim.anyDeleted = true
	m.each(func(each *Module) { each.deleted = true })
	err := errors.Join(m.Finish(), m.Close())
	m.each(func(each *Module) {
		for _, g := range each.gates {
			g.isolate()
		}
		ModuleDeleted.From(each).Emit(each)
	})
	return err
}

func (m *Module) each(visit func(*Module)) {
	visit(m)
	for _, child := range m.children {
		child.each(visit)
	}
}

// walk runs a step of the life cycle. It leaves out the modules that the step
// itself adds or deletes.
func (m *Module) walk(step func(*Module) error) error {
	children := m.children
	m.sim.Enter(m)
	if err := step(m); err != nil {
		return &Error{Module: m, At: m.sim.now, Err: err}
	}
	for _, child := range children {
		if child.deleted != m.deleted {
			continue
		}
		if err := child.walk(step); err != nil {
			return err
		}
	}
	return nil
}
