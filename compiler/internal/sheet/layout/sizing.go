package layout

// extent is what the search for a page needs to know of a block, or of several placed together.
type extent struct {
	height  length
	give    length // how much taller it can be made and still look well
	blemish int64  // how ill it looks, as the area that it is worth giving up to avoid that
}

// shape is a block set to a width.
type shape struct {
	extent
	table tableShape
}

// shape sets the block in a width, unless that is too narrow or it would be taller than the limit.
func (b *block) shape(page sizes, width, limit length) (sh shape, ok bool) {
	s := b.sizes(page)
	if b.heading().longest > ems(b.titleWidth(s, width), b.headingSize(s)) {
		return sh, false
	}
	sh.height = b.headingHeight(s, width)
	for _, paragraphs := range [][]paragraph{b.intro, b.steps, b.footnotes} {
		if !sh.addProse(paragraphs, s, width, limit) {
			return sh, false
		}
	}
	if b.table.exists() {
		sh.height += b.gapAboveTable(s)
		if sh.table, ok = b.table.shape(s, width, limit-sh.height); !ok {
			return sh, false
		}
		sh.height += sh.table.height
		sh.give += length(sh.table.mostRows) * s.of(rowGive)
		sh.blemish += int64(sh.table.spare*sh.table.height + sh.table.wrapped*width/2)
	} else if !b.banner {
		sh.blemish += int64(max(0, width-s.of(widestProse*4/5)) * sh.height / 2)
	}
	return sh, sh.height <= limit
}

func (sh *shape) addProse(paragraphs []paragraph, s sizes, width, limit length) bool {
	for i := range paragraphs {
		p := &paragraphs[i]
		size, room := p.size(s), p.room(s, width)
		if scale(p.text.longest, size) > room || sh.height > limit {
			return false
		}
		height := p.height(s, width)
		sh.height += height + gapAbove(i, p, s)
		sh.give += giveAbove(i, p, s)
		if overlong := min(room, scale(p.text.width, size)) - scale(widestProse, size); overlong > 0 {
			sh.blemish += int64(overlong * height)
		}
		if cramped := s.of(narrowestProse*3/2) - width; cramped > 0 {
			sh.blemish += int64(cramped * height / 2)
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
