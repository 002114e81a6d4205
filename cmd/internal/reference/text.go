package reference

import (
	"fmt"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// List has a line for each type, under the interface that it fits.
func List(types []*ned.Description) string {
	var text strings.Builder
	for _, s := range sections(types) {
		fmt.Fprintf(&text, "%s\n%s\n", s.title(), summaries(s.types))
	}
	return text.String() + "passerby types NAME shows one in full.\n"
}

func summaries(types []*ned.Description) string {
	var text strings.Builder
	width := 0
	for _, t := range types {
		width = max(width, len(t.Name))
	}
	for _, t := range types {
		firstSentence := strings.SplitAfter(t.Doc, ". ")[0]
		fmt.Fprintln(&text, strings.TrimRight(fmt.Sprintf("  %-*s  %s", width, t.Name, firstSentence), " "))
	}
	return text.String()
}

// Entry shows one type in full; an interface with those of all that fit it.
func Entry(t *ned.Description, all []*ned.Description) string {
	var text strings.Builder
	text.WriteString(t.Kind + " " + t.Name)
	if t.Like != nil {
		text.WriteString(" like " + strings.Join(t.Like, ", "))
	}
	if text.WriteString("\n"); t.Doc != "" {
		fmt.Fprintf(&text, "  %s\n", t.Doc)
	}
	if t.Params != nil {
		text.WriteString("\nParameters\n")
	}
	for _, r := range rows(t) {
		line := r.name + " = " + r.initial + "  (" + r.kind
		if r.initial == "" {
			line = r.name + "  (required; " + r.kind
		}
		if r.key != "" {
			line += "; the ONE's " + r.key
		}
		if fmt.Fprintf(&text, "  %s)\n", line); r.help != "" {
			fmt.Fprintf(&text, "      %s\n", r.help)
		}
	}
	for _, f := range facts(t) {
		fmt.Fprintf(&text, "\n%s\n  %s\n", f.label, strings.Join(f.items, "\n  "))
	}
	if fitting := typesLike(t.Name, all); fitting != nil {
		fmt.Fprintf(&text, "\nTypes\n%s", summaries(fitting))
	}
	return text.String()
}
