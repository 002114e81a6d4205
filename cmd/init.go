package cmd

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/configs"
	"github.com/passerby-sim/passerby/ned"
)

//go:embed starter
var starter embed.FS

func (a *app) initCommand() *cobra.Command {
	var module bool
	var clone, dir string
	c := &cobra.Command{
		Use:   "init [NAME]",
		Short: "Copy an example to edit, or start a Go module of your own",
		Long: `Copy a built-in example, with the files that it needs, into the working folder.
With no name, list the examples.

With --module, start a Go module in the folder NAME instead. It builds passerby
with a router of your own, and has a test for it. Nothing is ever overwritten.`,
		Example: `  passerby init town
  passerby init --module mysim`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			if module {
				return a.initModule(filepath.Join(dir, name), clone)
			}
			return a.initExample(name, dir)
		},
	}
	c.Flags().BoolVar(&module, "module", false, "start a Go module")
	c.Flags().StringVar(&clone, "passerby", "", "for --module: the `DIR` of your clone of passerby; by default the one that this program was built from")
	c.Flags().StringVar(&dir, "out", ".", "write into `DIR`")
	return c
}

func (a *app) initExample(name, dir string) error {
	examples, err := configs.Examples()
	if err != nil {
		return err
	}
	var names []string
	for _, e := range examples {
		if names = append(names, e.Name); name == "" {
			fmt.Fprintf(a.stdout, "%-10s %s\n", e.Name, e.About)
		}
		if e.Name == strings.TrimSuffix(name, ".yaml") {
			return a.writeNew(dir, e.Files, "passerby run "+filepath.Join(dir, e.Name+".yaml"))
		}
	}
	if name == "" {
		return nil
	}
	return usageErrorf("there is no example %q, only %s%s", name, strings.Join(names, ", "), ned.Suggest(name, names))
}

const modulePath = "github.com/passerby-sim/passerby"

func (a *app) initModule(dir, clone string) error {
	if _, thisFile, _, ok := runtime.Caller(0); clone == "" && ok {
		clone = filepath.Dir(filepath.Dir(thisFile))
	}
	clone, absErr := filepath.Abs(clone)
	mod, modErr := os.ReadFile(filepath.Join(clone, "go.mod"))
	sums, sumErr := os.ReadFile(filepath.Join(clone, "go.sum"))
	requirements, isOurs := strings.CutPrefix(string(mod), "module "+modulePath)
	if errors.Join(absErr, modErr, sumErr) != nil || !isOurs {
		return usageErrorf("%s is no clone of passerby; name one with --passerby DIR", clone)
	}
	// With passerby's own requirements the module builds without a "go mod tidy".
	files := map[string][]byte{
		"go.sum": sums,
		"go.mod": fmt.Appendf(nil, "module mysim%s\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", requirements, modulePath, filepath.ToSlash(clone)),
	}
	entries, err := starter.ReadDir("starter")
	for _, entry := range entries {
		if err == nil {
			files[entry.Name()], err = starter.ReadFile("starter/" + entry.Name())
		}
	}
	if err != nil {
		return err
	}
	return a.writeNew(dir, files, "in "+dir+", go test and go run . run spray.yaml")
}

// writeNew writes all files or, if one would replace something else, none.
func (a *app) writeNew(dir string, files map[string][]byte, next string) error {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		path := filepath.Join(dir, name)
		// Examples share their maps.
		if present, err := os.ReadFile(path); !errors.Is(err, fs.ErrNotExist) && string(present) != string(files[name]) {
			return usageErrorf("%s is in the way; move it, or choose another folder with --out", path)
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, files[name], 0o666)); err != nil {
			return err
		}
		fmt.Fprintln(a.stdout, "wrote", path)
	}
	fmt.Fprintln(a.stdout, "Next:", next)
	return nil
}
