package layout

import "slices"

const (
	// leastLinesToCut is the length from which a block is cut to fill a page, though the next could hold it whole.
	leastLinesToCut = 14
	severalRows     = 4
)

// lines counts the block's paragraphs and rows, between any two of which it can be cut.
func (b *block) lines() int { return len(b.intro) + len(b.table.rows) + len(b.steps) }

// mostLines is more than any page holds, which keeps searches short in a very long table.
func mostLines(s sizes, width, height length) int {
	return int(height/s.small+1) * int(width/s.small+1) / 3
}

// isGoodCut reports whether a cut after some lines leaves so many rows on either side, no group parted, and nothing
// apart from what it introduces.
func (b *block) isGoodCut(lines, rows int) bool {
	row, step := lines-len(b.intro), lines-len(b.intro)-len(b.table.rows)
	switch {
	case row < 0:
		return lines > 0 && !b.intro[lines-1].introduces
	case step <= 0:
		return row >= rows && -step >= rows && !b.table.rows[row].joined
	}
	return step >= 2 && len(b.steps)-step >= 2
}

// goodCut returns the last good cut up to some lines, or 0. It parts a group only if it is longer than all that fits.
func (b *block) goodCut(lines, rows int) int {
	for ; lines > 0 && !b.isGoodCut(lines, rows); lines-- {
	}
	return lines
}

// cutAfter cuts the block in two after some of its lines.
func (b *block) cutAfter(lines int) (head, tail *block) {
	head, tail = new(*b), new(*b)
	head.keep, tail.continued = false, true
	head.intro, tail.intro, lines = cutList(b.intro, lines)
	head.table.rows, tail.table.rows, lines = cutList(b.table.rows, lines)
	head.steps, tail.steps, _ = cutList(b.steps, lines)
	if len(head.table.rows) == 0 && (len(tail.table.rows) > 0 || len(head.steps) == 0) {
		head.table = table{}
	} else if len(tail.table.rows) == 0 {
		tail.table = table{}
	}
	if !head.table.exists() {
		head.footnotes = nil
	}
	return head, tail
}

// withGroupNamed returns the end of a cut block with the name of the group that it starts in printed again.
func (b *block) withGroupNamed() *block {
	if len(b.table.rows) == 0 || b.table.rows[0].named == nil {
		return b
	}
	named := new(*b)
	named.table.rows = slices.Clone(b.table.rows)
	first := &named.table.rows[0]
	first.cells, first.named, first.joined = first.named, nil, false
	return named
}

func cutList[T paragraph | row](list []T, count int) (head, tail []T, left int) {
	at := min(count, len(list))
	return list[:at:at], list[at:], count - at
}

// cutInParagraph cuts the block inside the paragraph that follows some of its lines, so that its start fills a height.
// It leaves two lines on either side, or makes a figure up to a third smaller. It returns nil if it can do neither.
func (b *block) cutInParagraph(lines int, s sizes, width, height length) (head, tail *block) {
	const leastLines = 2
	if lines >= len(b.intro) {
		return nil, nil
	}
	head, tail = b.cutAfter(lines)
	whole, before := b.intro[lines], len(head.intro)
	head.intro = append(head.intro, paragraph{gap: whole.gap, small: whole.small, major: whole.major})
	sized, ok := head.sizeTo(s, width, height)
	if !ok {
		return nil, nil
	}
	s = b.sizes(s)
	line := scale(leading, whole.size(s))
	room, start, end := height-sized.height+line, whole, whole
	if whole.figure.picture != nil {
		if room < whole.height(s, width)*2/3 || lines == len(b.intro)-1 && !b.isProse() {
			return nil, nil
		}
		head.intro[before], tail.intro = whole, tail.intro[1:]
		head.intro[before].figure.tallest = min(room, s.figure)
		return head, tail
	}
	across := ems(whole.room(s, width), whole.size(s))
	count := min(int((room-scale(whole.text.extra, whole.size(s)))/line), whole.text.lineCount(across)-leastLines)
	if count < leastLines || whole.heading {
		return nil, nil
	}
	start.text = whole.text.chunks(across, count)[0]
	end.text, end.marker = newText(whole.text.atoms[len(start.text.atoms):]), text{}
	head.intro[before], tail.intro = start, slices.Concat([]paragraph{end}, tail.intro[1:])
	return head, tail
}
