package present

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/doc"
	"github.com/tablec/tablec/compiler/internal/inline"
	"github.com/tablec/tablec/compiler/internal/model"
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

// showsOnlyChanges reports whether to leave out the parts of an item that house rules left alone.
func (p *presenter) showsOnlyChanges(item *model.Item) bool {
	return p.changesOnly && item.Change != model.Added && item.Change != model.Replaced
}

func rowChanged(t *model.Table, i int) bool {
	for j, cell := range t.Rows[i].Cells {
		if cell.House || t.ColumnOf(j).House || t.Across != nil && t.Across.Keys[j].House {
			return true
		}
	}
	return t.Key.Keys[i].House
}

// was follows a changed cell or step on the handout.
func was(old doc.Text) doc.Text {
	text := slices.Concat(doc.Plain(" (was "), old, doc.Plain(")"))
	for i := range text {
		text[i].Italic = true
	}
	return text
}

// former spells what a cell held before a house rule, which is known only as it was written.
func (f format) former(written string) doc.Text {
	switch f.column.Type.Kind {
	case model.Int:
		if n, err := strconv.ParseInt(written, 10, 64); err == nil {
			return f.text(model.IntValue(n))
		}
	case model.Bool:
		if b, err := strconv.ParseBool(written); err == nil {
			return f.text(model.BoolValue(b))
		}
	case model.Text:
		return f.text(model.TextValue(written, nil))
	}
	return doc.Plain(inline.Label(written))
}

// removedBlock lists the items that house rules remove.
func removedBlock(book *model.Book) *doc.Block {
	block := &doc.Block{ID: ":removed", Title: "No longer used", Origin: book.Origin}
	for _, title := range book.Removed {
		block.Intro = append(block.Intro, doc.Paragraph{Marker: doc.Bullet, Text: doc.Plain(inline.Label(title)), Origin: book.Origin})
	}
	return block
}
