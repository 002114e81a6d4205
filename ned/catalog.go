package ned

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/ned/internal/syntax"
)

// MaxSourceSize is the largest NED file or scenario, in bytes.
const MaxSourceSize = 16 << 20

// Catalog holds the registered types and NED files. It never changes, so runs
// share it.
type Catalog struct {
	types   []*Type
	sources []*source
	refused []Refusal
}

// Registrations is what [Register], [RegisterNED] and [Refuse] put into an fx container.
type Registrations struct {
	fx.In
	Types []*Type `group:"ned.types"`
	Files []File  `group:"ned.files"`

	Refusals []Refusal `group:"ned.refusals"`
}

const standardChannels = `
package ned;
channelinterface IBidirectionalChannel {}
channelinterface IUnidirectionalChannel {}
channel IdealChannel {}
channel DelayChannel { bool disabled = default(false); double delay @unit(s) = default(0s); }
channel DatarateChannel extends DelayChannel {
    double datarate @unit(bps) = default(0bps); double ber = default(0); double per = default(0);
}`

// NewCatalog is the fx constructor of the catalog.
func NewCatalog(r Registrations) (*Catalog, error) {
	// Value groups arrive shuffled.
	c := &Catalog{types: slices.SortedFunc(slices.Values(r.Types), func(a, b *Type) int { return cmp.Compare(a.Name, b.Name) })}
	for i := 1; i < len(c.types); i++ {
		if c.types[i].Name == c.types[i-1].Name {
			return nil, fmt.Errorf("type %s is registered twice", c.types[i].Name)
		}
	}
	c.refused = r.Refusals
	channels, err := parseSource(File{Path: "ned"}, standardChannels)
	if err != nil {
		return nil, err
	}
	files := slices.SortedFunc(slices.Values(r.Files), func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	c.sources, err = readSources([]*source{channels}, files)
	return c, err
}

// Types lists the Go types by name.
func (c *Catalog) Types() []*Type { return c.types }

// Type finds a Go type, or returns nil.
func (c *Catalog) Type(name string) *Type {
	at, found := slices.BinarySearchFunc(c.types, name, func(t *Type, name string) int { return cmp.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return c.types[at]
}

// source is a parsed NED file.
type source struct {
	file    File
	text    string
	pkg     string
	imports []string
	types   []*syntax.Type
}

func (s *source) origin(at lexer.Position) Origin {
	origin := s.file.Origin(at.Line)
	origin.Column = at.Column
	return origin
}

func readSources(sources []*source, files []File) ([]*source, error) {
	for _, file := range files {
		text, err := file.ReadText(MaxSourceSize)
		if err != nil {
			return nil, Origin{}.Errorf("%w", err)
		}
		s, err := parseSource(file, text)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// CheckSyntax parses a NED file without looking up what it names.
func CheckSyntax(file File) error {
	_, err := readSources(nil, []File{file})
	return err
}

func parseSource(file File, text string) (*source, error) {
	s := &source{file: file, text: text}
	tree, err := syntax.ParseFile(file.Path, text)
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, s.origin(failure.Pos).Errorf("%s", failure.Message)
	} else if err != nil {
		return nil, err
	}
	for _, item := range tree.Items {
		switch {
		case item.Package != "":
			s.pkg = item.Package
		case item.Import != "":
			s.imports = append(s.imports, item.Import)
		case item.Type != nil:
			s.types = append(s.types, item.Type)
		}
	}
	return s, nil
}
