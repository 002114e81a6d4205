package compare

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"github.com/passerby-sim/passerby/modules/results/tidy"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// number is left empty in CSV, and null in JSON, where it is undefined.
type number float64

func (n number) String() string {
	if math.IsInf(float64(n), 0) {
		return ""
	}
	return tidy.NumberCell(float64(n))
}

func (n number) MarshalJSON() ([]byte, error) {
	if text := n.String(); text != "" {
		return []byte(text), nil
	}
	return []byte("null"), nil
}

// row is a cell as both formats have it.
type row struct {
	Engine             string   `json:"engine"`
	Tick               number   `json:"tick"`
	Figure             string   `json:"figure"`
	Unit               string   `json:"unit"`
	Mean               number   `json:"mean"`
	Difference         number   `json:"difference"`
	Margin             number   `json:"margin"`
	RelativeDifference number   `json:"relativeDifference"`
	RelativeMargin     number   `json:"relativeMargin"`
	Verdict            string   `json:"verdict"`
	Values             []number `json:"values"`
}

func (c *Comparison) rows() (rows []row) {
	undefined := number(math.NaN())
	for _, column := range c.Columns {
		for f := range Figure(Figures) {
			cell := &column.Cells[f]
			r := row{
				scenario.Ticks, number(column.Tick), f.String(), f.Unit(), number(cell.Mean), number(cell.Difference), number(cell.Margin),
				number(cell.RelativeDifference), number(cell.RelativeMargin), cell.Verdict.String(), nil,
			}
			if column.Tick == 0 {
				r.Engine, r.Tick = scenario.Events, undefined
				r.Difference, r.Margin, r.RelativeDifference, r.RelativeMargin = undefined, undefined, undefined, undefined
			}
			for _, value := range cell.Values {
				r.Values = append(r.Values, number(value))
			}
			rows = append(rows, r)
		}
	}
	return rows
}

// WriteCSV writes a line for each figure of each column.
func (c *Comparison) WriteCSV(w io.Writer) error {
	lines := [][]string{{
		"scenario", "repeats", "tolerance", "engine", "tick", "figure", "unit", "mean",
		"difference", "margin", "relativeDifference", "relativeMargin", "verdict",
	}}
	for _, r := range c.rows() {
		lines = append(lines, []string{
			tidy.TextCell(c.Name), strconv.Itoa(c.Repeats), number(c.Tolerance).String(), r.Engine, r.Tick.String(), r.Figure, r.Unit, r.Mean.String(),
			r.Difference.String(), r.Margin.String(), r.RelativeDifference.String(), r.RelativeMargin.String(), r.Verdict,
		})
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// WriteJSON writes what the CSV has, and the value of each repeat.
func (c *Comparison) WriteJSON(w io.Writer) error {
	longest, found := c.LongestWithin()
	if !found {
		longest = math.NaN()
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Scenario    string `json:"scenario"`
		Duration    number `json:"duration"`
		FirstSeed   int64  `json:"firstSeed"`
		Repeats     int    `json:"repeats"`
		Confidence  number `json:"confidence"`
		Tolerance   number `json:"tolerance"`
		LongestTick number `json:"longestTickWithinTolerance"`
		Rows        []row  `json:"rows"`
	}{c.Name, number(c.Duration), c.Seed, c.Repeats, Confidence, number(c.Tolerance), number(longest), c.rows()})
}
