package manifest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/passerby-sim/passerby/modules/results"
	"github.com/passerby-sim/passerby/ned"
	"github.com/passerby-sim/passerby/ned/scenario"
)

// MakeWay refuses a folder that holds an earlier run, unless it may be
// overwritten. Then the files of that run go when the new ones come, so that the
// two never mix; those that the new run reads are spared.
func MakeWay(folder *results.Folder, sc *scenario.Scenario, plan *ned.Plan) error {
	if folder.Dir == "" {
		return nil
	}
	earlier, err := Read(folder.Dir)
	switch {
	case errors.Is(err, ErrNone):
		return nil
	case !folder.Overwrite:
		return fmt.Errorf("%s holds the results of an earlier run; choose another folder, or replace them with --overwrite", folder.Dir)
	}
	folder.Supersede(filepath.Join(folder.Dir, FileName))
	if earlier == nil { // an unreadable manifest does not say what else is its run's
		return nil
	}
	inputs := inputsOf(sc, plan)
	for _, name := range earlier.Files {
		path := earlier.File(name).Path
		info, err := os.Lstat(path)
		if err == nil && info.Mode().IsRegular() && filepath.IsLocal(name) && !slices.ContainsFunc(inputs, sameAs(info)) {
			folder.Supersede(path)
		}
	}
	return nil
}

func sameAs(info os.FileInfo) func(ned.File) bool {
	return func(file ned.File) bool {
		other, err := os.Stat(file.Path)
		return err == nil && file.FS == nil && os.SameFile(info, other)
	}
}
