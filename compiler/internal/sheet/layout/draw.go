package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// draw turns planned pages into frames.
func (j *job) draw(pages []*page) *frame.Document {
	anchors := map[string]frame.Place{}
	for i, p := range pages {
		p.place(j.body(true))
		for _, at := range p.placed {
			if _, known := anchors[at.block.id]; !known && at.block.id != "" {
				anchors[at.block.id] = frame.Place{Page: i, Y: at.Y}
			}
		}
	}
	f := &frame.Document{Title: j.doc.Title, Width: j.paper.width, Height: j.paper.height, Trim: j.paper.trim}
	tints, section := tints(slices.Concat(j.runs...)), ""
	for i, p := range pages {
		c := &canvas{Page: &frame.Page{}, theme: newTheme(j.styleOf(p), tints), measurer: j.measurer, anchors: anchors}
		if p.isCover {
			c.drawCover(j)
		} else {
			section = c.drawPage(j, p, section)
			c.drawFooter(j, i+1, len(pages))
		}
		if j.doc.Page.CropMarks {
			c.drawCropMarks(j.paper.trim)
		}
		f.Pages = append(f.Pages, c.Page)
	}
	return f
}

// styleOf returns the document's style, with the accent of the page's panel.
func (j *job) styleOf(p *page) doc.Style {
	style := j.doc.Style
	if j.doc.Page.Panels && p.title < len(j.doc.Sections) && j.doc.Sections[p.title].Accent != nil {
		style.Accent = *j.doc.Sections[p.title].Accent
	}
	return style
}

// drawPage is given the title of the panel or chapter that the page before ended in, and returns the one that this ends in.
func (c *canvas) drawPage(j *job, p *page, section string) string {
	title := j.margins.titles[p.title]
	if j.doc.Page.Panels {
		section = title.name
		if section != "" {
			c.Bookmarks = append(c.Bookmarks, frame.Bookmark{Title: section})
		}
	}
	if title.running && section != "" && len(p.placed) > 0 && !p.placed[0].block.banner {
		title.aside = c.measurer.quiet().plain(section, 0, nil)
		title = j.margins.fitTitle(title, j.paper)
	}
	c.drawTitle(j, title)
	own := c.theme
	for _, at := range p.placed {
		b := at.block
		if b.name != "" && !b.continued {
			c.Bookmarks = append(c.Bookmarks, frame.Bookmark{Title: b.name, Nested: section != "" && !b.banner, Y: at.Y})
		}
		if b.banner {
			section = b.name
		}
		if b.accent != nil {
			c.theme = newTheme(doc.Style{Accent: *b.accent, Theme: j.doc.Style.Theme}, own.tints)
		}
		c.drawBlock(at, p.sizes)
		c.theme = own
	}
	return section
}

// stretcher shares a block's spare height among the places that can give.
type stretcher struct{ spare, give length }

func (s stretcher) share(give length) length { return give * s.spare / max(s.give, 1) }

func (c *canvas) drawBlock(at placed, page sizes) {
	stretch := stretcher{min(at.H-at.sizing.height-length(at.sizing.rows)*at.rowPad, at.sizing.give), at.sizing.give}
	page.rowPad += at.rowPad
	box := at.Rect
	for b, sized := at.block, &at.sizing; b != nil; b, sized = b.next, sized.next {
		s := b.sizes(page)
		box.H = b.headingHeight(s, box.W)
		if box.H > 0 {
			c.drawHeading(b, box, s)
		}
		box.Y = c.drawProse(b.intro, box.X, box.Bottom(), box.W, s, stretch)
		if b.table.exists() {
			box.Y += b.gapAboveTable(s)
			box.Y = c.drawTable(&b.table, sized.table, box, s, page.boxed && !at.block.heading().empty() && b.endsInTable())
		}
		box.Y = c.drawProse(b.steps, box.X, box.Y, box.W, s, stretch)
		box.Y = c.drawProse(b.footnotes, box.X, box.Y, box.W, s, stretch)
	}
	if page.boxed && !at.block.heading().empty() {
		c.Boxes = append(c.Boxes, frame.Box{Rect: at.Rect, Color: c.theme.accent, Outline: hairline * 3 / 2})
	}
	if at.block.id != "" {
		c.Items = append(c.Items, frame.Item{Rect: at.Rect, ID: at.block.id, Cells: c.cells})
	}
	c.cells = nil
}

func (c *canvas) drawHeading(b *block, box frame.Rect, s sizes) {
	t := c.theme
	words := frame.Rect{X: box.X + s.of(cellPadX), Y: box.Y + s.of(headingPad), W: b.titleWidth(s, box.W)}
	p := pen{size: b.headingSize(s), color: t.onBar}
	switch {
	case b.banner:
		p.color = t.accent
		c.ruleAbove(box.X, box.Bottom(), box.W, t.titleRule, t.accent)
	case b.running:
		p.color, words.Y = t.accent, box.Y+2*s.of(headingPad)
	case t.filled:
		c.fill(box, t.bar)
	default:
		c.ruleAbove(box.X, box.Bottom(), box.W, s.body/9, t.accent)
	}
	c.text(b.heading(), words, doc.Left, p)
	if !b.die.empty() {
		c.drawDie(b, box, s)
	}
}

func (c *canvas) drawDie(b *block, heading frame.Rect, s sizes) {
	t, height := c.theme, s.of(leading+80)
	inset := (scale(leading, b.headingSize(s)) + 2*s.of(headingPad) - height) / 2
	badge := frame.Box{Color: t.die, Radius: height / 4}
	badge.Rect = frame.Rect{X: heading.Right() - inset - b.dieWidth(s), Y: heading.Y + inset, W: b.dieWidth(s), H: height}
	if !t.filled {
		badge.X, badge.Y = heading.Right()-badge.W, heading.Y+inset/2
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
		p, above := &paragraphs[i], y
		y += gapAbove(i, p, s) + stretch.share(giveAbove(i, p, s))
		words := pen{size: p.size(s), color: c.theme.ink, linked: true}
		if p.small {
			words.color = c.theme.muted
		} else if p.heading {
			words.color = c.theme.accent
		}
		margin := frame.Rect{X: x + scale(p.markerAt, words.size), Y: y, W: width}
		c.text(p.marker, margin, doc.Left, pen{size: words.size, color: c.theme.accent})
		box := frame.Rect{X: x + scale(p.indent, words.size), Y: y, W: p.room(s, width), H: p.height(s, width)}
		switch {
		case p.figure.picture != nil:
			box.H += stretch.share(p.figure.give(s, box.W))
			c.picture(p.figure.picture, box)
		case p.rule:
			c.ruleAbove(box.X+box.W/3, y+box.H/2, box.W/3, hairline*3/2, c.theme.accent)
		default:
			c.text(p.text, box, doc.Left, words)
		}
		if p.quoted {
			if i == 0 || !paragraphs[i-1].quoted {
				above = y
			}
			c.fill(frame.Rect{X: x, Y: above, W: s.body / 6, H: box.Bottom() - above}, c.theme.rule)
		}
		y = box.Bottom()
	}
	return y
}
