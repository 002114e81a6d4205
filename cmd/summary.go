package cmd

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/passerby-sim/passerby/cmd/simulator"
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
	width := 0
	for _, s := range result.Scalars {
		width = max(width, len(s.Name))
	}
	for _, s := range result.Scalars {
		fmt.Fprintf(&text, "  %-*s  %s\n", width, s.Name, formatFigure(s.Value, s.Unit))
	}
	for _, path := range result.Files {
		fmt.Fprintf(&text, "  wrote %s\n", path)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// formatFigure gives whole numbers in full and others to four digits or so.
func formatFigure(value float64, unit string) string {
	decimals := 0
	switch {
	case math.IsNaN(value):
		return "n/a"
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
