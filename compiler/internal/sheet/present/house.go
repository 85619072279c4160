package present

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const houseMark = "†"

func marked(text doc.Text) doc.Text { return append(text, doc.Span{Text: houseMark, Raised: true}) }

func markedIf(house bool, cell doc.Cell) doc.Cell {
	if house {
		cell.Text, cell.House = marked(cell.Text), true
	}
	return cell
}

// legend explains the mark on house rules, if any block has it.
func legend(book *model.Book, blocks []*doc.Block) doc.Text {
	if !slices.ContainsFunc(blocks, hasHouseMark) {
		return nil
	}
	if book.BaseTitle == "" {
		return doc.Plain(houseMark + " House rule.")
	}
	return doc.Plain(houseMark + " House rule: differs from " + inline.Label(book.BaseTitle) + ".")
}

func hasHouseMark(b *doc.Block) bool {
	inParagraph := func(p doc.Paragraph) bool {
		return slices.ContainsFunc(p.Text, func(s doc.Span) bool { return s.Raised && s.Text == houseMark })
	}
	if strings.Contains(b.Mark, houseMark) || slices.ContainsFunc(slices.Concat(b.Intro, b.Steps, b.Footnotes), inParagraph) {
		return true
	}
	return b.Table != nil && (slices.ContainsFunc(b.Table.Columns, func(c doc.Column) bool { return c.Head.House }) ||
		slices.ContainsFunc(b.Table.Rows, func(r doc.Row) bool {
			return slices.ContainsFunc(r.Cells, func(c doc.Cell) bool { return c.House })
		}))
}

// noteChange says what house rules did to an item, where the marks on its parts don't.
func noteChange(block *doc.Block, item *model.Item) {
	switch {
	case item.Change == model.Added:
		addFootnote(block, houseMark, doc.Plain("Added by house rule."), item.Origin)
	case item.Change == model.Replaced:
		addFootnote(block, houseMark, doc.Plain("Rewritten by house rule."), item.Origin)
	case len(item.Removed) > 0:
		addFootnote(block, houseMark, doc.Plain("Removed by house rule: "+inline.Label(strings.Join(item.Removed, "; "))+"."), item.Origin)
	case item.Change == model.Patched && !hasHouseMark(block):
		addFootnote(block, houseMark, doc.Plain("Changed by house rule."), item.Origin)
	}
}

// isNew reports whether a cell came with its column or its named row, whose mark then stands for it.
func isNew(t *model.Table, row, cell int) bool {
	return t.Key.Keys[row].House && !t.Key.IsNumeric() || t.ColumnOf(cell).House || t.Across != nil && t.Across.Keys[cell].House
}
