package present

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Prose returns a sentence as plain text, with its references in words.
func Prose(p model.Prose) string { return sentence(p).String() }

func sentence(p model.Prose) doc.Text { return prose(p).Sentence() }

func paragraphs(p model.Prose) []doc.Paragraph {
	all := prose(p).Paragraphs()
	for i := range all {
		all[i].Origin = p.Origin
	}
	if p.House && len(all) > 0 {
		last := &all[len(all)-1]
		last.Text = marked(last.Text)
	}
	return all
}

func prose(p model.Prose) *inline.Source {
	return source(p.Source, p.Parts, func(i int) doc.Text { return mention(p.Parts[i]) })
}

// source puts text together, with the reference at each position worded by a function.
func source(markdown string, parts []model.Part, word func(int) doc.Text) *inline.Source {
	var s inline.Source
	if parts == nil {
		s.Add(markdown)
	}
	for i, part := range parts {
		if part.Dice == nil && part.Target == nil {
			s.Add(part.Literal)
		} else {
			s.Insert(word(i))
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

// textCell words the text of a cell. table is where the cell is, or nil if that is not known.
func textCell(v model.Value, table *model.Table) doc.Text {
	parts := v.Parts()
	return source(v.S, parts, func(i int) doc.Text {
		part := parts[i]
		span := doc.Span{Text: referenceInCell(parts, i, table), Braces: braces(part)}
		if part.Target != nil {
			span.Ref = part.Target.Head().ID
		}
		return doc.Text{span}
	}).Cell()
}

// referenceInCell words the reference at a position. Where it stands for a roll it is an instruction,
// in brackets unless it is the whole cell or the author has set it apart already.
func referenceInCell(parts []model.Part, i int, table *model.Table) string {
	part, before, after := parts[i], "", ""
	if i > 0 {
		before = " " + strings.ToLower(parts[i-1].Literal)
	}
	if i+1 < len(parts) {
		after = parts[i+1].Literal
	}
	switch {
	case part.Target == nil:
		return mention(part).String()
	case len(parts) == 1:
		return "Roll " + rollOn(part, table)
	case table != nil && !table.CanRoll(), strings.HasSuffix(before, " roll on "), strings.HasSuffix(before, " see "):
		return mention(part).String()
	case strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")"), strings.HasSuffix(before, ": ") && i+1 == len(parts):
		return "roll " + rollOn(part, table)
	}
	return "[roll " + rollOn(part, table) + "]"
}

// rollOn gives the words that follow "roll".
func rollOn(part model.Part, table *model.Table) string {
	target := part.Target.Head()
	where := "on " + inline.Label(target.Title)
	if table != nil && target.ID == table.ID {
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
