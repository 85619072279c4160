package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/frame"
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
		sizes: j.sizes(size), minFont: j.paper.minFont, width: j.paper.live.W, share: j.room() / 6,
		ellipsis: j.margins.ellipsis, continued: j.margins.continued,
	}
	var parts []*block
	for _, chain := range blocks {
		for _, b := range chain.unchained() {
			t.shortenProse(b)
			parts = t.appendTable(parts, b)
		}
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
	if b.running {
		b.again = text{}
	}
	if !new(sizing).addProse(append(slices.Clip(b.footnotes), paragraph{}), t.sizes, t.width, t.share) {
		b.steps, b.footnotes = slices.Concat(b.steps, b.footnotes), nil
	}
	b.intro, b.steps = t.shortParagraphs(b.intro), t.shortParagraphs(b.steps)
}

func (t *splitter) shortParagraphs(paragraphs []paragraph) (short []paragraph) {
	for _, p := range paragraphs {
		if p.figure.picture != nil || p.height(t.sizes, t.width) <= 2*t.share {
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
	if b.table.keys == len(b.table.columns) || sum(b.table.demands(t.sizes).least[:b.table.keys]) > t.width/2 {
		b.table.keys = 1
	}
	from := b.table.keys
	for _, to := range t.sliceEnds(&b.table) {
		piece := new(*b)
		piece.table = b.table.slice(from, to)
		if len(pieces) > 0 {
			piece.continued, piece.intro = true, nil
		}
		if to < len(b.table.columns) {
			piece.steps, piece.keep = nil, false
		}
		pieces, from = append(pieces, piece), to
	}
	return pieces
}

// sliceEnds shares the columns after the keys evenly among the fewest tables that fit, with room for their cells if it can.
func (t *splitter) sliceEnds(whole *table) []int {
	d := whole.demands(t.sizes)
	key := min(sum(d.cells[:whole.keys]), max(sum(d.least[:whole.keys]), t.width/4))
	var widths []length
	for i := whole.keys; i < len(d.cells); i++ {
		widths = append(widths, min(max(d.least[i], min(d.cells[i], t.sizes.of(narrowestBlock))), t.width-key))
	}
	if len(widths) == 0 {
		return []int{1}
	}
	fewest := len(packGreedily(widths, t.width-key))
	tooNarrow := func(width int) bool { return len(packGreedily(widths, length(width))) > fewest }
	ends := packGreedily(widths, length(lastThat(int(slices.Max(widths)), int(t.width-key), tooNarrow)+1))
	for i := range ends {
		ends[i] += whole.keys
	}
	return ends
}

// shortenRows turns each very tall row into several.
func (t *splitter) shortenRows(b *block, s sizes, widths []length) {
	tall := func(r row) bool {
		if r.named != nil {
			r.cells = r.named
		}
		return r.headingHeight(s, widths)+r.height(s, widths) > 2*t.share
	}
	if !slices.ContainsFunc(b.table.rows, tall) {
		return
	}
	var rows []row
	for _, r := range b.table.rows {
		if tall(r) {
			rows = append(rows, r.split(s, widths, t.linesInShare(s.body))...)
		} else {
			rows = append(rows, r)
		}
	}
	b.table.rows = rows
}

// lowerHeads turns column heads that are too tall to repeat on each page into the first row, and the lines over them
// into paragraphs.
func (b *block) lowerHeads() {
	t := &b.table
	for _, over := range slices.Concat(t.spans...) {
		b.intro = append(slices.Clip(b.intro), paragraph{text: over.text, gap: paragraphGap})
	}
	heads := row{cells: make([]cell, len(t.columns)), index: frame.HeadRow}
	t.columns, t.spans = slices.Clone(t.columns), nil
	for i := range t.columns {
		heads.cells[i], t.columns[i].head = t.columns[i].head, cell{}
	}
	t.rows = slices.Concat([]row{heads}, t.rows)
	t.surveyColumns()
}

// split returns rows of so many lines each. The last lines of its heading stand over the first of its cells.
func (r row) split(s sizes, widths []length, lines int) (rows []row) {
	for _, chunk := range r.heading.chunks(ems(sum(widths)-2*s.of(cellPadX), s.body), lines) {
		rows = append(rows, row{heading: chunk, cells: make([]cell, len(r.cells)), index: r.index})
	}
	first := max(len(rows)-1, 0)
	for c, whole := range r.cells {
		for i, chunk := range whole.text.chunks(ems(widths[c]-2*s.of(cellPadX), s.body), lines) {
			if first+i == len(rows) {
				rows = append(rows, row{cells: make([]cell, len(r.cells)), index: r.index})
			}
			rows[first+i].cells[c] = cell{text: chunk, source: whole.source, pageOf: whole.pageOf}
		}
	}
	return rows
}
