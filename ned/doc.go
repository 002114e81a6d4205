// Package ned turns a description into a running network.
//
// Behaviour is written in Go and offered with [Register]; the fields of a
// parameter struct declare the type's parameters, once. Structure is written
// in NED, the language of OMNeT++: which modules a host holds, and how their
// gates are connected. A [Design] picks a network, fills its "like" slots and
// sets parameters.
//
// There are two steps. [Catalog.Plan] resolves a design into a [Plan]: every
// type chosen, every parameter checked and decoded, every connection known.
// Equal elements of a vector share one plan, so a group of a million hosts is
// decoded once. A [Builder] then creates the modules, giving each constructor
// the services it asks for from the run's fx container.
//
// The package names no model.
package ned
