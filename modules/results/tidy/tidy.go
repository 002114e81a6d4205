// Package tidy writes a run's results as tables with one observation a row, in
// CSV or Parquet. Both have the same columns.
package tidy

import (
	"cmp"
	"io"
	"math"

	"github.com/passerby-sim/passerby/modules/results"
)

// ScalarRow is a row of the table "scalars".
type ScalarRow struct {
	Module string  `parquet:"module,dict"`
	Name   string  `parquet:"name,dict"`
	Value  float64 `parquet:"value"`
	Unit   string  `parquet:"unit,dict"`
}

// BinRow is a row of the table "histograms".
type BinRow struct {
	Module string  `parquet:"module,dict"`
	Name   string  `parquet:"name,dict"`
	Lower  float64 `parquet:"lower"`
	Upper  float64 `parquet:"upper"`
	Count  int64   `parquet:"count"`
	Unit   string  `parquet:"unit,dict"`
}

// SampleRow is a row of the table "vectors".
type SampleRow struct {
	Module string  `parquet:"module,dict"`
	Name   string  `parquet:"name,dict"`
	Time   float64 `parquet:"time"`
	Value  float64 `parquet:"value"`
	Unit   string  `parquet:"unit,dict"`
}

// Format is a file format for tables, and the extension of its files.
type Format string

// The formats.
const (
	CSV     Format = "csv"
	Parquet Format = "parquet"
)

// Encoder writes rows of the struct type R. Close ends the table, not the file.
type Encoder[R any] interface {
	Write(rows []R) (int, error)
	io.Closer
}

// NewEncoder begins a table. The fields of R are strings, float64 and int64,
// and their parquet tags name the columns.
func NewEncoder[R any](format Format, w io.Writer) Encoder[R] {
	if format == Parquet {
		return newParquet[R](w)
	}
	return newCSV[R](w)
}

// table has its file from the start, so that a run that cannot write it does not
// begin, but leaves none unless write is called.
type table[R any] struct {
	format  Format
	file    *results.File
	encoder Encoder[R]
}

func (t *table[R]) open(folder *results.Folder, name string, format Format) (err error) {
	if t.file, err = folder.CreateNew(name + "." + string(format)); err == nil {
		t.format, t.file.OmitIfEmpty = format, true
	}
	return err
}

func (t *table[R]) write(rows []R) error {
	if t.encoder == nil {
		t.encoder = NewEncoder[R](t.format, t.file)
	}
	_, err := t.encoder.Write(rows)
	return t.file.Explain(err)
}

// end writes the last rows, unless the run has no use for the table.
func (t *table[R]) end(rows []R, used bool) error {
	if !used {
		return nil
	}
	if err := t.write(rows); err != nil {
		return err
	}
	return t.file.Explain(t.encoder.Close())
}

type writer struct {
	scalars table[ScalarRow]
	bins    table[BinRow]
	samples table[SampleRow]
	rows    []SampleRow
}

// Open begins the tables of a run.
func Open(folder *results.Folder, format Format) (results.Writer, error) {
	w := &writer{}
	return w, cmp.Or(w.scalars.open(folder, "scalars", format), w.bins.open(folder, "histograms", format),
		w.samples.open(folder, "vectors", format))
}

func (w *writer) Samples(batch []results.Sample) error {
	w.rows = w.rows[:0]
	for _, s := range batch {
		w.rows = append(w.rows, SampleRow{s.Vector.Module, s.Vector.Name, s.Time, s.Value, s.Vector.Unit})
	}
	return w.samples.write(w.rows)
}

func (w *writer) Finish(r *results.Recorder) error {
	var scalars []ScalarRow
	for _, s := range r.Scalars {
		scalars = append(scalars, ScalarRow(s))
	}
	var bins []BinRow
	for _, h := range r.Histograms {
		for _, b := range h.Bins {
			if b.Count > 0 || !math.IsInf(b.Upper-b.Lower, 1) {
				bins = append(bins, BinRow{h.Module, h.Name, b.Lower, b.Upper, b.Count, h.Unit})
			}
		}
	}
	return cmp.Or(w.scalars.end(scalars, true), w.bins.end(bins, r.Histograms != nil), w.samples.end(nil, r.Vectors != nil))
}
