package layout

import "github.com/tablec/tablec/compiler/internal/base/diag"

const (
	largestSize = 14 * point
	sizeStep    = point / 4
	// worthUntidy is how much larger the type must be for a ragged page to beat a tidy one.
	worthUntidy = point / 2
	// worthCut is how much larger the type must be for a table to run on to the next page.
	worthCut = 2 * point
)

// planScreen fits each panel to its page, or all the blocks to their number of pages.
func (j *job) planScreen(diags *diag.List) []*page {
	var all []*page
	var overfull []int
	for i, run := range j.runs {
		pages := j.fit(run, j.pagesEach())
		if pages == nil {
			overfull = append(overfull, i)
		}
		for _, p := range pages {
			p.title = i
		}
		all = append(all, pages...)
	}
	if overfull != nil {
		j.reportOverflow(overfull, diags)
		return nil
	}
	return all
}

func (j *job) pagesEach() int {
	if j.doc.Page.Panels {
		return 1
	}
	return j.doc.Page.Count
}

// tightest returns the method that packs best, and is quick enough for so many blocks on a page.
func tightest(blocks, pages int) method {
	if blocks/pages > 24 {
		return method{units: 12}
	}
	return method{units: 24}
}

// whole returns a function that sets the blocks, uncut, in a given type size. It gives nil if they do not fit.
func (j *job) whole(blocks []*block, pages int) func(size length) []*page {
	return func(size length) []*page { return j.pager(tightest(len(blocks), pages), size, pages).fit(blocks) }
}

// pieces is like whole, but may cut a block between two pages.
func (j *job) pieces(blocks []*block, pages int) func(size length) []*page {
	return func(size length) []*page {
		p := j.pager(tightest(len(blocks), pages), size, pages)
		p.cut = true
		return p.fit(j.splitOversize(blocks, size))
	}
}

// fits reports that fit would succeed without changing the order.
func (j *job) fits(blocks []*block, pages int) bool {
	return j.whole(blocks, pages)(j.paper.minFont) != nil || j.pieces(blocks, pages)(j.paper.minFont) != nil
}

// fit returns exactly count pages that hold the blocks in the largest type, or nil.
func (j *job) fit(blocks []*block, count int) []*page {
	pages := largest(j.paper.minFont, j.whole(blocks, count))
	if pages == nil {
		if reordered := j.reorder(blocks, count); reordered != nil {
			blocks, pages = reordered, largest(j.paper.minFont, j.whole(reordered, count))
		}
	}
	pieces := j.betterInPieces(pages, blocks, count)
	if pieces != nil {
		pages = pieces
	}
	if pages == nil {
		return nil
	}
	if count > 1 {
		pages = j.balance(pages, blocks, count, pieces != nil)
	}
	for i, p := range pages {
		pages[i] = j.polish(p, count > 1)
	}
	for len(pages) < count {
		pages = append(pages, &page{sizes: pages[0].sizes})
	}
	return pages
}

// betterInPieces returns pages on which blocks are cut, if whole ones don't fit, can't reach every page, or need much
// smaller type.
func (j *job) betterInPieces(whole []*page, blocks []*block, count int) []*page {
	floor := j.paper.minFont
	if whole != nil && count == 1 {
		return nil
	}
	if whole != nil && len(blocks) >= count {
		floor = whole[0].sizes.body + worthCut
		if floor > largestSize {
			return nil
		}
	}
	return largest(floor, j.pieces(blocks, count))
}

// largest finds by binary search the largest type size, from floor up, at which the blocks fit, and returns their pages.
// It tries floor first, since that need not be one of the steps of the search.
func largest(floor length, at func(size length) []*page) []*page {
	best := at(floor)
	if best == nil {
		return nil
	}
	works := func(step int) bool {
		pages := at(length(step) * sizeStep)
		if pages != nil {
			best = pages
		}
		return pages != nil
	}
	top := int(largestSize / sizeStep)
	found := lastThat(int(floor/sizeStep)+1, top, works)
	// Fitting is not quite monotonic, as lines wrap differently at each size, so try a little past the first failure.
	for step := found + 2; step <= min(found+3, top); step++ {
		works(step)
	}
	return best
}

// balance shares the blocks evenly among the pages, by pretending that the pages are as short as will still hold them.
func (j *job) balance(pages []*page, blocks []*block, count int, cut bool) []*page {
	size := pages[0].sizes.body
	p := j.pager(tightest(len(blocks), count), size, count)
	p.spread, p.cut = true, cut
	if cut {
		blocks = j.splitOversize(blocks, size)
	}
	const steps, shortest = 50, 15
	lastThat(0, steps-shortest, func(less int) bool {
		p.room = sameRoom(j.room() * length(steps-less) / steps)
		even := p.fit(blocks)
		if even != nil {
			pages = even
		}
		return even != nil
	})
	return pages
}

// polish sets a page again by itself: larger if it may grow, and tidier if that costs little.
func (j *job) polish(p *page, grow bool) *page {
	if grow {
		if larger := largest(p.sizes.body, j.whole(p.blocks, 1)); larger != nil {
			p = larger[0]
		}
	}
	best, most := p, p.sizes.body
	score := func(p *page) int64 {
		// The score is badness plus two penalties: 1/16 of the page's area for each point of type size given up, and
		// half of the area that is left empty.
		smaller := j.room() * (most - p.sizes.body) / point / 16
		empty := max(0, j.room()-p.root.height-p.root.give) / 2
		return p.root.badness + int64((smaller+empty)*j.paper.live.W)
	}
	for size := most; p.root != nil && size >= max(j.paper.minFont, most-worthUntidy); size -= sizeStep {
		for _, weight := range []int64{1, 5} {
			m := tightest(len(p.blocks), 1)
			m.badnessWeight = weight
			if tidy := j.pager(m, size, 1).fit(p.blocks); tidy != nil && score(tidy[0]) < score(best) {
				best = tidy[0]
			}
		}
	}
	return best
}
