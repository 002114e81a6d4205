package results

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a result file being written. Write errors are reported by Close.
type File struct {
	*bufio.Writer
	// Path is the file's final name.
	Path string
	// OmitIfEmpty leaves no file if nothing is written.
	OmitIfEmpty bool

	target, temporary  string
	omitted, mustBeNew bool
	open               *os.File
	err                error
}

const bufferSize = 16 << 10

func (f *File) openTemporary(makeFolder func(string) error) (err error) {
	if info, statErr := os.Stat(f.Path); statErr == nil && !info.Mode().IsRegular() {
		// Renaming would replace a device or a pipe, not write to it.
		f.open, err = os.OpenFile(f.Path, os.O_WRONLY, 0)
	} else {
		if linked, linkErr := filepath.EvalSymlinks(f.Path); linkErr == nil {
			f.target = linked
		}
		if err := makeFolder(filepath.Dir(f.target)); err != nil {
			return err
		}
		f.temporary = filepath.Join(filepath.Dir(f.target), ".partial-"+rand.Text()[:12])
		f.open, err = os.OpenFile(f.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	f.Writer = bufio.NewWriterSize(f.open, bufferSize)
	return err
}

// Explain gives an error from writing the file's final name. It keeps nil.
func (f *File) Explain(err error) error {
	if err == nil {
		return nil
	}
	return cannotWrite(f.Path, err)
}

func cannotWrite(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Close writes out the file. It gets its name when the run has succeeded.
func (f *File) Close() error {
	if f.open == nil {
		return f.err
	}
	err := f.Flush()
	if info, statErr := f.open.Stat(); statErr == nil && info.Size() == 0 {
		f.omitted = f.OmitIfEmpty
	}
	f.err = f.Explain(cmp.Or(err, f.open.Close()))
	f.open, f.Writer = nil, nil
	return f.err
}

func (f *File) checkNew() error {
	if f.mustBeNew && exists(f.Path) {
		return fmt.Errorf("%s is already there; choose another folder, or replace it with --overwrite", f.Path)
	}
	return nil
}

func (f *File) takeName() error {
	if f.temporary == "" || f.omitted {
		return nil
	}
	if err := os.Rename(f.temporary, f.target); err != nil {
		return err
	}
	f.temporary = ""
	return nil
}
