// Package scenario reads what users write and lowers it to one [Scenario].
//
// There are two formats. Native scenarios are YAML or TOML, and mirror the
// module tree.
// The ONE's settings are flat keys; each model says which of them set its
// parameters, in struct tags that [Source.Scenario] describes. In both formats
// later files override earlier ones, and every value keeps its file and line.
// Past this package no code knows which format was used.
package scenario

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// Scenario is one run, ready to be planned.
type Scenario struct {
	Name string
	// Duration is in seconds.
	Duration float64
	Design   ned.Design
	// Header has the effective values of the keys that are no module's.
	Header []ned.Value
	// Statistics says what to record, as it was written; nil if nothing was.
	Statistics *ned.Setting
}

// Vocabulary names the standard types, which this package may not know itself.
type Vocabulary struct {
	// Network and Host are NED types, each with a Go type of the same name.
	Network, Host string
	// The rest are Go types.
	TickEngine, EventEngine string
	ChannelAccess           string
	// Grid finds links from positions; Trace only has those that it is told of.
	Grid, Trace string
	EventFile   string
	// A group has these if it has the keys initialEnergy and mtaPolicy.
	Battery, TransferPolicy string
}

// The names of the engines in scenarios and on the command line.
const (
	Ticks  = "tick"
	Events = "event"
)

func (v Vocabulary) engineType(name string) string {
	switch strings.ToLower(name) {
	case Ticks:
		return v.TickEngine
	case Events:
		return v.EventEngine
	}
	return name
}

// Choice selects one scenario from a source.
type Choice struct {
	// Run is the ONE's run index, counted from 0.
	Run int
	// Engine overrides the scenario's engine unless it is empty.
	Engine string
	// Unrounded leaves out the roundings that the ONE adds to its ticks, so
	// that the engines differ in nothing but the ticks.
	Unrounded bool
}

// format is a stack of files of one kind.
type format interface {
	add(file ned.File) error
	set(key, value string) error
	withVariant(name string) (format, error)
	lower(c *ned.Catalog, v Vocabulary, choice Choice) (*Scenario, error)
	review() (warnings []error, err error)
}

// Source is a stack of files and overrides.
type Source struct {
	format     format
	catalog    *ned.Catalog
	vocabulary Vocabulary
}

// IsNative tells native scenarios from the ONE's settings by the file's name.
func IsNative(path string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".toml"}, strings.ToLower(filepath.Ext(path)))
}

// Load reads at least one file, then applies overrides of the form KEY=VALUE.
// Beneath the ONE's settings lies [DefaultSettings], if there is one.
func Load(c *ned.Catalog, v Vocabulary, files []ned.File, overrides []string) (_ *Source, err error) {
	s := &Source{catalog: c, vocabulary: v}
	native := IsNative(files[0].Path)
	if native {
		s.format = newNative()
	} else if s.format, err = newSettings(files[0]); err != nil {
		return nil, err
	}
	for _, file := range files {
		if filepath.Ext(file.Path) == ".ned" {
			return nil, file.Origin(0).Errorf("is no scenario; name it in one, as in \"ned: [%s]\"", filepath.Base(file.Path))
		}
		if IsNative(file.Path) != native {
			return nil, file.Origin(0).Errorf("cannot be layered on %s: one is native, the other the ONE's settings", files[0].Path)
		}
		if err := s.format.add(file); err != nil {
			return nil, ned.Origin{}.Errorf("%w", err)
		}
	}
	for _, override := range overrides {
		key, value, found := strings.Cut(override, "=")
		if key = strings.TrimSpace(key); !found || key == "" {
			return nil, ned.Origin{File: setFlag}.Errorf("expected KEY=VALUE, got %q", override)
		}
		if err := s.format.set(key, strings.TrimSpace(value)); err != nil {
			return nil, err
		}
	}
	return s, nil
}

const (
	setFlag     = "--set"
	variantFlag = "--variant"
	engineFlag  = "--engine"
)

// Variant returns the source with a named variant of its files laid over them,
// beneath the overrides.
func (s *Source) Variant(name string) (*Source, error) {
	chosen, err := s.format.withVariant(name)
	if err != nil {
		return nil, err
	}
	return &Source{chosen, s.catalog, s.vocabulary}, nil
}

// CheckSyntax parses a scenario, the ONE's settings or a NED file, without
// looking up anything that it names.
func CheckSyntax(file ned.File) (err error) {
	switch {
	case filepath.Ext(file.Path) == ".ned":
		return ned.CheckSyntax(file)
	case IsNative(file.Path):
		_, err = parseNative(file)
	default:
		_, err = parseSettings(file, 0)
	}
	if err != nil {
		return ned.Origin{}.Errorf("%w", err)
	}
	return nil
}

// Scenario lowers the source.
//
// From the ONE's settings, a parameter is read under its own name in the
// namespace of its module (GroupN and Group, an interface, EventsN, a report;
// GroupN.net for channel access) or of its type. The struct tag "one" names another key, then options:
//
//	key        in the module's namespace
//	^key       in the interface's for channel access; in the group's for a PHY or application
//	/Full.key  as it stands
//	-          no key
//
//	required   the key must be there although the parameter has a default
//	unit=U     the key's numbers are in U, not in the parameter's unit
//	inf=N      the number N stands for infinity
//	count=KEY  a list, from the keys that end in 1 to the value of KEY, which
//	           is in the module's namespace unless it has a dot
//	of=I       the value of that KEY is a list, and item I is the count
//	or=N:KEY   the value N stands for that of KEY
//	pick=I     every other item of a list, starting at I
//	via=KEY    each item completes KEY, which holds the value
//	fill       %%key%% is filled in
//	path       the text is a path, in which a backslash separates folders
//	ticks      read only when the ONE's ticks are reproduced
//
// The tag "oneDefault" replaces the default for the ONE's settings, and
// "oneTicks" does so only when its ticks are reproduced.
func (s *Source) Scenario(choice Choice) (*Scenario, error) {
	return s.format.lower(s.catalog, s.vocabulary, choice)
}

// Review looks at the keys that no scenario lowered so far has read.
func (s *Source) Review() (warnings []error, err error) { return s.format.review() }

func mapping(origin ned.Origin) *ned.Setting { return &ned.Setting{Shape: ned.Mapping, Origin: origin} }

func single(text string, origin ned.Origin) *ned.Setting {
	return &ned.Setting{Text: text, Origin: origin}
}
