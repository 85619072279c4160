package model

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/base/style"
)

// Pictures is what each ![words](path) in a rulebook shows, by its path.
type Pictures map[string][]NamedPicture

// NamedPicture is what a path leads to from one file.
type NamedPicture struct {
	In      *source.File
	Picture *style.Picture // nil if it cannot be printed
}

// Find returns the picture that a path names in the text written at an origin, or nil.
// A formula may have copied the text from another file, so any file's picture will do where this one has no such path.
func (p Pictures) Find(path string, origin diag.Origin) *style.Picture {
	named := p[path]
	if len(named) == 0 {
		return nil
	}
	own := 0
	if len(named) > 1 {
		file := diag.SpanOf(origin).File
		own = max(slices.IndexFunc(named, func(n NamedPicture) bool { return n.In == file }), 0)
	}
	return named[own].Picture
}
