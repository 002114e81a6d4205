package ned

import (
	"fmt"
	"reflect"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
)

// Declaration is what a Go type says of itself besides its parameters.
type Declaration struct {
	Name string
	// Like is the NED interface whose slots the type fits, if any. The type
	// gets that interface's gates.
	Like string
	Doc  string
	// Gates declares further gates, in NED: "input in; output out[];".
	Gates string
	// Signals are those that the type's modules emit.
	Signals []kernel.AnySignal
}

// Type is a registered Go type.
type Type struct {
	Declaration
	Params []*Param

	newParams func() reflect.Value
	// bind takes the type's services from a run's container.
	bind func(*Builder) fx.Option
}

// Factory makes the models of a group of modules that have equal parameters.
type Factory[M kernel.Model] func(*kernel.Module) (M, error)

// NoServices is the dependency of a constructor that has none.
type NoServices struct {
	fx.In
}

// Register offers a module type to scenarios. P is a struct of parameters (see
// [Param]), shared by a group of modules and not to be changed. S is what the
// constructor needs from the run's fx container: one service, a struct that
// embeds [fx.In], or [NoServices]. When the constructor is called the module
// has its gates, and the siblings declared before it have their models.
func Register[P, S any, M kernel.Model](d Declaration, construct func(*kernel.Module, *P, S) (M, error)) fx.Option {
	return RegisterGroup(d, func(params *P, services S) (Factory[M], error) {
		return func(m *kernel.Module) (M, error) { return construct(m, params, services) }, nil
	})
}

// RegisterGroup is Register for a type whose modules share something, such as a
// map. The function prepare runs once per group, before its first module.
func RegisterGroup[P, S any, M kernel.Model](d Declaration, prepare func(*P, S) (Factory[M], error)) fx.Option {
	params, err := ParamsOf(reflect.TypeFor[P]())
	if err != nil {
		return fx.Error(fmt.Errorf("type %s: %w", d.Name, err))
	}
	t := &Type{Declaration: d, Params: params, newParams: func() reflect.Value { return reflect.ValueOf(new(P)) }}
	t.bind = func(b *Builder) fx.Option {
		return fx.Invoke(func(services S) {
			b.preparers[t] = func(params reflect.Value) (Factory[kernel.Model], error) {
				factory, err := prepare(params.Interface().(*P), services)
				return func(m *kernel.Module) (kernel.Model, error) { return factory(m) }, err
			}
		})
	}
	return fx.Supply(fx.Annotated{Group: "ned.types", Target: t})
}

// RegisterNED offers the types of a NED file to every scenario.
func RegisterNED(file File) fx.Option {
	return fx.Supply(fx.Annotated{Group: "ned.files", Target: file})
}
