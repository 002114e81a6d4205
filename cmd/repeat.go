package cmd

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/passerby-sim/passerby/modules/results/manifest"
)

// runToRepeat reads and verifies the result folder among the arguments, or the
// one whose manifest is among them. It gives nil if there is none.
func runToRepeat(in *input, paths []string) (*manifest.Manifest, error) {
	at := slices.IndexFunc(paths, func(path string) bool { return isFolder(path) || filepath.Base(path) == manifest.FileName })
	if at < 0 {
		return nil, nil
	}
	dir := paths[at]
	if !isFolder(dir) {
		dir = filepath.Dir(dir)
	}
	m, err := manifest.Read(dir)
	if err != nil {
		return nil, err
	}
	if len(paths) > 1 || in.batch != "" || in.engine != "" || len(in.overrides) > 0 {
		return nil, usageErrorf("a result folder is repeated as it is; to vary its run, start from %s", m.File(m.Scenario.Path).Path)
	}
	return m, m.Verify()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func judgeRepeat(w io.Writer, earlier *manifest.Manifest, fingerprint string) error {
	if fingerprint == earlier.Fingerprint {
		_, err := fmt.Fprintf(w, "Repeated the run in %s: the fingerprint is the same.\n", earlier.Dir)
		return err
	}
	return fmt.Errorf("the run differs from the one in %s: fingerprint %s by passerby %s, but %s then, by passerby %s",
		earlier.Dir, fingerprint, manifest.PasserbyVersion(), earlier.Fingerprint, earlier.Passerby)
}
