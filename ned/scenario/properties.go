package scenario

import (
	"iter"
	"regexp"
	"strings"

	"github.com/magiconair/properties"
)

// logicalLines yields the entries of a Java properties file with the number of
// the line that each starts on. The library that parses them keeps no lines.
func logicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var entry strings.Builder
		number, start := 0, 0
		for line := range strings.SplitSeq(lineEnds.Replace(text)+"\n", "\n") {
			number++
			line = strings.TrimLeft(line, " \t\f")
			if entry.Len() == 0 {
				if start = number; line == "" || line[0] == '#' || line[0] == '!' || sectionSyntax.MatchString(line) {
					continue
				}
			}
			if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
				entry.WriteString(line[:len(line)-1])
				continue
			}
			entry.WriteString(line)
			if !yield(start, entry.String()) {
				return
			}
			entry.Reset()
		}
	}
}

var (
	lineEnds      = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	sectionSyntax = regexp.MustCompile(`^\[[^=]*\]\s*$`)
	// The ONE takes a trailing comment for part of the value, and reads "1 # was 5M" as 15M.
	trailingComment = regexp.MustCompile(`^([^\s=:]+(?:\s*[=:]\s*|\s+)[^\s=:#].*?)\s+#.*$`)
	escapeSyntax    = regexp.MustCompile(`\\(?:u[[:xdigit:]]{4}|[ :=#!]|\\?)`)
)

// parseEntry splits a logical line and resolves its escapes.
func parseEntry(line string) (key, value string, err error) {
	if strings.Contains(line, "#") {
		line = trailingComment.ReplaceAllString(line, "$1")
	}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true}
	parsed, err := loader.LoadBytes([]byte(line))
	if err != nil || parsed.Len() == 0 {
		return "", "", err
	}
	key = parsed.Keys()[0]
	value, _ = parsed.Get(key)
	return key, strings.TrimSpace(value), nil
}

// withSlashes rewrites a line for reading as a path: in data\roads.wkt the
// backslash separates folders, where Java sees a carriage return.
func withSlashes(line string) string {
	return escapeSyntax.ReplaceAllStringFunc(line, func(escape string) string {
		if strings.Trim(escape, `\`) == "" {
			return "/"
		}
		return escape
	})
}
