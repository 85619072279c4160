package layout

import "slices"

// band is columns of one height on a flowing page, being filled with a run of blocks.
type band struct {
	*flow
	count              int // of columns
	top, width, height length
	end                int  // the block after the run
	fresh              bool // a column that is empty must take something
	holdEnd            bool // what follows the run does not fit on this page
	balancing          bool // the height is only a trial, so a gap at the foot of a column is no reason to cut a table
}

// cursor is a place in a flow's blocks.
type cursor struct {
	index int
	rest  *block // what is left of the block, if it has been cut
}

func (f *flow) blockAt(at cursor) *block {
	if at.rest != nil {
		return at.rest
	}
	return f.blocks[at.index]
}

// piece is a block, or a part of one, in a column.
type piece struct {
	sizing
	block *block
	index int
	top   length
}

func bottomOf(pieces []piece) length {
	if len(pieces) == 0 {
		return 0
	}
	return pieces[len(pieces)-1].top + pieces[len(pieces)-1].height
}

func tallest(columns [][]piece) (height length) {
	for _, pieces := range columns {
		height = max(height, bottomOf(pieces))
	}
	return height
}

// fill fills the columns in turn, and returns those that have anything.
func (b *band) fill(from cursor) (columns [][]piece, next cursor) {
	for next = from; len(columns) < b.count && next.index < b.end; {
		pieces, after := b.column(next, len(columns) == 0)
		if len(pieces) == 0 {
			break
		}
		if len(columns) > 0 && next.rest != nil {
			b.dropFootnotes(columns[len(columns)-1], next)
		}
		columns, next = append(columns, pieces), after
	}
	return columns, next
}

// dropFootnotes takes them from under the start of a table that goes on in the next column of the same page.
func (b *band) dropFootnotes(pieces []piece, next cursor) {
	if last := &pieces[len(pieces)-1]; last.index == next.index && last.block.footnotes != nil {
		last.block = new(*last.block)
		last.block.footnotes = nil
		last.sizing, _ = last.block.sizeTo(b.sizes, b.width, b.height)
	}
}

// balanced returns the lowest columns that hold the blocks between two cursors, by binary search on their height.
func (b *band) balanced(from, to cursor, columns [][]piece) [][]piece {
	if b.count == 1 {
		return columns
	}
	trial, step, full := *b, b.sizes.body/2, tallest(columns)
	trial.end, trial.fresh, trial.holdEnd, trial.balancing = to.index, false, false, true
	lastThat(0, int(full/step), func(less int) bool {
		trial.height = full - length(less)*step
		lower, next := trial.fill(from)
		if next.index == to.index {
			columns = lower
		}
		return next.index == to.index
	})
	return columns
}

// column fills one column. The first of a fresh band keeps even what should go with the next block, or no page would take it.
func (b *band) column(from cursor, isFirst bool) (pieces []piece, next cursor) {
	must := b.fresh
	for next = from; next.index < b.end; {
		whole, top := b.blockAt(next), length(0)
		if len(pieces) > 0 {
			top = bottomOf(pieces) + b.gapAbove(whole)
		}
		if sized, ok := b.size(whole); ok && top+sized.height <= b.height {
			pieces, next, must = append(pieces, piece{sized, whole, next.index, top}), cursor{index: next.index + 1}, must && whole.keep
			continue
		}
		head, tail := b.cut(whole, b.height-top, must)
		if head == nil {
			break
		}
		sized, _ := head.sizeTo(b.sizes, b.width, b.height)
		pieces = append(pieces, piece{sized, head, next.index, top})
		if tail.lines() == 0 && tail.footnotes == nil {
			return pieces, cursor{index: next.index + 1}
		}
		return pieces, cursor{next.index, tail.withGroupNamed()}
	}
	if must && isFirst || next.index == b.end && !b.holdEnd {
		return pieces, next
	}
	return b.holdBack(pieces, next)
}

