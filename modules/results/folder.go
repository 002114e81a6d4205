// Package results takes what a run produces: files, which appear whole or not
// at all, and recorded figures. The packages below it are the file formats.
package results

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// Folder is the service through which modules write files. Until Commit they
// have hidden names, so a report under its own name is always complete.
type Folder struct {
	// Dir, if set, takes all files, whatever places the modules ask for.
	Dir string
	// Without Dir, files that ask for no place go to a new folder Parent/Name or,
	// so as to keep earlier results, Parent/Name-2 and so on. Without a Parent
	// they go to the working folder.
	Parent, Name string
	// Confined makes that new folder take all files, as Dir would.
	Confined bool
	// Overwrite lets CreateNew replace a file.
	Overwrite bool
	// DryRun only notes the names.
	DryRun bool

	home     string
	files    []*File
	taken    map[string]bool
	made     []string // folders, parents first
	obsolete []string
}

// Home is the folder for files that ask for no place.
func (f *Folder) Home() (string, error) {
	switch {
	case f.Dir != "" || f.Parent == "":
		return f.Dir, nil
	case f.home != "":
		return f.home, nil
	case !filepath.IsLocal(f.Name) || filepath.Clean(f.Name) == ".":
		return "", fmt.Errorf("the name %q does not lead to a folder inside %s", f.Name, f.Parent)
	}
	home := filepath.Join(f.Parent, f.Name)
	if !f.DryRun {
		var err error
		if home, err = f.makeNumbered(home); err != nil {
			return "", cannotWrite(home, err)
		}
	}
	f.home = home
	return home, nil
}

// makeNumbered leaves the choice to Mkdir, so two processes never get one folder.
func (f *Folder) makeNumbered(base string) (string, error) {
	if err := f.makeAll(filepath.Dir(base)); err != nil {
		return base, err
	}
	for dir, number := base, 2; ; dir, number = base+"-"+strconv.Itoa(number), number+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			f.made = append(f.made, dir)
			return dir, err
		}
	}
}

// makeAll is MkdirAll that remembers which folders were not there.
func (f *Folder) makeAll(dir string) error {
	at := len(f.made)
	for each := dir; !exists(each) && each != filepath.Dir(each); each = filepath.Dir(each) {
		f.made = slices.Insert(f.made, at, each)
	}
	return os.MkdirAll(dir, 0o777)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (f *Folder) takesAll() bool { return f.Dir != "" || f.Confined }

// Create opens a file by its name within a folder; the folder may be empty. The
// name may come from a scenario, so it must stay inside the folder.
func (f *Folder) Create(dir, name string) (_ *File, err error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the file name %q leads out of the result folder", name)
	}
	if dir == "" || f.takesAll() {
		if dir, err = f.Home(); err != nil {
			return nil, err
		}
	}
	return f.create(filepath.Join(dir, name))
}

// CreateAt opens a file by a path that the user gave for it. Under Dir a path
// that would lead elsewhere keeps only its last part.
func (f *Folder) CreateAt(path string) (*File, error) {
	switch {
	case !f.takesAll():
		return f.create(filepath.Clean(path))
	case !filepath.IsLocal(path):
		path = filepath.Base(path)
	}
	return f.Create("", path)
}

// CreateNew opens a file in Home under a name that the user did not choose, and
// so may have given to a file of their own. It refuses to replace one.
func (f *Folder) CreateNew(name string) (*File, error) {
	file, err := f.Create("", name)
	if err != nil {
		return nil, err
	}
	file.mustBeNew = !f.Overwrite && !f.DryRun
	return file, file.checkNew()
}

func (f *Folder) create(path string) (*File, error) {
	if f.taken[path] && path != os.DevNull {
		return nil, fmt.Errorf("two reports would write %s", path)
	}
	if f.taken == nil {
		f.taken = map[string]bool{}
	}
	f.taken[path] = true
	file := &File{Path: path, target: path}
	if f.DryRun {
		file.Writer = bufio.NewWriter(io.Discard)
	} else if err := file.openTemporary(f.makeAll); err != nil {
		return nil, cannotWrite(path, err)
	}
	f.files = append(f.files, file)
	return file, nil
}

// Supersede has Commit remove files of an earlier run, in this order, before the
// new ones get their names.
func (f *Folder) Supersede(paths ...string) { f.obsolete = append(f.obsolete, paths...) }

// Paths lists the final names of the files, but for the closed ones that are omitted.
func (f *Folder) Paths() (paths []string) {
	for _, file := range f.files {
		if !file.omitted {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// CloseFiles writes out the files created so far.
func (f *Folder) CloseFiles() error {
	for _, file := range f.files {
		if err := file.Close(); err != nil {
			return err
		}
	}
	return nil
}

// Commit gives the files their names in order of creation, once all are
// completely written.
func (f *Folder) Commit() error {
	if err := f.CloseFiles(); err != nil || f.DryRun {
		return err
	}
	for _, file := range f.files {
		// Another process may have finished in the same folder meanwhile.
		if err := file.checkNew(); err != nil {
			return err
		}
	}
	for _, path := range f.obsolete {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, file := range f.files {
		if err := file.takeName(); err != nil {
			return err
		}
	}
	f.made, f.obsolete = nil, nil
	f.Discard()
	return nil
}

// Discard removes the files that have not been committed, and the folders that
// were made for them.
func (f *Folder) Discard() {
	// These are leftovers; failing to remove one changes no result.
	for _, file := range f.files {
		_ = file.Close()
		if file.temporary != "" {
			_ = os.Remove(file.temporary)
		}
	}
	for _, dir := range slices.Backward(f.made) {
		_ = os.Remove(dir) // stays if someone else has put a file there
	}
	f.made = nil
}
