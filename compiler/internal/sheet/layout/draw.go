package layout

import (
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// draw turns planned pages into frames.
func (j *job) draw(pages []*page) *frame.Document {
	placings, anchors := make([][]placed, len(pages)), map[string]frame.Place{}
	for i, p := range pages {
		placings[i] = p.place(j.body(!j.margins.titles[p.title].running))
		for _, at := range placings[i] {
			if _, known := anchors[at.block.id]; !known && at.block.id != "" {
				anchors[at.block.id] = frame.Place{Page: i, Y: at.Y}
			}
		}
	}
	f := &frame.Document{Title: j.doc.Title, Width: j.paper.width, Height: j.paper.height, Trim: j.paper.trim}
	theme, inSection := newTheme(j.doc.Style, j.runs), false
	for i, p := range pages {
		c := &canvas{Page: &frame.Page{}, theme: theme, measurer: j.measurer, anchors: anchors}
		title := j.margins.titles[p.title]
		c.drawTitle(j, title)
		if j.doc.Page.Panels {
			inSection = title.name != ""
			if inSection {
				c.Bookmarks = append(c.Bookmarks, frame.Bookmark{Title: title.name})
			}
		}
		for _, at := range placings[i] {
			b := at.block
			if b.name != "" && !b.continued {
				c.Bookmarks = append(c.Bookmarks, frame.Bookmark{Title: b.name, Nested: inSection && !b.banner, Y: at.Y})
			}
			inSection = inSection || b.banner
			c.drawBlock(at, b.sizes(p.sizes))
		}
		c.drawFooter(j, i+1, len(pages))
		f.Pages = append(f.Pages, c.Page)
	}
	return f
}

// stretcher shares a block's spare height among the places that can give.
type stretcher struct{ spare, give length }

func (s stretcher) share(give length) length { return give * s.spare / max(s.give, 1) }

func (c *canvas) drawBlock(at placed, s sizes) {
	b, box := at.block, at.Rect
	stretch := stretcher{at.H - at.sizing.height, at.sizing.give}
	box.H = b.headingHeight(s, box.W)
	if box.H > 0 {
		c.drawHeading(b, box, s)
	}
	box.Y = c.drawProse(b.intro, box.X, box.Bottom(), box.W, s, stretch)
	if b.table.exists() {
		box.Y += b.gapAboveTable(s)
		box.Y = c.drawTable(&b.table, at.sizing.table, box, s, stretch.share(s.of(rowGive)))
	}
	box.Y = c.drawProse(b.steps, box.X, box.Y, box.W, s, stretch)
	c.drawProse(b.footnotes, box.X, box.Y, box.W, s, stretch)
}

func (c *canvas) drawHeading(b *block, box frame.Rect, s sizes) {
	t := c.theme
	words := frame.Rect{X: box.X + s.of(cellPadX), Y: box.Y + s.of(headingPad), W: b.titleWidth(s, box.W)}
	p := pen{size: b.headingSize(s), color: t.onBar}
	switch {
	case b.banner:
		words.X, p.color = box.X, t.accent
		c.ruleAbove(box.X, box.Bottom(), box.W, 2*hairline, t.accent)
	case t.filled:
		c.fill(box, t.bar)
	default:
		c.ruleAbove(box.X, box.Bottom(), box.W, s.body/9, t.accent)
	}
	c.text(b.heading(), words, doc.Left, p)
	if b.die.empty() {
		return
	}
	height := s.of(leading + 80)
	inset := (scale(leading, p.size) + 2*s.of(headingPad) - height) / 2
	badge := frame.Box{Color: t.die, Radius: height / 4}
	badge.Rect = frame.Rect{X: box.Right() - inset - b.dieWidth(s), Y: box.Y + inset, W: b.dieWidth(s), H: height}
	if !t.filled {
		badge.X, badge.Y = box.Right()-badge.W, box.Y+inset/2
	}
	if t.plain {
		badge.Color, badge.Outline = black, 2*hairline
	}
	c.Boxes = append(c.Boxes, badge)
	badge.Y += s.of(40)
	c.text(b.die, badge.Rect, doc.Center, pen{size: s.body, color: t.onDie})
}

// drawProse draws paragraphs from y down, and returns where they end.
func (c *canvas) drawProse(paragraphs []paragraph, x, y, width length, s sizes, stretch stretcher) length {
	x += s.of(cellPadX)
	for i := range paragraphs {
		p := &paragraphs[i]
		y += gapAbove(i, p, s) + stretch.share(giveAbove(i, p, s))
		words := pen{size: p.size(s), color: c.theme.ink, linked: true}
		if p.small {
			words.color = c.theme.muted
		}
		margin := frame.Rect{X: x + scale(p.markerAt, words.size), Y: y, W: width}
		c.text(p.marker, margin, doc.Left, pen{size: words.size, color: c.theme.accent})
		c.text(p.text, frame.Rect{X: x + scale(p.indent, words.size), Y: y, W: p.room(s, width)}, doc.Left, words)
		y += p.height(s, width)
	}
	return y
}
