package cmd

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

func (a *app) checkCommand() *cobra.Command {
	var in input
	var out string
	var asYAML, syntaxOnly bool
	c := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Validate a scenario and show its effective values",
		Long: `Validate a scenario, with its maps and traces, without running it or writing
anything. Show each effective value with the file and line that it came from.`,
		Example: `  passerby check town.yaml
  passerby check -b 3:3 my_settings.txt
  passerby check --yaml my_settings.txt > mine.yaml
  passerby check --syntax my_models/`,
		RunE: func(c *cobra.Command, paths []string) error {
			if syntaxOnly {
				return a.checkSyntax(paths)
			}
			if err := in.load(a, paths); err != nil {
				return err
			}
			if asYAML {
				return a.printYAML(&in)
			}
			return a.check(c.Context(), &in, out)
		},
	}
	in.addFlags(c)
	in.addEngineFlag(c)
	c.Flags().StringVar(&out, "out", "", "check as for run --out `DIR`")
	c.Flags().BoolVar(&asYAML, "yaml", false, "print one native scenario that gives the same results, with paths from the working folder")
	c.Flags().BoolVar(&syntaxOnly, "syntax", false, "only parse the files; takes NED files, and folders of them, too")
	return c
}

func (a *app) checkSyntax(paths []string) error {
	if len(paths) == 0 {
		return usageErrorf("--syntax: name the files or folders to parse")
	}
	var faults ned.Faults
	parsed := 0
	for _, path := range paths {
		files, err := ned.File{Path: path}.NEDFiles()
		if err != nil {
			faults.Add(usageErrorf("%w", err))
			continue
		}
		for _, file := range files {
			faults.Add(scenario.CheckSyntax(file))
		}
		parsed += len(files)
	}
	if err := faults.Err(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(a.stdout, "no syntax errors in %d file(s)\n", parsed)
	return err
}

func (a *app) printYAML(in *input) error {
	if in.runs() > 1 {
		return usageErrorf("--yaml prints one run; choose it as in -b %d:%[1]d", in.end)
	}
	sc, err := in.scenario(in.first)
	if err != nil {
		return err
	}
	text, err := sc.YAML(in.simulator.Catalog(), func(file ned.File) string { return file.Path })
	if err != nil {
		return err
	}
	if err := in.review(a.logger()); err != nil {
		return err
	}
	_, err = io.WriteString(a.stdout, text)
	return err
}

func (a *app) check(ctx context.Context, in *input, out string) error {
	err := checkBatch(ctx, in, out, func(run int, values string) error {
		if in.runs() > 1 {
			values = fmt.Sprintf("# run %d\n%s\n", run+1, values)
		}
		_, err := io.WriteString(a.stdout, values)
		return err
	})
	if err != nil {
		return err
	}
	return in.review(a.logger())
}

// checkBatch finds bad settings in any run, and runs that would overwrite each
// other's different results. It passes on each run's effective values.
func checkBatch(ctx context.Context, in *input, out string, each func(run int, values string) error) error {
	type writer struct {
		run      int
		settings [sha256.Size]byte
	}
	writers := map[string]writer{}
	for run := in.first; run < in.end && ctx.Err() == nil; run++ {
		sc, err := in.scenario(run)
		if err != nil {
			return err
		}
		result, err := in.simulator.Check(sc, simulator.Options{Folder: &results.Folder{Dir: out}})
		if err != nil {
			return in.inRun(run, err)
		}
		values := effectiveValues(sc, result)
		this := writer{run, sha256.Sum256([]byte(values))}
		for _, path := range result.Files {
			if earlier, taken := writers[path]; taken && earlier.settings != this.settings && path != os.DevNull {
				return usageErrorf("runs %d and %d would both write %s, and only the last would be kept; "+
					"put what differs into the name, as in Scenario.name = test_%%%%MovementModel.rngSeed%%%%", earlier.run+1, run+1, path)
			}
			writers[path] = this
		}
		if err := each(run, values); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// effectiveValues lists every module and parameter, with where it was set.
func effectiveValues(sc *scenario.Scenario, result *simulator.Result) string {
	var text strings.Builder
	writeValues(&text, "", sc.Header)
	writePlan(&text, "", result.Plan)
	writeValues(&text, "statistics.", result.Statistics)
	return text.String()
}

func writePlan(text *strings.Builder, prefix string, plan *ned.Plan) {
	writeValues(text, prefix, plan.Values)
	for _, part := range plan.Parts {
		path := prefix + part.Name
		switch {
		case part.Count > 1:
			path += fmt.Sprintf("[%d..%d]", part.First, part.First+part.Count-1)
		case part.First != kernel.Scalar:
			path += fmt.Sprintf("[%d]", part.First)
		}
		writeValues(text, path+".", []ned.Value{{Name: ned.TypeKey, Text: part.Plan.Type, Origin: part.Plan.TypeOrigin}})
		writePlan(text, path+".", part.Plan)
	}
}

func writeValues(text *strings.Builder, prefix string, values []ned.Value) {
	for _, v := range values {
		origin := cmp.Or(v.Origin.Place(), "default")
		if key := v.Origin.Key; key != "" && v.Origin.Column == 0 && !scenario.IsNative(v.Origin.File) {
			origin += " " + key
		}
		fmt.Fprintf(text, "%-66s # %s\n", prefix+v.Name+" = "+v.Text, origin)
	}
}
