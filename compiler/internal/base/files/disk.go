package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Disk is all that this program may read on this computer.
type Disk struct{}

// Open is os.Open.
func (Disk) Open(path string) (fs.File, error) { return os.Open(path) }

// Stat is os.Stat.
func (Disk) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

// ReadDir is os.ReadDir.
func (Disk) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }

// Canonical returns the absolute path, with the links followed in as much of it as exists.
func (Disk) Canonical(path string) string {
	if strings.HasPrefix(filepath.Clean(path), "..") { // which leads from where the working folder really is
		working, _ := os.Getwd()
		path = filepath.Join(followLinks(working), path)
	}
	path, _ = filepath.Abs(path)
	return followLinks(path)
}

func followLinks(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(followLinks(parent), filepath.Base(path))
	}
	return path
}

// ErrOutside is the error for a path that leads out of a confined file system. It is the same whether or not a file is there.
var ErrOutside = errors.New("is outside the folder that may be read")

// Confined returns the part of the disk that is in a folder. No link leads out of it.
func Confined(folder string) (FS, error) {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	return confined{folder: Disk{}.Canonical(folder)}, root.Close()
}

type confined struct{ folder string }

func (confined) Canonical(path string) string { return Disk{}.Canonical(path) }

func (c confined) Open(path string) (fs.File, error) { return inside(c, path, fs.FS.Open) }

func (c confined) Stat(path string) (fs.FileInfo, error) { return inside(c, path, fs.Stat) }

func (c confined) ReadDir(path string) ([]fs.DirEntry, error) { return inside(c, path, fs.ReadDir) }

// inside does something at a path in the folder. Links are followed first, as os.Root refuses an absolute one even if
// it stays inside; os.Root then guards against a link that changes meanwhile.
func inside[T any](c confined, path string, do func(fs.FS, string) (T, error)) (result T, err error) {
	relative, err := filepath.Rel(c.folder, c.Canonical(path))
	if err != nil || !filepath.IsLocal(relative) {
		return result, &fs.PathError{Op: "open", Path: path, Err: ErrOutside}
	}
	root, err := os.OpenRoot(c.folder)
	if err != nil {
		return result, err
	}
	defer root.Close()
	result, err = do(root.FS(), filepath.ToSlash(relative))
	if errno, fromSystem := errors.AsType[syscall.Errno](err); fromSystem {
		return result, &fs.PathError{Op: "open", Path: path, Err: errno}
	} else if err != nil { // os.Root's own refusal, which has no exported name
		return result, &fs.PathError{Op: "open", Path: path, Err: ErrOutside}
	}
	return result, nil
}
