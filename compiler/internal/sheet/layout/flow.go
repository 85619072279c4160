package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

const (
	maxPages = model.MaxPages
	// flowColumn is the narrowest that the columns of a flowing sheet are.
	flowColumn em = 24_000
)

// flow sets blocks down the columns of as many pages as they need, as a book is set. A page is a stack of bands: one of
// blocks that need its whole width, then one of balanced columns, and so on.
type flow struct {
	*job
	sizes   sizes
	columns int
	blocks  []*block
	sized   map[sizedKey]sizing

	pages []*page
	room  frame.Rect // what is left of the last page
	fresh bool       // it has nothing yet but what introduces the next block, so no later page would have more room
}

// planFlow sets the blocks on as many pages as they need, with contents if those are many.
func (j *job) planFlow(diags *diag.List) []*page {
	size := j.paper.textSize()
	intro, items := j.splitOversize(j.intro, size), j.splitOversize(slices.Concat(j.runs[0][len(j.intro):], j.margins.overrun), size)
	var contents []*block
	if list, entries := j.contents(); j.wantsContents(entries, slices.Concat(intro, items)) {
		contents = j.splitOversize([]*block{list}, size)
	}
	pages, done := j.flow(slices.Concat(intro, contents, items), maxPages)
	switch {
	case done:
		return pages
	case len(pages) > maxPages:
		reportTooLong(j.doc, diags)
	default:
		j.reportNoRoom(diags)
	}
	return nil
}

// flow returns the pages that it has set, and whether they hold all the blocks. It stops once it has more than `most`.
func (j *job) flow(blocks []*block, most int) (pages []*page, done bool) {
	f := &flow{job: j, sizes: j.sizes(j.paper.textSize()), sized: map[sizedKey]sizing{}}
	f.columns = min(max(int(ems(j.paper.live.W, f.sizes.body)/flowColumn), 1), 12)
	f.widen(blocks)
	if j.cover != nil {
		f.pages = []*page{{isCover: true}}
	}
	f.newPage()
	for at := (cursor{}); at.index < len(f.blocks); {
		next, ok := f.band(at)
		if !ok || len(f.pages) > most {
			return f.pages, false
		}
		at = next
	}
	return f.pages, true
}

func (f *flow) columnWidth(columns int) length {
	gap := f.sizes.of(flowGutter)
	return (f.paper.live.W+gap)/length(columns) - gap
}

// widen takes copies of the blocks, and marks those that span the page: the tables that are too wide for a column, and
// a table that would have a band of columns to itself. On a page too narrow for columns of text, only small tables stand side by side.
func (f *flow) widen(blocks []*block) {
	narrowPage := f.columns == 1
	f.columns = max(f.columns, 2)
	for _, b := range blocks {
		b = new(*b)
		b.wide = b.wide || narrowPage && !f.isSmall(b) || b.table.comfortable(b.sizes(f.sizes)) > f.columnWidth(f.columns)
		if !narrowPage && b.wide && b.running && len(b.intro) > 2 { // only the text that introduces the table spans with it
			if lines := b.goodCut(len(b.intro)-1, severalRows); lines > 0 {
				var text *block
				text, b = b.cutAfter(lines)
				text.wide, b.runsOn = false, true
				f.blocks = append(f.blocks, text)
			}
		}
		f.blocks = append(f.blocks, b)
	}
	isWide := func(i int) bool { return i < 0 || i == len(f.blocks) || f.blocks[i].wide }
	for i, b := range f.blocks {
		b.wide = b.wide || b.table.exists() && len(b.intro) <= 2 && isWide(i-1) && isWide(i+1)
	}
}

// isSmall reports a short table with no text, which half the page holds with little wrapping.
func (f *flow) isSmall(b *block) bool {
	if !b.table.exists() || b.hasText() || b.runsOn || len(b.table.rows) > 2*leastFoldRows {
		return false
	}
	s, half := b.sizes(f.sizes), f.columnWidth(2)
	return max(sum(b.table.demands(s).cells)*4/5, s.of(narrowestProse)) <= half && scale(b.title.width, s.heading) <= b.titleWidth(s, half)
}

