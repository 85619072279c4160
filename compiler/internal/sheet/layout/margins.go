package layout

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// runningTitle is the title of a flowing sheet's later pages. Its first page has title 0.
const runningTitle = 1

// numberWidth is kept clear for the page number, in the size of the footer.
const numberWidth em = 4000

// margins is what prints above and below the blocks.
type margins struct {
	titles     []title // for each panel; or for the first page and the later ones
	titleSize  length
	footer     text
	footerSize length
	ellipsis   text
	continued  text       // follows the title of a block that runs on
	logo       frame.Rect // at the end of a full title; of no size if there is none
	overrun    []*block   // a footer too long for every page, in full, for the end of a flowing sheet
}

// title is the line at the top of a page.
type title struct {
	name        string // for its bookmark
	main, aside text
	size        length
	running     bool
}

func (j *job) measureMargins() margins {
	d, m, live := j.doc, j.measurer, j.paper.live
	g := margins{ellipsis: m.plain("…", 0, nil), footerSize: max(j.paper.minFont, 7*point)}
	if !j.paper.usable() {
		return g
	}
	g.footerSize = min(g.footerSize, j.paper.textSize())
	g.titleSize = min(22*point, min(live.W, live.H)/17)
	if j.tight {
		g.titleSize = g.titleSize * 3 / 5
	}
	g.titleSize = max(g.titleSize, j.paper.minFont*5/4)
	g.continued = m.plain("("+d.Language.Word("continued")+")", 0, d.Origin) // in italics it would often be the only reason to embed that face
	if d.Style.Logo != nil {
		g.logo.W, g.logo.H = fitted(d.Style.Logo, live.W/4, g.titleSize)
		g.logo.X, g.logo.Y = live.Right()-g.logo.W, live.Y+g.titleSize-g.logo.H
	}
	g.measureTitles(j)

	g.footer = m.text(d.Credit, 0, d.Origin)
	if d.Legend != nil {
		g.footer = m.text(d.Legend, fonts.Bold, d.Origin).then(1500, g.footer)
	}
	whole, cut := g.footer, false
	lines := max(1, int(live.H/6/scale(leading, g.footerSize)))
	g.footer, cut = whole.clipped(ems(live.W, g.footerSize)-numberWidth, lines, g.ellipsis)
	if cut {
		g.overrun = []*block{{intro: []paragraph{{text: whole, small: true}}}}
	}
	return g
}

func (g *margins) measureTitles(j *job) {
	d, m := j.doc, j.measurer
	name, subtitle := m.plain(d.Title, fonts.Display, d.Origin), m.plain(d.Subtitle, 0, d.Origin)
	own := g.fitTitle(title{main: name, aside: subtitle, size: g.titleSize}, j.paper)
	both := d.Title
	if d.Subtitle != "" {
		both += " · " + d.Subtitle
	}
	aside := m.quiet().plain(both, 0, nil) // warned of just above
	if !d.Page.Panels || len(d.Sections) == 0 {
		g.titles = []title{own, g.fitTitle(title{main: aside, size: g.footerSize, running: true}, j.paper)}
		return
	}
	for _, section := range d.Sections {
		if section.Title == "" {
			g.titles = append(g.titles, own)
			continue
		}
		main := m.plain(section.Title, fonts.Display, section.Origin)
		g.titles = append(g.titles, g.fitTitle(title{name: section.Title, main: main, aside: aside, size: g.titleSize}, j.paper))
	}
}

// fitTitle makes a title fit one line: smaller, and then shorter.
func (g *margins) fitTitle(t title, p paper) title {
	p.live.W -= g.logoRoom(t)
	aside := min(scale(t.aside.width+2000, g.asideSize(t)), p.live.W/3)
	if t.aside.empty() {
		aside = 0
	}
	t.size = max(min(t.size, (p.live.W-aside)*1000/length(t.main.width+1)), min(t.size, p.minFont*5/4))
	t.main, _ = t.main.clipped(ems(p.live.W-aside, t.size), 1, g.ellipsis)
	room := ems(p.live.W-scale(t.main.width, t.size), g.asideSize(t)) - 1000
	t.aside, _ = t.aside.clipped(room, 1, g.ellipsis)
	if t.aside.width > room {
		t.aside = text{}
	}
	return t
}

