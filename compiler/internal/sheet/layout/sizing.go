package layout

// extent is what the search for a page needs to know of a block, or of several placed together.
type extent struct {
	height  length
	give    length // how far its gaps may stretch, like glue in TeX
	badness int64  // a penalty for wrapped cells, holes and long lines, in units of area
}

// sizing is the measurements of a block in one width.
type sizing struct {
	extent
	table tableSizing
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
		sized.height += sized.table.height
		sized.give += length(sized.table.mostRows) * s.of(rowGive)
		sized.badness += int64(sized.table.spare*sized.table.height + sized.table.wrapped*width/2)
	} else if !b.banner {
		sized.badness += int64(max(0, width-s.of(widestProse*4/5)) * sized.height / 2)
	}
	return sized, sized.height <= limit
}

func (sized *sizing) addProse(paragraphs []paragraph, s sizes, width, limit length) bool {
	for i := range paragraphs {
		p := &paragraphs[i]
		size, room := p.size(s), p.room(s, width)
		if scale(p.text.longest, size) > room || sized.height > limit {
			return false
		}
		height := p.height(s, width)
		sized.height += height + gapAbove(i, p, s)
		sized.give += giveAbove(i, p, s)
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
func (b *block) narrowest(s sizes) length {
	least := narrowestBlock
	if len(b.intro)+len(b.steps)+len(b.footnotes) > 0 {
		least = narrowestProse
	}
	return max(s.of(least), b.table.comfortable(b.sizes(s)))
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
	return max(b.heading().height(size, b.titleWidth(s, width)), scale(leading, size)) + 2*s.of(headingPad)
}

func (b *block) gapAboveTable(s sizes) length {
	if len(b.intro) == 0 {
		return 0
	}
	return s.of(partGap)
}

func (p *paragraph) size(s sizes) length {
	if p.small {
		return s.small
	}
	return s.body
}

// room returns the width of the paragraph's lines in a block.
func (p *paragraph) room(s sizes, width length) length {
	return width - 2*s.of(cellPadX) - scale(p.indent, p.size(s))
}

func (p *paragraph) height(s sizes, width length) length {
	return max(p.text.height(p.size(s), p.room(s, width)), scale(leading, p.size(s)))
}

// giveAbove returns how much the space above the nth paragraph of a list may grow.
func giveAbove(n int, p *paragraph, s sizes) length {
	if n == 0 || p.small {
		return s.of(paragraphGive / 3)
	}
	return s.of(paragraphGive)
}

// gapAbove returns the space above the nth paragraph of a list.
func gapAbove(n int, p *paragraph, s sizes) length {
	switch {
	case n == 0:
		return s.of(partGap)
	case p.small:
		return s.of(paragraphGap / 3)
	}
	return s.of(paragraphGap)
}
