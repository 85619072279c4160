package load

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/tables"
)

const (
	builtinPrefix = "builtin:"
	manifestName  = "rulebook.toml"
)

var builtins = sync.OnceValue(func() files.FS { return files.Embedded(tables.FS) })

// location is a file or folder of the user's, or among the built-in rulebooks.
type location struct {
	fs   files.FS
	path string
}

func (l location) isBuiltin() bool { return l.fs == builtins() }

// locate resolves what a user wrote in the file from, or on the command line if from has no path.
func locate(written string, from location) location {
	if name, ok := strings.CutPrefix(written, builtinPrefix); ok {
		return location{builtins(), strings.ReplaceAll(ident.Of(name), "_", "-")}
	}
	if from.path == "" {
		return location{from.fs, filepath.Clean(written)}
	}
	return from.beside(written)
}

func (l location) beside(path string) location {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return location{l.fs, filepath.Clean(path)}
	}
	return location{l.fs, filepath.Join(filepath.Dir(l.path), path)}
}

func (l location) String() string {
	if l.isBuiltin() {
		return builtinPrefix + filepath.ToSlash(l.path)
	}
	return filepath.ToSlash(l.path)
}

// identity is the same for every path to one rulebook.
func (l location) identity() string {
	path := l.fs.Canonical(l.path)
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
func IsFolder(in files.FS, path string) bool {
	entries, _ := in.ReadDir(path)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isManifest(entry.Name()) })
}

// Builtins lists the names of the rulebooks that ship in the program.
func Builtins() (names []string) {
	entries, _ := builtins().ReadDir(".")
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
	if info, err := l.fs.Stat(l.path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not an ordinary file", l)
	}
	return nil
}

// rulebookFiles returns the rulebook that l names, and its files in path order. It tells visit of each folder.
func (l location) rulebookFiles(visit func(location)) (book location, found []location, err error) {
	if l.isBuiltin() && !slices.Contains(Builtins(), l.path) {
		return l, nil, fmt.Errorf("there is no %s; the built-in rulebooks are %s", diag.Cut(l.String()), builtinList())
	}
	info, err := l.fs.Stat(l.path)
	switch {
	case err != nil:
		return l, nil, err
	case !info.IsDir() && !isManifest(l.path):
		return l, []location{l}, nil
	case !info.IsDir():
		l.path = filepath.Dir(l.path)
	case !IsFolder(l.fs, l.path):
		return l, nil, fmt.Errorf("the folder %s has no %s", l, manifestName)
	}
	err = files.Walk(l.fs, l.path, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		at, inner := location{l.fs, path}, path != l.path
		hidden := inner && strings.HasPrefix(entry.Name(), ".")
		switch {
		case entry.IsDir() && (hidden || inner && IsFolder(l.fs, path)):
			return fs.SkipDir
		case entry.IsDir():
			visit(at)
		case !hidden && IsTOML(path):
			found = append(found, at)
			return at.mustBePlain()
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("the folder %s has no %s", l, manifestName)
	}
	return l, found, err
}
