package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

const (
	cardMargin = inch / 4 // of the page, which few printers can print in
	// worthOwnSize is how much smaller than most a card's type must be for it to be set apart, and not shrink the deck.
	worthOwnSize = 2 * point
)

// deck is a document whose blocks are cards, measured. Cards touch, so that one cut parts two.
type deck struct {
	doc          *doc.Document
	measurer     *measurer
	paper        paper
	grid         frame.Rect
	across, down int
	card         frame.Rect // at the origin
	inset        length     // from a card's edge, which allows for a cut that strays
	cards        []*block
	foot         text // on each card: the name of the deck
	credit       text // on each page
	ellipsis     text
}

func setCards(d *doc.Document, family *fonts.Family, diags *diag.List) (*frame.Document, []Overflow) {
	k := &deck{doc: d, card: frame.Rect{W: fromPoints(d.Page.Card.Width), H: fromPoints(d.Page.Card.Height)}}
	k.inset = min(k.card.W, k.card.H, 5*inch) / 24
	k.arrange()
	if k.across*k.down == 0 {
		diags.Errorf(diag.Overflow, d.Origin, "the cards of sheet %q are larger than its paper", d.ID).WithHint("use a larger paper, or smaller cards")
		return nil, nil
	}
	k.measure(family, diags)
	if len(k.cards) > maxPages*k.across*k.down {
		reportTooLong(d, diags)
		return nil, nil
	}
	sizes := make([]length, len(k.cards))
	var overflows []Overflow
	for i, b := range k.cards {
		sizes[i] = k.largest(b, k.paper.minFont)
		if sizes[i] == 0 {
			overflows = append(overflows, k.reportOverflow(i, diags))
		}
	}
	if overflows != nil {
		return nil, overflows
	}
	return k.draw(sizes), nil
}

// arrange lays out the grid, and turns upright paper on its side if more cards then fit.
func (k *deck) arrange() {
	page := k.doc.Page
	page.CropMarks = false // cards have marks of their own
	margin := cardMargin
	if page.Margin >= 0 {
		margin = fromPoints(page.Margin)
	}
	count := func(room float64, card length) int {
		if fromPoints(room) == card { // the paper is the card
			return 1
		}
		return int(max(fromPoints(room)-2*margin, 0) / card)
	}
	k.across, k.down = count(page.Width, k.card.W), count(page.Height, k.card.H)
	if across, down := count(page.Height, k.card.W), count(page.Width, k.card.H); page.Height > page.Width && across*down > k.across*k.down {
		k.across, k.down, page.Width, page.Height = across, down, page.Height, page.Width
	}
	k.paper = newPaper(page)
	k.grid = frame.Rect{W: k.card.W * length(k.across), H: k.card.H * length(k.down)}
	k.grid.X, k.grid.Y = (k.paper.width-k.grid.W)/2, (k.paper.height-k.grid.H)/2
}

func (k *deck) measure(family *fonts.Family, diags *diag.List) {
	d := k.doc
	m := newMeasurer(d, family, max(1000, ems(k.inner().W, k.paper.minFont)*2/3), diags)
	k.measurer, k.ellipsis = m, m.plain("…", 0, nil)
	for _, section := range d.Sections {
		for _, b := range section.Blocks {
			k.cards = append(k.cards, m.block(b))
		}
	}
	if d.Intro != nil { // the sheet's own text has a card too, after the rows'
		k.cards = append(k.cards, m.block(&doc.Block{ID: ":intro", Title: cmp.Or(d.Subtitle, d.Title), Intro: d.Intro, Origin: d.Origin}))
	}
	k.foot = m.plain(cmp.Or(d.Subtitle, d.Title), fonts.Italic, d.Origin)
	k.credit = m.text(d.Legend, fonts.Bold, d.Origin).then(1500, m.text(d.Credit, 0, d.Origin))
}

// inner returns the part of a card that its block has.
func (k *deck) inner() frame.Rect {
	foot := scale(leading+300, k.paper.minFont)
	return frame.Rect{X: k.inset, Y: k.inset, W: k.card.W - 2*k.inset, H: k.card.H - 2*k.inset - foot}
}

func (k *deck) sizes(body, minFont length) sizes {
	s := newSizes(body, minFont)
	s.figure, s.unfolded = k.inner().H*2/5, true
	return s
}

// largest returns the largest type, from floor up, in which a card fits, or 0.
func (k *deck) largest(b *block, floor length) length {
	fits := func(size length) bool {
		_, ok := b.sizeTo(k.sizes(size, floor), k.inner().W, k.inner().H)
		return ok
	}
	if !fits(floor) {
		return 0
	}
	top := cmp.Or(k.paper.maxFont, min(k.card.W/16, largestSize))
	return max(floor, sizeStep*length(lastThat(int(floor/sizeStep)+1, int(top/sizeStep), func(step int) bool { return fits(length(step) * sizeStep) })))
}

