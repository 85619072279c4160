package load

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/tables"
)

const (
	builtinPrefix = "builtin:"
	manifestName  = "rulebook.toml"
)

// location is a file or folder on disk, or among the built-in rulebooks.
type location struct {
	path    string
	builtin bool
}

// locate resolves what a user wrote in the file from, or with a zero from on the command line.
func locate(written string, from location) location {
	if name, ok := strings.CutPrefix(written, builtinPrefix); ok {
		return location{strings.ReplaceAll(ident.Of(name), "_", "-"), true}
	}
	if from == (location{}) {
		return location{path: filepath.Clean(written)}
	}
	return from.beside(written)
}

func (l location) beside(path string) location {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return location{path: filepath.Clean(path)}
	}
	return location{filepath.Join(filepath.Dir(l.path), path), l.builtin}
}

func (l location) String() string {
	if l.builtin {
		return builtinPrefix + filepath.ToSlash(l.path)
	}
	return filepath.ToSlash(l.path)
}

// identity is the same for every path to one rulebook.
func (l location) identity() string {
	if l.builtin {
		return l.String()
	}
	path, _ := filepath.Abs(l.path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	if isManifest(path) {
		return filepath.Dir(path)
	}
	return path
}

// baseName returns the default name of the rulebook here.
func (l location) baseName() string {
	path, _ := filepath.Abs(l.path)
	name := filepath.Base(path)
	if IsTOML(name) {
		return name[:len(name)-len(".toml")]
	}
	return name
}

func (l location) isManifestOf(folder location) bool {
	return isManifest(l.path) && filepath.Dir(l.path) == folder.path
}

func isManifest(path string) bool { return strings.EqualFold(filepath.Base(path), manifestName) }

// IsTOML reports whether a file's name ends in .toml, in any case.
func IsTOML(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// IsBuiltin reports whether a path names a rulebook that ships in the program.
func IsBuiltin(path string) bool { return strings.HasPrefix(path, builtinPrefix) }

// IsFolder reports whether a path is a folder with a rulebook.toml.
func IsFolder(path string) bool {
	entries, _ := os.ReadDir(path)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isManifest(entry.Name()) })
}

// Builtins lists the names of the rulebooks that ship in the program.
func Builtins() (names []string) {
	entries, _ := tables.FS.ReadDir(".")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func builtinList() string {
	names := Builtins()
	for i := range names {
		names[i] = builtinPrefix + names[i]
	}
	return diag.Join(names, "and")
}

func nearestBuiltin(written string) string {
	return ident.Nearest(strings.TrimPrefix(written, builtinPrefix), Builtins())
}

// mustBePlain keeps a rulebook from naming a device or a pipe, which could block for ever.
func (l location) mustBePlain() error {
	if info, err := os.Stat(l.path); !l.builtin && err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", l)
	}
	return nil
}

func (l location) read(most int64) ([]byte, error) {
	if l.builtin {
		return tables.FS.ReadFile(filepath.ToSlash(l.path))
	}
	return ReadAtMost(l.path, most)
}

// ReadAtMost reads a file, or its first bytes if it is longer.
func ReadAtMost(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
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

// rulebookFiles returns the rulebook that l names, and its files in path order. It tells visit of each folder.
func (l location) rulebookFiles(visit func(location)) (book location, files []location, err error) {
	var folder fs.FS
	if l.builtin {
		if !slices.Contains(Builtins(), l.path) {
			return l, nil, fmt.Errorf("there is no %s; the built-in rulebooks are %s", diag.Cut(l.String()), builtinList())
		}
		folder, _ = fs.Sub(tables.FS, l.path)
	} else {
		info, err := os.Stat(l.path)
		switch {
		case err != nil:
			return l, nil, err
		case !info.IsDir() && !isManifest(l.path):
			return l, []location{l}, nil
		case !info.IsDir():
			l.path = filepath.Dir(l.path)
		case !IsFolder(l.path):
			return l, nil, fmt.Errorf("the folder %s has no %s", l, manifestName)
		}
		folder = os.DirFS(l.path)
	}
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		at := location{filepath.Join(l.path, name), l.builtin}
		hidden := name != "." && err == nil && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (hidden || name != "." && !l.builtin && IsFolder(at.path)):
			return fs.SkipDir
		case entry.IsDir():
			visit(at)
		case !hidden && IsTOML(name):
			files = append(files, at)
			return at.mustBePlain()
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("the folder %s has no %s", l, manifestName)
	}
	return l, files, err
}
