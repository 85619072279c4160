package layout

import "slices"

// pager fills pages with blocks, in order and in one size of type.
type pager struct {
	method
	sizes  sizes
	width  length
	room   func(page int) length
	most   int  // pages
	spread bool // leave at least one block for each later page
	cut    bool // a block may run on to the next page
}

func (j *job) pager(m method, size length, most int) pager {
	return pager{method: m, sizes: j.sizes(size), width: j.paper.live.W, room: sameRoom(j.room()), most: most}
}

func sameRoom(height length) func(int) length { return func(int) length { return height } }

// paginate returns the pages, and the blocks that are left when it runs out of pages or meets one that no page can hold.
func (p pager) paginate(blocks []*block) (pages []*page, rest []*block) {
	rest = slices.Clone(blocks)
	for len(rest) > 0 && len(pages) < p.most {
		g := &guillotine{method: p.method, sizes: p.sizes, width: p.width, height: p.room(len(pages))}
		take := len(rest)
		if p.spread {
			take = max(1, take-(p.most-len(pages)-1))
		}
		rest = p.fill(g, rest, take)
		if len(g.blocks) == 0 {
			break
		}
		pages = append(pages, g.page())
	}
	return pages, rest
}

// fit returns the pages if they hold all the blocks, or else nil.
func (p pager) fit(blocks []*block) []*page {
	if len(blocks) > p.most*maxBlocksOnPage {
		return nil
	}
	pages, rest := p.paginate(blocks)
	if len(rest) > 0 {
		return nil
	}
	if len(pages) == 0 {
		return []*page{{sizes: p.sizes}}
	}
	return pages
}

// fill puts at most take blocks on a page, and returns the rest.
func (p pager) fill(g *guillotine, blocks []*block, take int) []*block {
	taken := 0
	for taken < take && g.add(blocks[taken]) {
		taken++
	}
	if p.cut && taken < take {
		if tail := addStart(g, blocks[taken]); tail != nil {
			blocks[taken] = tail.withGroupNamed()
			return blocks[taken:]
		}
	}
	if taken > 0 && blocks[taken-1].banner && blocks[taken-1].keep { // it stays with what it heads
		g.drop()
		taken--
	}
	return blocks[taken:]
}

// addStart puts the start of a block on a page, if the page would otherwise be left too empty, and returns its end.
func addStart(g *guillotine, b *block) (tail *block) {
	alone := len(g.blocks) == 0 || len(g.blocks) == 1 && g.blocks[0].banner
	if !alone && g.filled() > g.height*4/5 {
		return nil
	}
	fits := func(lines int) bool {
		head, _ := b.cutAfter(lines)
		if !g.add(head) {
			return false
		}
		g.drop()
		return true
	}
	if _, whole := b.sizeTo(g.sizes, g.width, g.height); whole && !alone && b.lines() < leastLinesToCut {
		return nil
	}
	most := lastThat(1, min(b.lines()-1, mostLines(g.sizes, g.width, g.height)), fits)
	lines := b.goodCut(most, severalRows)
	if lines < severalRows || lines <= len(b.intro) && b.lines() > len(b.intro) || !fits(lines) {
		lines = 0
	}
	if lines == 0 && alone {
		lines = most
	}
	if lines == 0 {
		return nil
	}
	head, tail := b.cutAfter(lines)
	g.add(head)
	return tail
}
