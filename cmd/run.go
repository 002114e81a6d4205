package cmd

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/results"
)

func (a *app) runCommand() *cobra.Command {
	var in input
	var out string
	c := &cobra.Command{
		Use:   "run [FILE...]",
		Short: "Run a scenario",
		Long: `Run a scenario and print a summary.

Files that end in .yaml are native scenarios; any others are the ONE's settings,
on top of default_settings.txt of the working folder. Later files override
earlier ones. With no file, a built-in town is simulated.`,
		Example: `  passerby run
  passerby run town.yaml --set groups.car.count=100 --out more-cars
  passerby run -b 5 my_settings.txt`,
		RunE: func(c *cobra.Command, paths []string) error {
			if err := in.load(a, paths); err != nil {
				return err
			}
			return a.run(c.Context(), &in, out)
		},
	}
	in.addFlags(c)
	in.addEngineFlag(c)
	c.Flags().StringVar(&out, "out", "", "write all results into `DIR`; by default a new folder in results, or the ONE's Report.reportDir")
	return c
}

func (a *app) run(ctx context.Context, in *input, out string) error {
	log := a.logger()
	if in.runs() > 1 {
		if err := checkBatch(ctx, in, out, func(int, string) error { return nil }); err != nil {
			return err
		}
	}
	for run := in.first; run < in.end; run++ {
		sc, err := in.scenario(run)
		if err != nil {
			return err
		}
		options := simulator.Options{Log: log, Folder: &results.Folder{Dir: out, Fallback: newResultFolder(sc.Name)}}
		if run == in.first {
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
	}
	return nil
}

// newResultFolder makes results/NAME when it is first needed or, so as to keep
// earlier results, results/NAME-2 and so on.
func newResultFolder(name string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		base := filepath.Join("results", name)
		if err := os.MkdirAll(filepath.Dir(base), 0o777); err != nil {
			return "", err
		}
		for dir, number := base, 2; ; dir, number = base+"-"+strconv.Itoa(number), number+1 {
			if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
				return dir, err
			}
		}
	})
}
