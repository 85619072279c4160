package present

import (
	"cmp"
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

func isHouseMark(span doc.Span) bool { return span.Raised && span.Text == houseMark }

// legend explains the mark on house rules, if any block has it.
func (p *presenter) legend(blocks []*doc.Block) doc.Text {
	base := cmp.Or(p.book.OriginalTitle, p.book.BaseTitle)
	switch {
	case !slices.ContainsFunc(blocks, hasHouseMark):
		return nil
	case base == "":
		return doc.Plain(houseMark + " " + p.word("house_rule"))
	}
	return doc.Plain(houseMark + " " + p.word("differs", "base", base))
}

func hasHouseMark(b *doc.Block) bool {
	inParagraph := func(p doc.Paragraph) bool { return slices.ContainsFunc(p.Text, isHouseMark) }
	if strings.Contains(b.Mark, houseMark) || slices.ContainsFunc(slices.Concat(b.Intro, b.Steps, b.Footnotes), inParagraph) {
		return true
	}
	return b.Table != nil && (slices.ContainsFunc(b.Table.Columns, func(c doc.Column) bool { return c.Head.House }) ||
		slices.ContainsFunc(b.Table.Rows, func(r doc.Row) bool {
			return slices.ContainsFunc(r.Heading, isHouseMark) || slices.ContainsFunc(r.Cells, func(c doc.Cell) bool { return c.House })
		}))
}

// noteChange says what house rules did to an item, where the marks on its parts don't.
func (p *presenter) noteChange(block *doc.Block, item *model.Item) {
	if item.WasTitle != "" {
		addFootnote(block, houseMark, p.changed(doc.Plain(block.Title), doc.Plain(inline.Label(item.WasTitle))), item.Origin)
	}
	var note string
	switch {
	case item.Change == model.Added:
		note = p.word("added")
	case item.Change == model.Replaced:
		note = p.word("rewritten")
	case len(item.Removed) > 0:
		note = p.word("removed", "names", strings.Join(item.Removed, "; "))
	case item.Change != model.Unchanged && !hasHouseMark(block):
		note = p.word("changed")
	default:
		return
	}
	addFootnote(block, houseMark, doc.Plain(note), item.Origin)
}

// changed words a footnote on something that can't take a mark of its own, such as a title.
func (s Speller) changed(now, former doc.Text) doc.Text {
	return slices.Concat(now, s.was("was", former))
}

// isNew reports whether a cell came with its column or its named row, whose mark then stands for it.
func isNew(t *model.Table, row, cell int) bool {
	added := func(key model.Key) bool { return key.House && key.Was == nil }
	column := t.ColumnOf(cell)
	return added(t.Key.Keys[row]) && !t.Key.IsNumeric() || column.House && column.Was == nil || t.Across != nil && added(t.Across.Keys[cell])
}
