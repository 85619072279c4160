// Package present puts a rulebook into words. It alone decides how ranges, signs, fractions, chances,
// units, dice, cross-references, footnotes and house rules read, so that every output agrees.
// All its functions are safe for concurrent use.
package present

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const defaultAccent = "#7a2720"

// presenter makes the blocks of one sheet, or one block alone.
type presenter struct {
	Speller
	book        *model.Book
	alone       bool
	changesOnly bool
	withOdds    bool
	told        map[string]bool // by id, the items whose assumptions are left to the reference
	leftAssumed bool            // some block has the mark, and not the footnote
	chances     *chances        // nil if nothing will be rolled
	shared      sharedTexts
}

// Sheet returns a sheet of a rulebook as a document.
func Sheet(book *model.Book, sheet *model.Sheet) *doc.Document {
	p := presenter{Speller: SpellerOf(book), book: book, changesOnly: sheet.ChangesOnly, withOdds: sheet.Odds, chances: newChances(model.OddsSteps), shared: sharedTexts{}}
	d := &doc.Document{
		ID:       sheet.ID,
		Title:    inline.Label(book.Title),
		Intro:    p.intro(sheet),
		Credit:   p.credit(),
		Language: book.Language,
		Cover:    sheet.Cover,
		Page:     pageOf(sheet),
		Style:    styleOf(sheet),
		Origin:   sheet.Origin,
	}
	if title := p.stockName(inline.Label(sheet.Title), "reference", "house_rules"); title != d.Title {
		d.Subtitle = title
	}
	if sheet.OnlyMarks {
		p.told = map[string]bool{}
		for _, e := range book.Sheets[0].Items {
			p.told[e.Head().ID] = true
		}
	}
	var all []*doc.Block
	for _, panel := range panelsOf(sheet) {
		blocks := p.blocks(panel.Items, sheet)
		d.Sections = append(d.Sections, doc.Section{Title: inline.Label(panel.Title), Accent: parseColor(panel.Accent), Blocks: blocks, Origin: panel.Origin})
		all = append(all, blocks...)
	}
	d.Legend = p.legend(all)
	if p.leftAssumed {
		d.Legend = doc.Plain(strings.TrimSpace(assumedMark + " " + p.word("assumed_elsewhere") + " " + d.Legend.String()))
	}
	if sheet.ChangesOnly && len(all) == 0 {
		d.Intro = append(d.Intro, doc.Paragraph{Text: doc.Plain(p.word("no_rule_changed")), Origin: sheet.Origin})
	}
	return d
}

// panelsOf returns a sheet's panels or chapters, or its items as one panel with no title.
func panelsOf(sheet *model.Sheet) []model.Panel {
	if len(sheet.Panels)+len(sheet.Chapters) > 0 {
		return slices.Concat(sheet.Panels, sheet.Chapters)
	}
	return []model.Panel{{Items: sheet.Items, Origin: sheet.Origin}}
}

func (p *presenter) blocks(entries []model.Entry, sheet *model.Sheet) []*doc.Block {
	if sheet.Card != (model.Paper{}) && len(entries) == 1 {
		if table, isTable := entries[0].(*model.Table); isTable { // in a draft, a faulty one is not
			return p.cards(table)
		}
	}
	if p.changesOnly {
		return p.changes(entries)
	}
	if len(sheet.Panels)+len(sheet.Chapters) == 0 && slices.Equal(entries, slices.DeleteFunc(slices.Clone(p.book.Entries), isSheet)) {
		return p.wholeBook(entries)
	}
	blocks := make([]*doc.Block, len(entries))
	for i, e := range entries {
		blocks[i] = p.block(e)
		if len(sheet.Chapters) > 0 && e.Head().RunsOn && blocks[i].Mark == "" {
			blocks[i].Title = ""
		}
	}
	return blocks
}

func isSheet(e model.Entry) bool {
	_, is := e.(*model.Sheet)
	return is
}

func (s Speller) intro(sheet *model.Sheet) []doc.Paragraph {
	all := append(imageOf(&sheet.Item), s.paragraphs(sheet.Text)...)
	if len(sheet.Assumed) > 0 {
		all = append(all, doc.Paragraph{Text: s.assumptions(sheet.Assumed), Origin: sheet.Assumed[0].Origin})
	}
	return all
}

func (p *presenter) credit() doc.Text {
	source, license := p.sentence(model.Prose{Source: p.book.Source}), p.sentence(model.Prose{Source: p.book.License})
	if source == nil || license == nil {
		return append(source, license...)
	}
	return slices.Concat(source, doc.Plain(" · "), license)
}

func pageOf(sheet *model.Sheet) doc.Page {
	return doc.Page{
		Width:     sheet.Paper.Width,
		Height:    sheet.Paper.Height,
		Margin:    sheet.Margin,
		MaxFont:   sheet.MaxFont,
		Booklet:   sheet.Booklet,
		Card:      doc.Size(sheet.Card),
		CropMarks: sheet.CropMarks,
		MinFont:   sheet.MinFont,
		Panels:    len(sheet.Panels) > 0,
		Count:     sheet.Pages,
		PreferOne: sheet.ChangesOnly && !sheet.Cover && len(sheet.Chapters) == 0,
	}
}

func styleOf(sheet *model.Sheet) doc.Style {
	return doc.Style{
		Accent: *cmp.Or(parseColor(sheet.Accent), parseColor(defaultAccent)),
		Theme:  sheet.Theme,
		Font:   sheet.Font,
		Logo:   sheet.Logo,
	}
}

// parseColor reads "#rrggbb", and returns nil for no colour.
func parseColor(hex string) *doc.Color {
	if hex == "" {
		return nil
	}
	rgb, _ := strconv.ParseUint(strings.TrimPrefix(hex, "#"), 16, 24) // the model is valid
	return &doc.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}
}
