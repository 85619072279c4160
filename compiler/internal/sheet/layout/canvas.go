package layout

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// canvas is a page being drawn.
type canvas struct {
	*frame.Page
	theme    *theme
	measurer *measurer
	anchors  map[string]frame.Place // of the items, by id
	cells    []frame.Cell           // of the block in hand
}

// pen is the size and colour of text.
type pen struct {
	size   length
	color  color
	linked bool // links take the accent colour
}

func (c *canvas) fill(r frame.Rect, with color) {
	if with != white && r.W > 0 {
		c.Boxes = append(c.Boxes, frame.Box{Rect: r, Color: with})
	}
}

// chip draws a colour at full strength, in an outline so that white shows too.
func (c *canvas) chip(of doc.Color, r frame.Rect) {
	c.Boxes = append(c.Boxes, frame.Box{Rect: r, Color: color(of)}, frame.Box{Rect: r, Color: c.theme.ink, Outline: hairline})
}

// ruleAbove draws a rule whose lower edge is at y.
func (c *canvas) ruleAbove(x, y, width, thickness length, with color) {
	c.fill(frame.Rect{X: x, Y: y - thickness, W: width, H: thickness}, with)
}

// text wraps text to the width of a box, from its top down.
func (c *canvas) text(t text, box frame.Rect, align doc.Align, p pen) {
	baseline := box.Y + scale((leading+capHeight)/2, p.size)
	for line, width := range t.wrap(ems(box.W, p.size)) {
		x := box.X
		switch spare := box.W - scale(width, p.size); align {
		case doc.Center:
			x += spare / 2
		case doc.Right:
			x += spare
		}
		baseline += length(line[0].look.extra()) * p.size / 1000
		c.line(line, x, baseline, p)
		baseline += scale(leading, p.size)
	}
}

// line draws atoms in a row, as one text for each run of atoms in one look.
func (c *canvas) line(atoms []atom, x, baseline length, p pen) {
	at := em(0)
	for len(atoms) > 0 {
		count, width := 1, atoms[0].width
		for ; count < len(atoms) && atoms[0].text != "" && atoms[count].look == atoms[0].look; count++ {
			before := atoms[count-1]
			if before.space != 0 && (before.space != before.look.space || !before.look.hasSpace) {
				break
			}
			width += before.space + atoms[count].width
		}
		left := x + scale(at, p.size)
		c.run(atoms[:count], left, baseline, x+scale(at+width, p.size)-left, p)
		at += width + atoms[count-1].space
		atoms = atoms[count:]
	}
}

// run draws atoms that share a look as one text, with its link, underline and strike.
func (c *canvas) run(atoms []atom, x, baseline, width length, p pen) {
	look := atoms[0].look
	t := frame.Text{X: x, Baseline: baseline, Width: width, Size: p.size, Font: look.font, Color: p.color, Text: spell(atoms)}
	switch {
	case look.picture != nil:
		const descent em = 175
		height := scale(max(look.height, iconHeight), p.size)
		c.picture(look.picture, frame.Rect{X: x, Y: baseline + scale(descent, p.size) - height, W: width, H: height})
	case look.chip != nil:
		c.chip(*look.chip, frame.Rect{X: x, Y: baseline - width, W: width, H: width})
	}
	if t.Text == "" {
		return
	}
	if look.raised {
		t.Size, t.Baseline = p.size*length(raisedSize)/1000, baseline-scale(raisedBy, p.size)
	}
	if to, here := c.anchors[look.ref]; here || look.url != "" {
		area := frame.Rect{X: x, Y: baseline - p.size*4/5, W: width, H: p.size}
		c.Links = append(c.Links, frame.Link{Rect: area, URL: look.url, To: to})
	}
	if p.linked && (look.ref != "" || look.url != "") {
		t.Color = c.theme.accent
	}
	if look.url != "" {
		c.ruleAbove(x, baseline+p.size/6, width, p.size/24, t.Color)
	}
	if look.strike {
		c.ruleAbove(x, baseline-p.size/4, width, p.size/16, t.Color)
	}
	c.Texts = append(c.Texts, t)
}

func spell(atoms []atom) string {
	if len(atoms) == 1 {
		return atoms[0].text
	}
	var all strings.Builder
	for i, a := range atoms {
		all.WriteString(a.text)
		if a.space != 0 && i < len(atoms)-1 {
			all.WriteByte(' ')
		}
	}
	return all.String()
}
