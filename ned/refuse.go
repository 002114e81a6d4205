package ned

import (
	"strings"

	"go.uber.org/fx"
)

// Refusal is a name that users know from elsewhere, and why no type has it.
type Refusal struct {
	Name, Reason string
}

// Refuse has a scenario that names a type fail with a reason, rather than as if
// the name were a slip. A type that is registered under the name still wins.
func Refuse(name, reason string) fx.Option {
	return fx.Supply(fx.Annotated{Group: "ned.refusals", Target: Refusal{name, reason}})
}

// moduleGuide is for those whose scenario names a model of their own making.
const moduleGuide = "A model of your own must be written as a module: see docs/tutorial.md"

// unknown is the error for a chosen name that no type has.
func (l *library) unknown(name string, slot *nedType, at Origin) error {
	for _, refusal := range l.catalog.refused {
		if refusal.Name == name {
			return at.Errorf("%s is not supported: %s", name, refusal.Reason)
		}
	}
	hint := l.suggestFor(name, slot)
	if slot != nil {
		if !strings.HasSuffix(hint, "?") {
			hint += "."
		}
		hint += " " + moduleGuide
	}
	return at.Errorf("unknown type %s%s", name, hint)
}
