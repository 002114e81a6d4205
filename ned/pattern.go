package ned

import (
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
)

// Pattern matches paths of modules and parameters, such as "**.nic[*].range".
// In a name * stands for any text, and ** alone for any number of names. An
// index is [*], [3] or [2..5] with either end optional; a name without one
// matches every element of a vector.
type Pattern []patternStep

type patternStep struct {
	name      string
	indexed   bool
	low, high int
}

const (
	anyNames      = "**"
	maxPatternLen = 64
)

var patternStepSyntax = regexp.MustCompile(`^([\pL\d_*]+)(\[(?:\*|(\d{0,9})(\.\.)?(\d{0,9}))\])?(?:\.|$)`)

func isPattern(name string) bool { return strings.ContainsAny(name, ".*[{") }

// ParsePattern reads a pattern.
func ParsePattern(text string) (Pattern, error) {
	var pattern Pattern
	for rest := text; rest != "" || pattern == nil; {
		parts := patternStepSyntax.FindStringSubmatch(rest)
		if parts == nil || parts[1] != anyNames && strings.Contains(parts[1], anyNames) || len(pattern) == maxPatternLen {
			return nil, fmt.Errorf("cannot read the pattern %q; expected one such as **.nic[*].range", text)
		}
		step := patternStep{name: parts[1], indexed: parts[2] != "", high: math.MaxInt32}
		if parts[3] != "" {
			step.low, _ = strconv.Atoi(parts[3]) // nine digits fit
			if parts[4] == "" {
				step.high = step.low
			}
		}
		if parts[5] != "" {
			step.high, _ = strconv.Atoi(parts[5])
		}
		pattern, rest = append(pattern, step), rest[len(parts[0]):]
	}
	return pattern, nil
}

// pathStep is a module or, last in a path, a parameter.
type pathStep struct {
	name  string
	index int
	// sameUntil is lowered to the next index that could match differently.
	sameUntil *int
}

func (s patternStep) matches(step pathStep) bool {
	if matches, _ := path.Match(s.name, step.name); !matches || s.indexed && step.index == kernel.Scalar {
		return false
	}
	if !s.indexed {
		return true
	}
	for _, edge := range []int{s.low, s.high + 1} {
		if edge > step.index && step.sameUntil != nil {
			*step.sameUntil = min(*step.sameUntil, edge)
		}
	}
	return s.low <= step.index && step.index <= s.high
}

func (p Pattern) matches(steps []pathStep) bool {
	// Most patterns are about another parameter, which costs one test to see.
	if last := p[len(p)-1]; last.name != anyNames && (len(steps) == 0 || !last.matches(steps[len(steps)-1])) {
		return false
	}
	// reached[i]: the pattern so far matches the first i steps.
	reached := make([]bool, len(steps)+1)
	reached[0] = true
	for _, s := range p {
		if s.name == anyNames {
			for i := range steps {
				reached[i+1] = reached[i+1] || reached[i]
			}
			continue
		}
		for i, step := range slices.Backward(steps) {
			reached[i+1] = reached[i] && s.matches(step)
		}
		reached[0] = false
	}
	return reached[len(steps)]
}

// Matches reports whether the pattern names a module. The network's own name
// may be left out.
func (p Pattern) Matches(m *kernel.Module) bool {
	var steps []pathStep
	for ; m != nil; m = m.Parent() {
		steps = append(steps, pathStep{name: m.Name(), index: m.Index()})
	}
	slices.Reverse(steps)
	return p.matchesFromRoot(steps)
}

func (p Pattern) matchesFromRoot(steps []pathStep) bool {
	return p.matches(steps[1:]) || p.matches(steps)
}
