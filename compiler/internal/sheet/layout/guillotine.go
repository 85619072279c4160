package layout

// maxBlocksOnPage bounds the search for one page, whose time grows with the cube of their number.
const maxBlocksOnPage = 150

// method holds the parameters of the search for a page.
type method struct {
	units         int   // every block is a whole number of these parts of the page wide
	badnessWeight int64 // how heavily badness counts against height
}

// guillotine finds the best guillotine layout of one page: one made by cutting a rectangle in two, again and again.
// It is dynamic programming over intervals. Any run of neighbouring blocks in any width is a single block, or two
// shorter runs one above the other, or two side by side. For n blocks and u units of width it takes O(n³u²) time.
type guillotine struct {
	method
	sizes         sizes
	width, height length
	blocks        []*block
	best          [][][]placing // by last block, first block and units of width
}

// placing is the best way found for one run in one width.
type placing struct {
	extent
	cost   int64
	kind   kind
	second int32 // the first block of the lower or right part
	left   int32 // the units of the left part
}

type kind uint8

const (
	impossible kind = iota
	single
	stacked
	beside
)

func (g *guillotine) widthOf(units int) length {
	gap := g.sizes.gap(gutter)
	return (g.width+gap)*length(units)/length(g.units) - gap
}

// add puts one more block on the page, if they all then fit.
func (g *guillotine) add(b *block) bool {
	last := len(g.blocks)
	if last == maxBlocksOnPage {
		return false
	}
	runs, all := make([][]placing, last+1), make([]placing, (last+1)*(g.units+1))
	for first := range runs {
		runs[first] = all[first*(g.units+1):][:g.units+1]
	}
	g.blocks, g.best = append(g.blocks, b), append(g.best, runs)
	g.placeAlone(b, runs[last])
	for first := last - 1; first >= 0; first-- {
		for second := first + 1; second <= last && considered(first, last); second++ {
			if !considered(second, last) {
				continue
			}
			g.join(runs[first], g.best[second-1][first], runs[second], second)
		}
	}
	if runs[0][g.units].kind == impossible {
		g.drop()
		return false
	}
	return true
}

// considered prunes the search on a crowded page: a long run may start only at every fourth block.
func considered(first, last int) bool {
	const short, stride = 20, 4
	return last-first < short || first%stride == 0
}

// drop takes the last block off the page.
func (g *guillotine) drop() {
	g.blocks, g.best = g.blocks[:len(g.blocks)-1], g.best[:len(g.best)-1]
}

func (g *guillotine) placeAlone(b *block, byWidth []placing) {
	narrowest := b.narrowest(g.sizes)
	for units := g.units; units > 0; units-- {
		width := g.widthOf(units)
		if units < g.units && (b.wide || width < narrowest) {
			return
		}
		if sized, ok := b.sizeTo(g.sizes, width, g.height); ok {
			g.offer(byWidth, units, placing{extent: sized.extent, kind: single})
		}
	}
}

// join improves the placings of a run, in every width, by trying those that part it into the runs a and b.
func (g *guillotine) join(best, a, b []placing, second int) {
	gap := g.sizes.gap(blockGap)
	for left := 1; left <= g.units; left++ {
		if a[left].kind == impossible {
			continue
		}
		if upper, lower := &a[left], &b[left]; lower.kind != impossible {
			both := extent{upper.height + gap + lower.height, upper.give + lower.give, upper.badness + lower.badness}
			g.offer(best, left, placing{extent: both, kind: stacked, second: int32(second)})
		}
		for right := 1; left+right <= g.units; right++ {
			if b[right].kind == impossible {
				continue
			}
			// Branch and bound: most pairs cost too much even before the penalty for uneven heights is added.
			least := extent{height: max(a[left].height, b[right].height), badness: a[left].badness + b[right].badness}
			if old := &best[left+right]; old.kind == impossible || g.cost(least, left+right) < old.cost {
				both := g.sideBySide(a[left].extent, b[right].extent, left, right)
				g.offer(best, left+right, placing{extent: both, kind: beside, second: int32(second), left: int32(left)})
			}
		}
	}
}

func (g *guillotine) sideBySide(tall, short extent, tallUnits, shortUnits int) extent {
	if tall.height < short.height {
		tall, short, shortUnits = short, tall, tallUnits
	}
	unit := g.width / length(g.units)
	stretch := tall.height - short.height
	hole := max(0, stretch-short.give)
	// Each vertical cut has a penalty, so that a few tall columns beat many short rows of blocks.
	cut := g.sizes.of(20_000) * g.sizes.of(1400)
	return extent{
		height:  tall.height,
		give:    max(tall.give/2, min(tall.give, short.give-stretch)),
		badness: tall.badness + short.badness + int64(cut+(stretch/4+2*hole)*unit*length(shortUnits)),
	}
}

func (g *guillotine) offer(best []placing, units int, p placing) {
	p.cost = g.cost(p.extent, units)
	if old := &best[units]; p.height <= g.height && (old.kind == impossible || p.cost < old.cost) {
		*old = p
	}
}

// cost is the area taken plus the weighted badness. Both are multiplied by g.units, which avoids a division.
func (g *guillotine) cost(e extent, units int) int64 {
	return int64(e.height*g.width)*int64(units) + g.badnessWeight*e.badness*int64(g.units)
}

// filled returns the height that the blocks take.
func (g *guillotine) filled() length {
	if len(g.blocks) == 0 {
		return 0
	}
	return g.best[len(g.blocks)-1][0][g.units].height
}

// page returns the best placing of all the blocks.
func (g *guillotine) page() *page {
	p := &page{sizes: g.sizes, blocks: g.blocks}
	if len(g.blocks) > 0 {
		p.root = g.region(0, len(g.blocks)-1, 0, g.units)
	}
	return p
}

func (g *guillotine) region(first, last, offset, units int) *region {
	p := g.best[last][first][units]
	r := &region{extent: p.extent, kind: p.kind, x: g.widthOf(offset) + g.sizes.gap(gutter), width: g.widthOf(units)}
	second, left := int(p.second), int(p.left)
	switch p.kind {
	case single:
		r.block = g.blocks[first]
		r.sizing, _ = r.block.sizeTo(g.sizes, r.width, g.height)
	case stacked:
		r.adopt(g.region(first, second-1, offset, units), g.region(second, last, offset, units))
	case beside:
		r.adopt(g.region(first, second-1, offset, left), g.region(second, last, offset+left, units-left))
	}
	return r
}
