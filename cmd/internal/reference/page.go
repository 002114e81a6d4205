package reference

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

const introduction = `# Module types

This page is the output of ` + "`passerby types --markdown`" + `, which reads each type's declaration.
` + "`passerby types NAME`" + ` shows one type. A type fits the slots that are like its interface;
[scenarios.md](scenarios.md) says how to fill them.

A value may be in any unit of the same kind as the one shown. A range is one value, or a
minimum and a maximum in brackets. A volatile value is drawn anew at each use.

A key of the ONE that has no dot goes in its module's namespace: the group for a host, its
mobility and its router; the interface for a PHY or connection manager; EventsN for traffic;
the report's name or Report; Scenario for the network. ChannelAccess takes transmitRange
from the interface, and its other keys from the group's net.
`

var escapeMarkdown = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", "&lt;", "[", `\[`, "\n", " ").Replace

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

// Page is the reference of all types, in Markdown.
func Page(types []*ned.Description) string {
	var text strings.Builder
	text.WriteString(introduction + "\n| Interface | Types |\n| --- | --- |\n")
	for _, s := range sections(types) {
		var links []string
		for _, t := range s.types {
			links = append(links, fmt.Sprintf("[%s](#%s)", t.Name, strings.ToLower(strings.ReplaceAll(t.Name, ".", ""))))
		}
		fmt.Fprintf(&text, "| %s | %s |\n", cmp.Or(s.like, "none"), strings.Join(links, ", "))
	}
	for _, s := range sections(types) {
		fmt.Fprintf(&text, "\n## %s\n", s.title())
		for _, t := range s.types {
			writeType(&text, t)
		}
	}
	return text.String()
}

func writeType(text *strings.Builder, t *ned.Description) {
	if fmt.Fprintf(text, "\n### %s\n", t.Name); t.Doc != "" {
		fmt.Fprintf(text, "\n%s\n", escapeMarkdown(t.Doc))
	}
	if t.Params != nil {
		text.WriteString("\n| Parameter | Type | Default | The ONE's key | Meaning |\n| --- | --- | --- | --- | --- |\n")
	}
	for _, r := range rows(t) {
		initial := cmp.Or(code(strings.ReplaceAll(r.initial, "|", `\|`)), "required")
		fmt.Fprintf(text, "| `%s` | %s | %s | %s | %s |\n", r.name, r.kind, initial, r.key, escapeMarkdown(r.help))
	}
	for _, f := range facts(t) {
		fmt.Fprintf(text, "\n%s: `%s`\n", f.label, strings.Join(f.items, "`, `"))
	}
}
