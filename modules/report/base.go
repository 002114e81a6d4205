// Package report writes the ONE's text reports, byte for byte.
//
// A report is a plain subscriber to signals. It embeds [Base] for its file, its
// warm-up and the ONE's number formats.
package report

import (
	"cmp"
	"fmt"
	"strconv"

	"go.uber.org/fx"

	"github.com/passerby-sim/passerby/kernel"
	"github.com/passerby-sim/passerby/modules/internal/jdk"
	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/routing"
	"github.com/passerby-sim/passerby/modules/world"
	"github.com/passerby-sim/passerby/ned"
)

// FileParams are the parameters that all reports have.
type FileParams struct {
	Folder    string  `default:"" one:"/Report.reportDir,path" oneDefault:"reports" doc:"where SCENARIO_REPORT.txt goes, from the working folder; by default the run's result folder"`
	Output    string  `default:"" one:"output,fill,path" doc:"the file's whole path, from the working folder, in place of the usual one"`
	Precision int     `default:"4" max:"100" one:"precision" doc:"decimals of figures"`
	Interval  float64 `unit:"s" default:"0s" one:"interval" doc:"if above 0, the file is numbered, and reports of contacts and graphs begin the next after this long"`
}

// Params are those of a report that has a warm-up.
type Params struct {
	FileParams
	Warmup float64 `unit:"s" default:"0s" one:"warmup" doc:"leave out messages created, contacts begun and snapshots due before this time"`
}

// Services are what reports need from their run.
type Services struct {
	fx.In
	World   *world.World
	Folder  *results.Folder
	Routers *routing.Network
}

// Base is embedded by every report. It builds each line piece by piece:
//
//	r.Text("latency: ").Figure(seconds).EndLine()
type Base struct {
	*world.World
	// Network is where to subscribe.
	Network *kernel.Module

	params  *FileParams
	warmup  float64
	routers *routing.Network
	module  *kernel.Module
	folder  *results.Folder
	kind    string

	file      *results.File
	files     int
	opened    float64
	line      []byte
	summarize func()
}

// open makes the report's file, or with an interval the next of them.
func (r *Base) open() (err error) {
	name, param := r.params.Output, "output"
	if name == "" {
		if name, param = r.Name+"_"+r.kind, "folder"; r.params.Interval <= 0 {
			name += ".txt"
		}
	}
	if r.params.Interval > 0 {
		name += fmt.Sprintf("%04d.txt", r.files)
	}
	if r.params.Output != "" {
		r.file, err = r.folder.CreateAt(name)
	} else {
		r.file, err = r.folder.Create(r.params.Folder, name)
	}
	if r.files, r.opened = r.files+1, r.Now(); err != nil {
		return ned.Invalid(param, "%w", err)
	}
	return nil
}

// OmitIfEmpty leaves no file if the report has no lines.
func (r *Base) OmitIfEmpty() { r.file.OmitIfEmpty = true }

// Summarize sets what writes the lines that end each file.
func (r *Base) Summarize(write func()) *Base {
	r.summarize = write
	return r
}

// Finish ends the present file.
func (r *Base) Finish() error {
	if r.summarize != nil {
		r.summarize()
	}
	return nil
}

// Rotate begins the next file if the present one's interval is over, and
// reports whether it did.
func (r *Base) Rotate() bool {
	if r.params.Interval <= 0 || r.Now() <= r.opened+r.params.Interval || r.file == nil {
		return false
	}
	file := r.file // a failure to write the summary clears r.file
	if err := cmp.Or(r.Finish(), file.Close(), r.open()); err != nil {
		r.fail(err)
	}
	return true
}

func (r *Base) fail(err error) {
	r.file = nil
	r.module.Failf("%w", err)
}

// InWarmup reports whether a time lies in the report's warm-up.
func (r *Base) InWarmup(t float64) bool { return t < r.warmup }

// Text adds words to the line.
func (r *Base) Text(words ...string) *Base {
	for _, word := range words {
		r.line = append(r.line, word...)
	}
	return r
}

// Int adds a whole number.
func (r *Base) Int(n int64) *Base {
	r.line = strconv.AppendInt(r.line, n, 10)
	return r
}

// Double adds a number as Java prints it, with all its digits.
func (r *Base) Double(x float64) *Base {
	r.line = jdk.AppendDouble(r.line, x)
	return r
}

// Fixed adds a number with so many decimals, rounded as Java rounds.
func (r *Base) Fixed(x float64, decimals int) *Base {
	r.line = jdk.AppendFixed(r.line, x, decimals)
	return r
}

// Figure adds a number with the report's precision.
func (r *Base) Figure(x float64) *Base { return r.Fixed(x, max(r.params.Precision, 0)) }

// EndLine writes the line.
func (r *Base) EndLine() {
	if r.line = append(r.line, '\n'); r.file != nil {
		if _, err := r.file.Write(r.line); err != nil {
			r.fail(r.file.Close())
		}
	}
	r.line = r.line[:0]
}
