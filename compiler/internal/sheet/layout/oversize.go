package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// splitter splits what is too large for a page. Afterwards any page can hold the least piece of a block: its heading,
// its column heads, one row or paragraph, and its footnotes.
type splitter struct {
	sizes               sizes
	minFont             length
	width               length
	share               length // the greatest height of a heading, of column heads or of footnotes; a row or paragraph may have twice this
	ellipsis, continued text
}

// splitOversize returns the blocks with their oversize tables, rows and paragraphs split, for a size of type.
func (j *job) splitOversize(blocks []*block, size length) []*block {
	t := splitter{
		sizes: j.paper.sizes(size), minFont: j.paper.minFont, width: j.paper.live.W, share: j.room() / 6,
		ellipsis: j.margins.ellipsis, continued: j.measurer.plain("(continued)", fonts.Italic, nil),
	}
	var parts []*block
	for _, b := range blocks {
		b = new(*b)
		t.shortenProse(b)
		parts = t.appendTable(parts, b)
	}
	return parts
}

// appendTable appends a block as one or more whose tables are narrow enough, with heads and rows short enough.
func (t *splitter) appendTable(parts []*block, whole *block) []*block {
	for _, b := range t.narrow(whole) {
		s := b.sizes(t.sizes)
		demands := b.table.demands(s)
		if !b.table.exists() || sum(demands.least) > t.width {
			parts = append(parts, b)
			continue
		}
		widths := b.table.widthChoices(demands, s, t.width)[0]
		if b.table.headHeight(s, widths) > max(t.share, 3*s.plainRow()) {
			b.lowerHeads()
			b.intro = t.shortParagraphs(b.intro)
			parts = t.appendTable(parts, b) // again, since heads that became cells are in larger type
			continue
		}
		t.shortenRows(b, s, widths)
		parts = append(parts, b)
	}
	return parts
}

func (t *splitter) linesInShare(size length) int { return max(1, int(t.share/scale(leading, size))) }

func (t *splitter) shortenProse(b *block) {
	size := b.headingSize(t.sizes)
	room, lines := ems(b.titleWidth(t.sizes, t.width), size), t.linesInShare(size)
	if short, cut := b.title.clipped(room, lines, t.ellipsis); cut {
		if !b.banner {
			b.intro = slices.Concat([]paragraph{{text: b.title}}, b.intro)
		}
		b.title = short
	}
	b.again = b.title
	if !b.title.empty() && t.continued.width <= room {
		b.again = b.title.then(300, t.continued)
	}
	if !new(sizing).addProse(append(slices.Clip(b.footnotes), paragraph{}), t.sizes, t.width, t.share) {
		b.steps, b.footnotes = slices.Concat(b.steps, b.footnotes), nil
	}
	b.intro, b.steps = t.shortParagraphs(b.intro), t.shortParagraphs(b.steps)
}

func (t *splitter) shortParagraphs(paragraphs []paragraph) (short []paragraph) {
	for _, p := range paragraphs {
		if p.height(t.sizes, t.width) <= 2*t.share {
			short = append(short, p)
			continue
		}
		size := p.size(t.sizes)
		for _, chunk := range p.text.chunks(ems(p.room(t.sizes, t.width), size), t.linesInShare(size)) {
			p.text = chunk
			short = append(short, p)
			p.marker = text{}
		}
	}
	return short
}

// narrow makes a table fit the page's width: in smaller type or, failing that, as several with a share of the columns each.
func (t *splitter) narrow(b *block) []*block {
	fitsIn := func(size int) bool {
		b.largest = length(size)
		return sum(b.table.demands(b.sizes(t.sizes)).least) <= t.width
	}
	if !b.table.exists() || fitsIn(0) {
		return []*block{b}
	}
	if size := lastThat(int(t.minFont), int(t.sizes.body), fitsIn); size >= int(t.minFont) && fitsIn(size) {
		return []*block{b}
	}
	b.largest = 0
	var pieces []*block
	from := 1
	for _, to := range t.sliceEnds(&b.table) {
		piece := new(*b)
		piece.table = b.table.slice(from, to)
		if from > 1 {
			piece.continued, piece.intro = true, nil
		}
		if to < len(b.table.columns) {
			piece.steps = nil
		}
		pieces, from = append(pieces, piece), to
	}
	return pieces
}

// sliceEnds shares the columns after the key evenly among the fewest tables that fit, with room for their cells if it can.
func (t *splitter) sliceEnds(whole *table) []int {
	d := whole.demands(t.sizes)
	key := min(d.cells[0], max(d.least[0], t.width/4))
	var widths []length
	for i := 1; i < len(d.cells); i++ {
		widths = append(widths, min(max(d.least[i], min(d.cells[i], t.sizes.of(narrowestBlock))), t.width-key))
	}
	if len(widths) == 0 {
		return []int{1}
	}
	fewest := len(packGreedily(widths, t.width-key))
	tooNarrow := func(width int) bool { return len(packGreedily(widths, length(width))) > fewest }
	ends := packGreedily(widths, length(lastThat(int(slices.Max(widths)), int(t.width-key), tooNarrow)+1))
	for i := range ends {
		ends[i]++
	}
	return ends
}

// slice returns a table of the key and some of the other columns.
func (t *table) slice(from, to int) table {
	part := table{across: t.across, bare: t.bare, columns: slices.Concat(t.columns[:1], t.columns[from:to])}
	for _, row := range t.rows {
		part.rows = append(part.rows, slices.Concat(row[:1], row[from:to]))
	}
	return part
}

// shortenRows turns each very tall row into several.
func (t *splitter) shortenRows(b *block, s sizes, widths []length) {
	tall := func(row []cell) bool { return rowHeight(row, s, widths) > 2*t.share }
	if !slices.ContainsFunc(b.table.rows, tall) {
		return
	}
	var rows [][]cell
	for _, row := range b.table.rows {
		if tall(row) {
			rows = append(rows, splitRow(row, s, widths, t.linesInShare(s.body))...)
		} else {
			rows = append(rows, row)
		}
	}
	b.table.rows = rows
}

// lowerHeads turns column heads that are too tall to repeat on each page into the first row, and the line over them
// into a paragraph.
func (b *block) lowerHeads() {
	t := &b.table
	if !t.across.empty() {
		b.intro = append(slices.Clip(b.intro), paragraph{text: t.across})
	}
	heads := make([]cell, len(t.columns))
	t.columns, t.across = slices.Clone(t.columns), text{}
	for i := range t.columns {
		heads[i], t.columns[i].head, t.columns[i].mean = t.columns[i].head, cell{}, 0
	}
	t.rows = slices.Concat([][]cell{heads}, t.rows)
	t.surveyColumns()
}

func splitRow(row []cell, s sizes, widths []length, lines int) (rows [][]cell) {
	for c, whole := range row {
		for r, chunk := range whole.text.chunks(ems(widths[c]-2*s.of(cellPadX), s.body), lines) {
			if r == len(rows) {
				rows = append(rows, make([]cell, len(row)))
			}
			rows[r][c] = cell{text: chunk, source: whole.source, pageOf: whole.pageOf}
		}
	}
	return rows
}
