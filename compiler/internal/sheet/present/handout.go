package present

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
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
func (p *presenter) tellsFormer(c model.Cell) bool { return p.changesOnly && c.House && c.Was != "" }

// was follows a changed cell or step.
func was(lead string, old doc.Text) doc.Text {
	text := slices.Concat(doc.Plain(lead), old, doc.Plain(")"))
	for i := range text {
		text[i].Italic = true
	}
	return text
}

// formerCell spells what a cell held before a house rule, which is known only as it was written.
func (p *presenter) formerCell(written string, f format) doc.Text {
	switch t := f.column.Type; t.Kind {
	case model.Int:
		if n, err := strconv.ParseInt(written, 10, 64); err == nil {
			return f.text(model.IntValue(n))
		}
	case model.Bool:
		return f.text(model.BoolValue(written == "true"))
	case model.EnumKind:
		if i, found := t.Enum.Find(written); found {
			return f.text(model.EnumAt(i))
		}
	case model.Text:
		return p.formerText(written)
	}
	if written == "-" {
		return doc.Plain(emptyCell)
	}
	return doc.Plain(withUnit(withMinus(inline.Label(written)), f.unit))
}

// formerText words text that is no longer in the book, and so was not parsed. Its braces go, and an item in them has its title.
func (p *presenter) formerText(written string) doc.Text {
	var text inline.Source
	for {
		before, rest, opened := strings.Cut(written, "{")
		inside, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			text.Add(written)
			return text.Sentence()
		}
		if item := p.book.ByID[ident.Of(inside)]; item != nil {
			inside = item.Head().Title
		}
		text.Add(before)
		text.Insert(doc.Plain(inline.Label(inside)))
		written = after
	}
}
