package cmd

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/cmd/simulator"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/results/manifest"
	"github.com/passerby-sim/passerby/modules/stats"
	"github.com/passerby-sim/passerby/ned/scenario"
)

func writeSummary(w io.Writer, title string, sc *scenario.Scenario, result *simulator.Result) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s simulated in %v", title, formatSeconds(sc.Duration), result.Took.Round(time.Millisecond))
	for _, part := range result.Plan.Parts {
		if part.Name == "engine" {
			fmt.Fprintf(&text, " by %s", part.Plan.Type)
		}
	}
	text.WriteString("\n")
	lines, width := figureLines(result.Scalars), 0
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line.label))
	}
	for _, line := range lines {
		fmt.Fprintf(&text, "  %-*s  %s\n", width, line.label, line.figures)
	}
	for _, path := range result.Files {
		if !isCopiedInput(result.Manifest, path) {
			fmt.Fprintf(&text, "  wrote %s\n", path)
		}
	}
	if result.Fingerprint != "" {
		fmt.Fprintf(&text, "  fingerprint %s\n", result.Fingerprint)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func isCopiedInput(m *manifest.Manifest, path string) bool {
	return m != nil && slices.ContainsFunc(m.Inputs, func(input manifest.Input) bool { return m.File(input.Path).Path == path })
}

type figureLine struct{ label, figures string }

// maxModulesListed is how many modules with one figure get a line each.
const maxModulesListed = 3

// figureLines gives each name a few lines at most, however many modules have it.
func figureLines(scalars []results.Scalar) (lines []figureLine) {
	type kind struct{ name, unit string }
	var kinds []kind
	alike := map[kind][]results.Scalar{}
	for _, s := range scalars {
		k := kind{s.Name, s.Unit}
		if alike[k] == nil {
			kinds = append(kinds, k)
		}
		alike[k] = append(alike[k], s)
	}
	for _, k := range kinds {
		switch all := alike[k]; {
		case len(all) == 1:
			lines = append(lines, figureLine{k.name, formatFigure(all[0].Value, k.unit)})
		case len(all) <= maxModulesListed:
			for _, s := range all {
				module := s.Module[strings.IndexByte(s.Module, '.')+1:]
				lines = append(lines, figureLine{k.name, formatFigure(s.Value, k.unit) + " in " + module})
			}
		default:
			lines = append(lines, figureLine{k.name, formatSpread(all)})
		}
	}
	return lines
}

func formatSpread(all []results.Scalar) string {
	var defined stats.Moments
	for _, s := range all {
		if !math.IsNaN(s.Value) {
			defined.Add(s.Value)
		}
	}
	modules, unit := strconv.Itoa(len(all)), all[0].Unit
	if defined.Count() == 0 {
		return "n/a in all " + modules + " modules"
	}
	if int(defined.Count()) < len(all) {
		modules = fmt.Sprintf("%d of %s", defined.Count(), modules)
	}
	return fmt.Sprintf("%s on average in %s modules, from %s to %s",
		formatFigure(defined.Mean(), unit), modules, formatFigure(defined.Min(), ""), formatFigure(defined.Max(), unit))
}

// formatFigure gives whole numbers in full and others to four digits or so.
func formatFigure(value float64, unit string) string {
	decimals := 0
	switch {
	case math.IsNaN(value):
		return "n/a"
	case value != 0 && (math.Abs(value) < 1e-6 || math.Abs(value) >= 1e15):
		return strings.TrimSpace(strconv.FormatFloat(value, 'g', 4, 64) + " " + unit)
	case value != math.Trunc(value):
		decimals = min(max(3-int(math.Floor(math.Log10(math.Abs(value)))), 0), 9)
	}
	return strings.TrimSpace(strconv.FormatFloat(value, 'f', decimals, 64) + " " + unit)
}

func formatSeconds(seconds float64) string {
	switch {
	case seconds > 0 && math.Mod(seconds, 3600) == 0:
		return formatFigure(seconds/3600, "h")
	case seconds > 0 && math.Mod(seconds, 60) == 0:
		return formatFigure(seconds/60, "min")
	}
	return strconv.FormatFloat(seconds, 'f', -1, 64) + " s"
}
