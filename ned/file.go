package ned

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is a parameter that names an input file. A relative path has already
// been joined to the folder of the scenario that gave it.
type File struct {
	Path string
	// FS holds the file; nil is the operating system's.
	FS fs.FS
}

// Resolve finds a path that was written at this origin.
func (o Origin) Resolve(path string) File {
	path = strings.ReplaceAll(path, `\`, "/") // as written on Windows
	if path == "" || filepath.IsAbs(path) {
		return File{Path: path}
	}
	return File{filepath.Join(o.Dir, path), o.FS}
}

// Origin is a line of the file, or the whole of it for line 0.
func (f File) Origin(line int) Origin {
	return Origin{File: f.Path, Line: line, Dir: filepath.Dir(f.Path), FS: f.FS}
}

// NEDFiles lists the NED files in and below a folder. A file lists itself.
func (f File) NEDFiles() (files []File, err error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close()); err != nil || !info.IsDir() {
		return []File{f}, err
	}
	folder := os.DirFS(f.Path)
	if f.FS != nil {
		if folder, err = fs.Sub(f.FS, filepath.ToSlash(f.Path)); err != nil {
			return nil, err
		}
	}
	err = fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && filepath.Ext(path) == ".ned" {
			files = append(files, File{filepath.Join(f.Path, path), f.FS})
		}
		return err
	})
	if err == nil && files == nil {
		err = fmt.Errorf("the folder %s has no .ned file", f.Path)
	}
	return files, err
}

// Open opens the file as it is.
func (f File) Open() (file fs.File, err error) {
	if f.FS == nil {
		file, err = os.Open(f.Path)
	} else {
		file, err = f.FS.Open(filepath.ToSlash(f.Path))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, &openError{f.Path, failure.Err}
	}
	return file, err
}

type openError struct {
	path string
	err  error
}

func (e *openError) Error() string { return "cannot open " + e.path + ": " + e.err.Error() }
func (e *openError) Unwrap() error { return e.err }

// OpenText opens the file as UTF-8 text. A byte-order mark is dropped, and
// makes UTF-16 readable too.
func (f File) OpenText() (io.ReadCloser, error) {
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), file}, nil
}

// ReadText reads all of OpenText, and refuses more than limit bytes.
func (f File) ReadText(limit int64) (string, error) {
	file, err := f.OpenText()
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err == nil && int64(len(text)) > limit {
		err = fmt.Errorf("%s is larger than the limit of %d MiB", f.Path, limit>>20)
	}
	return string(text), errors.Join(err, file.Close())
}
