package layout

// extent is what the search for a page needs to know of a block, or of several placed together.
type extent struct {
	height  length
	give    length // how far its gaps may stretch, like glue in TeX
	badness int64  // a penalty for wrapped cells, holes and long lines, in units of area
}

// sizing is the measurements of a block in one width. Its extent and rows include the rest of its chain.
type sizing struct {
	extent
	table tableSizing
	rows  int // that stand one above another
	next  *sizing
}

// sizeTo sets the block in a width, unless that is too narrow or it would be taller than the limit.
func (b *block) sizeTo(page sizes, width, limit length) (sized sizing, ok bool) {
	s := b.sizes(page)
	if b.heading().longest > ems(b.titleWidth(s, width), b.headingSize(s)) {
		return sized, false
	}
	sized.height = b.headingHeight(s, width)
	for _, paragraphs := range [][]paragraph{b.intro, b.steps, b.footnotes} {
		if !sized.addProse(paragraphs, s, width, limit) {
			return sized, false
		}
	}
	if b.table.exists() {
		sized.height += b.gapAboveTable(s)
		sized.table, ok = b.table.sizeTo(s, width, limit-sized.height)
		if !ok {
			return sized, false
		}
		sized.height, sized.rows = sized.height+sized.table.height, sized.table.mostRows
		sized.badness += int64((sized.table.spare+sized.table.uneven)*sized.table.height + sized.table.wrapped*width/2)
	} else if !b.banner {
		sized.badness += int64(max(0, width-s.of(widestProse*4/5)) * sized.height / 2)
	}
	if s.boxed && b.next == nil && (!b.table.exists() || len(b.steps)+len(b.footnotes) > 0) {
		sized.height += s.of(paragraphGap) // between its last line and the box
	}
	if b.next != nil && sized.height <= limit {
		next, ok := b.next.sizeTo(page, width, limit-sized.height)
		sized.extent = extent{sized.height + next.height, sized.give + next.give, sized.badness + next.badness}
		sized.rows, sized.next = sized.rows+next.rows, &next
		return sized, ok
	}
	return sized, sized.height <= limit
}

func (sized *sizing) addProse(paragraphs []paragraph, s sizes, width, limit length) bool {
	for i := range paragraphs {
		p := &paragraphs[i]
		size, room := p.size(s), p.room(s, width)
		if scale(p.text.longest, size) > room || room <= 0 || sized.height > limit {
			return false
		}
		height := p.height(s, width)
		sized.height += height + gapAbove(i, p, s)
		sized.give += giveAbove(i, p, s)
		if p.figure.picture != nil {
			// A figure that is squeezed must cost more than the area that this saves.
			across, down := p.figure.wanted(s)
			sized.badness += int64(2 * max(0, across*down-min(across, room)*height))
			sized.give += p.figure.give(s, room)
			continue
		}
		if overlong := min(room, scale(p.text.width, size)) - scale(widestProse, size); overlong > 0 {
			sized.badness += int64(overlong * height)
		}
		if cramped := s.of(narrowestProse*3/2) - width; cramped > 0 {
			sized.badness += int64(cramped * height / 2)
		}
	}
	return true
}

// narrowest returns the least width in which the block may share a page's width with others.
func (b *block) narrowest(s sizes) (least length) {
	for ; b != nil; b = b.next {
		least = max(least, s.of(narrowestBlock), b.table.comfortable(b.sizes(s)))
		if b.hasText() {
			least = max(least, s.of(narrowestProse))
		}
	}
	return least
}

func (b *block) headingSize(s sizes) length {
	if b.banner {
		return s.banner
	}
	return s.heading
}

func (b *block) dieWidth(s sizes) length {
	if b.die.empty() {
		return 0
	}
	return s.of(b.die.width + 2*diePad)
}

func (b *block) titleWidth(s sizes, width length) length {
	return width - 2*s.of(cellPadX) - b.dieWidth(s)
}

func (b *block) headingHeight(s sizes, width length) length {
	if b.heading().empty() && b.die.empty() {
		return 0
	}
	size := b.headingSize(s)
	title := b.heading()
	return max(title.height(size, b.titleWidth(s, width)), scale(leading, size)) + 2*s.of(headingPad)
}

func (b *block) gapAboveTable(s sizes) length {
	if len(b.intro) == 0 && !(b.running && !b.heading().empty()) {
		return 0
	}
	return s.of(partGap)
}