// holdBack takes from the end of a column what introduces the block that did not fit in it.
func (b *band) holdBack(pieces []piece, next cursor) ([]piece, cursor) {
	for len(pieces) > 0 && pieces[len(pieces)-1].block.keep {
		last := pieces[len(pieces)-1]
		pieces, next = pieces[:len(pieces)-1], cursor{index: last.index}
		if last.block != b.blocks[last.index] {
			next.rest = last.block
		}
		head, tail := last.block.cutInParagraph(max(last.block.lines()-1, 0), b.sizes, b.width, last.height)
		if lines := last.block.goodCut(last.block.lines()-1, severalRows); lines > 0 && (head == nil || tail.lines() == 0) {
			head, tail = last.block.cutAfter(lines)
		}
		if head != nil && tail.lines() > 0 && last.block.running {
			last.block = head
			last.sizing, _ = head.sizeTo(b.sizes, b.width, b.height)
			return append(pieces, last), cursor{last.index, tail}
		}
	}
	return pieces, next
}

type sizedKey struct {
	block *block
	width length
}

// size sizes a block once, however often balancing tries it.
func (b *band) size(whole *block) (sizing, bool) {
	key := sizedKey{whole, b.width}
	sized, ok := b.sized[key]
	if !ok {
		sized, ok = whole.sizeTo(b.sizes, b.width, b.body(false).H)
		if ok {
			b.sized[key] = sized
		}
	}
	return sized, ok
}

// cut returns the start of a block that fills a height, and its end, or nil if it is better left whole for the next column.
func (b *band) cut(whole *block, height length, must bool) (head, tail *block) {
	rows, worthIt := b.leastRows(whole, height)
	if !worthIt && !must || whole.lines() == 0 {
		return nil, nil
	}
	fits := func(lines int) bool {
		head, _ := whole.cutAfter(lines)
		_, ok := head.sizeTo(b.sizes, b.width, height)
		return ok
	}
	most := lastThat(1, min(whole.lines()-1, mostLines(b.sizes, b.width, max(height, 0))), fits)
	// The text of a table stays with it, unless it is long.
	mayEndInText := whole.running || !whole.table.exists() || must || height > b.job.room()/4 && most < len(whole.intro)
	if mayEndInText {
		head, tail = whole.cutInParagraph(most, b.sizes, b.width, height)
		if head != nil {
			return head, tail
		}
	}
	lines := whole.goodCut(most, rows)
	if lines <= len(whole.intro) && !mayEndInText {
		lines = 0
	}
	inGroup := most > len(whole.intro)+leastLinesToCut && slices.ContainsFunc(whole.table.rows[:min(most-len(whole.intro), len(whole.table.rows))], row.isJoined)
	if must && lines == 0 || inGroup && !b.balancing && lines < most/2 {
		lines = most
	}
	if lines == 0 || !fits(lines) {
		return nil, nil
	}
	return whole.cutAfter(lines)
}

func (r row) isJoined() bool { return r.joined }

// leastRows says whether the gap that a block would leave is reason enough to cut it, and how many rows must then stay
// on either side. Running text is always cut, and a short table only to avoid a large gap.
func (b *band) leastRows(whole *block, gap length) (rows int, worthIt bool) {
	page, lines, never := b.job.room(), len(whole.table.rows), len(whole.table.rows)+1
	sized, fits := b.size(whole)
	switch {
	case fits && !b.balancing && lines > 0 && !whole.running && sized.height <= page/3 && gap <= page/4: // it is short once it is folded
		return never, false
	case b.balancing && (lines > 2*shortTable || whole.continued && lines > leastLinesToCut):
		return 2 * severalRows, true
	case b.balancing:
		return never, whole.running || gap > page/4 && lines == 0
	case gap > page/4 && (b.count == 1 || lines == 0 || lines >= leastLinesToCut || gap > page/3):
		return 2, true
	case gap > page/7 && lines >= leastLinesToCut:
		return severalRows, true
	}
	return never, whole.running
}
