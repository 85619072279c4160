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
	removed := &doc.Block{ID: ":removed", Title: "No longer used", Origin: p.book.Origin}
	for _, title := range p.book.Removed {
		removed.Intro = append(removed.Intro, doc.Paragraph{Marker: doc.Bullet, Text: doc.Plain(inline.Label(title)), Origin: p.book.Origin})
	}
	return append(blocks, removed)
}

// showsOnlyChanges reports whether to leave out the parts of an item that house rules left alone.
func (p *presenter) showsOnlyChanges(item *model.Item) bool {
	return p.changesOnly && item.Change == model.Patched
}

func rowChanged(t *model.Table, i int) bool {
	for j, cell := range t.Rows[i].Cells {
		if cell.House || isNew(t, i, j) {
			return true
		}
	}
	return t.Key.Keys[i].House
}

// tellsFormer reports whether a cell is followed by what it held before.
func (p *presenter) tellsFormer(c model.Cell) bool { return p.changesOnly && c.House && c.Was != nil }

// was follows a changed cell or step.
func was(lead string, old doc.Text) doc.Text {
	text := slices.Concat(doc.Plain(lead), old, doc.Plain(")"))
	for i := range text {
		text[i].Italic = true
	}
	return text
}
