package present

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// changes presents the items that house rules changed, and lists those that they removed.
func (p *presenter) changes(entries []model.Entry) []*doc.Block {
	var blocks []*doc.Block
	for _, e := range entries {
		if e.Head().Change != model.Unchanged {
			blocks = append(blocks, p.block(e))
		}
	}
	if len(p.book.Removed) == 0 {
		return blocks
	}
	removed := &doc.Block{ID: ":removed", Title: p.word("no_longer_used"), Origin: p.book.Origin}
	for _, title := range p.book.Removed {
		removed.Intro = append(removed.Intro, doc.Paragraph{Marker: doc.Bullet, Text: doc.Plain(inline.Label(title)), Origin: p.book.Origin})
	}
	return append(blocks, removed)
}

// showsOnlyChanges reports whether to leave out the parts of an item that house rules left alone.
func (p *presenter) showsOnlyChanges(item *model.Item) bool {
	return p.changesOnly && (item.Change == model.Patched || item.Change == model.Follows)
}

// rowDiffers reports whether anything in a row is marked, or stands under a new head.
func (w *tableWriter) rowDiffers(row int) bool {
	for j, cell := range w.source.Rows[row].Cells {
		if cell.House || isNew(w.source, row, j) || w.grid.Columns[len(w.keys)+j].Head.House {
			return true
		}
	}
	for level, column := range w.keys {
		if column.differs(row) || w.grid.Columns[level].Head.House {
			return true
		}
	}
	return false
}

// withFormer follows marked text, on a handout, with what the base has in place of now. Where the two read alike, that would tell nothing.
func (p *presenter) withFormer(marked, now, former doc.Text) doc.Text {
	if !p.changesOnly || now.String() == former.String() {
		return marked
	}
	return append(marked, p.was("was", former)...)
}

// formerText returns what follows changed text on a handout.
func (p *presenter) formerText(text model.Prose) doc.Text {
	if !p.changesOnly || text.Was == nil {
		return nil
	}
	return p.was("was_text", p.sentence(*text.Was))
}

// was sets what the base has apart, in brackets and italics. It is no longer a rule, so it can't be rolled or followed.
func (s Speller) was(key string, old doc.Text) doc.Text {
	text := slices.Concat(doc.Plain(" "), s.phrase(key, blanks{"old": old}))
	for i := range text {
		text[i].Italic, text[i].Braces, text[i].Ref = true, "", ""
	}
	return text
}

// former spells a cell of the base, whose column may have had another type or unit.
func (f format) former(v model.Value) doc.Text {
	old := f.column.Was
	if old == nil {
		return f.text(v)
	}
	if old.Unit != f.column.Unit {
		f.unit = old.Unit
	}
	needed := placesFor(old, []model.Value{v})
	if f.places > 0 { // as many decimals as the new value beside it has, or more
		needed = max(needed, f.places)
	}
	f.column, f.places = old, needed
	return f.text(v)
}

// itemText returns the text of an item, which a handout has only if it differs.
func (p *presenter) itemText(item *model.Item) []doc.Paragraph {
	if p.showsOnlyChanges(item) && !item.Text.House {
		return nil
	}
	all := p.paragraphs(item.Text)
	if p.changesOnly && item.Text.Was != nil {
		var lines doc.Text
		for _, old := range p.paragraphs(*item.Text.Was) {
			if lines != nil && old.Text != nil {
				lines = append(lines, doc.Span{Text: "\n"})
			}
			lines = append(lines, old.Text...)
		}
		all = append(all, doc.Paragraph{Text: p.was("was_text", lines)[1:], Origin: item.Origin})
	}
	return all
}
