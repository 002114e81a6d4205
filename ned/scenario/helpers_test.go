package scenario_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

var catalog = sync.OnceValue(func() (c *ned.Catalog) {
	if err := fx.New(fx.NopLogger, modules.Standard, fx.Provide(ned.NewCatalog), fx.Populate(&c)).Err(); err != nil {
		panic(err)
	}
	return c
})

// input is a command line with its files.
type input struct {
	folder fstest.MapFS
	// args are files, KEY=VALUE and --variant=NAME.
	args   []string
	choice scenario.Choice
}

// archive takes the files from a txtar archive, and the arguments from its comment.
func archive(text string) input {
	parsed := txtar.Parse([]byte(text))
	in := input{folder: fstest.MapFS{}, args: strings.Fields(string(parsed.Comment))}
	for _, file := range parsed.Files {
		in.folder[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return in
}

func oneFile(name, text string) input {
	return input{folder: fstest.MapFS{name: {Data: []byte(text)}}, args: []string{name}}
}

// outcome is a scenario that has been planned.
type outcome struct {
	*scenario.Scenario
	// values are by path, and include each module's type.
	values   map[string]string
	files    []string
	warnings []error
}

func (in input) source() (*scenario.Source, error) {
	var files []ned.File
	var overrides []string
	variant := ""
	for _, arg := range in.args {
		if name, isVariant := strings.CutPrefix(arg, "--variant="); isVariant {
			variant = name
		} else if strings.Contains(arg, "=") {
			overrides = append(overrides, arg)
		} else {
			files = append(files, ned.File{Path: arg, FS: in.folder})
		}
	}
	source, err := scenario.Load(catalog(), modules.Vocabulary, files, overrides)
	if err != nil || variant == "" {
		return source, err
	}
	return source.Variant(variant)
}

func (in input) plan() (*outcome, error) {
	source, err := in.source()
	if err != nil {
		return nil, err
	}
	o := &outcome{}
	if o.Scenario, err = source.Scenario(in.choice); err != nil {
		return nil, err
	}
	plan, err := catalog().Plan(&o.Design)
	if err != nil {
		return nil, err
	}
	o.values = map[string]string{"name": o.Name, "duration": fmt.Sprint(o.Duration), "seed": fmt.Sprint(o.Design.Seed)}
	o.note("", plan)
	for _, each := range plan.Inputs() {
		o.files = append(o.files, each.File.Path)
	}
	o.warnings, err = source.Review()
	return o, err
}

func (o *outcome) note(prefix string, plan *ned.Plan) {
	o.values[prefix+ned.TypeKey] = plan.Type
	for _, v := range plan.Values {
		o.values[prefix+v.Name] = v.Text
	}
	for _, part := range plan.Parts {
		if part.First == kernel.Scalar {
			o.note(prefix+part.Name+".", part.Plan)
			continue
		}
		for i := range min(part.Count, 5) {
			o.note(fmt.Sprintf("%s%s[%d].", prefix, part.Name, part.First+i), part.Plan)
		}
	}
}

func (in input) mustPlan(t *testing.T) *outcome {
	t.Helper()
	o, err := in.plan()
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// has checks values given as "path=value; path=value".
func (o *outcome) has(t *testing.T, want string) {
	t.Helper()
	for pair := range strings.SplitSeq(want, "; ") {
		if path, value, _ := strings.Cut(pair, "="); o.values[path] != value {
			t.Errorf("%s is %q, want %s", path, o.values[path], value)
		}
	}
}

func (o *outcome) equals(t *testing.T, want *outcome) {
	t.Helper()
	for _, path := range slices.Concat(slices.Sorted(maps.Keys(want.values)), slices.Sorted(maps.Keys(o.values))) {
		if o.values[path] != want.values[path] {
			t.Fatalf("%s is %q, want %q", path, o.values[path], want.values[path])
		}
	}
}

// survivesYAML checks that the scenario, written and read again, has the same values.
func (in input) survivesYAML(t *testing.T, o *outcome) {
	t.Helper()
	text, err := o.YAML(catalog(), func(file ned.File) string { return file.Path })
	if err != nil {
		t.Fatal(err)
	}
	written := input{folder: maps.Clone(in.folder), args: []string{"written.yaml"}}
	written.folder["written.yaml"] = &fstest.MapFile{Data: []byte(text)}
	again, err := written.plan()
	if err != nil {
		t.Fatalf("%v, in:\n%s", err, text)
	}
	if o.files == nil { // paths are rewritten
		again.equals(t, o)
	} else if !slices.Equal(slices.Compact(again.files), slices.Compact(o.files)) {
		t.Fatalf("the files %q became %q", o.files, again.files)
	}
}

func (in input) mustFail(t *testing.T, want string) {
	t.Helper()
	_, err := in.plan()
	if _, isInput := errors.AsType[*ned.Error](err); !isInput || !strings.Contains(err.Error(), want) {
		t.Errorf(" got %v\nwant %s", err, want)
	}
}
