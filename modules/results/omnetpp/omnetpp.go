// Package omnetpp writes results as OMNeT++'s scalar and vector files, version 3.
package omnetpp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/passerby-sim/passerby/modules/results"
)

// Run describes the run in the head of both files.
type Run struct {
	// ID tells the run from others: the tools merge files that have the same.
	ID            string
	Name, Network string
	Seed          int64
}

type writer struct {
	run              Run
	scalars, vectors *results.File
	declared         map[*results.Vector]bool
	sorted           []results.Sample
}

// Open begins results.sca and results.vec; a run without vectors leaves only the first.
func Open(folder *results.Folder, run Run) (_ results.Writer, err error) {
	w := &writer{run: run, declared: map[*results.Vector]bool{}}
	if w.scalars, err = folder.CreateNew("results.sca"); err != nil {
		return nil, err
	}
	if w.vectors, err = folder.CreateNew("results.vec"); err != nil {
		return nil, err
	}
	w.vectors.OmitIfEmpty = true
	return w, nil
}

func (w *writer) writeHead(f *results.File) {
	seed := strconv.FormatInt(w.run.Seed, 10)
	writeLine(f, "version", "3")
	// The tools' index of a vector file keeps only the first word of the ID.
	writeLine(f, "run", strings.Map(func(r rune) rune {
		if needsQuotes(r) {
			return '_'
		}
		return r
	}, w.run.ID))
	for _, attribute := range [][2]string{
		{"configname", w.run.Name}, {"experiment", w.run.Name}, {"measurement", ""}, {"iterationvars", ""},
		{"network", w.run.Network}, {"repetition", seed}, {"replication", "#" + seed}, {"seedset", seed},
	} {
		writeLine(f, "attr", attribute[0], attribute[1])
	}
}

func (w *writer) declare(v *results.Vector) {
	if len(w.declared) == 0 {
		w.writeHead(w.vectors)
	}
	if !w.declared[v] {
		w.declared[v] = true
		writeLine(w.vectors, "vector", strconv.Itoa(v.ID), v.Module, v.Name, "TV")
		writeUnit(w.vectors, v.Unit)
	}
}

// Samples groups the lines by vector, since the tools index each group.
func (w *writer) Samples(batch []results.Sample) error {
	w.sorted = append(w.sorted[:0], batch...)
	slices.SortStableFunc(w.sorted, func(a, b results.Sample) int { return cmp.Compare(a.Vector.ID, b.Vector.ID) })
	for _, s := range w.sorted {
		w.declare(s.Vector)
		line := append(strconv.AppendInt(w.vectors.AvailableBuffer(), int64(s.Vector.ID), 10), '\t')
		// The tools hold a time as a decimal of 64 bits, which a float's last digits can overflow.
		line = append(strconv.AppendFloat(line, s.Time, 'f', 9, 64), '\t')
		if _, err := w.vectors.Write(append(appendNumber(line, s.Value), '\n')); err != nil {
			return w.vectors.Explain(err)
		}
	}
	return nil
}

// Finish leaves write errors to the files, which report them when they close.
func (w *writer) Finish(r *results.Recorder) error {
	for _, v := range r.Vectors {
		w.declare(v)
	}
	w.writeHead(w.scalars)
	for _, s := range r.Scalars {
		writeLine(w.scalars, "scalar", s.Module, s.Name, number(s.Value))
		writeUnit(w.scalars, s.Unit)
	}
	for _, h := range r.Histograms {
		writeHistogram(w.scalars, h)
	}
	return nil
}

func writeHistogram(f *results.File, h results.Histogram) {
	writeLine(f, "statistic", h.Module, h.Name)
	squares := 0.0
	if h.Count > 0 {
		squares = h.Sum * h.Mean
	}
	if h.Count > 1 {
		squares += h.StdDev * h.StdDev * float64(h.Count-1)
	}
	for _, field := range []struct {
		name  string
		value float64
	}{{"count", float64(h.Count)}, {"mean", h.Mean}, {"stddev", h.StdDev}, {"min", h.Min}, {"max", h.Max}, {"sum", h.Sum}, {"sqrsum", squares}} {
		writeLine(f, "field", field.name, number(field.value))
	}
	writeUnit(f, h.Unit)
	for _, b := range h.Bins {
		writeLine(f, "bin", number(b.Lower), strconv.FormatInt(b.Count, 10))
	}
}

func writeUnit(f *results.File, unit string) {
	if unit != "" {
		writeLine(f, "attr", "unit", unit)
	}
}

func writeLine(f *results.File, tokens ...string) {
	for i, token := range tokens {
		tokens[i] = quote(token)
	}
	fmt.Fprintln(f, strings.Join(tokens, " "))
}

func needsQuotes(r rune) bool { return r <= ' ' || r == '"' || r == '\\' }

// quote makes any text one token. Go's own quoting has escapes that the tools
// do not know.
func quote(text string) string {
	if text != "" && !strings.ContainsFunc(text, needsQuotes) {
		return text
	}
	quoted := []byte{'"'}
	for _, b := range []byte(text) {
		switch {
		case b < ' ':
			quoted = fmt.Appendf(quoted, `\x%02X`, b)
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}

func number(value float64) string { return string(appendNumber(nil, value)) }

func appendNumber(text []byte, value float64) []byte {
	switch {
	case math.IsNaN(value):
		return append(text, "nan"...)
	case math.IsInf(value, 1):
		return append(text, "inf"...)
	case math.IsInf(value, -1):
		return append(text, "-inf"...)
	}
	return strconv.AppendFloat(text, value, 'g', -1, 64)
}
