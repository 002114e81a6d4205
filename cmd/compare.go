package cmd

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/passerby-sim/passerby/cmd/compare"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
)

type compareFlags struct {
	ticks     []string
	repeats   int
	tolerance string
	csv, json string
}

func (a *app) compareCommand() *cobra.Command {
	var in input
	var flags compareFlags
	c := &cobra.Command{
		Use:   "compare [FILE...]",
		Short: "Show what ticks do to a scenario's results",
		Long: `Run a scenario under the event engine and under ticks of several lengths, all on
the same tracks and traffic, and show how far the results differ. The last line
names the longest tick that is within the tolerance.

Files are read as for run. No reports are written.`,
		Example: `  passerby compare
  passerby compare town.yaml --ticks 0.5,2 --repeat 20 --tolerance 2%
  passerby compare my_settings.txt -b 3:3 --csv ticks.csv`,
		RunE: func(c *cobra.Command, paths []string) error {
			study, err := flags.study()
			if err != nil {
				return err
			}
			if err := in.load(a, paths); err != nil {
				return err
			}
			return a.compare(c.Context(), &in, study, &flags)
		},
	}
	in.addFlags(c)
	c.Flag("batch").Usage = "for the ONE's settings: which run to compare, as `N:N`"
	c.Flags().StringSliceVar(&flags.ticks, "ticks", nil, "tick `LENGTHS`, in seconds or with a unit; by default 0.1,1,10 and the scenario's own")
	c.Flags().IntVar(&flags.repeats, "repeat", 5, "repeat with `N` seeds, counting up from the scenario's")
	c.Flags().StringVar(&flags.tolerance, "tolerance", "5%", "the `SHARE` by which a result may differ from the event run's")
	c.Flags().StringVar(&flags.csv, "csv", "", "also write the table to a CSV `FILE`")
	c.Flags().StringVar(&flags.json, "json", "", "also write the table, with the values of each repeat, to a JSON `FILE`")
	return c
}

func (f *compareFlags) study() (study *compare.Study, err error) {
	if f.repeats < 1 || f.repeats > maxRuns {
		return nil, usageErrorf("--repeat: expected a number from 1 to %d, got %d", maxRuns, f.repeats)
	}
	study = &compare.Study{Repeats: f.repeats}
	for _, text := range f.ticks {
		tick, err := parseTick(strings.TrimSpace(text))
		if err != nil {
			return nil, err
		}
		study.Ticks = append(study.Ticks, tick)
	}
	study.Tolerance, err = parseTolerance(f.tolerance)
	return study, err
}

func parseTick(text string) (float64, error) {
	if hasUnit := strings.TrimRight(text, "0123456789.") == text; !hasUnit {
		text += "s"
	}
	given, _, err := ned.Decode[struct {
		Tick float64 `unit:"s" above:"0"`
	}](&ned.Setting{Shape: ned.Mapping, Items: []*ned.Setting{{Name: "tick", Text: text, Origin: ned.Origin{File: "--ticks"}}}})
	if err != nil {
		return 0, err
	}
	return given.Tick, nil
}

// parseTolerance refuses a bare 5, which could be 5% or 500%.
func parseTolerance(text string) (float64, error) {
	digits, inPercent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if err != nil || !(share >= 0) || math.IsInf(share, 0) || share >= 1 && !inPercent {
		return 0, usageErrorf("--tolerance: expected a share such as 5%% or 0.05, got %q", text)
	}
	if inPercent {
		share /= 100
	}
	return share, nil
}

func (a *app) compare(ctx context.Context, in *input, study *compare.Study, flags *compareFlags) error {
	if in.runs() > 1 {
		return usageErrorf("-b: compare takes one run, such as %d:%[1]d; for more seeds use --repeat", in.end)
	}
	exports := []export{
		{format: "csv", path: flags.csv, write: (*compare.Comparison).WriteCSV},
		{format: "json", path: flags.json, write: (*compare.Comparison).WriteJSON},
	}
	folder := &results.Folder{}
	defer folder.Discard()
	study.Simulator, study.Source, study.Run, study.Log = in.simulator, in.source, in.first, a.logger()
	study.Ready = func() error {
		err := in.review(study.Log)
		for i := 0; i < len(exports) && err == nil; i++ {
			err = exports[i].open(folder)
		}
		return err
	}
	bar := a.newProgress("comparing", 1)
	if bar != nil {
		study.Progress = bar.show
	}
	comparison, err := study.Compare(ctx)
	if bar.remove(); err != nil {
		return err
	}
	if _, err := io.WriteString(a.stdout, comparisonTable(comparison)); err != nil {
		return err
	}
	for _, e := range exports {
		if e.file == nil {
			continue
		}
		if err := e.write(comparison, e.file); err != nil {
			return err
		}
	}
	return folder.Commit()
}

// export is a file that a comparison may be written to.
type export struct {
	format, path string
	write        func(*compare.Comparison, io.Writer) error
	file         *results.File
}

// open comes before the runs, so that a bad path costs no time.
func (e *export) open(folder *results.Folder) (err error) {
	if e.path == "" {
		return nil
	}
	// "compare --csv town.yaml" must not cost the user a scenario.
	if info, err := os.Stat(e.path); err == nil && info.Mode().IsRegular() && !strings.EqualFold(filepath.Ext(e.path), "."+e.format) {
		return usageErrorf("--%s names the file to write; %s exists, and is only replaced if it ends in .%[1]s", e.format, e.path)
	}
	if e.file, err = folder.CreateAt(e.path); err != nil {
		return usageErrorf("--%s: %w", e.format, err)
	}
	return nil
}
