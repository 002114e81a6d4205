package cmd

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"go.uber.org/fx"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/configs"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// app is what the commands share.
type app struct {
	extra          []fx.Option
	stdout, stderr io.Writer
	logLevel       levelFlag
}

type levelFlag struct{ zapcore.Level }

func (*levelFlag) Type() string { return "LEVEL" }

func (a *app) logger() *zap.Logger {
	encoder := zapcore.NewConsoleEncoder(zapcore.EncoderConfig{
		LevelKey: "level", MessageKey: "message", EncodeLevel: zapcore.LowercaseLevelEncoder, ConsoleSeparator: " ",
	})
	return zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(a.stderr)), a.logLevel.Level))
}

// input is the flags and arguments that say which scenarios are meant.
type input struct {
	batch     string
	engine    string
	variant   string
	overrides []string

	simulator *simulator.Simulator
	source    *scenario.Source
	// The ONE's run indices, from first up to end.
	first, end int
}

func (in *input) addFlags(c *cobra.Command) {
	c.Flags().StringVarP(&in.batch, "batch", "b", "", "for the ONE's settings: runs 1 to `N`, or A:B")
	c.Flags().StringVar(&in.variant, "variant", "", "apply the scenario's variant of this `NAME`")
	c.Flags().StringArrayVar(&in.overrides, "set", nil, "override a setting, as `KEY=VALUE`; may be repeated")
}

func (in *input) addEngineFlag(c *cobra.Command) {
	c.Flags().StringVar(&in.engine, "engine", "", "`tick|event`; by default event, and tick for the ONE's settings")
}

// maxRuns bounds -b and --repeat.
const maxRuns = 1_000_000

func (in *input) load(a *app, paths []string) (err error) {
	if in.engine != "" && in.engine != scenario.Ticks && in.engine != scenario.Events {
		return usageErrorf("--engine: expected %s or %s, got %q", scenario.Ticks, scenario.Events, in.engine)
	}
	files := filesFor(paths, in.batch != "")
	if in.first, in.end, err = parseBatch(in.batch); err != nil {
		return err
	}
	if scenario.IsNative(files[0].Path) && in.end > 1 {
		return usageErrorf("-b selects runs of the ONE's settings, and %s is a native scenario; vary it with --set seed=N", files[0].Path)
	}
	if in.simulator, err = simulator.New(a.extra...); err != nil {
		return err
	}
	if in.source, err = in.simulator.Load(files, in.overrides...); err == nil && in.variant != "" {
		in.source, err = in.source.Variant(in.variant)
	}
	return err
}

// filesFor falls back on the town. With -b it does as the ONE does, if it can.
func filesFor(paths []string, batch bool) (files []ned.File) {
	for _, path := range paths {
		files = append(files, ned.File{Path: path})
	}
	if files != nil {
		return files
	}
	if _, err := os.Stat(scenario.DefaultSettings); err == nil && batch {
		return []ned.File{{Path: scenario.DefaultSettings}}
	}
	return []ned.File{configs.Town()}
}

func parseBatch(text string) (first, end int, err error) {
	if text == "" {
		return 0, 1, nil
	}
	from, to, isRange := strings.Cut(text, ":")
	if !isRange {
		from, to = "1", text
	}
	first, firstErr := strconv.Atoi(from)
	end, endErr := strconv.Atoi(to)
	if firstErr != nil || endErr != nil || first < 1 || end < first || end-first >= maxRuns {
		return 0, 0, usageErrorf("-b: expected a number of runs or a range such as 2:5, from 1 and of at most %d runs; got %q", maxRuns, text)
	}
	return first - 1, end, nil
}

func (in *input) runs() int { return in.end - in.first }

func (in *input) scenario(run int) (*scenario.Scenario, error) {
	sc, err := in.source.Scenario(scenario.Choice{Run: run, Engine: in.engine})
	return sc, in.inRun(run, err)
}

// inRun says which run an error is about, if there are several.
func (in *input) inRun(run int, err error) error {
	if err == nil || in.runs() == 1 {
		return err
	}
	return fmt.Errorf("run %d: %w", run+1, err)
}

// review reports the keys that nothing has read.
func (in *input) review(log *zap.Logger) error {
	warnings, err := in.source.Review()
	for _, warning := range warnings {
		log.Warn(warning.Error())
	}
	return err
}
