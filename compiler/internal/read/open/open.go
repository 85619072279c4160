// Package open finds the rulebooks at a path, and sends each through the loader or the importer to the checker.
package open

import (
	"fmt"
	"path/filepath"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Result is what came of reading one rulebook.
type Result struct {
	Book  *model.Book // nil if there are errors
	Diags diag.List
	Paths []string // the files and folders on disk that it depends on
}

// Path reads and checks a rulebook, or a file that the importer reads. An error means that it could not be read at all.
func Path(from files.FS, path string) (*Result, error) {
	result := &Result{Paths: []string{path}}
	info, err := from.Stat(path)
	switch isOther := err == nil && info.Mode().IsRegular() && !load.IsTOML(path) && !isMisnamed(path); {
	case isOther && importer.Reads(path):
		input, err := ReadInput(from, path)
		if err == nil {
			result.imported(input)
		}
		return result, err
	case isOther && filepath.Ext(path) != "" && !looksLikeRulebook(from, path):
		return result, fmt.Errorf("%s is neither a rulebook (.toml) nor a kind of file that tablec imports; save it as .csv, .xlsx, .md or .txt", path)
	}
	stack, err := load.Open(from, path, &result.Diags)
	result.Paths = stack.Paths
	if err == nil {
		result.Book = check.Stack(stack, &result.Diags)
	}
	return result, err
}

// Found is Path for one of a Folder's Imports. The result is nil if the file is not worth importing.
func Found(from files.FS, path string) (*Result, error) {
	result := &Result{Paths: []string{path}}
	input, err := ReadInput(from, path)
	if err != nil {
		return result, err
	}
	root, wanted := importer.ReadFound(input, &result.Diags)
	if !wanted {
		return nil, nil
	}
	result.checkImported(input.Name, root)
	return result, nil
}

// Parse checks a file that is in memory. Its name tells its kind.
func Parse(from files.FS, name string, data []byte) *Result {
	result := &Result{}
	if !load.IsTOML(name) && importer.Reads(name) {
		result.imported(importer.Input{Name: name, Data: data})
	} else {
		result.Book = check.Stack(load.Text(from, name, data, &result.Diags), &result.Diags)
	}
	return result
}

func (r *Result) imported(input importer.Input) {
	r.checkImported(input.Name, importer.Read([]importer.Input{input}, &r.Diags))
}

func (r *Result) checkImported(fileName string, root *tree.Node) {
	if root != nil {
		r.Book = check.Tree(source.Stem(fileName), root, &r.Diags)
	}
}

// ReadInput reads a file for the importer, which refuses one that is over the limit.
func ReadInput(from files.FS, path string) (importer.Input, error) {
	data, err := files.Read(from, path, source.MaxBytes+1)
	return importer.Input{Name: filepath.ToSlash(path), Data: data}, err
}
