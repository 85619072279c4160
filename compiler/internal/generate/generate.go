// Package generate runs the writers over a book, on all cores, and returns their files in memory.
package generate

import (
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tablec/tablec/compiler/internal/diag"
	"github.com/tablec/tablec/compiler/internal/doc"
	"github.com/tablec/tablec/compiler/internal/export"
	"github.com/tablec/tablec/compiler/internal/gogen"
	"github.com/tablec/tablec/compiler/internal/html"
	"github.com/tablec/tablec/compiler/internal/layout"
	"github.com/tablec/tablec/compiler/internal/markdown"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/pdf"
	"github.com/tablec/tablec/compiler/internal/present"
	"github.com/tablec/tablec/compiler/internal/syntax"
)

// Files is the contents of files, by name.
type Files = map[string][]byte

// Options say what to generate.
type Options struct {
	Formats []Format
	Package string      // "" for one named after the book
	Paper   model.Paper // zero for each sheet's own
}

// NewOptions checks options as a user gives them.
func NewOptions(formats []string, pkg, paper string) (options Options, err error) {
	if options.Formats, err = ParseFormats(formats); err != nil {
		return options, err
	}
	if options.Package = pkg; pkg != "" && !gogen.ValidPackage(pkg) {
		return options, fmt.Errorf("%q cannot name a Go package; use small letters and digits, such as %q", pkg, gogen.PackageName(pkg))
	}
	if paper != "" {
		var ok bool
		if options.Paper, ok = syntax.ParsePaper(paper); !ok {
			return options, fmt.Errorf("%q is not a size of paper; write %s", paper, syntax.PaperHint)
		}
	}
	return options, nil
}

// job is one writer's work.
type job struct {
	run   func(*diag.List) Files
	files Files
	diags diag.List
}

// Book returns the files of a book. They are incomplete if it adds an error to diags.
func Book(book *model.Book, options Options, diags *diag.List) Files {
	jobs := plan(book, options)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, j := range jobs {
		group.Go(func() error {
			j.files = j.run(&j.diags)
			return nil
		})
	}
	group.Wait()
	files := Files{}
	for _, j := range jobs {
		maps.Copy(files, j.files)
		j.diags.Drop(book.Allows)
		diags.Merge(&j.diags)
	}
	return files
}

func plan(book *model.Book, options Options) (jobs []*job) {
	add := func(format Format, run func(*diag.List) Files) {
		if slices.Contains(options.Formats, format) {
			jobs = append(jobs, &job{run: run})
		}
	}
	for _, sheet := range book.Sheets {
		document := sync.OnceValue(func() *doc.Document { return present.Sheet(book, onPaper(sheet, options.Paper)) })
		add(PDF, func(diags *diag.List) Files { return Files{sheet.ID + ".pdf": printed(document(), diags)} })
		add(Markdown, func(*diag.List) Files { return Files{sheet.ID + ".md": markdown.Write(document())} })
		add(HTML, func(*diag.List) Files { return Files{sheet.ID + ".html": html.Write(document())} })
	}
	add(Go, func(diags *diag.List) Files {
		return gogen.Generate(book, cmp.Or(options.Package, gogen.PackageName(book.Name)), diags)
	})
	add(JSON, func(*diag.List) Files { return Files{jsonFile: export.JSON(book)} })
	add(Foundry, func(diags *diag.List) Files { return export.Foundry(book, diags) })
	add(Roll20, func(diags *diag.List) Files { return Files{roll20File: export.Roll20(book, diags)} })
	add(CSV, func(diags *diag.List) Files { return export.CSV(book, diags) })
	return jobs
}

// onPaper returns a sheet on other paper, the same way up.
func onPaper(sheet *model.Sheet, paper model.Paper) *model.Sheet {
	if paper == (model.Paper{}) {
		return sheet
	}
	moved := *sheet
	moved.Paper = paper.Turned(sheet.Paper.Width > sheet.Paper.Height || paper.Width > paper.Height)
	moved.Margin = min(moved.Margin, min(paper.Width, paper.Height)/3)
	return &moved
}

func printed(document *doc.Document, diags *diag.List) []byte {
	frames := layout.Set(document, diags)
	if frames == nil {
		return nil
	}
	data, err := pdf.Write(frames)
	if err != nil {
		diags.Errorf(diag.BadFont, document.Origin, "sheet %s cannot be written as a PDF: %v", document.ID, err).
			WithHint("if the sheet has a font of its own, try another")
	}
	return data
}
