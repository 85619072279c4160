// Package layout places a document on pages.
//
// Text is measured once (measure.go) into blocks (block.go), each of which has a height for any width and type size
// (sizing.go, columns.go). A page is the best way to cut a rectangle among a run of blocks (guillotine.go), and
// pages are filled in turn (paginate.go). A screen searches for the largest type that fits its pages (fit.go); a
// reference sheet takes the pages that it needs (flow.go), once what no page could hold is split (oversize.go).
// Only then is anything drawn. All arithmetic is on whole numbers.
package layout

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// Set lays out a document. It returns nil after reporting an error.
func Set(d *doc.Document, diags *diag.List) *frame.Document {
	if cellsIn(d) > maxCells {
		diags.Errorf(diag.Limit, d.Origin, "sheet %q has more than 1,500,000 cells, which is too many for a PDF", d.ID).WithHint(tooLongHint)
		return nil
	}
	family := readFonts(d.Style.Font, diags)
	if family == nil {
		return nil
	}
	j := newJob(d, family, diags)
	pages := j.plan(diags)
	if pages == nil {
		return nil
	}
	return j.draw(pages)
}

// maxCells bounds the memory that setting a document takes, since its pages are only counted once all is measured.
const maxCells = 1_500_000

func cellsIn(d *doc.Document) (cells int) {
	for _, section := range d.Sections {
		for _, b := range section.Blocks {
			if b.Table != nil {
				cells += len(b.Table.Rows) * len(b.Table.Columns)
			}
		}
	}
	return cells
}

// job is a document, measured.
type job struct {
	doc      *doc.Document
	measurer *measurer
	paper    paper
	margins  margins
	runs     [][]*block // one for each panel, or else a single one
}

func newJob(d *doc.Document, family *fonts.Family, diags *diag.List) *job {
	j := &job{doc: d, paper: newPaper(d.Page)}
	j.measurer = newMeasurer(family, j.paper.longestWord(), diags)
	j.margins = j.measureMargins()
	run := j.measurer.untitled(d.Intro, d.Origin)
	for _, section := range d.Sections {
		if !d.Page.Panels && section.Title != "" && len(section.Blocks) > 0 {
			run = append(run, j.measurer.banner(section))
		}
		for _, b := range section.Blocks {
			run = append(run, j.measurer.block(b))
		}
		if d.Page.Panels {
			j.runs, run = append(j.runs, run), nil
		}
	}
	if len(j.runs) == 0 {
		j.runs = [][]*block{run}
	}
	return j
}

// plan decides what goes where, or reports why it can't and returns nil.
func (j *job) plan(diags *diag.List) []*page {
	switch {
	case !j.paper.usable() || j.room() <= 0:
		j.reportNoRoom(diags)
		return nil
	case len(j.runs) > maxPages || j.doc.Page.Count > maxPages:
		j.reportTooLong(diags)
		return nil
	case j.paper.fitted:
		return j.planScreen(diags)
	}
	if j.doc.Page.PreferOne {
		if one := j.fit(j.runs[0], 1); one != nil {
			return one
		}
	}
	return j.planFlow(diags)
}

func readFonts(font *style.Font, diags *diag.List) *fonts.Family {
	family := &fonts.Family{}
	if font == nil {
		return family
	}
	files := [...]struct {
		key string
		ttf []byte
	}{
		0:                         {"regular", font.Regular},
		fonts.Bold:                {"bold", font.Bold},
		fonts.Italic:              {"italic", font.Italic},
		fonts.Bold | fonts.Italic: {"bold_italic", font.BoldItalic},
	}
	for style, file := range files {
		if style != 0 && file.ttf == nil {
			continue
		}
		face, err := fonts.Parse(file.ttf)
		if err != nil {
			diags.Errorf(diag.BadFont, font.Origin, "the %s font can't be used: %v", file.key, err).
				WithHint("use a TrueType font, whose file ends in .ttf; most free fonts offer one")
			return nil
		}
		family.Own[style] = face
	}
	return family
}
