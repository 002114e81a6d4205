// Package results takes what a run produces: files, which appear whole or not
// at all, and figures for the summary.
package results

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Folder is the service through which modules write files. Until Commit they
// have hidden names, so a report under its own name is always complete.
type Folder struct {
	// Dir, if set, takes all files, whatever places the modules ask for.
	Dir string
	// Fallback names the folder for files that ask for no place. It is called
	// when the first of them is created.
	Fallback func() (string, error)
	// DryRun only notes the names.
	DryRun bool

	files []*File
	taken map[string]bool
}

// File is a result file being written. Write errors are reported by Close.
type File struct {
	*bufio.Writer
	// Path is the file's final name.
	Path string
	// OmitIfEmpty leaves no file if nothing is written.
	OmitIfEmpty bool

	target, temporary string
	omitted           bool
	open              *os.File
}

// Create opens a file by its name within a folder; the folder may be empty. The
// name may come from a scenario, so it must stay inside the folder.
func (f *Folder) Create(dir, name string) (_ *File, err error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the file name %q leads out of the result folder", name)
	}
	switch {
	case f.Dir != "":
		dir = f.Dir
	case dir == "" && f.Fallback != nil:
		if dir, err = f.Fallback(); err != nil {
			return nil, err
		}
	}
	return f.create(filepath.Join(dir, name))
}

// CreateAt opens a file by a path that the user gave for it. Under Dir a path
// that would lead elsewhere keeps only its last part.
func (f *Folder) CreateAt(path string) (*File, error) {
	if f.Dir != "" && !filepath.IsLocal(path) {
		return f.Create("", filepath.Base(path))
	}
	return f.create(filepath.Join(f.Dir, path))
}

const bufferSize = 64 << 10

func (f *Folder) create(path string) (_ *File, err error) {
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
	} else if err := file.openTemporary(); err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	f.files = append(f.files, file)
	return file, nil
}

func (f *File) openTemporary() (err error) {
	if info, statErr := os.Stat(f.Path); statErr == nil && !info.Mode().IsRegular() {
		// Renaming would replace a device or a pipe, not write to it.
		f.open, err = os.OpenFile(f.Path, os.O_WRONLY, 0)
	} else {
		if linked, linkErr := filepath.EvalSymlinks(f.Path); linkErr == nil {
			f.target = linked
		}
		if err := os.MkdirAll(filepath.Dir(f.target), 0o777); err != nil {
			return err
		}
		f.temporary = filepath.Join(filepath.Dir(f.target), ".partial-"+rand.Text()[:12])
		f.open, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	f.Writer = bufio.NewWriterSize(f.open, bufferSize)
	return err
}

func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// Close writes out the file. It gets its name when the run has succeeded.
func (f *File) Close() error {
	if f.open == nil {
		return nil
	}
	err := f.Flush()
	if info, statErr := f.open.Stat(); statErr == nil && info.Size() == 0 {
		f.omitted = f.OmitIfEmpty
	}
	err = cmp.Or(err, f.open.Close())
	if f.open, f.Writer = nil, nil; err != nil {
		return fmt.Errorf("cannot write %s: %w", f.Path, cause(err))
	}
	return nil
}

// Paths lists the final names of the files.
func (f *Folder) Paths() (paths []string) {
	for _, file := range f.files {
		if !file.omitted {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// Commit gives all files their names, once all are completely written.
func (f *Folder) Commit() error {
	for _, file := range f.files {
		if err := file.Close(); err != nil {
			return err
		}
	}
	for _, file := range f.files {
		if file.temporary == "" || file.omitted {
			continue
		}
		if err := os.Rename(file.temporary, file.target); err != nil {
			return err
		}
		file.temporary = ""
	}
	f.Discard()
	return nil
}

// Discard removes the files that have not been committed.
func (f *Folder) Discard() {
	for _, file := range f.files {
		// These are leftovers; failing to remove one changes no result.
		_ = file.Close()
		if file.temporary != "" {
			_ = os.Remove(file.temporary)
		}
	}
}