func (g *margins) asideSize(t title) length {
	if t.running {
		return g.footerSize
	}
	return max(g.footerSize, g.titleSize*45/100)
}

func (g *margins) logoRoom(t title) length {
	if t.running || g.logo.W == 0 {
		return 0
	}
	return g.logo.W + g.titleSize/3
}

func (j *job) footerHeight() length {
	g := &j.margins
	return max(g.footer.height(g.footerSize, j.paper.live.W-scale(numberWidth, g.footerSize)), scale(leading, g.footerSize))
}

// body returns the part of a page that the blocks have, under a full title or a running one.
func (j *job) body(fullTitle bool) frame.Rect {
	body, head := j.paper.live, j.margins.titleSize*155/100
	if !fullTitle {
		head = min(head, j.margins.footerSize*250/100)
	}
	foot := j.margins.footerSize * 120 / 100
	if j.tight {
		foot /= 3
	}
	body.Y += head
	body.H -= head + j.footerHeight() + foot
	return body
}

// room returns the height that any page has for blocks.
func (j *job) room() length { return j.body(true).H }

func (c *canvas) drawTitle(j *job, t title) {
	g, live := &j.margins, j.paper.live
	main, rule := pen{size: t.size, color: c.theme.accent}, frame.Rect{X: live.X, Y: live.Y + g.titleSize*112/100, W: live.W, H: c.theme.titleRule}
	baseline := live.Y + g.titleSize*86/100
	if t.running {
		main.color, baseline = c.theme.muted, live.Y+t.size*90/100
		rule.Y, rule.H = live.Y+t.size*135/100, hairline
	}
	c.line(t.main.atoms, live.X, baseline, main)
	c.line(t.aside.atoms, live.Right()-g.logoRoom(t)-scale(t.aside.width, g.asideSize(t)), baseline, pen{size: g.asideSize(t), color: c.theme.muted})
	if g.logoRoom(t) > 0 {
		c.picture(j.doc.Style.Logo, g.logo)
	}
	c.fill(rule, main.color)
}

func (c *canvas) drawFooter(j *job, number, count int) {
	g, live := &j.margins, j.paper.live
	small := pen{size: g.footerSize, color: c.theme.muted}
	footer := frame.Rect{X: live.X, Y: live.Bottom() - j.footerHeight(), W: live.W - scale(numberWidth, g.footerSize)}
	inner, outer := doc.Left, doc.Right
	if j.doc.Page.Booklet && number%2 == 0 { // a left-hand page
		inner, outer, footer.X = outer, inner, live.Right()-footer.W
	}
	c.text(g.footer, footer, inner, small)
	if count > 1 {
		small.color = c.theme.accent
		corner := frame.Rect{X: live.X, Y: live.Bottom() - scale(leading, g.footerSize), W: live.W}
		c.text(c.measurer.plain(strconv.Itoa(number), fonts.Bold, nil), corner, outer, small)
	}
}

// drawCropMarks draws a line out from each end of each edge, clear of the corner.
func (c *canvas) drawCropMarks(trim frame.Rect) {
	const clear, long, thick = 5 * point, 16 * point, 30
	for _, x := range []length{trim.X, trim.Right()} {
		for _, y := range []length{trim.Y - clear - long, trim.Bottom() + clear} {
			c.fill(frame.Rect{X: x - thick/2, Y: y, W: thick, H: long}, black)
		}
	}
	for _, y := range []length{trim.Y, trim.Bottom()} {
		for _, x := range []length{trim.X - clear - long, trim.Right() + clear} {
			c.fill(frame.Rect{X: x, Y: y - thick/2, W: long, H: thick}, black)
		}
	}
}
