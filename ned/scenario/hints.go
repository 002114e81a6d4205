package scenario

import (
	"fmt"
	"regexp"
	"strings"
)

// slip is a common cause of a syntax error that the libraries' messages hide.
type slip struct {
	// syntax matches within a line, and has one group.
	syntax *regexp.Regexp
	// cure is a format for the line's number and the group.
	cure string
}

var (
	noBreakSpace = slip{regexp.MustCompile(`^[^#"']*(\x{a0})`), "line %[1]d has a no-break space; retype it as a blank"}
	yamlSlips    = []slip{
		{regexp.MustCompile(`^\s*(\*[*.]\S*):`), "the pattern on line %d needs quotes, as in %q"},
		{regexp.MustCompile(`^( *\t)\s*[^\s#]`), "line %[1]d is indented with a tab; use blanks"},
		noBreakSpace,
	}
	tomlSlips = []slip{
		{regexp.MustCompile(`^[^#"']*[=\[,]\s*(-?[\d.]+ ?\pL+)\s*(?:[,\]}#]|$)`), "the value on line %d needs quotes, as in %q"},
		noBreakSpace,
	}
)

// hint names the first slip in a text that does not parse, or is empty.
func hint(text string, slips []slip) string {
	for i, line := range strings.Split(text, "\n") {
		for _, s := range slips {
			if found := s.syntax.FindStringSubmatch(line); found != nil {
				return "; " + fmt.Sprintf(s.cure, i+1, found[1])
			}
		}
	}
	return ""
}
