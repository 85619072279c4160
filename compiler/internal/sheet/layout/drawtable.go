package layout

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// foldPart is one of the side-by-side parts of a table, being drawn.
type foldPart struct {
	*canvas
	table    *table
	sizes    sizes
	widths   []length
	x, width length
}

// drawTable draws a table from the top of a box, and returns where it ends. One that is open has no rule under it, as a box closes it.
func (c *canvas) drawTable(t *table, sizing tableSizing, box frame.Rect, s sizes, open bool) (bottom length) {
	g := foldPart{canvas: c, table: t, sizes: s, widths: sizing.widths, x: box.X, width: sum(sizing.widths)}
	start := 0
	for _, end := range sizing.ends {
		if sizing.head > 0 {
			g.drawHeads(box.Y, sizing.head)
		}
		y := g.drawRows(t.rows[start:end], box.Y+sizing.head)
		switch {
		case open || t.bare:
		case s.boxed:
			c.ruleAbove(g.x, y, g.width, hairline, c.theme.rule)
		default:
			c.ruleAbove(g.x, y, g.width, hairline*3/2, c.theme.accent)
		}
		start, bottom = end, max(bottom, y)
		g.x += g.width + s.of(foldGap)
	}
	return bottom
}

func (g *foldPart) drawHeads(y, height length) {
	s, padding := g.sizes, g.sizes.of(cellPadX)
	p := pen{size: s.small, color: g.theme.onHead}
	g.fill(frame.Rect{X: g.x, Y: y, W: g.width, H: height}, g.theme.head)
	top := y + s.of(headingPad)
	for _, line := range g.table.spans {
		below := top + spansHeight(line, s, g.widths)
		for _, over := range line {
			box := frame.Rect{X: g.x + sum(g.widths[:over.from]) + padding, Y: top, W: sum(g.widths[over.from:over.to]) - 2*padding}
			g.text(over.text, box, doc.Center, p)
			g.ruleAbove(box.X, below-s.of(cellPadY), box.W, hairline, g.theme.accent)
		}
		top = below
	}
	x := g.x
	for i := range g.table.columns {
		c, spans := &g.table.columns[i], g.table.spansOver(i, s, g.widths)
		area := frame.Rect{X: x, Y: y + spans, W: g.widths[i], H: height - spans}
		g.fillCell(c.head, area)
		g.noteCell(area, frame.HeadRow, c)
		box := frame.Rect{X: x + padding, W: g.widths[i] - 2*padding}
		box.Y = y + height - s.of(headingPad) - c.head.text.height(p.size, box.W)
		align := doc.Center // numbers stand in a band under the middle of their head
		if c.align == doc.Left {
			align = doc.Left
		}
		g.text(c.head.text, box, align, p)
		x += g.widths[i]
	}
	if !g.theme.filled {
		g.ruleAbove(g.x, y+height, g.width, hairline*3/2, g.theme.accent)
	}
}

// drawRows returns where the rows end. Stripes start afresh in each section, and in a table of groups they mark the groups.
func (g *foldPart) drawRows(rows []row, y length) length {
	striped, count := g.theme.filled && !g.table.bare, 0
	for i := range rows {
		r := &rows[i]
		if !r.heading.empty() {
			y, count = g.drawSectionHeading(r, y), 0
		}
		if !r.joined || count == 0 {
			count++
		}
		height := r.height(g.sizes, g.widths)
		if striped && count%2 == 0 {
			g.drawStripe(r, y, height)
		}
		if count > 1 && !r.joined && !g.table.bare && (!striped || g.table.grouped) {
			g.ruleAbove(g.x, y, g.width, hairline*2/3, g.theme.rule)
		}
		g.drawRow(r, y, height)
		y += height
	}
	return y
}

