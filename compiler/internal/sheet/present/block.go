package present

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const assumedMark = "*"

// Entry returns one item to be shown by itself, and so a check with its formula.
func Entry(book *model.Book, e model.Entry) *doc.Block {
	p := presenter{Speller: SpellerOf(book), book: book, alone: true}
	return p.block(e)
}

func (p *presenter) block(e model.Entry) *doc.Block {
	item := e.Head()
	block := &doc.Block{ID: item.ID, Title: inline.Label(item.Title), Origin: item.Origin}
	block.Intro = p.itemText(item)
	if !p.showsOnlyChanges(item) || item.HouseImage {
		block.Intro = append(block.Intro, imageOf(item)...)
	}
	assumed := item.Assumed
	if p.showsOnlyChanges(item) {
		assumed = slices.DeleteFunc(slices.Clone(assumed), func(a model.Prose) bool { return !a.House })
	}
	switch {
	case len(assumed) == 0:
	case p.told[item.ID]:
		block.Mark, p.leftAssumed = assumedMark, true
	default:
		addFootnote(block, assumedMark, p.assumptions(assumed), assumed[0].Origin)
	}
	switch e := e.(type) {
	case *model.Table:
		p.table(block, e)
	case *model.Procedure:
		p.procedure(block, e)
	case *model.Enum:
		addEnum(block, e)
	case *model.Check:
		if p.alone || e.Text.Source == "" {
			block.Intro = append(block.Intro, doc.Paragraph{Text: doc.Text{formula(e.Assert)}, Origin: e.Origin})
		}
	case *model.Sheet:
		p.addContents(block, e)
	case *model.Note: // it is only its text
	default:
		panic(fmt.Sprintf("present: unknown entry %T", e))
	}
	p.noteChange(block, item)
	return block
}

// imageOf returns an item's image, if it has one, as a paragraph. The title stands for it where it can't be seen.
func imageOf(item *model.Item) []doc.Paragraph {
	if item.Image == nil {
		return nil
	}
	return []doc.Paragraph{{Text: doc.Text{{Text: inline.Label(item.Title), Picture: item.Image}}, Origin: item.Origin}}
}

// addFootnote adds a footnote about the whole block, so its mark goes on the title, once.
func addFootnote(block *doc.Block, mark string, text doc.Text, origin diag.Origin) {
	if mark != "" && !strings.Contains(block.Mark, mark) {
		block.Mark += mark
	}
	block.Footnotes = append(block.Footnotes, doc.Paragraph{Marker: mark, Text: text, Origin: origin})
}

// assumptions runs together what the source does not say, labelled so that it is never taken for the author's.
func (s Speller) assumptions(all []model.Prose) doc.Text {
	var text doc.Text
	between := ""
	for _, assumed := range all {
		words := s.sentence(assumed)
		text = append(append(text, doc.Plain(between)...), words...)
		if assumed.House {
			text = marked(text)
		}
		between = "; "
		if last, _ := utf8.DecodeLastRuneInString(words.String()); unicode.Is(unicode.Sentence_Terminal, last) {
			between = " "
		}
	}
	label := s.word("assumed")
	if strings.HasPrefix(strings.ToLower(text.String()), strings.ToLower(strings.TrimRight(label, ":： \u00a0"))) {
		return text
	}
	return slices.Concat(doc.Text{{Text: label, Italic: true}, {Text: " "}}, text)
}

// addEnum lists an enum's values on a line, or as a key to their colours if they have any.
func addEnum(block *doc.Block, enum *model.Enum) {
	if !slices.ContainsFunc(enum.Values, func(v model.EnumValue) bool { return v.Color != "" }) {
		block.Intro = append(block.Intro, doc.Paragraph{Text: enumLine(enum), Origin: enum.Origin})
		return
	}
	block.Table = &doc.Table{Columns: []doc.Column{{Head: doc.Cell{Text: doc.Plain(block.Title), Origin: enum.Origin}, Key: true}}}
	for _, v := range enum.Values {
		cell := doc.Cell{Text: inline.Name(v.Label), Color: parseColor(v.Color), Chip: v.Color != "", Origin: v.Origin}
		block.Table.Rows = append(block.Table.Rows, doc.Row{Cells: []doc.Cell{markedIf(v.House, cell)}})
	}
}

func enumLine(enum *model.Enum) doc.Text {
	var text doc.Text
	between := ""
	for _, v := range enum.Values {
		text = append(text, doc.Plain(between)...)
		text = append(text, inline.Name(v.Label)...)
		between = " · "
		if v.House {
			text = marked(text)
		}
	}
	return text
}

// addContents lists what a sheet prints.
func (s Speller) addContents(block *doc.Block, sheet *model.Sheet) {
	for _, panel := range panelsOf(sheet) {
		depth := 0
		if panel.Title != "" {
			title := doc.Text{{Text: inline.Label(panel.Title), Bold: true}}
			block.Intro = append(block.Intro, doc.Paragraph{Marker: doc.Bullet, Text: title, Origin: panel.Origin})
			depth = 1
		}
		for _, e := range panel.Items {
			link := s.mention(model.Part{Target: e})
			block.Intro = append(block.Intro, doc.Paragraph{Marker: doc.Bullet, Depth: depth, Text: link, Origin: panel.Origin})
		}
	}
}
