package layout

import "github.com/tablec/tablec/compiler/internal/sheet/frame"

// page is a plan for one page.
type page struct {
	sizes  sizes
	blocks []*block
	root   *region // nil if there are no blocks
	title  int     // which of the margins' titles it bears
	loose  bool    // the last of a flow, which need not reach the bottom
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
}

// place positions the page's blocks in the body of the page, stretched to end level.
func (p *page) place(body frame.Rect) []placed {
	if p.root == nil {
		return nil
	}
	height := body.H
	if p.loose {
		height = p.root.height
	} else if p.root.height+p.root.give*3/2 < body.H { // too little to fill the page
		height = p.root.height + p.root.give/2
	}
	return p.root.place(nil, p.sizes, body.X, body.Y, height)
}

func (r *region) place(all []placed, s sizes, left, top, height length) []placed {
	switch r.kind {
	case single:
		return append(all, placed{frame.Rect{X: left + r.x, Y: top, W: r.width, H: min(height, r.height+r.give*3/2)}, r.block, r.sizing})
	case beside:
		for _, part := range r.parts {
			all = part.place(all, s, left, top, height)
		}
		return all
	}
	spare := min(height-r.height, r.give*3/2)
	for _, part := range r.parts {
		grown := part.height + spare*part.give/r.give
		all = part.place(all, s, left, top, grown)
		top += grown + s.of(blockGap) + spare*s.of(blockGapGive)/r.give
	}
	return all
}
