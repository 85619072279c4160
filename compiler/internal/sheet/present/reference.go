package present

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// wholeBook presents every item. Checks, and enums with nothing to say but their values, would each
// spend a heading on one line, so they are gathered at the end.
func (p *presenter) wholeBook(entries []model.Entry) []*doc.Block {
	terms := &doc.Block{ID: ":terms", Title: p.word("terms"), Origin: p.book.Origin}
	checks := &doc.Block{ID: ":checks", Title: p.word("always_true"), Origin: p.book.Origin}
	printed := enumsInTables(p.book)
	var blocks []*doc.Block
	for _, e := range entries {
		enum, isEnum := e.(*model.Enum)
		check, isCheck := e.(*model.Check)
		switch item := e.Head(); {
		case isCheck && item.Assumed == nil:
			addLine(checks, item, p.checkWords(check))
		case isEnum && item.Assumed == nil && item.Text.Source == "" && item.Removed == nil:
			if !printed[enum] || item.Change != model.Unchanged {
				addLine(terms, item, slices.Concat(doc.Text{{Text: inline.Label(item.Title) + ":", Bold: true}, {Text: " "}}, enumLine(enum)))
			}
		default:
			blocks = append(blocks, p.block(e))
		}
	}
	for _, gathered := range []*doc.Block{terms, checks} {
		if gathered.Intro != nil {
			blocks = append(blocks, gathered)
		}
	}
	return blocks
}

func (s Speller) checkWords(check *model.Check) doc.Text {
	if check.Text.Source == "" {
		return doc.Plain(inline.Label(check.Title))
	}
	return s.sentence(check.Text)
}

func addLine(block *doc.Block, item *model.Item, text doc.Text) {
	if item.Change == model.Added || item.Change == model.Replaced || item.Text.House {
		text = marked(text)
	}
	block.Intro = append(block.Intro, doc.Paragraph{Marker: doc.Bullet, Text: text, Origin: item.Origin})
}

// enumsInTables tells for which enums the tables already print every value.
func enumsInTables(book *model.Book) map[*model.Enum]bool {
	seen := map[*model.Enum]map[int64]bool{}
	all := map[*model.Enum]bool{}
	for _, t := range book.Tables {
		for _, axis := range t.Axes() {
			all[axis.Type.Enum] = true
		}
		for _, row := range t.Rows {
			for i, cell := range row.Cells {
				enum := t.ColumnOf(i).Type.Enum
				if cell.Value.Kind != model.EnumKind || all[enum] {
					continue
				}
				if seen[enum] == nil {
					seen[enum] = map[int64]bool{}
				}
				seen[enum][cell.Value.N] = true
				all[enum] = len(seen[enum]) == len(enum.Values)
			}
		}
	}
	return all
}
