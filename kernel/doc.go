// Package kernel is a discrete-event kernel. It knows nothing of radios.
//
// A [Simulation] holds a tree of modules and a queue of events, which run in
// order of time, then priority, then insertion. A [Module] carries a [Model],
// the Go value that gives it behaviour. Models act in three ways:
//
//   - a [Timer] calls them back at a simulated time;
//   - a [Gate] takes a message to another module, as an event or at once;
//   - a [Signal] tells whoever listens, at the module or above it.
//
// The life cycle has three steps. A model is constructed while the tree is
// still incomplete, so it only sets itself up and subscribes. [Starter] runs
// once the tree is whole, and [Finisher] when the run ends or the module is
// deleted. Both go through the tree in order of creation, parents first.
//
// A simulation belongs to one goroutine and shares nothing with any other.
package kernel
