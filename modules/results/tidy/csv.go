package tidy

import (
	"encoding/csv"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"
)

type csvEncoder[R any] struct {
	out   *csv.Writer
	cells []string
}

func newCSV[R any](w io.Writer) Encoder[R] {
	e := &csvEncoder[R]{out: csv.NewWriter(w)}
	for field := range reflect.TypeFor[R]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		e.cells = append(e.cells, name)
	}
	_ = e.out.Write(e.cells) // the writer keeps its error for Close
	return e
}

func (e *csvEncoder[R]) Write(rows []R) (int, error) {
	for i := range rows {
		row := reflect.ValueOf(&rows[i]).Elem()
		for column := range e.cells {
			switch cell := row.Field(column); cell.Kind() {
			case reflect.Float64:
				e.cells[column] = NumberCell(cell.Float())
			case reflect.Int64:
				e.cells[column] = strconv.FormatInt(cell.Int(), 10)
			default:
				e.cells[column] = TextCell(cell.String())
			}
		}
		if err := e.out.Write(e.cells); err != nil {
			return i, err
		}
	}
	return len(rows), nil
}

func (e *csvEncoder[R]) Close() error {
	e.out.Flush()
	return e.out.Error()
}

// TextCell puts an apostrophe before text that a spreadsheet would take for a formula.
func TextCell(text string) string {
	if rest := strings.TrimLeft(text, " \t\r\n"); rest != "" && strings.IndexByte("=+-@", rest[0]) >= 0 {
		return "'" + text
	}
	return text
}

// NumberCell is the shortest text that reads back as the same number, in a form
// that pandas and R both take. NaN is an empty cell.
func NumberCell(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return ""
	case math.IsInf(value, 1):
		return "Inf"
	case size == 0 || size >= 1e-6 && size < 1e15:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strconv.FormatFloat(value, 'g', -1, 64)
}
