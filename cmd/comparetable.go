package cmd

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/passerby-sim/passerby/cmd/compare"
)

// tableWidth is where a table goes on below, with the next ticks.
const tableWidth = 100

// comparisonTable has a row for each figure and a column for each tick.
func comparisonTable(c *compare.Comparison) string {
	var text strings.Builder
	repeats := fmt.Sprintf("one repeat (seed %d)", c.Seed)
	if c.Repeats > 1 {
		repeats = fmt.Sprintf("means of %d repeats (seeds %d to %d)", c.Repeats, c.Seed, c.Seed+int64(c.Repeats)-1)
	}
	fmt.Fprintf(&text, "%s: %s on the same tracks and traffic, %s\n\n", c.Name, formatSeconds(c.Duration), repeats)

	figures := shownFigures(c)
	margin := beside(labels(figures), tableColumn(&c.Columns[0], figures), "  ")
	block := margin
	for i := 1; i < len(c.Columns); i++ {
		column := tableColumn(&c.Columns[i], figures)
		if i > 1 && widthOf(beside(block, column, columnGap)) > tableWidth {
			writeBlock(&text, block)
			block = margin
		}
		block = beside(block, column, columnGap)
	}
	writeBlock(&text, block)
	writeConclusion(&text, c)
	return text.String()
}

const columnGap = " |"

// shownFigures leaves out the rare kinds of contact if there are none.
func shownFigures(c *compare.Comparison) (figures []compare.Figure) {
	for f := range compare.Figure(compare.Figures) {
		occurs := slices.ContainsFunc(c.Columns, func(column compare.Column) bool { return column.Cells[f].Mean > 0 })
		if occurs || f != compare.Merged && f != compare.Extra {
			figures = append(figures, f)
		}
	}
	return figures
}

func labels(figures []compare.Figure) []string {
	lines := []string{""}
	for _, f := range figures {
		label := f.String()
		if base := f.Base(); base != f {
			label = "  " + label[strings.LastIndex(label, " ")+1:]
		}
		if f.Unit() != "" {
			label += " (" + f.Unit() + ")"
		}
		lines = append(lines, label)
	}
	return aligned(lines, "%-*s")
}

var verdictMarks = map[compare.Verdict]string{compare.Unsure: "?", compare.Beyond: "!"}

// tableColumn is a heading, and for each figure its mean and how it differs.
func tableColumn(column *compare.Column, figures []compare.Figure) []string {
	var means, differences, margins, marks []string
	for _, f := range figures {
		cell := &column.Cells[f]
		mean, difference, margin := formatFigure(cell.Mean, ""), "", ""
		if f == compare.WallTime {
			mean = strconv.FormatFloat(cell.Mean, 'f', 2, 64)
		} else if f.Base() == compare.Contacts && cell.Mean != math.Trunc(cell.Mean) && cell.Mean < 1000 {
			mean = strconv.FormatFloat(cell.Mean, 'f', 1, 64)
		}
		if isFinite(cell.RelativeDifference) && f != compare.WallTime {
			if difference = formatPercent(cell.RelativeDifference, "+") + "%"; isFinite(cell.RelativeMargin) {
				margin = "±" + formatPercent(cell.RelativeMargin, "")
			}
		}
		means, differences, margins, marks = append(means, mean), append(differences, difference), append(margins, margin), append(marks, verdictMarks[cell.Verdict])
	}
	if column.Tick == 0 {
		return aligned(slices.Insert(means, 0, column.String()), "%*s")
	}
	lines := beside(aligned(means, " %*s"), aligned(differences, "%*s"), " ")
	lines = beside(beside(lines, aligned(margins, "%-*s"), " "), aligned(marks, "%-*s"), " ")
	return aligned(slices.Insert(lines, 0, " "+column.String()), "%-*s")
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// formatPercent puts plus before what is above zero.
func formatPercent(share float64, plus string) string {
	percent, decimals := math.Round(share*1000)/10, 1
	switch {
	case percent == 0:
		return "0.0"
	case math.Abs(percent) >= 100:
		decimals = 0
	}
	if percent < 0 {
		plus = ""
	}
	return plus + strconv.FormatFloat(percent, 'f', decimals, 64)
}

func widthOf(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}

// aligned pads lines to one width, with a format that takes the width first.
func aligned(lines []string, format string) (padded []string) {
	width := widthOf(lines)
	for _, line := range lines {
		padded = append(padded, fmt.Sprintf(format, width, line))
	}
	return padded
}

func beside(left, right []string, gap string) (joined []string) {
	for i := range left {
		joined = append(joined, left[i]+gap+right[i])
	}
	return joined
}

func writeBlock(text *strings.Builder, lines []string) {
	for _, line := range lines {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	text.WriteString("\n")
}

func writeConclusion(text *strings.Builder, c *compare.Comparison) {
	tolerance := strconv.FormatFloat(c.Tolerance*100, 'g', 10, 64) + "%"
	if c.Repeats > 1 {
		fmt.Fprintf(text, "Percentages are differences from events, ± their %g%% confidence interval.\n", compare.Confidence*100)
		fmt.Fprintf(text, "! is beyond the tolerance of %s; ? may be, and needs more repeats.\n", tolerance)
	} else {
		fmt.Fprintf(text, "Percentages are differences from events. One repeat cannot tell them from chance.\n")
		fmt.Fprintf(text, "! is beyond the tolerance of %s.\n", tolerance)
	}
	tick, found := c.LongestWithin()
	switch {
	case found:
		fmt.Fprintf(text, "The longest tick within %s of the event run is %s s.\n", tolerance, strconv.FormatFloat(tick, 'f', -1, 64))
	case slices.ContainsFunc(c.Columns, func(column compare.Column) bool { return column.Verdict == compare.Unsure }):
		fmt.Fprintf(text, "No tick is shown to be within %s of the event run; a higher --repeat may show one.\n", tolerance)
	default:
		fmt.Fprintf(text, "No tick is within %s of the event run.\n", tolerance)
	}
}