func (f *flow) newPage() {
	p := &page{sizes: f.sizes}
	if len(f.pages) > 0 {
		p.title = runningTitle
	}
	f.pages, f.room, f.fresh = append(f.pages, p), f.body(p.title != runningTitle), true
}

// band sets as much as the page holds of the run of blocks of one width that starts at a cursor, and returns what is next.
func (f *flow) band(from cursor) (next cursor, ok bool) {
	first := f.blockAt(from)
	if first.banner && !f.fresh && f.room.H < f.job.room()/5 {
		f.newPage()
	}
	b := f.bandAt(from)
	columns, next := b.fill(from)
	if next.index == b.end {
		columns = b.balanced(from, next, columns)
		if f.blocks[b.end-1].keep && !f.startsIn(next, b.height-tallest(columns)) {
			b.holdEnd = true
			columns, next = b.fill(from)
		}
	}
	if next.index < b.end && next.rest == nil && len(columns) > 0 && (len(columns) < b.count || bottomOf(columns[b.count-1]) < b.height*2/3) {
		columns = b.balanced(from, next, columns) // what follows is left whole for the next page
	}
	switch {
	case len(columns) > 0:
		f.place(b, columns, next.index < b.end)
	case f.fresh && !first.wide: // a row of it is too tall in a column
		first.wide = true
		return from, true
	case len(f.pages[len(f.pages)-1].placed) == 0:
		return from, false
	}
	if next.index < b.end {
		f.newPage()
	}
	return next, true
}

func (f *flow) bandAt(from cursor) *band {
	first := f.blockAt(from)
	b := &band{flow: f, count: f.columns, end: from.index + 1, top: f.room.Y, height: f.room.H, fresh: f.fresh}
	if first.wide {
		b.count = 1
	}
	// No page holds more blocks than this, so a long book is not searched to its end for each.
	limit := min(len(f.blocks), from.index+mostLines(f.sizes, f.paper.live.W, f.job.room())+2)
	for b.end < limit && f.blocks[b.end].wide == first.wide && !f.blocks[b.end].banner && !first.banner {
		b.end++
	}
	b.width = f.columnWidth(b.count)
	if len(f.pages[len(f.pages)-1].placed) > 0 {
		gap := f.gapAbove(first)
		b.top, b.height = b.top+gap, b.height-gap
	}
	return b
}

// startsIn reports whether the block at a cursor, if there is one, could start in a height that is left.
func (f *flow) startsIn(at cursor, left length) bool {
	if at.index == len(f.blocks) {
		return true
	}
	b := f.bandAt(at)
	b.height, b.fresh = left-f.gapAbove(f.blockAt(at)), false
	pieces, _ := b.column(at, true)
	return len(pieces) > 0
}

func (f *flow) gapAbove(b *block) length {
	switch {
	case b.banner:
		return f.sizes.of(2 * blockGap)
	case b.runsOn:
		return f.sizes.of(partGap)
	}
	return f.sizes.of(blockGap)
}

// place puts a band's columns on the page. If it ends the page, their gaps stretch so that they end level.
func (f *flow) place(b *band, columns [][]piece, endsPage bool) {
	p := f.pages[len(f.pages)-1]
	for i, pieces := range columns {
		extra := length(0)
		if gaps := length(len(pieces) - 1); endsPage && gaps > 0 {
			extra = (b.height - bottomOf(pieces)) / gaps
		}
		if extra > f.sizes.of(blockGapGive) {
			extra = 0
		}
		for n, piece := range pieces {
			area := frame.Rect{X: f.room.X + length(i)*(b.width+f.sizes.of(flowGutter)), Y: b.top + piece.top + length(n)*extra, W: b.width, H: piece.height}
			p.placed = append(p.placed, placed{Rect: area, block: piece.block, sizing: piece.sizing})
			f.fresh = f.fresh && piece.block.keep
		}
	}
	bottom := b.top + tallest(columns)
	f.room.Y, f.room.H = bottom, f.room.Bottom()-bottom
}
