package pdf

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// usage is the characters that a document prints in one face.
type usage struct {
	face   *fonts.Face
	latin  [256]bool // most characters, and quicker than a map
	others map[rune]bool
}

// embeddedFont is what the library knows a face by.
type embeddedFont struct {
	family string
	chars  []rune
	codes  map[rune]rune // see fonts.Codes
}

// embedFonts hands the library the part of each face that is in use, and returns the names that it knows them by.
func embedFonts(out *gofpdf.Fpdf, f *frame.Document) (map[*fonts.Face]embeddedFont, error) {
	embedded := map[*fonts.Face]embeddedFont{}
	for i, u := range facesInUse(f) {
		var chars []rune
		for char, used := range &u.latin {
			if used {
				chars = append(chars, rune(char))
			}
		}
		chars = append(chars, slices.Sorted(maps.Keys(u.others))...)
		subset, err := u.face.Subset(chars)
		if err != nil {
			return nil, err
		}
		family := fmt.Sprintf("-%d-%s", i, strings.Map(nameChar, strings.ToLower(u.face.Name())))
		embedded[u.face] = embeddedFont{family, chars, fonts.Codes(chars)}
		out.AddUTF8FontFromBytes(family, "", subset)
		claim(out, embedded[u.face])
	}
	return embedded, nil
}

// claim prints a font's characters on a template that is thrown away. The library embeds only those that it has printed,
// and the painter writes text without it.
func claim(out *gofpdf.Fpdf, font embeddedFont) {
	out.CreateTemplate(func(scratch *gofpdf.Tpl) {
		scratch.SetFont(font.family, "", 1)
		scratch.Text(0, 0, strings.Map(font.code, string(font.chars)))
	})
}

// code returns what stands for a character in the PDF.
func (f embeddedFont) code(char rune) rune { return cmp.Or(f.codes[char], char) }

// facesInUse lists the faces in the order in which they first print.
func facesInUse(f *frame.Document) []*usage {
	var usages []*usage
	byFace := map[*fonts.Face]*usage{}
	for _, page := range f.Pages {
		for _, text := range page.Texts {
			u := byFace[text.Font.Face]
			if u == nil {
				u = &usage{face: text.Font.Face, others: map[rune]bool{}}
				byFace[u.face], usages = u, append(usages, u)
			}
			for _, char := range text.Text {
				if int(char) < len(u.latin) {
					u.latin[char] = true
				} else {
					u.others[char] = true
				}
			}
		}
	}
	return usages
}

// nameChar drops what a PDF name would have to escape.
func nameChar(char rune) rune {
	if char == '-' || 'a' <= char && char <= 'z' || '0' <= char && char <= '9' {
		return char
	}
	return -1
}
