// Package importer turns tables in other formats into a rulebook. Package read finds the cells in a file,
// infer finds the tables among the cells, and this package names them and makes a document of them.
package importer

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/chapters"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/importer/read"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Input is a file to import.
type Input struct {
	Name  string
	Data  []byte
	Found bool // it was only come across in a folder, and is passed over unless it has tables or looks as if it should
}

// Options says how to import. The zero Options reads the tables of the inputs alone.
type Options struct {
	read.Options
	Borrow bool              // also take from Beside the tables that links roll on
	Chosen map[string]string // by the Place of a table: dice, "bands", "thresholds", "names" or "plain"
	Title  string            // of a book of several files
}

// Result is a rulebook, with every value placed in its own file.
type Result struct {
	Root     *tree.Node // nil if there is no table
	Tables   []Table
	Used     []string // the inputs that were not passed over
	Borrowed []string // the other files that tables were taken from
	comments toml.Comments
}

// Table says how a table was read.
type Table struct {
	ID, Place string
	Reading   string           // dice, "list", or another value of Options.Chosen
	Doubt     *diag.Diagnostic // its warning, or nil
	Choices   []string         // the readings that the doubt is between
}

// TOML returns the rulebook as text.
func (r *Result) TOML() []byte { return toml.Write(r.Root, r.comments) }

// Reads reports whether a file's extension is that of a format that can be imported.
func Reads(fileName string) bool { return read.FormatOf(fileName) != read.Unknown }

// Import makes one rulebook of all the inputs.
func Import(inputs []Input, options Options, diags *diag.List) *Result {
	result, budget := &Result{}, &grid.Budget{}
	var tables []*infer.Table
	var pages []grid.Page
	var barren []Input
	for _, in := range inputs {
		if in.Found && !MayHaveTables(in) {
			continue
		}
		budget.Diags = &diag.List{}
		page := read.File(in.Name, in.Data, options.Options, budget)
		found := infer.Tables(page, options.Chosen, budget)
		if in.Found && !budget.Overdrawn() && !isWanted(in, page, found, budget.Diags) {
			continue
		}
		diags.Merge(budget.Diags)
		result.Used, tables, pages = append(result.Used, in.Name), append(tables, found...), append(pages, page)
		if budget.Overdrawn() {
			return result
		} else if len(found)+len(page.Passages)+budget.Diags.Errors() == 0 {
			barren = append(barren, in)
		}
	}
	hasProse := slices.ContainsFunc(pages, func(page grid.Page) bool { return len(page.Passages) > 0 })
	for _, in := range barren {
		reportBarren(in, len(tables) > 0 || hasProse, diags)
	}
	if options.Borrow && options.Beside != nil {
		tables = result.borrow(tables, options.Options)
	}
	if len(tables) == 0 && !hasProse {
		return result
	}
	w := newWriter(tables, diag.Span{File: &source.File{Name: result.Used[0]}}, diags)
	result.Root, result.comments = w.root, w.comments
	placed := map[*grid.Grid][]chapters.Table{}
	for i, t := range tables {
		result.Tables = append(result.Tables, Table{w.names[i].id, t.Place, cmp.Or(t.Key.Dice, infer.Readings[t.Key.Kind]), t.Doubt, t.Choices})
		table := chapters.Table{ID: w.names[i].id}
		if t.Key.Kind == model.Rolled {
			table.Title = cmp.Or(t.Shown, t.Title)
		}
		placed[t.Of] = append(placed[t.Of], table)
	}
	if options.Prose {
		chapters.Add(w.root, options.Title, pages, placed, func(title string) string { return w.ids.claim(tableID(title)) })
	}
	return result
}

// borrow adds the tables in other files that links lead to. Those files report their own findings.
func (r *Result) borrow(tables []*infer.Table, options read.Options) []*infer.Table {
	budget, settled, elsewhere := &grid.Budget{Diags: &diag.List{}}, map[string]bool{}, map[string]*infer.Table{}
	for _, t := range tables {
		for _, anchor := range t.Anchors {
			settled[anchor] = true
		}
	}
	for i := 0; i < len(tables); i++ {
		for cell := range tables[i].Of.Cells() {
			for _, link := range cell.Links {
				if settled[link.Target] {
					continue
				}
				settled[link.Target] = true
				key, _, _ := strings.Cut(link.Target, "^")
				if name, data := options.Beside(key); data != nil && !slices.Contains(r.Used, name) && !slices.Contains(r.Borrowed, name) {
					r.Borrowed = append(r.Borrowed, name)
					for _, t := range slices.Backward(infer.Tables(read.File(name, data, options, budget), nil, budget)) {
						for _, anchor := range t.Anchors {
							elsewhere[anchor] = t
						}
					}
				}
				if t := elsewhere[link.Target]; t != nil && !slices.Contains(tables, t) {
					t.Minor, t.ID, tables = true, "", append(tables, t)
				}
			}
		}
	}
	return tables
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

var foundryKeys = grid.Pattern(`(?m)(?:"results"|^ *results) ?:`)

// MayHaveTables spares the reading of other programs' data, and of what Excel leaves beside an open workbook.
func MayHaveTables(in Input) bool {
	if read.FormatOf(in.Name) != read.Foundry {
		return Reads(in.Name) && !strings.HasPrefix(source.Stem(in.Name), "~$")
	}
	file, _ := source.Decode(in.Name, in.Data)
	has := func(word string) bool { return strings.Contains(file.Text, word) }
	return has("results") && (has("range") || has("weight") || has("formula")) && foundryKeys().MatchString(file.Text)
}

func isWanted(in Input, page grid.Page, tables []*infer.Table, diags *diag.List) bool {
	if read.FormatOf(in.Name) != read.Text {
		return len(tables) > 0 || diags.Errors() > 0 || len(page.Passages) > 0 && read.FormatOf(in.Name) == read.Markdown
	}
	// The numbered clauses of a licence are no table.
	lines := bytes.Count(in.Data, []byte("\n"))
	return slices.ContainsFunc(tables, func(t *infer.Table) bool {
		isRange := func(row infer.Row) bool { return strings.Contains(row.Key.Plain, "-") }
		return t.Key.Kind == model.Rolled && (!t.Key.Guessed || slices.ContainsFunc(t.Rows, isRange) || 3*len(t.Rows) >= lines)
	})
}
