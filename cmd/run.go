package cmd

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/results/manifest"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// output is the flags that say what a run writes, and where.
type output struct {
	dir       string
	formats   []string
	overwrite bool
	// repeats is nil unless the run is one from a result folder.
	repeats *manifest.Manifest
}

func (a *app) runCommand() *cobra.Command {
	var in input
	var out output
	c := &cobra.Command{
		Use:   "run [FILE... | DIR]",
		Short: "Run a scenario",
		Long: `Run a scenario and print a summary.

Files that end in .yaml or .toml are native scenarios; others are the ONE's settings,
on top of default_settings.txt of the working folder. Later files override
earlier ones. With no file, a built-in town is simulated. With a result folder,
its run is repeated and the fingerprints are compared.`,
		Example: `  passerby run
  passerby run town.yaml --set groups.car.count=100 --out more-cars
  passerby run results/town
  passerby run -b 5 my_settings.txt`,
		RunE: func(c *cobra.Command, paths []string) (err error) {
			if out.repeats, err = runToRepeat(&in, paths); err != nil {
				return err
			}
			if out.repeats != nil {
				paths = []string{out.repeats.File(out.repeats.Scenario.Path).Path}
			}
			if err := in.load(a, paths); err != nil {
				return err
			}
			if err := out.chooseFormats(&in, paths); err != nil {
				return err
			}
			return a.run(c.Context(), &in, out)
		},
	}
	in.addFlags(c)
	in.addEngineFlag(c)
	c.Flags().StringVar(&out.dir, "out", "", "write all results into `DIR`; by default a new folder in results, or the ONE's Report.reportDir")
	c.Flags().StringSliceVar(&out.formats, "format", nil, "write results as `csv,parquet,omnetpp`; by default csv,parquet, and for the ONE's settings only its reports")
	c.Flags().BoolVar(&out.overwrite, "overwrite", false, "replace the earlier run in the folder that --out names")
	return c
}

func (out *output) chooseFormats(in *input, paths []string) error {
	switch err := simulator.CheckFormats(out.formats); {
	case err != nil:
		return usageErrorf("--format: %w", err)
	case len(out.formats) > 0 && out.dir != "" && in.runs() > 1:
		return usageErrorf("--format: a folder holds the tables of one run; leave out --out, and each run gets its own")
	case len(out.formats) > 0:
	case out.repeats != nil:
		out.formats = out.repeats.Formats
	case scenario.IsNative(filesFor(paths, in.batch != "")[0].Path):
		out.formats = []string{simulator.CSV, simulator.Parquet}
	}
	return nil
}

func (out *output) options(sc *scenario.Scenario) simulator.Options {
	// A repeat must not replace reports that the first run wrote to a place of their own.
	repeat := out.repeats != nil
	return simulator.Options{
		Folder:  &results.Folder{Dir: out.dir, Parent: "results", Name: sc.Name, Confined: repeat, Overwrite: out.overwrite},
		Formats: out.formats, Repeats: out.repeats, Fingerprint: repeat,
	}
}

func (a *app) run(ctx context.Context, in *input, out output) error {
	log := a.logger()
	if in.runs() > 1 {
		if err := checkBatch(ctx, in, out.dir, func(int, string) error { return nil }); err != nil {
			return err
		}
	}
	for run := in.first; run < in.end; run++ {
		sc, err := in.scenario(run)
		if err != nil {
			return err
		}
		options := out.options(sc)
		if options.Log = log; run == in.first {
			options.Ready = func() error { return in.review(log) }
		}
		title := sc.Name
		if in.runs() > 1 {
			title = fmt.Sprintf("%s (run %d of %d)", sc.Name, run+1, in.end)
		}
		bar := a.newProgress(title, sc.Duration)
		options.Progress = bar.callback()
		result, err := in.simulator.Run(ctx, sc, options)
		if bar.remove(); err != nil {
			return in.inRun(run, err)
		}
		if err := writeSummary(a.stdout, title, sc, result); err != nil {
			return err
		}
		if out.repeats != nil {
			return judgeRepeat(a.stdout, out.repeats, result.Fingerprint)
		}
	}
	return nil
}
