package kernel

import (
	"reflect"
	"slices"
)

// Signal is a kind of notification with a payload of type T. Declare it once,
// in a package-level variable; it holds no state of any run.
//
// An emitted value travels up the module tree. Listeners nearest to the source
// hear it first, and those at one module in order of subscription.
type Signal[T any] struct {
	identity *signalIdentity
}

type signalIdentity struct{ name string }

// NewSignal declares a signal. The name is how configurations refer to it.
func NewSignal[T any](name string) Signal[T] {
	return Signal[T]{&signalIdentity{name}}
}

// Name is the name that the signal was declared with.
func (s Signal[T]) Name() string { return s.identity.name }

// AnySignal is a Signal whose payload type is not known to the caller.
type AnySignal interface {
	Name() string
	Payload() reflect.Type
	Tap(sim *Simulation, hear func(source *Module, payload reflect.Value))
}

// Payload is the type T.
func (s Signal[T]) Payload() reflect.Type { return reflect.TypeFor[T]() }

// Tap calls hear for every value emitted in a run, before the listeners, and
// tells it the emitting module. The payload is addressable, and is overwritten
// by the next emit.
func (s Signal[T]) Tap(sim *Simulation, hear func(source *Module, payload reflect.Value)) {
	t, held := s.topicIn(sim), new(T)
	payload := reflect.ValueOf(held).Elem()
	t.taps = append(t.taps, func(source *Module, value T) {
		*held = value
		hear(source, payload)
	})
	t.all++
}

// These hold a *topic[T] and a *listeners[T], for the T of their signal.
type (
	topicOfAnyType     any
	listenersOfAnyType any
)

// listenerChain lists the signals that have listeners at a module. Most have none.
type listenerChain struct {
	listeners listenersOfAnyType
	next      *listenerChain
}

// topic is a signal within one run. Most listeners sit at the root, so the
// tree is climbed only if some do not.
type topic[T any] struct {
	all    int // taps included
	atRoot listeners[T]
	taps   []func(source *Module, value T)
}

// listeners are the subscriptions to one signal at one module.
type listeners[T any] struct {
	topic *topic[T]
	list  []*Subscription[T]
}

func (s Signal[T]) topicIn(sim *Simulation) *topic[T] {
	t, ok := sim.topics[s.identity].(*topic[T])
	if !ok {
		t = &topic[T]{}
		t.atRoot.topic = t
		sim.topics[s.identity] = t
	}
	return t
}

func (t *topic[T]) listenersAt(m *Module) *listeners[T] {
	if m.parent == nil {
		return &t.atRoot
	}
	for each := m.listeners; each != nil; each = each.next {
		if l, ok := each.listeners.(*listeners[T]); ok && l.topic == t {
			return l
		}
	}
	return nil
}

// Subscription is a listener's registration.
type Subscription[T any] struct {
	hear func(T)
	at   *listeners[T]
}

// Subscribe calls hear for every value emitted by the module or by one inside
// it. A listener that is deleted before that module must cancel.
func (s Signal[T]) Subscribe(at *Module, hear func(T)) *Subscription[T] {
	t := s.topicIn(at.sim)
	l := t.listenersAt(at)
	if l == nil {
		l = &listeners[T]{topic: t}
		at.listeners = &listenerChain{l, at.listeners}
	}
	subscription := &Subscription[T]{hear: hear, at: l}
	l.list = append(l.list, subscription)
	t.all++
	return subscription
}

// Cancel ends the subscription, also in the middle of an emit.
func (s *Subscription[T]) Cancel() {
	if l := s.at; l != nil {
		// A copy, because an emit may be ranging over the list.
		l.list = slices.DeleteFunc(slices.Clone(l.list), func(each *Subscription[T]) bool { return each == s })
		l.topic.all--
		s.at = nil
	}
}

// Emitter emits one signal from one module.
type Emitter[T any] struct {
	topic  *topic[T]
	source *Module
}

// From returns the emitter for a module. Keep it: that spares a look-up.
func (s Signal[T]) From(source *Module) Emitter[T] {
	return Emitter[T]{s.topicIn(source.sim), source}
}

// From is the emitter of the same signal for another module of the run.
func (e Emitter[T]) From(source *Module) Emitter[T] { return Emitter[T]{e.topic, source} }

// Heard reports whether the signal has a listener anywhere in the run.
func (e Emitter[T]) Heard() bool { return e.topic.all > 0 }

// Emit passes the value to the listeners and returns when all have heard it.
func (e Emitter[T]) Emit(value T) {
	if e.topic.all > 0 {
		e.topic.emit(e.source, value)
	}
}

func (t *topic[T]) emit(source *Module, value T) {
	if t.all > len(t.atRoot.list) {
		for _, tap := range t.taps {
			tap(source, value)
		}
		for m := source; m.parent != nil; m = m.parent {
			if l := t.listenersAt(m); l != nil {
				l.notify(value)
			}
		}
	}
	t.atRoot.notify(value)
}

func (l *listeners[T]) notify(value T) {
	for _, subscription := range l.list {
		if subscription.at != nil {
			subscription.hear(value)
		}
	}
}
