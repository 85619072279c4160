package export

import (
	"html"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

var foundryDice = dialect{explode: "x", hasMinMax: true}

// result returns a row without its range. A row that is only a roll on another table draws from that table.
func (w *foundryWriter) result(row model.Row) foundryResult {
	if part, isDraw := drawIn(row); isDraw {
		switch id, title := targetOf(part); {
		case w.draws[[2]string{w.table.ID, id}]:
			return foundryResult{Type: "document", Text: escape(title), Collection: "RollTable", Document: w.idOf(id)}
		case id != w.table.ID: // "roll again" is a link in any book
			w.warn(row.Cells[0].Origin, "has a link to click in place of a draw, because draws there cannot go more than five deep")
		}
	}
	var lines []string
	for i, cell := range row.Cells {
		if cell.Value.Kind == model.Empty {
			continue
		}
		column := w.table.Columns[i]
		line := asHTML(cellText(cell.Value, column, w.spellAt(cell.Origin))) + w.marks(cell.Marks|w.table.HeadOf(i).Marks)
		if len(row.Cells) > 1 {
			line = "<strong>" + escape(inline.Label(column.Label)) + ":</strong> " + line
		}
		lines = append(lines, line)
	}
	return foundryResult{Type: "text", Text: strings.Join(lines, "<br>")}
}

func (w *foundryWriter) marks(marks model.Marks) (html string) {
	for note := range marks.All() {
		html += "<sup>" + escape(w.table.Notes[note].Mark) + "</sup>"
	}
	return html
}

// description returns the table's text, its footnotes and the rulebook's credit.
func (w *foundryWriter) description() string {
	var out strings.Builder
	add := func(lead string, prose model.Prose) {
		for _, paragraph := range source(prose.Source, prose.Parts, w.spellAt(prose.Origin)).Paragraphs() {
			if paragraph.Marker != "" {
				lead += paragraph.Marker + " "
			}
			out.WriteString("<p>" + lead + asHTML(paragraph.Text) + "</p>")
			lead = ""
		}
	}
	add("", w.table.Text)
	for _, note := range w.table.Notes {
		lead := ""
		if note.Mark != "" {
			lead = "<sup>" + escape(note.Mark) + "</sup> "
		}
		add(lead, note.Text)
	}
	for _, footnote := range w.table.Assumed {
		add("<em>Assumed:</em> ", footnote)
	}
	add("<em>Source:</em> ", model.Prose{Source: w.book.Source})
	add("<em>License:</em> ", model.Prose{Source: w.book.License})
	return out.String()
}

// spellAt spells references as inline rolls and links.
func (w *foundryWriter) spellAt(at diag.Origin) spell {
	return func(part model.Part) string {
		if part.Chance != nil {
			w.warn(at, chanceAsText)
			return "(" + escape(part.Chance.S) + ": " + asHTML(source("", part.Then, w.spellAt(at)).Cell()) + ")"
		}
		var words []string
		if part.Dice != nil {
			words = append(words, w.inlineRoll(part.Dice, at))
		}
		if part.Target != nil {
			words = append(words, w.link(part))
		}
		if part.Distinct {
			return strings.Join(words, " × ") + " (distinct)"
		}
		return strings.Join(words, " × ")
	}
}

func (w *foundryWriter) inlineRoll(dice *model.Dice, at diag.Origin) string {
	formula, ok := foundryDice.formula(dice)
	if !ok {
		w.warn(at, diceAsText)
		return escape(dice.Text)
	}
	if _, isNumber := dice.Expr.(*model.Const); isNumber {
		return formula
	}
	return "[[/r " + formula + "]]"
}

func (w *foundryWriter) link(part model.Part) string {
	id, title := targetOf(part)
	title = inline.Label(title)
	if part.Words != "" {
		title = source(part.Words, nil, nil).Cell().String()
	}
	if table, ok := part.Target.(*model.Table); !ok || part.Strip == nil && (table.Across != nil || !table.CanRoll()) {
		return escape(title)
	}
	// A link's label has no escape for its braces.
	title = strings.ReplaceAll(strings.ReplaceAll(title, "{", "("), "}", ")")
	return "@UUID[RollTable." + w.idOf(id) + "]{" + escape(title) + "}"
}

func asHTML(text doc.Text) string {
	var out strings.Builder
	for _, span := range text {
		piece := span.Text
		if span.Braces != markup {
			piece = strings.ReplaceAll(escape(piece), "\n", "<br />")
		}
		piece = tagIf(span.Bold, "strong", tagIf(span.Italic, "em", tagIf(span.Strike, "s", tagIf(span.Code, "code", piece))))
		if span.URL != "" {
			piece = `<a href="` + html.EscapeString(span.URL) + `">` + piece + "</a>"
		}
		if strings.HasSuffix(out.String(), "[") && strings.HasPrefix(piece, "[") {
			out.WriteString(split)
		}
		out.WriteString(piece)
	}
	return out.String()
}

func tagIf(wanted bool, tag, inner string) string {
	if !wanted {
		return inner
	}
	return "<" + tag + ">" + inner + "</" + tag + ">"
}

// split is invisible, but breaks up the text around it, so that Foundry finds no roll or link across it.
const split = "<wbr>"

// escape keeps a user's text from being read as HTML, as an inline roll or as a link.
func escape(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;")
	if !strings.Contains(text, "[") {
		return text
	}
	for strings.Contains(text, "[[") { // twice at most
		text = strings.ReplaceAll(text, "[[", "["+split+"[")
	}
	return strings.ReplaceAll(text, "@", "@"+split)
}
