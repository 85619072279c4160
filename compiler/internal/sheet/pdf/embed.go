package pdf

import (
	"fmt"
	"strings"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// usage is the characters that a document prints in one face.
type usage struct {
	face *fonts.Face
	used [fonts.LastChar + 1]bool
}

// embedFonts hands the library the part of each face that is in use, and returns the names that it knows them by.
func embedFonts(out *gofpdf.Fpdf, f *frame.Document) (map[*fonts.Face]string, error) {
	usages, err := facesInUse(f)
	if err != nil {
		return nil, err
	}
	families := map[*fonts.Face]string{}
	for i, u := range usages {
		var chars []rune
		for char, used := range &u.used {
			if used {
				chars = append(chars, rune(char))
			}
		}
		subset, err := u.face.Subset(chars)
		if err != nil {
			return nil, err
		}
		families[u.face] = fmt.Sprintf("-%d-%s", i, strings.Map(nameChar, strings.ToLower(u.face.Name())))
		out.AddUTF8FontFromBytes(families[u.face], "", subset)
	}
	return families, nil
}

// facesInUse lists the faces in the order in which they first print.
func facesInUse(f *frame.Document) ([]*usage, error) {
	var usages []*usage
	byFace := map[*fonts.Face]*usage{}
	for _, page := range f.Pages {
		for _, text := range page.Texts {
			u := byFace[text.Font.Face]
			if u == nil {
				u = &usage{face: text.Font.Face}
				byFace[u.face], usages = u, append(usages, u)
			}
			for _, char := range text.Text {
				if char > fonts.LastChar {
					return nil, fmt.Errorf("%U can't be printed in a PDF", char)
				}
				u.used[char] = true
			}
		}
	}
	return usages, nil
}

// nameChar drops what a PDF name would have to escape.
func nameChar(char rune) rune {
	if char == '-' || 'a' <= char && char <= 'z' || '0' <= char && char <= '9' {
		return char
	}
	return -1
}
