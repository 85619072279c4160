// Package compiler is tablec for Go programs: load a rulebook, look up and roll its tables, get exact odds, and generate its files.
//
// A program whose rules are fixed when it is built is better served by the package that `tablec build` generates.
package compiler

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// Rulebook is a rulebook that has passed its checks. It never changes, and may be used from several goroutines.
type Rulebook struct {
	Name, Title string
	Items       []Item       // in the order written
	Warnings    []Diagnostic // what `tablec check` would warn of

	book *model.Book
}

// Item is a table, an enum, a procedure, a check, a note or a sheet.
type Item struct {
	ID, Title string
	Kind      string // the word in its heading, such as "table"
}

// Diagnostic is one finding. Lines and columns count from 1, columns in characters.
type Diagnostic struct {
	Severity      string // "error" or "warning"
	Code          string // such as "gap"
	File          string
	Line, Column  int
	Message, Hint string
}

// String returns the finding as FILE:LINE:COL: severity: message [code].
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]", d.File, d.Line, d.Column, d.Severity, d.Message, d.Code)
}

// Error is the error for faults in a rulebook, in an expression or in a roll.
type Error struct {
	Diagnostics []Diagnostic // in file order, warnings too

	text string
}

// Error returns the findings as `tablec check` prints them.
func (e *Error) Error() string { return e.text }

// findings returns the diagnostics of a list, and an *Error if any is an error.
func findings(diags *diag.List) (all []Diagnostic, err error) {
	r := report.New(diags)
	for _, f := range r.Findings {
		all = append(all, Diagnostic{string(f.Severity), string(f.Code), f.File, f.Line, f.Column, f.Message, f.Hint})
	}
	if r.Errors > 0 {
		err = &Error{all, strings.TrimSuffix(string(r.Text(false)), "\n")}
	}
	return all, err
}

// placed turns a fault in a roll into an *Error.
func placed(err error) error {
	var diags diag.List
	if play.Diagnose(err, &diags) {
		_, err = findings(&diags)
	}
	return err
}

// Load reads a .toml file, a rulebook's folder, "builtin:NAME", or any file that `tablec import` reads.
// If the rules have faults, the error is an [*Error].
func Load(path string) (*Rulebook, error) {
	result, err := open.Path(files.Disk{}, path)
	if err != nil {
		return nil, err
	}
	return newRulebook(result)
}

// Parse is [Load] for one file in memory. The name tells its kind, and is where paths in it start from.
func Parse(name string, data []byte) (*Rulebook, error) {
	return newRulebook(open.Parse(files.Disk{}, name, data))
}

func newRulebook(result *open.Result) (*Rulebook, error) {
	warnings, err := findings(&result.Diags)
	if err != nil {
		return nil, err
	}
	book := result.Book
	r := &Rulebook{Name: book.Name, Title: book.Title, Warnings: warnings, book: book}
	for _, entry := range book.Entries {
		r.Items = append(r.Items, Item{entry.Head().ID, entry.Head().Title, model.KindOf(entry)})
	}
	return r, nil
}

var errNotLoaded = errors.New("this Rulebook did not come from Load or Parse")

// Options are the flags of `tablec build`.
type Options struct {
	Only    []string // formats; default: go, md, pdf and html
	Package string   // default: named after the rulebook
	Paper   string   // default: each sheet's own

	EncodeByID bool // the Go package saves values by id, in gob, SQL and JSON
}

// Generate returns the files that `tablec build` would write, by name, and its warnings. It writes nothing.
func (r *Rulebook) Generate(options Options) (map[string][]byte, []Diagnostic, error) {
	checked, err := formats.NewOptions(options.Only, options.Package, options.Paper)
	if err != nil {
		return nil, nil, err
	}
	if r.book == nil {
		return nil, nil, errNotLoaded
	}
	checked.EncodeByID = options.EncodeByID
	var diags diag.List
	files := formats.Book(r.book, checked, &diags)
	warnings, err := findings(&diags)
	if err != nil {
		return nil, nil, err
	}
	return files, warnings, nil
}
