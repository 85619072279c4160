package formats

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Files is the contents of files, by name.
type Files = map[string][]byte

// Options say what to generate.
type Options struct {
	Formats []Format
	Package string      // "" for one named after the book
	Paper   model.Paper // zero for each sheet's own

	EncodeByID bool // see golang.Options
}

// NewOptions checks options as a user gives them.
func NewOptions(formats []string, pkg, paper string) (options Options, err error) {
	options.Package = pkg
	options.Formats, err = ParseFormats(formats)
	if err != nil {
		return options, err
	}
	if pkg != "" && !golang.ValidPackage(pkg) {
		return options, fmt.Errorf("%q cannot name a Go package; use small letters and digits, such as %q", pkg, golang.PackageName(pkg))
	}
	if paper != "" {
		var ok bool
		options.Paper, ok = syntax.ParsePaper(paper)
		if !ok {
			return options, fmt.Errorf("%q is not a size of paper; write %s", paper, syntax.PaperHint)
		}
	}
	return options, nil
}

// job is one writer's work.
type job struct {
	mayRefuse bool
	run       func(*diag.List) Files
	files     Files
	diags     diag.List
}

// Book returns the files of a book. They are incomplete if it adds an error to diags.
func Book(book *model.Book, options Options, diags *diag.List) Files {
	jobs := plan(book, options)
	var group errgroup.Group
	var refused atomic.Bool // a job has found an error, so the rest of the work would be wasted
	group.SetLimit(workers(book))
	for _, j := range jobs {
		group.Go(func() error {
			if j.mayRefuse || !refused.Load() {
				j.files = j.run(&j.diags)
				j.run = nil // a sheet's document is freed when the last job that holds it is done
				refused.CompareAndSwap(false, j.diags.Errors() > 0)
			}
			return nil
		})
	}
	group.Wait()
	files := Files{}
	for _, j := range jobs {
		if j.mayRefuse || !refused.Load() { // so that the findings do not depend on which jobs had begun
			maps.Copy(files, j.files)
			j.diags.Drop(book.Allows)
			layout.DropRepeats(&j.diags)
			diags.Merge(&j.diags)
		}
	}
	return portable(files)
}

// workers returns how many writers may run at once. Each holds its own copy of the book, so a huge one gets one at a time.
func workers(book *model.Book) int {
	const huge, cellBytes = 100 << 20, 200
	size := 0
	for _, entry := range book.Entries {
		size += 10 * len(entry.Head().Text.Source)
	}
	for _, table := range book.Tables {
		size += cellBytes * len(table.Rows) * (1 + len(table.Rows[0].Cells))
	}
	if size > huge {
		return 1
	}
	return runtime.GOMAXPROCS(0)
}

// plan lists the jobs for the formats that are asked for, with those that may refuse the book first.
// Sheets come next, so that their documents are freed before the other files take up memory.
func plan(book *model.Book, options Options) []*job {
	documents := slice.Map(book.Sheets, func(sheet *model.Sheet) func() *doc.Document {
		return sync.OnceValue(func() *doc.Document { return present.Sheet(book, onPaper(sheet, options.Paper)) })
	})
	var first, sheets, rest []*job
	for _, w := range writers() {
		switch {
		case !slices.Contains(options.Formats, w.name):
		case w.mayRefuse:
			first = append(first, w.jobs(book, documents, options)...)
		case w.sheet != nil:
			sheets = append(sheets, w.jobs(book, documents, options)...)
		default:
			rest = append(rest, w.jobs(book, documents, options)...)
		}
	}
	return slices.Concat(first, sheets, rest)
}

func (w writer) jobs(book *model.Book, documents []func() *doc.Document, options Options) (jobs []*job) {
	add := func(run func(*diag.List) Files) { jobs = append(jobs, &job{mayRefuse: w.mayRefuse, run: run}) }
	switch {
	case w.file != nil:
		add(func(diags *diag.List) Files { return Files{w.fileNames[0]: w.file(book, diags)} })
	case w.files != nil:
		add(func(diags *diag.List) Files { return w.files(book, options, diags) })
	default:
		for _, document := range documents {
			add(func(diags *diag.List) Files { return w.sheet(sheet{Document: document(), book: book}, diags) })
		}
	}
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
