package present

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// longestStat is the most characters in a cell that stands beside its column's name on a card.
const longestStat = 24

// part is what a column becomes on a card. It is the same on every card, so that the deck has one design.
type part uint8

const (
	asStat    part = iota // a line of a small table
	asTitle               // the heading
	asBadge               // what is rolled for the row, in the heading
	asPicture             // under the heading
	asText                // a paragraph
)

// cards returns a block for each row of a table.
func (p *presenter) cards(t *model.Table) []*doc.Block {
	whole := p.block(t)
	if whole.Table == nil {
		return nil
	}
	grid, parts := whole.Table, partsOf(whole.Table, t)
	cards := make([]*doc.Block, len(t.Rows))
	section := doc.Plain(grid.Across)
	for i := range cards {
		row := grid.Rows[i]
		if row.Heading != nil {
			section = row.Heading
		}
		cards[i] = card(whole, row, parts, section)
		if key := grid.Keys() - 1; key >= 0 && parts[key] == asTitle && t.Key.IsNumeric() && !t.IsList {
			cards[i].Title = strings.TrimSpace(grid.Columns[key].Head.Text.String() + " " + cards[i].Title) // a number alone names nothing
		}
	}
	return cards
}

func partsOf(grid *doc.Table, t *model.Table) []part {
	parts := make([]part, len(grid.Columns))
	for i := range parts {
		pictures := false
		for _, row := range grid.Rows {
			text := row.Cells[i].Text
			pictures = pictures || len(text) > 0 && text[0].Picture != nil && (len(text) == 1 || text[1].Raised)
			if words := text.String(); utf8.RuneCountInString(words) > longestStat || strings.Contains(words, "\n") || grid.Columns[i].Head.Text == nil {
				parts[i] = asText
			}
		}
		if pictures {
			parts[i] = asPicture
		}
	}
	// A card is known by its row's name or, where the key is a number, by its first cell if that is only a few words.
	key := grid.Keys() - 1
	if key < 0 { // a plain table may start with its pictures
		key = max(slices.IndexFunc(parts, func(p part) bool { return p != asPicture }), 0)
	}
	if parts[key] != asPicture {
		parts[key] = asTitle
	}
	if first := key + 1; t.Key.IsNumeric() && t.Across == nil && first < len(parts) && grid.Columns[first].Align == doc.Left {
		switch {
		case parts[first] == asStat && len(parts) > first+1:
			parts[key], parts[first] = asBadge, asTitle
		case parts[first] == asStat:
			parts[first] = asText
		}
	}
	return parts
}

func card(whole *doc.Block, row doc.Row, parts []part, section doc.Text) *doc.Block {
	b := &doc.Block{ID: whole.ID, Origin: row.Cells[0].Origin}
	stats := &doc.Table{Columns: []doc.Column{{Key: true}, {}}}
	var texts []doc.Paragraph
	for i, cell := range row.Cells {
		head := whole.Table.Columns[i].Head.Text
		if group := whole.Table.Columns[i].Group; group != "" {
			head = slices.Concat(doc.Plain(group+": "), head)
		}
		cell.Repeats = false
		switch {
		case parts[i] == asTitle:
			b.Title, b.Mark = titleAndMarks(cell.Text)
		case parts[i] == asBadge:
			b.Die = cell.Text.String()
		case parts[i] == asStat:
			stats.Rows = append(stats.Rows, doc.Row{Cells: []doc.Cell{{Text: head, Origin: cell.Origin}, cell}})
		case cell.Text == nil || cell.Text.String() == emptyCell:
		case parts[i] == asPicture && cell.Text[0].Picture != nil:
			b.Intro = append(b.Intro, doc.Paragraph{Text: cell.Text[:1], Origin: cell.Origin})
		case head != nil && slices.Contains(slices.Concat(parts[:i], parts[i+1:]), asText):
			texts = append(texts, doc.Paragraph{Text: slices.Concat(head.InBold(), doc.Text{{Text: ": ", Bold: true}}, cell.Text), Origin: cell.Origin})
		default:
			texts = append(texts, doc.Paragraph{Text: cell.Text, Origin: cell.Origin})
		}
	}
	if stats.Rows != nil {
		stats.Rows[0].Heading = section
		b.Intro = append(b.Intro, doc.Paragraph{Table: stats, Origin: b.Origin})
	} else if section != nil {
		b.Intro = append(b.Intro, doc.Paragraph{Text: section.InBold(), Origin: b.Origin})
	}
	b.Intro = append(b.Intro, texts...)
	b.Footnotes = slices.DeleteFunc(slices.Clone(whole.Footnotes), func(note doc.Paragraph) bool { return !pointsTo(whole.Table, row, note.Marker) })
	return b
}

func titleAndMarks(text doc.Text) (title, marks string) {
	for _, span := range text {
		if span.Raised {
			marks += span.Text
		} else {
			title += span.Text
		}
	}
	return strings.ReplaceAll(title, "\n", " "), marks
}

// pointsTo reports whether a row, or a head over it, has the mark of a footnote.
func pointsTo(grid *doc.Table, row doc.Row, mark string) bool {
	isMark := func(span doc.Span) bool {
		return span.Raised && mark != houseMark && slices.Contains(strings.Split(span.Text, ","), mark)
	}
	for i, cell := range row.Cells {
		if slices.ContainsFunc(cell.Text, isMark) || slices.ContainsFunc(grid.Columns[i].Head.Text, isMark) {
			return true
		}
	}
	return false
}
