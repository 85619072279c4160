package export

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// markup stands in Span.Braces where the span is a target's own markup, and not the user's text.
const markup = "markup"

// spell turns a {…} reference into a target's markup.
type spell func(model.Part) string

// source returns Markdown with the markup for its references set into it.
func source(markdown string, parts []model.Part, spell spell) *inline.Source {
	var s inline.Source
	if parts == nil {
		s.Add(markdown)
	}
	for _, part := range parts {
		if part.Dice == nil && part.Target == nil && part.Chance == nil {
			s.Add(part.Literal)
		} else {
			s.Insert(doc.Text{{Text: spell(part), Braces: markup}})
		}
	}
	return &s
}

// cellText returns the text of a cell of any type. Dice are spelled as a reference to them would be.
func cellText(v model.Value, column *model.Column, spell spell) doc.Text {
	switch v.Kind {
	case model.Text:
		return source(v.S, v.Parts(), spell).Cell()
	case model.DiceKind:
		text := doc.Text{{Text: spell(model.Part{Dice: v.Dice()}), Braces: markup}}
		if column.Unit != "" {
			text = append(text, doc.Span{Text: " " + inline.Label(column.Unit)})
		}
		return text
	}
	return doc.Plain(present.Cell(v, column))
}
