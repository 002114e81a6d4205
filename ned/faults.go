package ned

import (
	"errors"
	"regexp"
	"slices"
)

// Faults gathers the mistakes in some input, so that the user sees them at once.
type Faults struct {
	list  []error
	texts []string // without indices
	added int
}

// Bounds on the faults shown, and on the work spent finding the same ones again.
const (
	maxFaults   = 20
	maxAttempts = 200
)

// Add notes an error, unless it is nil or known already.
func (f *Faults) Add(err error) {
	if err == nil || f.Full() {
		return
	}
	f.added++
	// A slip in a vector's settings shows in each of its elements.
	if text := indexSyntax.ReplaceAllString(err.Error(), ""); !slices.Contains(f.texts, text) {
		f.list, f.texts = append(f.list, err), append(f.texts, text)
	}
}

var indexSyntax = regexp.MustCompile(`\[\d+\]`)

// Full reports whether it is time to stop looking.
func (f *Faults) Full() bool { return len(f.list) == maxFaults || f.added == maxAttempts }

// Err has a line for each fault, or is nil.
func (f *Faults) Err() error { return errors.Join(f.list...) }
