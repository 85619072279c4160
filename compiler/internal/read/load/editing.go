package load

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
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
