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
)

// Result is what came of reading one rulebook.
type Result struct {
	Book  *model.Book // nil if there are errors
	Diags diag.List
	Paths []string // the files and folders on disk that it depends on

	reload func(*diag.List) *load.Stack // reads it again, keeping what it can of damaged files
}

// Draft returns what can be printed in spite of faults: the sound items as usual, and the others as they were typed.
// It is nil if there is nothing to print.
func (r *Result) Draft() *model.Draft {
	switch {
	case r.Book != nil:
		return model.NewDraft(r.Book)
	case r.reload == nil:
		return nil
	}
	var found diag.List
	return check.Draft(r.reload(&found), &found)
}

// Path reads and checks a rulebook, or a file that the importer reads. An error means that it could not be read at all.
func Path(from files.FS, path string) (*Result, error) { return checked(from, path, check.Stack) }

// Proved is Path with the long search of check.Proved.
func Proved(from files.FS, path string) (*Result, error) { return checked(from, path, check.Proved) }

func checked(from files.FS, path string, checkStack func(*load.Stack, *diag.List) *model.Book) (*Result, error) {
	result := &Result{Paths: []string{path}}
	info, err := from.Stat(path)
	switch isOther := err == nil && info.Mode().IsRegular() && !load.IsTOML(path) && !isMisnamed(path); {
	case isOther && importer.Reads(path):
		input, err := ReadInput(from, path)
		if err == nil {
			var options importer.Options
			options.Beside = Beside(from, path).Find
			result.importAs(source.Stem(path), from, []importer.Input{input}, options)
		}
		return result, err
	case isOther && filepath.Ext(path) != "" && !looksLikeRulebook(from, path):
		return result, fmt.Errorf("%s is neither a rulebook (.toml) nor a kind of file that tablec imports; save it as .csv, .xlsx, .md or .txt", path)
	}
	stack, err := load.Open(from, path, &result.Diags)
	result.Paths = stack.Paths
	if err == nil {
		stack.Disposable = !stack.HasPatches()
		result.Book = checkStack(stack, &result.Diags)
		result.reload = func(diags *diag.List) *load.Stack {
			salvaged, _ := load.Salvage(from, path, diags) // if it has gone since, the draft is empty
			return salvaged
		}
	}
	for _, d := range result.Diags.Sorted() {
		if d.Example != nil {
			d.Example.Rulebook = path
		}
	}
	return result, err
}

// Parse checks a file that is in memory. Its name tells its kind.
func Parse(from files.FS, name string, data []byte) *Result {
	result := &Result{}
	if !load.IsTOML(name) && importer.Reads(name) {
		result.importAs(source.Stem(name), from, []importer.Input{{Name: name, Data: data}}, importer.Options{})
	} else {
		result.Book = check.Stack(load.Text(from, name, data, &result.Diags), &result.Diags)
	}
	return result
}
