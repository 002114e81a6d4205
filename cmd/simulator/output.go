package simulator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/modules/results/manifest"
	"github.com/passerby-sim/passerby/modules/results/omnetpp"
	"github.com/passerby-sim/passerby/modules/results/tidy"
)

// The formats that recorded results can be written in.
const (
	CSV     = string(tidy.CSV)
	Parquet = string(tidy.Parquet)
	OMNeTpp = "omnetpp"
)

// CheckFormats refuses a name that is no format.
func CheckFormats(formats []string) error {
	known := []string{CSV, Parquet, OMNeTpp}
	for _, format := range formats {
		if !slices.Contains(known, format) {
			return fmt.Errorf("unknown format %q; expected some of %s", format, strings.Join(known, ", "))
		}
	}
	return nil
}

// openResults begins the files of a result folder, so that a run whose results
// could not be kept does not begin.
func (r *run) openResults() (err error) {
	if r.Folder.DryRun {
		return nil
	}
	if err := manifest.MakeWay(r.Folder, r.scenario, r.plan); err != nil || len(r.Formats) == 0 {
		return err
	}
	if err := CheckFormats(r.Formats); err != nil {
		return err
	}
	if r.draft, err = manifest.Begin(r.Folder, r.scenario, r.plan, r.Repeats); err != nil {
		return err
	}
	r.Formats = slices.Compact(slices.Sorted(slices.Values(r.Formats)))
	for _, format := range r.Formats {
		writer, err := r.openWriter(format)
		if err != nil {
			return err
		}
		r.recorder.Writers = append(r.recorder.Writers, writer)
	}
	return nil
}

func (r *run) openWriter(format string) (results.Writer, error) {
	if format != OMNeTpp {
		return tidy.Open(r.Folder, tidy.Format(format))
	}
	sc := r.scenario
	return omnetpp.Open(r.Folder, omnetpp.Run{
		ID: fmt.Sprintf("%s-%d-%.12s", sc.Name, sc.Design.Seed, r.draft.Scenario.SHA256), Name: sc.Name, Network: r.plan.Type, Seed: sc.Design.Seed,
	})
}

// commit completes the files and gives them their names.
func (r *run) commit() (*Result, error) {
	if err := r.recorder.Finish(); err != nil {
		return nil, err
	}
	result := &Result{
		Plan: r.plan, Statistics: r.statistics.Values(),
		Scalars: r.recorder.Scalars, Histograms: r.recorder.Histograms, Vectors: r.recorder.Vectors,
	}
	if r.fingerprint != nil {
		result.Fingerprint = r.fingerprint.String()
	}
	if r.draft != nil {
		if err := r.draft.Finish(result.Fingerprint, r.Formats); err != nil {
			return nil, err
		}
		result.Manifest = &r.draft.Manifest
	}
	if err := r.Folder.Commit(); err != nil {
		return nil, err
	}
	result.Files = r.Folder.Paths()
	return result, nil
}
