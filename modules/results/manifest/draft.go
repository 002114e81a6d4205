package manifest

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// Draft is the manifest of a run that is under way.
type Draft struct {
	Manifest
	folder *results.Folder
	// realDir and working are absolute and hold no links, so that .. means one thing.
	realDir, working string
	repeated         *Manifest
	inputs           []ned.File
}

// Begin stores the resolved scenario. Unless nil, repeated is the run that this
// one repeats.
func Begin(folder *results.Folder, sc *scenario.Scenario, plan *ned.Plan, repeated *Manifest) (*Draft, error) {
	d := &Draft{folder: folder, repeated: repeated, inputs: inputsOf(sc, plan), Manifest: Manifest{
		Format: formatName, Version: Version, Passerby: PasserbyVersion(), Name: sc.Name, Seed: sc.Design.Seed, Inputs: []Input{},
	}}
	stored, err := folder.CreateNew(ScenarioName)
	if err != nil {
		return nil, err
	}
	if err := d.locate(filepath.Dir(stored.Path)); err != nil {
		return nil, err
	}
	text, err := sc.PlannedYAML(plan, func(file ned.File) string { path, _ := d.pathOf(file); return path })
	if err != nil {
		return nil, err
	}
	if _, err := stored.WriteString(text); err != nil {
		return nil, stored.Explain(err)
	}
	sum := sha256.Sum256([]byte(text))
	d.Scenario = Input{ScenarioName, hex.EncodeToString(sum[:])}
	return d, nil
}

func inputsOf(sc *scenario.Scenario, plan *ned.Plan) []ned.File {
	files := slices.Clone(sc.Design.Files)
	for _, input := range plan.Inputs() {
		files = append(files, input.File)
	}
	return files
}

func (d *Draft) locate(dir string) (err error) {
	d.Dir = dir
	if d.working, err = os.Getwd(); err != nil {
		return err
	}
	if d.working, err = filepath.EvalSymlinks(d.working); err != nil {
		return err
	}
	d.realDir, err = filepath.EvalSymlinks(d.absolute(dir))
	return err
}

func (d *Draft) absolute(path string) string { return ned.Origin{Dir: d.working}.Resolve(path).Path }

// within gives the path of a file from a folder, if the folder holds it.
func (d *Draft) within(dir, file string) (path string, inside bool) {
	path, err := filepath.Rel(d.absolute(dir), d.absolute(file))
	return path, err == nil && filepath.IsLocal(path)
}

// pathOf is how the folder names an input. A relative path stays relative, so a
// project can move with its results. What is built in is copied, since a later
// release may have other maps; a repeat copies the copies.
func (d *Draft) pathOf(file ned.File) (path string, copied bool) {
	if file.FS != nil {
		return filepath.Join(CopiesName, file.Path), true
	}
	if d.repeated != nil {
		if path, inside := d.within(filepath.Join(d.repeated.Dir, CopiesName), file.Path); inside {
			return filepath.Join(CopiesName, path), true
		}
	}
	if path, err := filepath.Rel(d.realDir, d.absolute(file.Path)); err == nil && !filepath.IsAbs(file.Path) {
		return path, false
	}
	return d.absolute(file.Path), false
}

// AddInputs digests the input files. Call it before a long run gives them time
// to change.
func (d *Draft) AddInputs() error {
	seen := map[string]bool{}
	for _, file := range d.inputs {
		path, copied := d.pathOf(file)
		if seen[path] {
			continue
		}
		seen[path] = true
		var sum string
		var err error
		if copied {
			sum, err = d.copyInput(file, path)
		} else {
			sum, err = digest(file, io.Discard)
		}
		if err != nil {
			return err
		}
		d.Inputs = append(d.Inputs, Input{filepath.ToSlash(path), sum})
	}
	return nil
}

func (d *Draft) copyInput(file ned.File, path string) (string, error) {
	stored, err := d.folder.CreateNew(path)
	if err != nil {
		return "", err
	}
	sum, err := digest(file, stored)
	return sum, cmp.Or(stored.Close(), err)
}

// Finish writes the manifest. It is the last file of the folder, and so the last
// to get its name: a folder that has one is complete.
func (d *Draft) Finish(fingerprint string, formats []string) error {
	if err := d.folder.CloseFiles(); err != nil {
		return err
	}
	d.Fingerprint, d.Formats = fingerprint, formats
	for _, file := range d.folder.Paths() {
		if path, inside := d.within(d.Dir, file); inside {
			d.Files = append(d.Files, filepath.ToSlash(path))
		}
	}
	file, err := d.folder.CreateNew(FileName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	return file.Explain(encoder.Encode(d.Manifest))
}
