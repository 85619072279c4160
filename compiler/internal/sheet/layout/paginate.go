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
	return pager{method: m, sizes: j.paper.sizes(size), width: j.paper.live.W, room: sameRoom(j.room()), most: most}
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
			blocks[taken] = tail
			return blocks[taken:]
		}
	}
	if taken > 0 && blocks[taken-1].banner { // it stays with what it heads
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
	// No page holds more than this, which keeps the search short in a very long table.
	most := int(g.height/g.sizes.small+1) * int(g.width/g.sizes.small+1) / 3
	low, high := b.goodCuts()
	if _, whole := b.sizeTo(g.sizes, g.width, g.height); whole && !alone && b.lines() < leastLinesToCut {
		return nil
	}
	lines := lastThat(low, min(high, most), fits)
	if lines < low && alone {
		low = 1
		lines = lastThat(low, min(b.lines()-1, most), fits)
	}
	if lines < low {
		return nil
	}
	head, tail := b.cutAfter(lines)
	g.add(head)
	return tail
}
