package open

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Pasted imports a file that is in memory, and checks it. The TOML is nil if the file has no table.
// chosen settles doubts: it maps the Place of a table to one of its Choices.
func Pasted(name string, data []byte, chosen map[string]string) (toml []byte, tables []importer.Table, findings *diag.List) {
	findings = &diag.List{}
	imported := importer.Import([]importer.Input{{Name: name, Data: data}}, importer.Options{Chosen: chosen}, findings)
	if imported.Root == nil {
		return nil, nil, findings
	}
	check.Tree(source.Stem(name), imported.Root, findings)
	return imported.TOML(), imported.Tables, findings
}

// Found is Path for one of a Folder's Imports, with the tables that it rolls on in the folder's other files.
// The result is nil if the file is not worth importing.
func Found(from files.FS, path string, folder *Neighbours) (*Result, error) {
	result := &Result{Paths: []string{path}}
	input, err := ReadInput(from, path)
	if err != nil {
		return result, err
	}
	input.Found = true
	options := importer.Options{Borrow: true}
	options.Beside = folder.Find
	imported := result.importAs(source.Stem(path), from, []importer.Input{input}, options)
	if imported.Used == nil {
		return nil, nil
	}
	if imported.Borrowed != nil { // their faults are reported once, with their own files
		var own diag.List
		for _, d := range result.Diags.Sorted() {
			if file := diag.SpanOf(d.At).File; file == nil || d.Code == diag.Cycle || !slices.Contains(imported.Borrowed, file.Name) {
				own.Add(d)
			}
		}
		result.Diags = own
	}
	return result, nil
}

// Prose reads a file with its text, or the files of a folder as the chapters of one book. The result is nil if they have nothing to print.
func Prose(from files.FS, path string, found []string) (*Result, error) {
	result := &Result{Paths: append([]string{path}, found...)}
	inputs, err := ReadInputs(from, path, InReadingOrder(found), &result.Diags)
	if err != nil || result.Diags.Errors() > 0 {
		return result, err
	}
	options := importer.Options{Title: TitleOf(from, path)}
	options.Prose, options.Beside = true, NewNeighbours(from, found).Find
	if result.importAs(source.Stem(from.Canonical(path)), from, inputs, options).Used == nil {
		return nil, nil
	}
	return result, nil
}

// TitleOf returns the title of the book that a folder makes.
func TitleOf(from files.FS, folder string) string {
	return ident.Title(filepath.Base(from.Canonical(folder)))
}

func (r *Result) importAs(name string, from files.FS, inputs []importer.Input, options importer.Options) *importer.Result {
	imported := importer.Import(inputs, options, &r.Diags)
	if imported.Root != nil {
		var ofSource diag.List
		ofSource.Merge(&r.Diags)
		attached := func(diags *diag.List) *load.Stack {
			stack := load.Tree(name, imported.Root, diags)
			stack.Attach(from, diags)
			return stack
		}
		r.reload = func(diags *diag.List) *load.Stack {
			diags.Merge(&ofSource)
			return attached(diags)
		}
		stack := attached(&r.Diags)
		r.Book, r.Paths = check.Stack(stack, &r.Diags), append(r.Paths, stack.Paths...)
	}
	return imported
}

// ReadInput reads a file for the importer, which refuses one that is over the limit.
func ReadInput(from files.FS, path string) (importer.Input, error) {
	data, err := files.Read(from, path, source.MaxBytes+1)
	return importer.Input{Name: filepath.ToSlash(path), Data: data}, err
}

// ReadInputs reads a file or, if it is a folder, those that were found in it.
func ReadInputs(from files.FS, path string, found []string, diags *diag.List) (inputs []importer.Input, err error) {
	if info, err := from.Stat(path); err != nil || !info.IsDir() {
		input, err := ReadInput(from, path)
		return []importer.Input{input}, err
	}
	size := 0
	for _, file := range found {
		input, err := ReadInput(from, file)
		if err != nil {
			return nil, err
		}
		input.Found = true
		if !importer.MayHaveTables(input) {
			continue
		}
		inputs, size = append(inputs, input), size+len(input.Data)
		if size > source.MaxBytes {
			diags.Errorf(diag.Limit, diag.Span{File: &source.File{Name: input.Name}}, "this file takes the import past the limit of 64 MiB").WithHint("import less at a time")
			return nil, nil
		}
	}
	return inputs, nil
}

var (
	digits     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })
	frontPage  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|/)(?:_?index|readme)\.\w+$`) })
	documentID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b_id"?: *["']?(\w+)`) })
)

// InReadingOrder sorts paths as the chapters of a book: a folder's index or README first, and 2 before 10.
func InReadingOrder(paths []string) []string {
	keys := map[string]string{}
	for _, path := range paths {
		key := frontPage().ReplaceAllString(strings.ToLower(filepath.ToSlash(path)), "$1")
		keys[path] = digits().ReplaceAllStringFunc(key, func(n string) string { return strings.Repeat("0", max(9-len(n), 0)) + n })
	}
	return slices.SortedStableFunc(slices.Values(paths), func(a, b string) int { return cmp.Compare(keys[a], keys[b]) })
}

// Neighbours finds, among some files, the one that a link or a Foundry result names. It is safe for concurrent use.
type Neighbours struct {
	from  files.FS
	index func() map[string]string
}

// NewNeighbours returns one that reads nothing until it is asked.
func NewNeighbours(from files.FS, paths []string) *Neighbours {
	return neighbours(from, func() []string { return paths })
}

// Beside returns the Neighbours in the folders of some files.
func Beside(from files.FS, paths ...string) *Neighbours {
	return neighbours(from, func() (all []string) {
		listed := map[string]bool{}
		for _, path := range paths {
			if folder := filepath.Dir(path); !listed[folder] {
				listed[folder] = true
				entries, _ := from.ReadDir(folder) // what cannot be read is reported as missing
				for _, entry := range entries {
					if entry.Type().IsRegular() && importer.Reads(entry.Name()) {
						all = append(all, filepath.Join(folder, entry.Name()))
					}
				}
			}
		}
		return all
	})
}

func neighbours(from files.FS, list func() []string) *Neighbours {
	return &Neighbours{from, sync.OnceValue(func() map[string]string {
		index := map[string]string{}
		for _, path := range slices.Backward(list()) {
			switch strings.ToLower(filepath.Ext(path)) {
			case ".md":
				index[strings.ToLower(source.Stem(path))] = path
			case ".json", ".db", ".yml", ".yaml":
				input, _ := ReadInput(from, path)
				file, _ := source.Decode(path, input.Data)
				if strings.Contains(file.Text, "range") || strings.Contains(file.Text, "results") {
					for _, m := range documentID().FindAllStringSubmatch(file.Text, -1) {
						index[strings.Clone(m[1])] = path
					}
				}
			}
		}
		return index
	})}
}

// Find returns the file that is the note with a name in small letters, or that has the Foundry table or result with an id.
func (n *Neighbours) Find(key string) (name string, data []byte) {
	path := n.index()[key]
	if path == "" {
		return "", nil
	}
	input, _ := ReadInput(n.from, path)
	return input.Name, input.Data
}
