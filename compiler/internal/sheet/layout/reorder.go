package layout

import (
	"iter"
	"slices"
)

// reorder looks by hill climbing for an order of the blocks that fits in the smallest type, and returns nil if it finds
// none. Each step moves one block the shortest distance that makes the last page shorter.
func (j *job) reorder(blocks []*block, count int) []*block {
	const mostBlocks, budget = 60, 40_000 // the budget is in pairs of blocks on a page, summed over the trials
	if len(blocks) > mostBlocks || slices.ContainsFunc(blocks, func(b *block) bool { return b.banner }) {
		return nil
	}
	p := j.pager(tightest(len(blocks), count), j.paper.minFont, count)
	hopeless := j.room() * 2
	p.room = func(page int) length {
		if page == count-1 {
			return hopeless
		}
		return j.room()
	}
	lastHeight := func(order []*block) length {
		switch pages := p.fit(order); len(pages) {
		case 0:
			return hopeless + 1
		case count:
			return pages[count-1].root.height
		}
		return 0
	}
	height, spent := lastHeight(blocks), 0
	for improved := height <= hopeless || count > 1; improved && height > j.room(); {
		improved = false
		for order := range moves(blocks) {
			spent += len(blocks)*len(blocks)/count + 20
			if spent > budget {
				return nil
			}
			if h := lastHeight(order); h < height {
				blocks, height, improved = order, h, true
				break
			}
		}
	}
	if height > j.room() {
		return nil
	}
	return blocks
}

// moves yields the orders that moving one item gives, the shortest moves first. The sheet's own text stays first.
func moves(blocks []*block) iter.Seq[[]*block] {
	return func(yield func([]*block) bool) {
		for distance := 1; distance < len(blocks); distance++ {
			for low := 0; low+distance < len(blocks); low++ {
				high := low + distance
				if blocks[low].id == "" {
					continue
				}
				before, after := blocks[:low], blocks[high+1:]
				if !yield(slices.Concat(before, blocks[high:high+1], blocks[low:high], after)) ||
					distance > 1 && !yield(slices.Concat(before, blocks[low+1:high+1], blocks[low:low+1], after)) {
					return
				}
			}
		}
	}
}
