// Package layout places a document on pages.
//
// Text is measured once (measure.go) into blocks (block.go), each of which has a height for any width and type size
// (sizing.go, columns.go). A screen's page is the best way to cut a rectangle among a run of blocks (guillotine.go), and
// it searches for the largest type that fits its pages (fit.go). A book or a reference runs down the columns of as many
// pages as it needs (flow.go, band.go), once what no page could hold is split (oversize.go). Cards stand in a grid
// (cards.go). Only then is anything drawn. All arithmetic is on whole numbers.
package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// Set lays out a document. It returns nil after reporting an error.
func Set(d *doc.Document, diags *diag.List) *frame.Document {
	frames, _ := Fit(d, diags)
	return frames
}

// Fit is Set, and also returns as data what it reports as not fitting.
func Fit(d *doc.Document, diags *diag.List) (*frame.Document, []Overflow) {
	if cellsIn(d) > maxCells {
		diags.Errorf(diag.Limit, d.Origin, "sheet %q has more than 1,500,000 cells, which is too many for a PDF", d.ID).WithHint(tooLongHint)
		return nil, nil
	}
	family := readFonts(d.Style.Font, diags)
	if family == nil {
		return nil, nil
	}
	if d.Page.Card != (doc.Size{}) {
		return setCards(d, family, diags)
	}
	j := newJob(d, family, false, diags)
	pages, overfull := j.plan(diags)
	if overfull != nil {
		j = newJob(d, family, true, new(diag.List))
		pages, overfull = j.plan(diags)
	}
	switch {
	case overfull != nil:
		return nil, j.reportOverflow(overfull, diags)
	case pages == nil:
		return nil, nil
	}
	return j.draw(pages), nil
}

// maxCells bounds the memory that setting a document takes, since its pages are only counted once all is measured.
const maxCells = 1_500_000

func cellsIn(d *doc.Document) (cells int) {
	for _, section := range d.Sections {
		for _, b := range section.Blocks {
			if b.Table != nil {
				cells += len(b.Table.Rows) * len(b.Table.Columns)
			}
			for _, p := range b.Intro {
				if p.Table != nil {
					cells += len(p.Table.Rows) * len(p.Table.Columns)
				}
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
	cover    *cover     // nil if it has none
	runs     [][]*block // one for each panel, or else a single one
	intro    []*block   // the sheet's own text, with which the first run starts
	// tight gives up whatever costs room for the sake of looks, for a screen that does not fit otherwise.
	tight bool
}

func newJob(d *doc.Document, family *fonts.Family, tight bool, diags *diag.List) *job {
	j := &job{doc: d, paper: newPaper(d.Page), tight: tight}
	j.measurer = newMeasurer(d, family, j.paper.longestWord(), diags)
	j.measurer.chips = j.measurer.chips && !tight
	j.margins = j.measureMargins()
	j.measurer.tallestPicture = max(iconHeight, ems(j.room()/6, j.paper.textSize()))
	if tight {
		j.measurer.tallestPicture = iconHeight
	}
	j.intro = j.measurer.untitled(d.Intro, d.Origin)
	if d.Cover && j.paper.usable() && !j.paper.fitted {
		j.cover = j.measureCover()
		j.intro = j.measurer.quiet().untitled(j.cover.rest, d.Origin) // the whole of it has given the warnings
	}
	run := slices.Clone(j.intro)
	for i, section := range d.Sections {
		run = append(run, j.measurer.section(section, i, !d.Page.Panels)...)
		if d.Page.Panels {
			j.runs, run = append(j.runs, run), nil
		}
	}
	if len(j.runs) == 0 {
		keepWithTables(run)
		j.runs = [][]*block{run}
	}
	return j
}

// sizes returns the sizes of a page whose text is of a given size.
func (j *job) sizes(body length) sizes {
	s := newSizes(body, j.paper.minFont)
	s.figure, s.tight = j.room()/2, j.tight
	s.boxed = j.paper.fitted && !j.tight && j.doc.Style.Theme == style.Classic
	if j.tight {
		s.figure, s.rowPad = j.room()/8, -s.of(cellPadY*7/4)
	}
	return s
}

// plan decides what goes where. If it can't, it returns the runs that overflow, or else reports why.
func (j *job) plan(diags *diag.List) (pages []*page, overfull []int) {
	switch {
	case !j.paper.usable() || j.room() <= 0:
		j.reportNoRoom(diags)
		return nil, nil
	case len(j.runs) > maxPages || j.doc.Page.Count > maxPages:
		reportTooLong(j.doc, diags)
		return nil, nil
	case j.paper.fitted:
		return j.planScreen()
	}
	if j.doc.Page.PreferOne {
		if one := j.fit(j.runs[0], 1); one != nil {
			return j.harmonize(one), nil
		}
	}
	return j.planFlow(diags), nil
}

func readFonts(font *style.Font, diags *diag.List) *fonts.Family {
	family := &fonts.Family{}
	if font == nil {
		return family
	}
	files := [...]struct {
		key  string
		data []byte
	}{
		0:                         {"regular", font.Regular},
		fonts.Bold:                {"bold", font.Bold},
		fonts.Italic:              {"italic", font.Italic},
		fonts.Bold | fonts.Italic: {"bold_italic", font.BoldItalic},
	}
	for style, file := range files {
		if style != 0 && file.data == nil {
			continue
		}
		faces, err := fonts.ParseFamily(file.data, font.Family, fonts.Style(style))
		if err != nil {
			diags.Errorf(diag.BadFont, font.Origin, "the %s font can't be used: %v", file.key, err).
				WithHint("use a font whose file ends in .ttf, .otf or .ttc; most free fonts offer one")
			return nil
		}
		for other, face := range faces {
			if face != nil && (other == style || family.Own[other] == nil) {
				family.Own[other] = face
			}
		}
	}
	return family
}
