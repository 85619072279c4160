package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

const (
	maxPages = model.MaxPages
	// flowColumn is the narrowest that the columns of a flowing sheet are.
	flowColumn em = 24_000
	// A sheet has contents once it has more pages and more items than these.
	pagesWithoutContents = 3
	itemsWithoutContents = 7
)

// planFlow sets the blocks in columns, on as many pages as they need.
func (j *job) planFlow(diags *diag.List) []*page {
	size := j.paper.textSize()
	columns := min(max(int(ems(j.paper.live.W, size)/flowColumn), 1), 12)
	p := j.pager(method{units: columns, badnessWeight: 1}, size, maxPages)
	p.room, p.cut = func(page int) length { return j.body(page == 0).H }, true
	blocks := j.splitOversize(j.runs[0], size)
	if contents := j.contents(); len(contents.table.rows) > itemsWithoutContents {
		short := p
		short.most = pagesWithoutContents
		if short.fit(blocks) == nil {
			blocks = slices.Insert(blocks, min(len(j.doc.Intro), 1), j.splitOversize([]*block{contents}, size)...)
		}
	}
	pages, rest := p.paginate(append(blocks, j.splitOversize(j.margins.overrun, size)...))
	switch {
	case len(rest) > 0 && len(pages) == maxPages:
		j.reportTooLong(diags)
		return nil
	case len(rest) > 0:
		j.reportNoRoom(diags)
		return nil
	case len(pages) == 0:
		return p.fit(nil)
	}
	pages[len(pages)-1].loose = true
	for _, later := range pages[1:] {
		later.title = runningTitle
	}
	return pages
}

// contents returns a list of the items, with room for their page numbers.
func (j *job) contents() *block {
	quiet := newMeasurer(j.measurer.family, j.measurer.longestWord, new(diag.List)) // the headings have given the warnings
	b := quiet.block(&doc.Block{Title: "Contents"})
	b.wide = true
	b.table = table{bare: true, columns: []column{{align: doc.Left}, {align: doc.Right}}}
	number := quiet.plain("0000", 0, nil)
	for _, item := range j.runs[0] {
		if item.id != "" {
			name := quiet.text(doc.Text{{Text: item.name, Ref: item.id}}, 0, nil)
			b.table.rows = append(b.table.rows, []cell{{text: name}, {text: number, pageOf: item.id}})
		}
	}
	b.table.surveyColumns()
	return b
}
