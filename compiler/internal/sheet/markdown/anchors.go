package markdown

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// anchors are the names that GitHub gives to the headings.
type anchors struct {
	ofSection []string
	ofBlock   map[*doc.Block]string
	ofItem    map[string]string // of its first block, by id
	repeats   map[string]int
}

func anchorsOf(d *doc.Document, title string) anchors {
	a := anchors{
		ofSection: make([]string, len(d.Sections)),
		ofBlock:   map[*doc.Block]string{},
		ofItem:    map[string]string{},
		repeats:   map[string]int{},
	}
	last := a.next(title)
	a.skip(d.Intro)
	for i, s := range d.Sections {
		if s.Title != "" {
			last = a.next(s.Title)
			a.ofSection[i] = last
		}
		for _, b := range s.Blocks {
			if b.Title != "" {
				last = a.next(b.Title)
			}
			a.ofBlock[b] = last
			a.skip(b.Intro)
			if _, seen := a.ofItem[b.ID]; !seen {
				a.ofItem[b.ID] = a.ofBlock[b]
			}
		}
	}
	return a
}

// skip passes over the headings inside an item, which take their anchors too.
func (a anchors) skip(text []doc.Paragraph) {
	for _, p := range text {
		if p.Heading > 0 {
			a.next(p.Text.String())
		}
	}
}

// next returns the anchor of the next heading. One that is taken gets a number.
func (a anchors) next(heading string) string {
	base := strings.Map(slugRune, strings.ReplaceAll(heading, "İ", "i\u0307")) // the one capital whose small form is two characters
	for anchor := base; ; anchor = base + "-" + strconv.Itoa(a.repeats[base]) {
		if _, taken := a.repeats[anchor]; !taken {
			a.repeats[anchor] = 0
			return anchor
		}
		a.repeats[base]++
	}
}

func slugRune(r rune) rune {
	switch {
	case r == ' ' || r == '-':
		return '-'
	case unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc):
		return unicode.ToLower(r)
	}
	return -1
}
