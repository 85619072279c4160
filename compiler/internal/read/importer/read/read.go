// Package read finds the grids of cells in a file of another format. It knows the formats, and nothing of what tables mean.
package read

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Format is a kind of file.
type Format uint8

// The formats.
const (
	Unknown Format = iota
	Markdown
	HTML
	CSV
	TSV
	Workbook
	Text
	Foundry
)

// FormatOf returns the format that a file's extension names.
func FormatOf(name string) Format {
	extension := strings.ToLower(path.Ext(name))
	for format, all := range [...]string{Markdown: ".md .markdown", HTML: ".html .htm", CSV: ".csv", TSV: ".tsv", Workbook: ".xlsx .xlsm", Text: ".txt", Foundry: ".json .db .yml .yaml"} {
		if slices.Contains(strings.Fields(all), extension) {
			return Format(format)
		}
	}
	return Unknown
}

// reader is the reading of one file.
type reader struct {
	file   *source.File
	diags  *diag.List
	budget *grid.Budget
	Options
	grid.Page
	byID map[string]*tree.Node // Foundry's documents
}

// Options says what to read besides a file's own tables.
type Options struct {
	Prose bool
	// Beside, which may be nil, returns another file that has a Foundry document or is an Obsidian note, by its id or its name.
	Beside func(key string) (name string, data []byte)
}

// File returns what a file holds, in the order written, and reports what keeps it from being read.
func File(name string, data []byte, options Options, budget *grid.Budget) grid.Page {
	r := &reader{file: &source.File{Name: name}, diags: budget.Diags, budget: budget, Options: options, Page: grid.Page{Title: source.Stem(name)}, byID: map[string]*tree.Node{}}
	switch format := FormatOf(name); {
	case format == Unknown:
		r.refuse("tablec does not read this kind of file").
			WithHint("it imports .md, .html, .csv, .tsv, .xlsx, .txt and Foundry's .json, .db and .yml")
	case len(data) > source.MaxBytes:
		r.diags.Errorf(diag.Limit, r.span(0, 0), "this file is larger than the limit of 64 MiB").WithHint("split it into smaller files")
	case format == Workbook:
		r.workbook(data)
	case !r.decode(data):
	case format == Foundry:
		r.foundry()
	case strings.Count(r.file.Text, "\n") > 2_000_000: // which alone would fill the memory
		r.diags.Errorf(diag.Limit, r.span(0, 0), "this file has more lines than the limit of 2,000,000").WithHint("split it into smaller files")
	case format == Markdown:
		r.markdown()
	case format == HTML:
		r.html(r.newOutline(), 0, len(r.file.Text), len(r.file.Text))
	case format == Text:
		r.pasted()
	default:
		r.delimited(format)
	}
	return r.Page
}

func (r *reader) decode(data []byte) bool {
	file, encoding := source.Decode(r.file.Name, data)
	switch kind, hint := disguise(data); {
	case kind != "":
		r.misnamed(kind, hint)
	case encoding == source.Binary:
		r.misnamed("not text", "save it again as text, in UTF-8")
	case encoding == source.UTF32:
		r.refuse("this file is in UTF-32, which tablec does not read").WithHint("save it again as UTF-8")
	default:
		r.file = file
		return true
	}
	return false
}

// disguise recognises, by its first bytes, a file that no text reader should try.
func disguise(data []byte) (kind, hint string) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("PK\x03\x04"):
		return "a workbook or another zip archive", "if it is a workbook, give it a name that ends in .xlsx"
	case starts("\xd0\xcf\x11\xe0"):
		return "an old Office file, or one with a password", "open it, and save it as .xlsx with no password"
	case starts("%PDF-"):
		return "a PDF", "copy its tables into a .txt file"
	case starts(`{\rtf`):
		return "rich text (RTF)", "save it again as plain text"
	}
	return "", ""
}

func (r *reader) misnamed(kind, hint string) {
	r.refuse("this file's name ends in %s, but it is %s", path.Ext(r.file.Name), kind).WithHint("%s", hint)
}

// refuse reports a fault of the whole file.
func (r *reader) refuse(format string, args ...any) *diag.Diagnostic {
	return r.diags.Errorf(diag.BadFile, r.span(0, 0), format, args...)
}

func (r *reader) tooDeep(at int) {
	r.diags.Errorf(diag.Limit, r.span(at, at), "this is nested deeper than the limit of 100").WithHint("copy the tables into a plainer file")
}

func (r *reader) span(from, to int) diag.Span { return diag.Span{File: r.file, Start: from, End: to} }

// trim narrows from..to of the file to leave out the space at its ends.
func (r *reader) trim(from, to int) (int, int) {
	text := r.file.Text[from:to]
	from = to - len(strings.TrimLeftFunc(text, grid.IsSpace))
	return from, from + len(strings.TrimFunc(text, grid.IsSpace))
}

// addCell appends a cell to a row, unless the import is past its limits.
func (r *reader) addCell(row *grid.Row, cell grid.Cell) bool {
	if !r.budget.Spend(1, len(cell.Plain), cell.At) {
		return false
	}
	row.Cells = append(row.Cells, cell)
	return true
}

// line is a line of the file, without the space at its ends.
type line struct {
	text string
	from int
}

func (l line) to() int { return l.from + len(l.text) }

func (r *reader) line(from, to int) line {
	from, to = r.trim(from, to)
	return line{r.file.Text[from:to], from}
}
