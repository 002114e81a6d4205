package ned

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/kernel"
)

// Pattern matches paths of modules and parameters, such as "**.nic[*].range".
// In a name * stands for any text and {2..5} for a number in that range; ** alone
// stands for any number of names. An index is [*], [3] or [2..5] with either end optional; a name without one
// matches every element of a vector.
type Pattern []patternStep

type patternStep struct {
	name      string
	wildcards *regexp.Regexp // nil for a plain name; has a group for each of numbers
	numbers   []bounds
	indexed   bool
	indices   bounds
}

// bounds include both ends.
type bounds struct{ low, high int }

var anyIndex = bounds{0, math.MaxInt32 - 1}

// parseBounds reads "*", "3" or "2..5", where either end may be left out.
func parseBounds(text string) bounds {
	low, high, isRange := strings.Cut(text, "..")
	if !isRange {
		high = low
	}
	b := anyIndex
	if n, err := strconv.Atoi(low); err == nil {
		b.low = n
	}
	if n, err := strconv.Atoi(high); err == nil {
		b.high = n
	}
	return b
}

func (b bounds) has(n int) bool { return b.low <= n && n <= b.high }

const (
	anyNames      = "**"
	maxPatternLen = 64
	maxNameLen    = 1000
	rangeSyntax   = `\d{0,9}\.\.\d{0,9}`
)

var (
	patternStepSyntax = regexp.MustCompile(`^((?:[\pL\d_*$]|\{` + rangeSyntax + `\})+)(?:\[(\*|\d{1,9}|` + rangeSyntax + `)\])?(?:\.|$)`)
	wildcardSyntax    = regexp.MustCompile(`[*$]|\{.*?\}`)
)

func isPattern(name string) bool { return strings.ContainsAny(name, ".*[{") }

// ParsePattern reads a pattern.
func ParsePattern(text string) (Pattern, error) {
	var pattern Pattern
	for rest := text; rest != "" || pattern == nil; {
		parts := patternStepSyntax.FindStringSubmatch(rest)
		if parts == nil || strings.Contains(parts[1], anyNames) && (parts[1] != anyNames || parts[2] != "") ||
			len(pattern) == maxPatternLen || len(parts[1]) > maxNameLen || strings.HasSuffix(rest, ".") {
			return nil, fmt.Errorf("cannot read the pattern %q; expected one such as **.nic[*].range", text)
		}
		step := patternStep{name: parts[1], indexed: parts[2] != "", indices: parseBounds(parts[2])}
		if step.name != anyNames && strings.ContainsAny(step.name, "*{") {
			step.compileWildcards()
		}
		pattern, rest = append(pattern, step), rest[len(parts[0]):]
	}
	return pattern, nil
}

func (s *patternStep) compileWildcards() {
	s.wildcards = regexp.MustCompile("^" + wildcardSyntax.ReplaceAllStringFunc(s.name, func(wildcard string) string {
		switch wildcard {
		case "*":
			return ".*?"
		case "$":
			return `\$`
		}
		s.numbers = append(s.numbers, parseBounds(strings.Trim(wildcard, "{}")))
		return `(\d+)`
	}) + "$")
}

func (s *patternStep) matchesName(name string) bool {
	switch {
	case s.wildcards == nil:
		return name == s.name
	case s.numbers == nil:
		return s.name == "*" || s.wildcards.MatchString(name)
	}
	found := s.wildcards.FindStringSubmatch(name)
	for i := 1; i < len(found); i++ {
		if n, err := strconv.Atoi(found[i]); err != nil || !s.numbers[i-1].has(n) {
			return false
		}
	}
	return found != nil
}

// pathStep is a module or, last in a path, a parameter.
type pathStep struct {
	name  string
	index int
	// sameUntil is lowered to the next index that could match differently.
	sameUntil *int
	// unordered steps, those of connections, may next have any index.
	unordered bool
}

func (s pathStep) String() string {
	if s.index == kernel.Scalar {
		return s.name
	}
	return s.name + "[" + strconv.Itoa(s.index) + "]"
}

func (s *patternStep) matches(step pathStep) bool {
	if !s.matchesName(step.name) || s.indexed && step.index == kernel.Scalar {
		return false
	}
	if s.indices == anyIndex {
		return true
	}
	for _, edge := range []int{s.indices.low, s.indices.high + 1} {
		if (edge > step.index || step.unordered) && step.sameUntil != nil {
			*step.sameUntil = min(*step.sameUntil, edge)
		}
	}
	return s.indices.has(step.index)
}

func (p Pattern) matches(steps []pathStep) bool {
	// Up to the first ** the steps pair off, and most patterns fail there.
	for len(p) > 0 && p[0].name != anyNames {
		if len(steps) == 0 || !p[0].matches(steps[0]) {
			return false
		}
		p, steps = p[1:], steps[1:]
	}
	if len(p) == 0 {
		return len(steps) == 0
	}
	// Of the others, most are about another parameter.
	if last := &p[len(p)-1]; last.name != anyNames && (len(steps) == 0 || !last.matches(steps[len(steps)-1])) {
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
