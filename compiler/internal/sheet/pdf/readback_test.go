//go:build !race

// These tests read PDFs back with PDFium, whose start takes a minute under the race detector.

package pdf_test

import (
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// reader is a PDF opened in PDFium, and the frames that it was written from.
type reader struct {
	*testing.T
	pdfium pdfium.Pdfium
	file   references.FPDF_DOCUMENT
	frames *frame.Document
}

func (r reader) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r reader) page(index int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: r.file, Index: index}}
}

func (r reader) text(page int) string {
	text, err := r.pdfium.GetPageText(&requests.GetPageText{Page: r.page(page)})
	r.check(err)
	return text.Text
}

func TestReadBack(t *testing.T) {
	pool, err := webassembly.Init(webassembly.Config{MaxTotal: 1})
	reader{T: t}.check(err)
	defer pool.Close()
	instance, err := pool.GetInstance(time.Minute)
	reader{T: t}.check(err)
	run := func(name string, d *doc.Document, test func(reader)) {
		t.Run(name, func(t *testing.T) {
			frames, file := write(t, d)
			opened, err := instance.OpenDocument(&requests.OpenDocument{File: &file})
			reader{T: t}.check(err)
			test(reader{t, instance, opened.Document, frames})
		})
	}
	run("rows", workload(30), everyRowReadsOnce)
	run("places", workload(2), textIsWhereTheFramesSay)

	turned := illustrated(t)
	run("pictures", turned, picturesShow)
	photograph := turned.Pictures()[0]
	photograph.Orientation, photograph.Width, photograph.Height = 6, photograph.Height, photograph.Width
	run("turned picture", turned, picturesShow)

	cards := workload(1)
	cards.Sections[0].Blocks[0].Intro = []doc.Paragraph{{Text: doc.Plain("Aces 🂡🂱 high")}}
	run("past U+FFFF", cards, func(r reader) {
		page, err := r.pdfium.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: r.page(0)})
		r.check(err)
		// GetPageText would decode each half of a surrogate pair by itself.
		read, err := r.pdfium.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: page.TextPage, Count: 100})
		r.check(err)
		if !strings.Contains(read.Text, "🂡🂱") {
			r.Errorf("the page reads %q", read.Text)
		}
	})

	awkward := workload(2)
	block := awkward.Sections[0].Blocks[0]
	block.Title = "Épée (🐉)"
	block.Intro = []doc.Paragraph{{Text: doc.Plain(characters)}, {Text: doc.Text{{Text: "slanted 龍", Italic: true, URL: "https://example.org/é (1)"}}}}
	run("characters", awkward, charactersAndBookmarksRead)
	awkward.Style.Font = &style.Font{Regular: goregular.TTF}
	run("own font", awkward, charactersAndBookmarksRead)
}

// picturesShow looks at the middle of each quarter of each picture.
func picturesShow(r reader) {
	const dpi = 144
	rendered, err := r.pdfium.RenderPageInDPI(&requests.RenderPageInDPI{Page: r.page(0), DPI: dpi})
	r.check(err)
	defer rendered.Cleanup()
	for _, p := range r.frames.Pages[0].Pictures {
		for quarter := range frame.Length(4) {
			x, y := p.X+p.W*(1+2*(quarter%2))/4, p.Y+p.H*(1+2*(quarter/2))/4
			dark := color.GrayModel.Convert(rendered.Result.RenderedImage.At(int(x.Points()*dpi/72), int(y.Points()*dpi/72))).(color.Gray).Y < 128
			if want := quarter == 0 && p.Picture.Orientation == 1 || quarter == 1 && p.Picture.Orientation == 6; dark != want {
				r.Errorf("in %s, quarter %d is dark: %v", p.Picture.Name, quarter, dark)
			}
		}
	}
}

func everyRowReadsOnce(r reader) {
	var all strings.Builder
	for page := range r.frames.Pages {
		text := r.text(page)
		all.WriteString(strings.Join(strings.Fields(text), " "))
		if !strings.Contains(text, "By the referee") {
			r.Errorf("page %d has no credit", page+1)
		}
	}
	for t := range 30 {
		for row := range 20 {
			want := fmt.Sprintf("%d–%d A band of goblins t%dr%d. %d", 5*row+1, 5*row+5, t, row, t*row)
			if count := strings.Count(all.String(), want); count != 1 {
				r.Fatalf("%q reads %d times", want, count)
			}
		}
	}
}

func textIsWhereTheFramesSay(r reader) {
	read, err := r.pdfium.GetPageTextStructured(&requests.GetPageTextStructured{Page: r.page(0), Mode: requests.GetPageTextStructuredModeChars})
	r.check(err)
	chars := read.Chars
	for _, text := range r.frames.Pages[0].Texts {
		for strings.TrimSpace(chars[0].Text) == "" {
			chars = chars[1:]
		}
		count := len([]rune(text.Text))
		first, last := chars[0].PointPosition, chars[count-1].PointPosition
		offs := []float64{first.Left - text.X.Points(), last.Right - (text.X + text.Width).Points(), first.Bottom - (r.frames.Height - text.Baseline).Points()}
		for _, off := range offs {
			if math.Abs(off) > text.Size.Points()/4 {
				r.Fatalf("%q is off its place by %v", text.Text, offs)
			}
		}
		chars = chars[count:]
	}
}

const characters = `Bär Ωμέγα Жук ½ ⅔ 6″ ≥ −2 ⚔ (a\b) č`

func charactersAndBookmarksRead(r reader) {
	text := r.text(0)
	for _, want := range []string{characters, "Épée (\uFFFD)", "slanted", "t1r19."} {
		if !strings.Contains(text, want) {
			r.Errorf("%q is not in %q", want, text)
		}
	}
	outline, err := r.pdfium.GetBookmarks(&requests.GetBookmarks{Document: r.file})
	r.check(err)
	if marks := outline.Bookmarks; len(marks) != 2 || marks[0].Title != "Épée (🐉)" || marks[1].Title != "Table 1" {
		r.Errorf("bookmarks: %+v", marks)
	}
	link, err := r.pdfium.FPDFLink_Enumerate(&requests.FPDFLink_Enumerate{Page: r.page(0)})
	r.check(err)
	action, err := r.pdfium.FPDFLink_GetAction(&requests.FPDFLink_GetAction{Link: *link.Link})
	r.check(err)
	url, err := r.pdfium.FPDFAction_GetURIPath(&requests.FPDFAction_GetURIPath{Document: r.file, Action: *action.Action})
	r.check(err)
	if want := "https://example.org/%C3%A9%20(1)"; *url.URIPath != want {
		r.Errorf("the link is to %s, want %s", *url.URIPath, want)
	}
}
