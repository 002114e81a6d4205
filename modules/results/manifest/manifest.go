// Package manifest writes and reads what makes a result folder repeatable: the
// resolved scenario, the digests of its inputs and the run's fingerprint.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/passerby-sim/passerby/ned"
)

// Version is the format version of result folders.
const Version = 1

const formatName = "passerby-results"

// Names within a result folder.
const (
	FileName     = "manifest.json"
	ScenarioName = "resolved.yaml"
	// CopiesName is the folder for inputs that are on no disk, such as built-in maps.
	CopiesName = "inputs"
)

// Manifest describes a result folder. Paths in it have slashes, and start from
// that folder unless they are absolute.
type Manifest struct {
	Format      string `json:"format"`
	Version     int    `json:"version"`
	Passerby    string `json:"passerby"`
	Name        string `json:"name"`
	Seed        int64  `json:"seed"`
	Fingerprint string `json:"fingerprint"`
	// Scenario is the resolved scenario, and Inputs are the files that it reads.
	Scenario Input    `json:"scenario"`
	Inputs   []Input  `json:"inputs"`
	Formats  []string `json:"formats"`
	// Files are all that the run wrote into the folder, besides the manifest.
	Files []string `json:"files"`

	// Dir is where the folder is.
	Dir string `json:"-"`
}

// Input is a file that a run depends on.
type Input struct {
	Path string `json:"path"`
	// SHA256 is empty for what can be read only once, such as a pipe.
	SHA256 string `json:"sha256"`
}

// ErrNone says that a folder is no result folder.
var ErrNone = errors.New("it has no " + FileName + " written by passerby")

// Read reads the manifest of a result folder. Errors are a [*ned.Error].
func Read(dir string) (*Manifest, error) {
	file := ned.File{Path: filepath.Join(dir, FileName)}
	none := ned.Origin{}.Errorf("%s is not a result folder: %w", dir, ErrNone)
	if info, err := os.Stat(file.Path); err != nil || !info.Mode().IsRegular() {
		return nil, none
	}
	text, err := file.ReadText(ned.MaxSourceSize)
	if err != nil {
		return nil, file.Origin(0).Errorf("%w", err)
	}
	m := &Manifest{}
	// Unmarshal goes on after a field of another type, as a later version may have.
	err = json.Unmarshal([]byte(text), m)
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case m.Format != formatName && !malformed:
		return nil, none
	case m.Version > Version:
		return nil, file.Origin(0).Errorf("has format version %d, and this passerby reads up to %d; get a newer one", m.Version, Version)
	case err != nil:
		return nil, file.Origin(0).Errorf("is damaged: %w", err)
	case m.Version < 1 || m.Scenario.Path == "" || m.Fingerprint == "":
		return nil, file.Origin(0).Errorf("is damaged: it needs a version, a scenario and a fingerprint")
	}
	// Paths that begin with .. must start from the folder itself, not from a link to it.
	m.Dir, err = filepath.EvalSymlinks(dir)
	return m, err
}

// File finds a path of the manifest.
func (m *Manifest) File(path string) ned.File {
	return ned.Origin{Dir: m.Dir}.Resolve(filepath.FromSlash(path))
}

// Verify names each file that is not what the run read.
func (m *Manifest) Verify() error {
	var faults strings.Builder
	for _, input := range slices.Concat([]Input{m.Scenario}, m.Inputs) {
		file := m.File(input.Path)
		switch now, err := digest(file, io.Discard); {
		case input.SHA256 == "":
			fmt.Fprintf(&faults, "\n  %s was not a regular file, so it cannot be read again", file.Path)
		case errors.Is(err, fs.ErrNotExist):
			fmt.Fprintf(&faults, "\n  %s is missing", file.Path)
		case err != nil:
			fmt.Fprintf(&faults, "\n  %v", err)
		case now != input.SHA256:
			fmt.Fprintf(&faults, "\n  %s has changed", file.Path)
		}
	}
	if faults.Len() > 0 {
		return ned.Origin{}.Errorf("the run in %s cannot be repeated:%s", m.Dir, &faults)
	}
	return nil
}

// digest also passes the bytes on. It leaves a pipe alone, for the run to read.
func digest(file ned.File, copyTo io.Writer) (string, error) {
	if file.FS == nil {
		if info, err := os.Stat(file.Path); err == nil && !info.Mode().IsRegular() {
			return "", nil
		}
	}
	content, err := file.Open()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(hash, copyTo), content)
	return hex.EncodeToString(hash.Sum(nil)), errors.Join(err, content.Close())
}

const modulePath = "github.com/passerby-sim/passerby"

// PasserbyVersion is this module's version, also in a custom build. The go
// command derives it from the commit.
func PasserbyVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range slices.Concat([]*debug.Module{&info.Main}, info.Deps) {
			if module.Path == modulePath && module.Version != "" {
				return module.Version
			}
		}
	}
	return "(devel)"
}
