package cmd

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/cmd/internal/reference"
	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

func (a *app) typesCommand() *cobra.Command {
	var schema, markdown bool
	c := &cobra.Command{
		Use:   "types [NAME]",
		Short: "List the module types, or show one with its parameters, gates and signals",
		Example: `  passerby types
  passerby types EpidemicRouter
  passerby types --schema > scenario.schema.json`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			if schema && markdown || (schema || markdown) && len(names) > 0 {
				return usageErrorf("give only one of a name, --schema and --markdown")
			}
			s, err := simulator.New(a.extra...)
			if err != nil {
				return err
			}
			types, err := s.Catalog().Describe()
			var text string
			switch {
			case err != nil:
			case schema:
				text, err = scenario.Schema(s.Catalog(), modules.Vocabulary)
			case markdown:
				text = reference.Page(types)
			case len(names) > 0:
				text, err = describeType(types, names[0])
			default:
				text = reference.List(types)
			}
			if err == nil {
				_, err = io.WriteString(a.stdout, text)
			}
			return err
		},
	}
	c.Flags().BoolVar(&schema, "schema", false, "print a JSON Schema of native scenarios, for completion in editors")
	c.Flags().BoolVar(&markdown, "markdown", false, "print the reference page of all types")
	return c
}

func describeType(types []*ned.Description, name string) (string, error) {
	var known []string
	for _, t := range types {
		if known = append(known, t.Name); t.Name == name {
			return reference.Entry(t, types), nil
		}
	}
	return "", usageErrorf("unknown type %s%s", name, cmp.Or(ned.Suggest(name, known), "; passerby types lists them"))
}
