package present

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/doc"
	"github.com/tablec/tablec/compiler/internal/inline"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Prose returns a sentence as plain text, with its references in words.
func Prose(p model.Prose) string { return sentence(p).String() }

func sentence(p model.Prose) doc.Text { return source(p.Source, p.Parts, mention).Sentence() }

func paragraphs(p model.Prose) []doc.Paragraph {
	all := source(p.Source, p.Parts, mention).Paragraphs()
	for i := range all {
		all[i].Origin = p.Origin
	}
	if p.House && len(all) > 0 {
		last := &all[len(all)-1]
		last.Text = marked(last.Text)
	}
	return all
}

// source puts text together, with each of its references worded by a function.
func source(markdown string, parts []model.Part, word func(model.Part) doc.Text) *inline.Source {
	var s inline.Source
	if parts == nil {
		s.Add(markdown)
	}
	for _, part := range parts {
		if part.Dice == nil && part.Target == nil {
			s.Add(part.Literal)
		} else {
			s.Insert(word(part))
		}
	}
	return &s
}

// mention words a reference in running text, where the author's sentence says what to do with it.
func mention(part model.Part) doc.Text {
	if part.Target == nil {
		return doc.Plain(Dice(part.Dice))
	}
	item := part.Target.Head()
	link := doc.Span{Text: inline.Label(item.Title), Ref: item.ID}
	switch {
	case part.Dice == nil:
		return doc.Text{link}
	case part.Dice.Text == "1":
		return doc.Text{{Text: "1 roll on "}, link}
	case part.Distinct:
		return doc.Text{{Text: Dice(part.Dice) + " different rolls on "}, link}
	}
	return doc.Text{{Text: Dice(part.Dice) + " rolls on "}, link}
}

// textCell words the text of a cell in a table. A reference there is an instruction, and is set in
// brackets unless it is the whole cell, or the author has set it apart already.
func textCell(v model.Value, table string) doc.Text {
	parts := v.Parts()
	apart := setApart(parts)
	return source(v.S, parts, func(part model.Part) doc.Text {
		span := doc.Span{Braces: braces(part)}
		switch {
		case part.Target == nil:
			span.Text = Dice(part.Dice)
			return doc.Text{span}
		case len(parts) == 1:
			span.Text = "Roll " + rollOn(part, table)
		case apart:
			span.Text = "roll " + rollOn(part, table)
		default:
			span.Text = "[roll " + rollOn(part, table) + "]"
		}
		span.Ref = part.Target.Head().ID
		return doc.Text{span}
	}).Cell()
}

// setApart reports whether text has one reference, in parentheses or ending it after a colon.
func setApart(parts []model.Part) bool {
	switch len(parts) {
	case 2:
		return strings.HasSuffix(parts[0].Literal, ": ")
	case 3:
		return strings.HasSuffix(parts[0].Literal, "(") && strings.HasPrefix(parts[2].Literal, ")")
	}
	return false
}

// rollOn gives the words that follow "roll".
func rollOn(part model.Part, table string) string {
	target := part.Target.Head()
	where := "on " + inline.Label(target.Title)
	if target.ID == table {
		where = "again"
	}
	switch {
	case part.Dice == nil || part.Dice.Text == "1":
		return where
	case part.Dice.Text == "2":
		where += " twice"
	default:
		where += " " + Dice(part.Dice) + " times"
	}
	if part.Distinct {
		return where + ", no repeats"
	}
	return where
}

// braces spells a reference as a rulebook does.
func braces(part model.Part) string {
	var words []string
	if part.Dice != nil {
		words = append(words, part.Dice.Text)
	}
	if part.Target != nil {
		words = append(words, part.Target.Head().ID)
	}
	text := strings.Join(words, " of ")
	if part.Distinct {
		text += " distinct"
	}
	return inline.Label("{" + text + "}")
}
