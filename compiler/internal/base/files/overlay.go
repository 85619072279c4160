package files

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Overlay returns a file system in which texts, by path, stand in for files that need not exist, nor need their folders.
// The caller must not change the bytes afterwards.
func Overlay(under FS, texts map[string][]byte) FS {
	o := &overlay{FS: under, texts: map[string][]byte{}, folders: map[string]map[string]bool{}}
	for path, text := range texts {
		path = under.Canonical(path)
		o.texts[path] = text
		for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
			if o.folders[folder] == nil {
				o.folders[folder] = map[string]bool{}
			}
			o.folders[folder][path] = true
		}
	}
	return o
}

type overlay struct {
	FS
	texts   map[string][]byte
	folders map[string]map[string]bool // what each holds on the way to a text
}

func (o *overlay) info(canonical string) unsavedInfo {
	text, isText := o.texts[canonical]
	return unsavedInfo{name: filepath.Base(canonical), size: int64(len(text)), isFolder: !isText}
}

func (o *overlay) Open(path string) (fs.File, error) {
	canonical := o.Canonical(path)
	if text, isText := o.texts[canonical]; isText {
		return unsavedFile{bytes.NewReader(text), o.info(canonical)}, nil
	}
	return o.FS.Open(path)
}

func (o *overlay) Stat(path string) (fs.FileInfo, error) {
	canonical := o.Canonical(path)
	if _, isText := o.texts[canonical]; isText || o.folders[canonical] != nil {
		return o.info(canonical), nil
	}
	return o.FS.Stat(path)
}

func (o *overlay) ReadDir(path string) ([]fs.DirEntry, error) {
	entries, err := o.FS.ReadDir(path)
	canonical := o.Canonical(path)
	unsaved := o.folders[canonical]
	if unsaved == nil {
		return entries, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return unsaved[filepath.Join(canonical, entry.Name())] })
	for inner := range unsaved {
		entries = append(entries, fs.FileInfoToDirEntry(o.info(inner)))
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

type unsavedFile struct {
	*bytes.Reader
	info unsavedInfo
}

func (f unsavedFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f unsavedFile) Close() error               { return nil }

type unsavedInfo struct {
	name     string
	size     int64
	isFolder bool
}

func (i unsavedInfo) Name() string       { return i.name }
func (i unsavedInfo) Size() int64        { return i.size }
func (i unsavedInfo) IsDir() bool        { return i.isFolder }
func (i unsavedInfo) ModTime() time.Time { return time.Time{} }
func (i unsavedInfo) Sys() any           { return nil }

func (i unsavedInfo) Mode() fs.FileMode {
	if i.isFolder {
		return fs.ModeDir | 0o555
	}
	return 0o444
}
