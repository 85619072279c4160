// Package pdf writes frames as a PDF file. It decides nothing about their look, and alone knows the PDF library.
package pdf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"time"
	"unicode/utf16"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// Write returns a document as a PDF with its fonts and pictures embedded. The same frames give the same bytes.
func Write(f *frame.Document) ([]byte, error) {
	out := gofpdf.NewCustom(&gofpdf.InitType{
		UnitStr: "pt",
		Size:    gofpdf.SizeType{Wd: f.Width.Points(), Ht: f.Height.Points()},
	})
	out.SetCatalogSort(true)
	out.SetCreationDate(time.Unix(0, 0).UTC())
	out.SetModificationDate(time.Unix(0, 0).UTC())
	out.SetProducer("tablec", false)
	out.SetTitle(textString(f.Title), false)
	if trim := f.Trim; trim.W != f.Width {
		out.SetPageBox("trim", trim.X.Points(), trim.Y.Points(), trim.W.Points(), trim.H.Points())
	}
	addPages(out, f)
	embedded, err := embedFonts(out, f)
	if err != nil {
		return nil, err
	}
	if err := embedPictures(out, f); err != nil {
		return nil, err
	}
	for i, page := range f.Pages {
		out.SetPage(i + 1)
		(&painter{out: out, fonts: embedded, height: f.Height}).paint(page)
	}
	var file bytes.Buffer
	if err := out.Output(&file); err != nil {
		return nil, fmt.Errorf("writing the PDF: %w", err)
	}
	written := undated(file.Bytes())
	for _, font := range embedded {
		written = withTrueCharacters(written, font)
	}
	return written, nil
}

// addPages adds empty pages with their bookmarks. It runs before any font is chosen, since the library would then
// encode the titles itself, and it panics on a character above U+FFFF.
func addPages(out *gofpdf.Fpdf, f *frame.Document) {
	for _, page := range f.Pages {
		out.AddPage()
		for _, mark := range page.Bookmarks {
			level := 0
			if mark.Nested {
				level = 1
			}
			out.Bookmark(textString(mark.Title), level, mark.Y.Points())
		}
	}
}

// textString encodes text for use outside the pages.
func textString(text string) string {
	encoded := []byte{0xFE, 0xFF}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = binary.BigEndian.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

// undated blanks the dates that the library insists on, leaving every offset as it was.
func undated(file []byte) []byte {
	const dates = "/CreationDate (D:19700101000000)\n/ModDate (D:19700101000000)"
	if at := bytes.LastIndex(file, []byte(dates)); at >= 0 {
		copy(file[at:], bytes.Repeat([]byte(" "), len(dates)))
	}
	return file
}
