package layout

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// cover is a book's first page. Its title stands on a band, over a picture, a few lines about the book and the logo.
type cover struct {
	title, subtitle text
	size            length          // of the title
	art             *style.Picture  // that starts the sheet's text, or nil
	rest            []doc.Paragraph // of that text, for the next page
	blurb           []text          // the sheet's text, if it is only a few plain paragraphs
}

// A cover's parts, in hundredths of the height inside the margins.
const (
	coverBandTop = 12
	coverBand    = 26
	coverBlurb   = 18
	coverLogo    = 7 // under another picture
)

func (j *job) measureCover() *cover {
	const mostLines = 3
	d, m, live := j.doc, j.measurer.quiet(), j.paper.live // the running title gives the warnings
	c := &cover{title: m.plain(d.Title, fonts.Display, nil), subtitle: m.plain(d.Subtitle, fonts.Italic, nil)}
	fits := func(size int) bool {
		s := length(size)
		return scale(c.title.longest, s) <= live.W && scale(c.subtitle.longest, s/2) <= live.W &&
			c.title.height(s, live.W)+c.subtitle.height(s/2, live.W) <= live.H*coverBand*85/100/100
	}
	least := int(j.paper.minFont)
	c.size = length(max(lastThat(least, int(min(live.W/9, 60*point)), fits), least))
	if !fits(int(c.size)) {
		c.title, _ = c.title.clipped(ems(live.W, c.size), mostLines, j.margins.ellipsis)
		c.subtitle, _ = c.subtitle.clipped(ems(live.W, c.subtitleSize(j)), 1, j.margins.ellipsis)
	}
	c.rest = d.Intro
	if len(c.rest) > 0 && c.rest[0].Figure() != nil {
		c.art, c.rest = c.rest[0].Figure(), c.rest[1:]
	}
	if slices.ContainsFunc(c.rest, func(p doc.Paragraph) bool { return p.Marker != "" || p.Table != nil || p.Rule || p.Figure() != nil }) {
		return c
	}
	for _, p := range c.rest {
		c.blurb = append(c.blurb, m.text(p.Text, 0, nil))
	}
	if c.blurbHeight(j) > live.H*coverBlurb/100 {
		c.blurb = nil
	} else {
		c.rest = nil
	}
	return c
}

func (c *cover) subtitleSize(j *job) length { return max(c.size/2, j.paper.minFont) }

func (c *cover) blurbHeight(j *job) (height length) {
	for _, p := range c.blurb {
		height += p.height(j.paper.textSize(), j.paper.live.W*3/4) + j.paper.textSize()/2
	}
	return height
}

func (c *canvas) drawCover(j *job) {
	front, live, t := j.cover, j.paper.live, c.theme
	band := frame.Rect{X: j.paper.trim.X, Y: live.Y + live.H*coverBandTop/100, W: j.paper.trim.W, H: live.H * coverBand / 100}
	c.fill(band, t.bar)
	c.ruleAbove(live.X, band.Y-front.size/6, live.W, t.titleRule, t.accent)
	c.ruleAbove(live.X, band.Bottom()+front.size/6+t.titleRule, live.W, t.titleRule, t.accent)
	title, subtitle := front.title.height(front.size, live.W), front.subtitle.height(front.subtitleSize(j), live.W)
	box := frame.Rect{X: live.X, Y: band.Y + (band.H-title-subtitle)/2, W: live.W}
	c.text(front.title, box, doc.Center, pen{size: front.size, color: t.onBar})
	box.Y += title
	c.text(front.subtitle, box, doc.Center, pen{size: front.subtitleSize(j), color: t.onBar})

	box = frame.Rect{X: live.X + live.W/8, Y: band.Bottom() + live.H/16, W: live.W * 3 / 4}
	box.H = j.body(true).Bottom() - live.H/20 - front.blurbHeight(j) - box.Y
	logo := j.doc.Style.Logo
	if logo != nil && front.art != nil {
		foot := frame.Rect{X: live.X + live.W/3, W: live.W / 3, H: live.H * coverLogo / 100}
		foot.Y, box.H = j.body(true).Bottom()-foot.H, box.H-foot.H
		c.picture(logo, foot)
	}
	if picture := cmp.Or(front.art, logo); picture != nil {
		area := frame.Rect{X: live.X, Y: box.Y, W: live.W, H: max(box.H, 1)}
		if front.art == nil {
			area.X, area.W = live.X+live.W/4, live.W/2
		}
		c.picture(picture, area)
		box.Y = area.Bottom() + live.H/30
	}
	for _, p := range front.blurb {
		c.text(p, box, doc.Center, pen{size: j.paper.textSize(), color: t.ink, linked: true})
		box.Y += p.height(j.paper.textSize(), box.W) + j.paper.textSize()/2
	}
	credit := frame.Rect{X: live.X, Y: live.Bottom() - j.footerHeight(), W: live.W}
	c.text(j.margins.footer, credit, doc.Center, pen{size: j.margins.footerSize, color: t.muted})
}
