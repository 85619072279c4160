package pdf

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// painter paints one page, and changes the colour or the font only when it must.
type painter struct {
	out    *gofpdf.Fpdf
	fonts  map[*fonts.Face]embeddedFont
	height frame.Length

	color    frame.Color
	hasColor bool
	face     *fonts.Face
	size     frame.Length
}

func (p *painter) paint(page *frame.Page) {
	for _, box := range page.Boxes {
		p.box(box)
	}
	for _, picture := range page.Pictures {
		p.picture(picture)
	}
	for _, text := range page.Texts {
		p.text(text)
	}
	for _, link := range page.Links {
		p.link(link)
	}
}

func (p *painter) setColor(c frame.Color) {
	if !p.hasColor || c != p.color {
		p.color, p.hasColor = c, true
		p.out.SetFillColor(int(c.R), int(c.G), int(c.B))
		p.out.SetTextColor(int(c.R), int(c.G), int(c.B))
	}
}

func (p *painter) setStroke(c frame.Color, width frame.Length) {
	p.out.SetDrawColor(int(c.R), int(c.G), int(c.B))
	p.out.SetLineWidth(width.Points())
}

func (p *painter) box(box frame.Box) {
	style := "F"
	if box.Outline > 0 {
		style = "D"
		p.setStroke(box.Color, box.Outline)
	} else {
		p.setColor(box.Color)
	}
	if box.Radius == 0 {
		p.out.Rect(box.X.Points(), box.Y.Points(), box.W.Points(), box.H.Points(), style)
		return
	}
	p.roundedPath(box.Rect, box.Radius)
	p.out.DrawPath(style)
}

// roundedPath stands in for the library's, whose floating-point curves could differ between processors.
func (p *painter) roundedPath(r frame.Rect, radius frame.Length) {
	control := radius * 448 / 1000 // from the corner, for a quarter circle
	corners := []struct{ x, y, fromX, fromY, toX, toY frame.Length }{
		{r.Right(), r.Y, -1, 0, 0, 1},
		{r.Right(), r.Bottom(), 0, -1, -1, 0},
		{r.X, r.Bottom(), 1, 0, 0, -1},
		{r.X, r.Y, 0, 1, 1, 0},
	}
	p.out.MoveTo((r.X + radius).Points(), r.Y.Points())
	for _, c := range corners {
		p.out.LineTo((c.x + c.fromX*radius).Points(), (c.y + c.fromY*radius).Points())
		p.out.CurveBezierCubicTo(
			(c.x + c.fromX*control).Points(), (c.y + c.fromY*control).Points(),
			(c.x + c.toX*control).Points(), (c.y + c.toY*control).Points(),
			(c.x + c.toX*radius).Points(), (c.y + c.toY*radius).Points())
	}
	p.out.ClosePath()
}

func (p *painter) text(text frame.Text) {
	p.setColor(text.Color)
	if text.Font.Face != p.face || text.Size != p.size {
		p.face, p.size = text.Font.Face, text.Size
		p.out.SetFont(p.fonts[p.face].family, "", p.size.Points())
	}
	if text.Font.Imitate != 0 {
		p.out.TransformBegin()
		defer p.out.TransformEnd()
	}
	if text.Font.Imitate&fonts.Bold != 0 {
		const fillAndStroke = 2
		p.setStroke(text.Color, text.Size/32)
		p.out.SetTextRenderingMode(fillAndStroke)
	}
	if text.Font.Imitate&fonts.Italic != 0 {
		const slant = 5 // one across for five up
		p.out.Transform(gofpdf.TransformMatrix{A: 1, C: 1.0 / slant, D: 1, E: ((text.Baseline - p.height) / slant).Points()})
	}
	coded := text.Text
	if codes := p.fonts[p.face].codes; len(codes) > 0 {
		coded = strings.Map(func(char rune) rune { return cmp.Or(codes[char], char) }, coded)
	}
	p.out.Text(text.X.Points(), text.Baseline.Points(), coded)
}

func (p *painter) link(link frame.Link) {
	x, y, w, h := link.X.Points(), link.Y.Points(), link.W.Points(), link.H.Points()
	if link.URL != "" {
		p.out.LinkString(x, y, w, h, asciiURL(link.URL))
		return
	}
	target := p.out.AddLink()
	p.out.SetLink(target, link.To.Y.Points(), link.To.Page+1)
	p.out.Link(x, y, w, h, target)
}

// asciiURL escapes the bytes that a PDF's links may not hold.
func asciiURL(url string) string {
	var escaped strings.Builder
	for _, b := range []byte(url) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}
