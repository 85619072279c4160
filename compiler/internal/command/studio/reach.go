package studio

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// reach is the file system of one rulebook: the folder that was opened, and the bases that the rulebook had then.
// What is typed or pasted later cannot widen it.
type reach struct {
	inside, disk files.FS
	bases        map[string]bool // the canonical paths of their files and folders
}

func (s *Studio) reachOf(path string) *reach {
	r := &reach{inside: s.inside, disk: s.Disk, bases: map[string]bool{}}
	stack, err := load.Open(r, path, &diag.List{})
	if err != nil || stack.Top() < 0 || stack.Manifest().Get("extends") == nil {
		return r
	}
	extends := stack.Manifest().Get("extends")
	base := load.BaseOf(filepath.FromSlash(extends.Span().File.Name), extends.String())
	if info, err := s.Disk.Stat(base); base == "" || err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return r
	}
	if stack, err := load.Open(s.Disk, base, &diag.List{}); err == nil {
		for _, read := range stack.Paths {
			r.bases[s.Disk.Canonical(read)] = true
		}
	}
	return r
}

// of returns the file system that answers for a path. A base that is a folder may gain files.
func (r *reach) of(path string) files.FS {
	path = r.disk.Canonical(path)
	if r.bases[path] || load.IsTOML(path) && r.bases[filepath.Dir(path)] {
		return r.disk
	}
	return r.inside
}

func (r *reach) Open(path string) (fs.File, error)          { return r.of(path).Open(path) }
func (r *reach) Stat(path string) (fs.FileInfo, error)      { return r.of(path).Stat(path) }
func (r *reach) ReadDir(path string) ([]fs.DirEntry, error) { return r.of(path).ReadDir(path) }
func (r *reach) Canonical(path string) string               { return r.disk.Canonical(path) }

// shallow hides what lies deep in a folder or cannot be read, since the folder may be someone's whole home.
type shallow struct {
	files.FS
	folder string
}

func (s shallow) ReadDir(path string) ([]fs.DirEntry, error) {
	const deepest = 2
	if inner, _ := filepath.Rel(s.folder, path); strings.Count(inner, string(filepath.Separator)) >= deepest {
		return nil, nil
	}
	entries, _ := s.FS.ReadDir(path)
	return entries, nil
}
