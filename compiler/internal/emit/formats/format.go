// Package formats lists the kinds of output, and runs their writers over a book on all cores. Files are returned in memory.
package formats

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/emit/js"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// Format is the name of a kind of output, as --only takes it.
type Format string

// writer is all that is known of a format. It has one of sheet, file and files.
type writer struct {
	name      Format
	about     string // for completion
	isDefault bool

	// It makes either files with an extension, or files with fixed names. No id has a dot, so no table's file has such a name.
	extension string
	fileNames []string

	sheet func(sheet, *diag.List) Files // called for each sheet
	file  func(*model.Book, *diag.List) []byte
	files func(*model.Book, Options, *diag.List) Files

	mayRefuse bool                         // it can find errors, so it runs before the others
	same      func(old, fresh []byte) bool // whether two files that differ are as good as each other; nil for text
}

// writers is the one list of formats. Flags, help, completion and the manifest all read it.
func writers() []writer {
	return []writer{
		{name: "go", about: "a Go package", isDefault: true, extension: ".go", files: goPackage},
		{name: "md", about: "sheets in Markdown", isDefault: true, extension: ".md", sheet: markdownFiles},
		{name: "pdf", about: "sheets to print", isDefault: true, extension: ".pdf", sheet: pdfFiles, mayRefuse: true, same: pdf.Same},
		{name: "html", about: "sheets for a browser", isDefault: true, extension: ".html", sheet: htmlFile},
		{name: "js", about: "a JavaScript module, with TypeScript declarations", fileNames: []string{js.ModuleFile, js.DeclarationsFile}, files: withoutOptions(infallible(js.Module))},
		{name: "json", about: "the whole rulebook as data", fileNames: []string{"rulebook.tablec.json"}, file: infallible(export.JSON)},
		{name: "foundry", about: "roll tables for Foundry VTT", extension: ".json", files: withoutOptions(export.Foundry)},
		{name: "roll20", about: "roll tables for Roll20", fileNames: []string{"roll20.txt"}, file: export.Roll20},
		{name: "csv", about: "tables for a spreadsheet", extension: ".csv", files: withoutOptions(export.CSV)},
	}
}

func goPackage(book *model.Book, options Options, diags *diag.List) Files {
	return golang.Generate(book, golang.Options{Package: cmp.Or(options.Package, golang.PackageName(book.Name)), EncodeByID: options.EncodeByID}, diags)
}

func infallible[Made any](write func(*model.Book) Made) func(*model.Book, *diag.List) Made {
	return func(book *model.Book, _ *diag.List) Made { return write(book) }
}

func withoutOptions(write func(*model.Book, *diag.List) Files) func(*model.Book, Options, *diag.List) Files {
	return func(book *model.Book, _ Options, diags *diag.List) Files { return write(book, diags) }
}

// Names lists every format.
func Names() []string { return namesOf(func(writer) bool { return true }) }

// Defaults lists the formats that are built when none is asked for.
func Defaults() []string { return namesOf(func(w writer) bool { return w.isDefault }) }

func namesOf(wanted func(writer) bool) (names []string) {
	for _, w := range writers() {
		if wanted(w) {
			names = append(names, string(w.name))
		}
	}
	return names
}

// About says in a few words what a format is for.
func About(name string) string {
	return find(func(w writer) bool { return string(w.name) == name }).about
}

// find returns the first writer that is wanted, or the zero writer.
func find(wanted func(writer) bool) writer {
	for _, w := range writers() {
		if wanted(w) {
			return w
		}
	}
	return writer{}
}

// ParseFormats reads the names of formats. For none it returns the default ones.
func ParseFormats(names []string) (formats []Format, err error) {
	if len(names) == 0 {
		names = Defaults()
	}
	for _, name := range names {
		plain := strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(Names(), plain) {
			return nil, fmt.Errorf("there is no format %q; the formats are %s", name, diag.Join(Names(), "and"))
		}
		formats = append(formats, Format(plain))
	}
	return formats, nil
}

// FormatOf returns the format that makes files of a name, or "".
func FormatOf(file string) Format { return writerOf(file).name }

func writerOf(file string) writer {
	if style.IsCopyName(file) {
		return writerOf(".md") // for which pictures are copied
	}
	if w := find(func(w writer) bool { return slices.Contains(w.fileNames, file) }); w.name != "" {
		return w
	}
	return find(func(w writer) bool { return w.extension != "" && w.extension == path.Ext(file) })
}

// Same reports whether a file on disk is as good as one just generated.
func Same(file string, old, fresh []byte) bool {
	if bytes.Equal(old, fresh) {
		return true
	}
	if same := writerOf(file).same; same != nil {
		return same(old, fresh)
	}
	// Git may check text out with Windows line ends.
	unix := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(unix(old), unix(fresh))
}
