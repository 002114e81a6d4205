// Package simulator runs scenarios in process. It is what the commands are
// built on, and where the parts are wired: each run gets an fx container of its
// own, so runs share nothing and can go side by side.
package simulator

import (
	"errors"

	"go.uber.org/dig"
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/modules"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Simulator knows the module types.
type Simulator struct {
	options fx.Option
	catalog *ned.Catalog
}

// New makes a simulator with the built-in types, and the types and services
// that the options add.
func New(extra ...fx.Option) (*Simulator, error) {
	s := &Simulator{options: fx.Options(modules.Standard, fx.Options(extra...))}
	err := wire(s.options, fx.Provide(ned.NewCatalog), fx.Populate(&s.catalog))
	return s, err
}

func wire(options ...fx.Option) error {
	err := fx.New(fx.NopLogger, fx.Options(options...)).Err()
	if input, ok := errors.AsType[*ned.Error](dig.RootCause(err)); ok {
		return input
	}
	return err
}

// Catalog lists the types.
func (s *Simulator) Catalog() *ned.Catalog { return s.catalog }

// Load reads scenario files, at least one, and applies overrides of the form
// KEY=VALUE. A fault in them is a [*ned.Error].
func (s *Simulator) Load(files []ned.File, overrides ...string) (*scenario.Source, error) {
	return scenario.Load(s.catalog, modules.Vocabulary, files, overrides)
}
