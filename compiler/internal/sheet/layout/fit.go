package layout

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

const (
	largestSize = 14 * point
	sizeStep    = point / 4
	// sizeSpread is how much larger than the smallest the type of a screen's other pages may be.
	sizeSpread = point * 3 / 4
	// worthUntidy is how much larger the type must be for a ragged page to beat a tidy one.
	worthUntidy = point / 2
	// worthCut is how much larger the type must be for a table to run on to the next page.
	worthCut = 2 * point
)

// planScreen fits each panel to its page, or all the blocks to their number of pages. It returns the runs that do not fit.
func (j *job) planScreen() (all []*page, overfull []int) {
	fitted := make([][]*page, len(j.runs))
	inParallel(len(j.runs), func(i int) { fitted[i] = j.fit(j.runs[i], j.pagesEach()) })
	for i, pages := range fitted {
		if pages == nil {
			overfull = append(overfull, i)
		}
		for _, p := range pages {
			p.title = i
		}
		all = append(all, pages...)
	}
	if overfull != nil {
		return nil, overfull
	}
	return j.harmonize(all), nil
}

func inParallel(count int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range count {
		group.Go(func() error { work(i); return nil })
	}
	group.Wait()
}

// largestSize returns the largest type that a page may have.
func (j *job) largestSize() length { return max(cmp.Or(j.paper.maxFont, largestSize), j.paper.minFont) }

// harmonize brings pages that each have the largest type that fits close to one size, unless the sheet has a max_font
// for them all to reach for, and tidies them.
func (j *job) harmonize(pages []*page) []*page {
	most := j.largestSize()
	for _, p := range pages {
		if j.paper.maxFont == 0 && p.root != nil {
			most = min(most, p.sizes.body+sizeSpread)
		}
	}
	inParallel(len(pages), func(i int) {
		title := pages[i].title
		pages[i] = j.polish(pages[i], most)
		pages[i].title = title
	})
	return pages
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
	pages := j.largest(j.paper.minFont, j.whole(blocks, count))
	if pages == nil {
		if reordered := j.reorder(blocks, count); reordered != nil {
			blocks, pages = reordered, j.largest(j.paper.minFont, j.whole(reordered, count))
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
		for i, p := range pages {
			if larger := j.largest(p.sizes.body, j.whole(p.blocks, 1)); larger != nil {
				pages[i] = larger[0]
			}
		}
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
		if floor > j.largestSize() {
			return nil
		}
	}
	return j.largest(floor, j.pieces(blocks, count))
}

// largest finds by binary search the largest type size, from floor up, at which the blocks fit, and returns their pages.
// It tries floor first, since that need not be one of the steps of the search.
func (j *job) largest(floor length, at func(size length) []*page) []*page {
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
	top := int(j.largestSize() / sizeStep)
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

// polish sets a page again by itself, in type of some size at most: tidier if that costs little, and with no short table
// folded if it can do without.
func (j *job) polish(p *page, most length) *page {
	if p.root == nil {
		return p
	}
	spacious := p.sizes.body > most
	most = min(most, p.sizes.body)
	var best *page
	var bestScore int64
	offer := func(tidy *page) {
		if score := j.untidiness(tidy, most); best == nil || score < bestScore {
			best, bestScore = tidy, score
		}
	}
	for _, unfolded := range []bool{true, false} {
		for _, s := range j.trials(most, spacious) {
			for _, weight := range []int64{1, 5} {
				trial := j.pager(tightest(len(p.blocks), 1), s.body, 1)
				trial.sizes, trial.sizes.unfolded, trial.badnessWeight = s, unfolded, weight
				if tidy := trial.fit(p.blocks); tidy != nil {
					offer(tidy[0])
				}
			}
		}
		if best != nil {
			break
		}
	}
	return cmp.Or(best, p)
}

// trials returns the sizes to try for a page: a little smaller if it is full, and with taller rows if it is spacious.
func (j *job) trials(most length, spacious bool) (all []sizes) {
	for step := range worthUntidy/sizeStep + 1 {
		s := j.sizes(most)
		if spacious {
			s.rowPad = s.of(rowGive) * step / 3
		} else {
			s = j.sizes(max(most-step*sizeStep, j.paper.minFont))
		}
		all = append(all, s)
	}
	return slices.Compact(all)
}

// untidiness is a page's badness plus two penalties: 1/16 of its area for each point of type size given up, and half of
// the area that is left empty.
func (j *job) untidiness(p *page, most length) int64 {
	smaller := j.room() * (most - p.sizes.body) / point / 16
	empty := max(0, j.room()-p.root.padded(p.sizes, p.rowPad(j.room()))-p.root.give) / 2
	return p.root.badness + int64((smaller+empty)*j.paper.live.W)
}
