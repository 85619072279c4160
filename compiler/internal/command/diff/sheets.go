package diff

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

func (c *comparison) sheet(sheets pair[*model.Sheet]) {
	settings := both(sheets, sheetSettings)
	// A sheet of everything changes with the book, and that is said already.
	if !printsAll(sheets.old, c.books.old) || !printsAll(sheets.new, c.books.new) {
		c.note("layout", "Items", both(sheets, func(s *model.Sheet) string { return itemIDs(s.Items) }))
	}
	for _, at := range matchBy(settings, func(s setting) string { return s.name }).all() {
		if !single(c, "layout", settings, at, func(s setting) (string, string) { return s.name, s.words }) {
			c.note("layout", settings.new[at.new].name, both(pick(settings, at), func(s setting) string { return s.words }))
		}
	}
}

type setting struct{ name, words string }

func sheetSettings(s *model.Sheet) []setting {
	unless := func(unset bool, format string, args ...any) string {
		if unset {
			return ""
		}
		return fmt.Sprintf(format, args...)
	}
	settings := []setting{
		{"Paper", fmt.Sprintf("%.4g × %.4g in", s.Paper.Width/72, s.Paper.Height/72)},
		{"Pages", unless(s.Pages == 0, "%d", s.Pages)},
		{"Margin", unless(s.Margin < 0, "%.4g pt", s.Margin)},
		{"Smallest type", fmt.Sprintf("%.4g pt", s.MinFont)},
		{"Largest type", unless(s.MaxFont == 0, "%.4g pt", s.MaxFont)},
		{"Cards", unless(s.Card == model.Paper{}, "%.4g × %.4g in", s.Card.Width/72, s.Card.Height/72)},
		{"Cover", yesOrNo(s.Cover)},
		{"Booklet", yesOrNo(s.Booklet)},
		{"Assumptions", unless(!s.OnlyMarks, "marks only")},
		{"Logo", pictureWords(s.Logo)},
		{"Crop marks", yesOrNo(s.CropMarks)},
		{"Odds", yesOrNo(s.Odds)},
		{"Accent", s.Accent},
		{"Theme", string(s.Theme)},
		{"Own font", yesOrNo(s.Font != nil)},
	}
	if font := s.Font; font != nil {
		settings = append(settings, setting{"Regular face", fileWords(font.Regular)}, setting{"Bold face", fileWords(font.Bold)},
			setting{"Italic face", fileWords(font.Italic)}, setting{"Bold italic face", fileWords(font.BoldItalic)}, setting{"Font family", font.Family})
	}
	for i, panel := range slices.Concat(s.Panels, s.Chapters) {
		name := fmt.Sprintf("Panel %d", i+1)
		if s.Chapters != nil {
			name = fmt.Sprintf("Chapter %d", i+1)
		}
		words := strings.TrimPrefix(panel.Title+": "+itemIDs(panel.Items), ": ")
		settings = append(settings, setting{name, words + unless(panel.Accent == "", " (in %s)", panel.Accent)})
	}
	return settings
}

func pictureWords(p *style.Picture) string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("%d × %d pixels, checksum %x", p.Width, p.Height, p.Sum[:4])
}

// fileWords tells one file from another by what it holds, as its path may have changed with the rulebook's.
func fileWords(data []byte) string {
	if data == nil {
		return ""
	}
	return fmt.Sprintf("a file of %d bytes, checksum %08x", len(data), crc32.ChecksumIEEE(data))
}

func yesOrNo(b bool) string { return present.Value(model.BoolValue(b), model.Type{Kind: model.Bool}) }

func printsAll(s *model.Sheet, book *model.Book) bool {
	return slices.Equal(s.Items, book.Sheets[0].Items)
}

func itemIDs(items []model.Entry) string {
	return strings.Join(slice.Map(items, func(e model.Entry) string { return e.Head().ID }), ", ")
}