func (g *foldPart) drawSectionHeading(r *row, y length) length {
	s := g.sizes
	band := frame.Rect{X: g.x, Y: y, W: g.width, H: r.headingHeight(s, g.widths)}
	g.fill(band, g.theme.section)
	g.ruleAbove(g.x, band.Bottom(), g.width, hairline, g.theme.accent)
	box := frame.Rect{X: g.x + s.of(cellPadX), Y: y + s.of(headingPad), W: g.width - 2*s.of(cellPadX)}
	g.text(r.heading, box, doc.Left, pen{size: s.body, color: g.theme.accent})
	return band.Bottom()
}

func (g *foldPart) drawRow(r *row, y, height length) {
	x := g.x
	for i, c := range r.cells {
		box := frame.Rect{X: x, Y: y, W: g.widths[i], H: height}
		g.fillCell(c, box)
		g.noteCell(box, r.index, &g.table.columns[i])
		g.drawCell(c, &g.table.columns[i], box)
		x += g.widths[i]
	}
	if len(r.cells) == 2 && r.cells[1].pageOf != "" {
		g.drawLeader(r, y+height)
	}
}

// drawLeader draws the line that leads the eye from an entry in the contents to its page number.
func (g *foldPart) drawLeader(r *row, bottom length) {
	s := g.sizes
	from, to := g.x+s.of(r.cells[0].text.width+2*cellPadX), g.x+g.width-s.of(r.cells[1].text.width)
	g.ruleAbove(from, bottom-s.of(cellPadY+(leading-capHeight)/2), to-from, hairline*2/3, g.theme.rule)
}

func (g *foldPart) noteCell(area frame.Rect, row int32, c *column) {
	if g.table.own {
		g.cells = append(g.cells, frame.Cell{Rect: area, Row: row, Column: c.index})
	}
}

// drawStripe shades a row, but not behind cells with a colour of their own, around which it would show as a frame.
func (g *foldPart) drawStripe(r *row, y, height length) {
	stripe := frame.Rect{X: g.x, Y: y, H: height}
	for i, c := range r.cells {
		if g.theme.cellFill(c.source) == white {
			stripe.W += g.widths[i]
			continue
		}
		g.fill(stripe, g.theme.stripe)
		stripe.X, stripe.W = stripe.Right()+g.widths[i], 0
	}
	g.fill(stripe, g.theme.stripe)
}

// fillCell colours a cell, short of its edges so that like neighbours stay apart.
func (g *foldPart) fillCell(c cell, box frame.Rect) {
	inset := g.sizes.body / 24
	inner := frame.Rect{X: box.X + inset, Y: box.Y + inset, W: box.W - 2*inset, H: box.H - 2*inset}
	g.fill(inner, g.theme.cellFill(c.source))
	if g.sizes.tight && !g.theme.plain && c.source != nil && c.source.Chip && c.source.Color != nil {
		inner.W = g.sizes.of(cellPadX) * 2 / 3 // there was no room for a chip, so it stands in the padding
		g.chip(*c.source.Color, inner)
	}
}

func (g *foldPart) drawCell(c cell, column *column, box frame.Rect) {
	s, padding := g.sizes, g.sizes.of(cellPadX)
	box.X, box.W = box.X+padding, box.W-2*padding
	box.Y += (box.H - c.text.height(s.body, box.W)) / 2
	switch mark := s.of(trailingMark(c.text.atoms)); {
	case c.pageOf != "":
		number := doc.Text{{Text: strconv.Itoa(g.anchors[c.pageOf].Page + 1), Ref: c.pageOf}}
		c.text = g.measurer.text(number, 0, nil)
	case column.align == doc.Right:
		// The last digits line up, and a mark hangs beyond them.
		beside := max(0, box.W-s.of(column.width)) / 2
		box.X += min(mark, beside+padding) - beside
	case column.align == doc.Center && s.of(c.text.width) <= box.W:
		box.X += min(mark/2, padding)
	}
	g.text(c.text, box, column.align, pen{size: s.body, color: g.theme.ink, linked: !g.table.bare})
}
