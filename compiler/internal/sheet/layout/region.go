package layout

import "github.com/tablec/tablec/compiler/internal/sheet/frame"

// page is a plan for one page.
type page struct {
	sizes   sizes
	blocks  []*block
	root    *region // of a screen's page that has blocks
	placed  []placed
	title   int // which of the margins' titles it bears
	isCover bool
}

// region is a part of a page: one block, or regions stacked or side by side.
type region struct {
	extent
	kind     kind
	x, width length
	block    *block
	sizing   sizing
	parts    []*region
}

// adopt makes regions its parts, merging those that run the same way so that they share spare height evenly.
func (r *region) adopt(parts ...*region) {
	for _, part := range parts {
		if part.kind == r.kind {
			r.parts = append(r.parts, part.parts...)
		} else {
			r.parts = append(r.parts, part)
		}
	}
}

// placed is a block at its place, and as tall as it is to be drawn.
type placed struct {
	frame.Rect
	block  *block
	sizing sizing
	rowPad length // added to each of its rows
}

// place positions a screen's blocks in the body of the page. Spare height goes first to the rows, equally in every
// table so that neighbours keep one rhythm, and then to the blocks, so that they end level.
func (p *page) place(body frame.Rect) {
	if p.root == nil {
		return
	}
	pad := p.rowPad(body.H)
	if height := p.root.padded(p.sizes, pad); height*5/4+p.root.give < body.H { // there is too little to fill the page
		body.H = height + p.root.give
	}
	p.placed = p.root.place(nil, p.sizes, pad, body)
}

// rowPad returns the most that can be added to every row of a page of some height.
func (p *page) rowPad(height length) length {
	most := int(p.sizes.of(rowGive) - p.sizes.rowPad)
	return length(max(0, lastThat(0, most, func(pad int) bool { return p.root.padded(p.sizes, length(pad)) <= height })))
}

// padded returns the region's height with each row taller by pad.
func (r *region) padded(s sizes, pad length) (height length) {
	if r.kind == single {
		return r.height + length(r.sizing.rows)*pad
	}
	for i, part := range r.parts {
		switch {
		case r.kind == beside:
			height = max(height, part.padded(s, pad))
		case i > 0:
			height += s.gap(blockGap)
			fallthrough
		default:
			height += part.padded(s, pad)
		}
	}
	return height
}

func (r *region) place(all []placed, s sizes, pad length, area frame.Rect) []placed {
	switch r.kind {
	case single:
		return append(all, placed{frame.Rect{X: area.X + r.x, Y: area.Y, W: r.width, H: area.H}, r.block, r.sizing, pad})
	case beside:
		for _, part := range r.parts {
			all = part.place(all, s, pad, area)
		}
		return all
	}
	// What can stretch takes the spare height, and the rest is shared in proportion to size.
	height, give := r.padded(s, pad), length(0)
	for _, part := range r.parts {
		give += part.give
	}
	stretch := stretcher{min(area.H-height, give), give}
	rest, bottom := stretcher{area.H - height - stretch.spare, height - length(len(r.parts)-1)*s.gap(blockGap)}, area.Bottom()
	for i, part := range r.parts {
		own := part.padded(s, pad)
		area.H = own + stretch.share(part.give) + rest.share(own)
		if i == len(r.parts)-1 {
			area.H = bottom - area.Y
		}
		all = part.place(all, s, pad, area)
		area.Y += area.H + s.gap(blockGap)
	}
	return all
}
