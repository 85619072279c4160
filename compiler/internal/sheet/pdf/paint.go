package pdf

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// painter paints one page, and changes the colour or the font only when it must. It spells the operators for text and
// filled boxes itself, since the library's formatting of floating-point numbers took a sixth of a build.
type painter struct {
	out    *gofpdf.Fpdf
	fonts  map[*fonts.Face]embeddedFont
	height frame.Length

	color    frame.Color
	hasColor bool
	face     *fonts.Face
	size     frame.Length
	font     embeddedFont // of face
	line     []byte       // reused for each operator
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
	}
}

func (p *painter) setStroke(c frame.Color, width frame.Length) {
	p.out.SetDrawColor(int(c.R), int(c.G), int(c.B))
	p.out.SetLineWidth(width.Points())
}

func (p *painter) box(box frame.Box) {
	style, operator := "F", "re f"
	if box.Outline > 0 {
		style, operator = "D", "re S"
		p.setStroke(box.Color, box.Outline)
	} else {
		p.setColor(box.Color)
	}
	if box.Radius == 0 {
		p.line = append(appendLengths(p.line[:0], box.X, p.height-box.Bottom(), box.W, box.H), operator...)
		p.out.RawWriteStr(string(p.line))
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
		p.face, p.size, p.font = text.Font.Face, text.Size, p.fonts[text.Font.Face]
		p.out.SetFont(p.font.family, "", p.size.Points())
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
	line := append(appendLengths(append(p.line[:0], "BT "...), text.X, p.height-text.Baseline), "Td ("...)
	for _, char := range text.Text {
		code := p.font.code(char)
		line = appendEscaped(appendEscaped(line, byte(code>>8)), byte(code))
	}
	p.line = append(line, ") Tj ET"...)
	p.out.RawWriteStr(string(p.line))
}

// appendLengths appends each in points, with a space after it.
func appendLengths(line []byte, lengths ...frame.Length) []byte {
	for _, l := range lengths {
		if l < 0 {
			line, l = append(line, '-'), -l
		}
		line = append(strconv.AppendInt(line, int64(l/frame.Point), 10), '.', byte('0'+l/10%10), byte('0'+l%10), ' ')
	}
	return line
}

// appendEscaped appends a byte of a string in brackets.
func appendEscaped(line []byte, b byte) []byte {
	switch b {
	case '(', ')', '\\':
		return append(line, '\\', b)
	case '\r':
		return append(line, `\r`...)
	}
	return append(line, b)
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
