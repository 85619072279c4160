// Package files is the file system that rules are read from: the disk, a part of it, files that ship in the
// program, or text that is not yet saved.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
)

// FS is a file system. Unlike an fs.FS, it takes paths as a user types them: absolute, or from the working folder.
// Two values are equal only if they are the same file system, and any may be used from several goroutines.
type FS interface {
	Open(path string) (fs.File, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error) // sorted by name
	// Canonical returns the same text for all paths to one file, whether or not it exists.
	Canonical(path string) string
}

// Read returns a file's bytes, or the first `most` if it is longer.
func Read(from FS, path string, most int64) ([]byte, error) {
	file, err := from.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), most)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, most))
	return data.Bytes(), err
}

// Walk is fs.WalkDir, and tells visit each path as the operating system spells it.
func Walk(in FS, folder string, visit fs.WalkDirFunc) error {
	return fs.WalkDir(in, filepath.ToSlash(folder), func(path string, entry fs.DirEntry, err error) error {
		return visit(filepath.Clean(path), entry, err)
	})
}

// Reason words an error of a file system without the name of the system call.
func Reason(err error) string {
	pathError, ok := errors.AsType[*fs.PathError](err)
	switch {
	case !ok:
		return err.Error()
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Sprintf("there is no file or folder %s", filepath.ToSlash(pathError.Path))
	case errors.Is(err, ErrOutside):
		return fmt.Sprintf("%s %v", filepath.ToSlash(pathError.Path), pathError.Err)
	}
	return fmt.Sprintf("%s: %v", filepath.ToSlash(pathError.Path), pathError.Err)
}

// Embedded returns the files that ship in the program.
func Embedded(shipped fs.FS) FS { return &embedded{shipped} }

type embedded struct{ shipped fs.FS }

func (e *embedded) Open(path string) (fs.File, error) { return e.shipped.Open(e.Canonical(path)) }

func (e *embedded) Stat(path string) (fs.FileInfo, error) {
	return fs.Stat(e.shipped, e.Canonical(path))
}

func (e *embedded) ReadDir(path string) ([]fs.DirEntry, error) {
	return fs.ReadDir(e.shipped, e.Canonical(path))
}

func (e *embedded) Canonical(path string) string { return filepath.ToSlash(filepath.Clean(path)) }
