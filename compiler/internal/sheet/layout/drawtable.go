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

// drawTable draws a table from the top of a box, with each row taller by extra, and returns where it ends.
func (c *canvas) drawTable(t *table, sizing tableSizing, box frame.Rect, s sizes, extra length) (bottom length) {
	g := foldPart{canvas: c, table: t, sizes: s, widths: sizing.widths, x: box.X, width: sum(sizing.widths)}
	start := 0
	for _, end := range sizing.ends {
		if sizing.head > 0 {
			g.drawHeads(box.Y, sizing.head)
		}
		y := box.Y + sizing.head
		for i, row := range t.rows[start:end] {
			height := rowHeight(row, s, g.widths) + extra
			g.drawRow(row, i, y, height)
			y += height
		}
		if !t.bare {
			c.ruleAbove(g.x, y, g.width, hairline*3/2, c.theme.accent)
		}
		start, bottom = end, max(bottom, y)
		g.x += g.width + s.of(foldGap)
	}
	return bottom
}

func (g *foldPart) drawHeads(y, height length) {
	s, padding := g.sizes, g.sizes.of(cellPadX)
	p := pen{size: s.small, color: mix(g.theme.accent, black, 350)}
	g.fill(frame.Rect{X: g.x, Y: y, W: g.width, H: height}, g.theme.head)
	across := g.table.acrossHeight(s, g.widths)
	if across > 0 {
		over := frame.Rect{X: g.x + g.widths[0] + padding, Y: y + s.of(headingPad), W: g.width - g.widths[0] - 2*padding}
		g.text(g.table.across, over, doc.Center, p)
		g.ruleAbove(over.X, y+across+s.of(headingPad-cellPadY), over.W, hairline, g.theme.accent)
	}
	x := g.x
	for i, c := range g.table.columns {
		g.fillCell(c.head, frame.Rect{X: x, Y: y + across, W: g.widths[i], H: height - across})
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

func (g *foldPart) drawRow(row []cell, index int, y, height length) {
	striped := g.theme.filled && !g.table.bare
	if striped && index%2 == 1 {
		g.drawStripe(row, y, height)
	} else if !striped && index > 0 {
		g.ruleAbove(g.x, y, g.width, hairline*2/3, g.theme.rule)
	}
	x := g.x
	for i, c := range row {
		box := frame.Rect{X: x, Y: y, W: g.widths[i], H: height}
		g.fillCell(c, box)
		g.drawCell(c, &g.table.columns[i], box)
		x += g.widths[i]
	}
}

// drawStripe shades a row, but not behind cells with a colour of their own, around which it would show as a frame.
func (g *foldPart) drawStripe(row []cell, y, height length) {
	stripe := frame.Rect{X: g.x, Y: y, H: height}
	for i, c := range row {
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
	g.fill(frame.Rect{X: box.X + inset, Y: box.Y + inset, W: box.W - 2*inset, H: box.H - 2*inset}, g.theme.cellFill(c.source))
}

func (g *foldPart) drawCell(c cell, column *column, box frame.Rect) {
	s, padding := g.sizes, g.sizes.of(cellPadX)
	box.X, box.W = box.X+padding, box.W-2*padding
	box.Y += (box.H - c.text.height(s.body, box.W)) / 2
	switch {
	case c.pageOf != "":
		number := doc.Text{{Text: strconv.Itoa(g.anchors[c.pageOf].Page + 1), Ref: c.pageOf}}
		c.text = g.measurer.text(number, 0, nil)
	case column.align == doc.Right:
		// The last digits line up, and a mark hangs beyond them.
		beside := max(0, box.W-s.of(column.width)) / 2
		box.X += min(s.of(trailingMark(c.text.atoms)), beside+padding) - beside
	}
	g.text(c.text, box, column.align, pen{size: s.body, color: g.theme.ink, linked: !g.table.bare})
}