func (k *deck) reportOverflow(i int, diags *diag.List) Overflow {
	b, overflow := k.cards[i], Overflow{Section: 0, Card: i}
	hint := "shorten its text, or make the cards larger"
	if size := k.largest(b, lowestMinFont) / (point / 2) * (point / 2); size > 0 && size < k.paper.minFont {
		overflow.Remedies = []Remedy{{Kind: LowerMinFont, MinFont: size.Points()}}
		hint = fmt.Sprintf("%s; or %s", hint, overflow.Remedies[0])
	}
	what := "the row " + diag.Quote(b.name)
	if !b.isItem() {
		what = "the sheet's own text"
	}
	diags.Errorf(diag.Overflow, cmp.Or(b.origin, k.doc.Origin), "%s does not fit on a card of sheet %q, even in %v pt type",
		what, k.doc.ID, k.paper.minFont.Points()).WithHint("%s", hint)
	return overflow
}

// commonSize returns the one size for the deck: the largest that all cards allow, but for any few that need far less.
func commonSize(allowed []length) length {
	sorted := slices.Sorted(slices.Values(allowed))
	first, _ := slices.BinarySearch(sorted, sorted[len(sorted)/5]-worthOwnSize)
	return sorted[first]
}

func (k *deck) draw(allowed []length) *frame.Document {
	f := &frame.Document{Title: k.doc.Title, Width: k.paper.width, Height: k.paper.height, Trim: k.paper.trim}
	theme, each, common := newTheme(k.doc.Style, tints(k.cards)), k.across*k.down, length(0)
	if len(allowed) > 0 {
		common = commonSize(allowed)
	}
	for first := 0; first == 0 || first < len(k.cards); first += each {
		c := &canvas{Page: &frame.Page{}, theme: theme, measurer: k.measurer}
		for i, b := range k.cards[first:min(first+each, len(k.cards))] {
			area := frame.Rect{X: k.grid.X + length(i%k.across)*k.card.W, Y: k.grid.Y + length(i/k.across)*k.card.H, W: k.card.W, H: k.card.H}
			c.drawCard(k, b, area, min(common, allowed[first+i]), allowed[first+i])
		}
		c.drawCutMarks(k)
		f.Pages = append(f.Pages, c.Page)
	}
	return f
}

func (c *canvas) drawCard(k *deck, b *block, area frame.Rect, size, allowed length) {
	inner, s := k.inner(), k.sizes(size, k.paper.minFont)
	inner.X, inner.Y = inner.X+area.X, inner.Y+area.Y
	sized, ok := b.sizeTo(s, inner.W, inner.H)
	if !ok { // smaller type can wrap worse
		s = k.sizes(allowed, k.paper.minFont)
		sized, _ = b.sizeTo(s, inner.W, inner.H)
	}
	c.Boxes = append(c.Boxes, frame.Box{Rect: area, Color: mix(white, black, 200), Outline: hairline / 2})
	c.Bookmarks = append(c.Bookmarks, frame.Bookmark{Title: b.name, Y: area.Y})
	c.drawBlock(placed{Rect: frame.Rect{X: inner.X, Y: inner.Y, W: inner.W, H: sized.height}, block: b, sizing: sized}, s)
	c.Items[len(c.Items)-1].Rect = area

	small := k.paper.minFont
	foot := frame.Rect{X: inner.X, Y: inner.Bottom() + scale(300, small), W: inner.W, H: scale(leading, small)}
	c.ruleAbove(foot.X, foot.Y-scale(100, small), foot.W, hairline, c.theme.accent)
	if logo := k.doc.Style.Logo; logo != nil {
		width, _ := fitted(logo, foot.W/3, foot.H)
		foot.W -= width
		c.picture(logo, frame.Rect{X: foot.Right(), Y: foot.Y, W: width, H: foot.H})
	}
	if name, _ := k.foot.clipped(ems(foot.W, small), 1, k.ellipsis); scale(name.width, small) <= foot.W {
		c.text(name, foot, doc.Left, pen{size: small, color: c.theme.muted})
	}
}

// drawCutMarks draws a mark in the margin at each end of each cut, and the credit below them if there is room.
func (c *canvas) drawCutMarks(k *deck) {
	const clear, longest, thick, creditSize = 2 * point, 16 * point, 30, 6 * point
	grid := k.grid
	side, top := min(grid.X-clear, longest), min(grid.Y-clear, longest)
	below := top
	if line := scale(leading, creditSize); !k.credit.empty() && grid.Y >= 2*line {
		below = min(top, grid.Y/3-clear)
		credit, _ := k.credit.clipped(ems(grid.W, creditSize), max(1, int((grid.Y/2)/line)), k.ellipsis)
		c.text(credit, frame.Rect{X: grid.X, Y: grid.Bottom() + clear + below, W: grid.W}, doc.Center, pen{size: creditSize, color: c.theme.muted})
	}
	for x := grid.X; x <= grid.Right() && top > 0 && grid.X > 0; x += k.card.W {
		c.fill(frame.Rect{X: x - thick/2, Y: grid.Y - clear - top, W: thick, H: top}, black)
		c.fill(frame.Rect{X: x - thick/2, Y: grid.Bottom() + clear, W: thick, H: below}, black)
	}
	for y := grid.Y; y <= grid.Bottom() && side > 0 && grid.Y > 0; y += k.card.H {
		c.fill(frame.Rect{X: grid.X - clear - side, Y: y - thick/2, W: side, H: thick}, black)
		c.fill(frame.Rect{X: grid.Right() + clear, Y: y - thick/2, W: side, H: thick}, black)
	}
}
