package load

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// FilesOf lists the files of the rulebook at a path, in the order in which they are read, without those of its bases.
func FilesOf(from files.FS, path string) ([]string, error) {
	_, found, err := locate(path, location{fs: from}).rulebookFiles(func(location) {})
	return slice.Map(found, func(file location) string { return file.path }), err
}

// Decode returns the text of a rulebook's file, or nil if it reports that the file's encoding is not accepted.
func Decode(name string, data []byte, diags *diag.List) *source.File {
	file, encoding := source.Decode(name, data)
	if !acceptEncoding(file, encoding, diags) {
		return nil
	}
	return file
}

// OwnFiles returns the names of the files of the rulebook that was opened.
func (s *Stack) OwnFiles() []string {
	return slice.Map(s.layers[s.Top()].files, func(file *source.File) string { return file.Name })
}

// Manifest returns what stands under [rulebook] in the rulebook that was opened, or nil.
func (s *Stack) Manifest() *tree.Node { return s.layers[s.Top()].manifest }

// BaseOf returns the path of the rulebook that a file extends, or "" for a built-in.
func BaseOf(file, extends string) string {
	if base := locate(extends, location{path: file}); !base.isBuiltin() {
		return base.path
	}
	return ""
}
