// Package importer turns tables in other formats into a rulebook. Package read finds the cells in a file,
// infer finds the tables among the cells, this package names them and writes them as a document, and tidy as TOML.
package importer

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/importer/read"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Input is a file to import.
type Input struct {
	Name string
	Data []byte
}

// Reads reports whether a file's extension is that of a format that can be imported.
func Reads(fileName string) bool { return read.FormatOf(fileName) != read.Unknown }

// Read returns one rulebook document for all the inputs, with every value placed in its own file, or nil if they have no table.
func Read(inputs []Input, diags *diag.List) *tree.Node {
	root, _ := document(inputs, diags)
	return root
}

// Import is Read, and gives the document as TOML too.
func Import(inputs []Input, diags *diag.List) (root *tree.Node, text []byte) {
	root, comments := document(inputs, diags)
	if root == nil {
		return nil, nil
	}
	return root, toml.Write(root, comments)
}

func document(inputs []Input, diags *diag.List) (*tree.Node, toml.Comments) {
	budget := &grid.Budget{Diags: diags}
	var tables []*infer.Table
	var barren []Input
	for _, in := range inputs {
		before := diags.Errors()
		found := tablesOf(in, budget)
		if budget.Overdrawn() {
			return nil, nil
		}
		tables = append(tables, found...)
		if len(found) == 0 && diags.Errors() == before {
			barren = append(barren, in)
		}
	}
	for _, in := range barren {
		reportBarren(in, len(tables) > 0, diags)
	}
	if len(tables) == 0 {
		return nil, nil
	}
	return write(tables, diags)
}

func tablesOf(in Input, budget *grid.Budget) []*infer.Table {
	return infer.Tables(read.File(in.Name, in.Data, budget), budget)
}

func reportBarren(in Input, othersHaveTables bool, diags *diag.List) {
	report := diags.Errorf
	if othersHaveTables {
		report = diags.Warnf
	}
	hint := "a table has a row for each result, with its number or name in the first cell"
	switch read.FormatOf(in.Name) {
	case read.Markdown:
		hint = "a table has a header such as | d6 | Result |, then a line of |---|---|, then its rows"
	case read.Text:
		hint = `a table is a title, then lines such as "1-2 Goblins" or "3. Wolves"`
	case read.Foundry:
		hint = "tablec reads the JSON of a Foundry roll table: right-click the table there, and choose Export Data"
	}
	report(diag.BadFile, diag.Span{File: &source.File{Name: in.Name}}, "no table was found in this file").WithHint("%s", hint)
}

// HasTables reports whether a file that was only come across in a folder has tables, or looks as if it should have.
func HasTables(in Input) bool {
	_, wanted := search(in, &diag.List{})
	return wanted
}

// ReadFound is HasTables and Read in one pass over a file. diags must be empty, and means nothing unless the file is wanted.
func ReadFound(in Input, diags *diag.List) (root *tree.Node, wanted bool) {
	tables, wanted := search(in, diags)
	if wanted && len(tables) > 0 {
		root, _ = write(tables, diags)
	}
	return root, wanted
}

func search(in Input, diags *diag.List) (tables []*infer.Table, wanted bool) {
	format := read.FormatOf(in.Name)
	if format == read.Unknown || strings.HasPrefix(source.Stem(in.Name), "~$") { // what Excel leaves beside an open workbook
		return nil, false
	}
	tables = tablesOf(in, &grid.Budget{Diags: diags})
	switch format {
	case read.Foundry:
		text, _ := source.Decode(in.Name, in.Data)
		has := func(name string) bool { return strings.Contains(text.Text, `"`+name+`"`) }
		return tables, len(tables) > 0 || diags.Errors() > 0 && has("results") && (has("range") || has("weight") || has("formula"))
	case read.Text:
		lines := bytes.Count(in.Data, []byte("\n"))
		return tables, slices.ContainsFunc(tables, func(t *infer.Table) bool { return looksMeant(t, lines) })
	}
	return tables, len(tables) > 0 || diags.Errors() > 0
}

// looksMeant tells a table in a text file from the numbered clauses of a licence.
func looksMeant(t *infer.Table, linesInFile int) bool {
	isRange := func(row infer.Row) bool { return strings.Contains(row.Key.Plain, "-") }
	return t.Key.Kind == model.Rolled && (!t.Key.Guessed || slices.ContainsFunc(t.Rows, isRange) || 3*len(t.Rows) >= linesInFile)
}
