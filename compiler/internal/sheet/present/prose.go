package present

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Prose returns a sentence as plain text, with its references in words.
func (s Speller) Prose(p model.Prose) string { return s.sentence(p).String() }

func (s Speller) sentence(p model.Prose) doc.Text { return s.prose(p).Sentence() }

func (s Speller) paragraphs(p model.Prose) []doc.Paragraph {
	all := s.prose(p).Paragraphs()
	for i := range all {
		all[i].Origin = p.Origin
	}
	if !p.House {
		return all
	}
	for i, last := range slices.Backward(all) { // a table, a rule or a picture can't take the mark
		if last.Text != nil && last.Figure() == nil {
			all[i].Text = marked(last.Text)
			break
		}
	}
	return all
}

func (s Speller) prose(p model.Prose) *inline.Source {
	s = s.at(p.Origin)
	return s.source(p.Source, p.Parts, func(i int) doc.Text { return s.mention(p.Parts[i]) })
}

// source puts text together, with the reference at each position worded by a function.
func (s Speller) source(markdown string, parts []model.Part, word func(int) doc.Text) *inline.Source {
	var source inline.Source
	if pictures, origin := s.pictures, s.origin; len(pictures) > 0 {
		source.Picture = func(path string) *style.Picture { return pictures.Find(path, origin) }
	}
	if parts == nil {
		source.Add(markdown)
	}
	for i, part := range parts {
		if part.Dice == nil && part.Target == nil && part.Chance == nil {
			source.Add(part.Literal)
		} else {
			source.Insert(word(i))
		}
	}
	return &source
}

// mention words a reference in running text, where the author's sentence says what to do with it.
func (s Speller) mention(part model.Part) doc.Text {
	switch {
	case part.Chance != nil:
		return s.withChance(part)
	case part.Words != "":
		return linked(s.source(part.Words, nil, nil).Sentence(), part)
	case part.Target == nil:
		return doc.Plain(s.Dice(part.Dice))
	}
	link := linked(doc.Plain(s.targetName(part)), part)
	switch {
	case part.Dice == nil:
		return link
	case part.Dice.Text == "1":
		return s.phrase("one_roll_on", blanks{"table": link})
	case part.Distinct:
		return s.phrase("different_rolls_on", blanks{"n": doc.Plain(s.Dice(part.Dice)), "table": link})
	}
	return s.phrase("rolls_on", blanks{"n": doc.Plain(s.Dice(part.Dice)), "table": link})
}

func (s Speller) withChance(part model.Part) doc.Text {
	then := s.source("", part.Then, func(i int) doc.Text { return s.mention(part.Then[i]) }).Sentence()
	if then != nil { // the comma that joins the text to its sentence, when it appears
		then[0].Text = strings.TrimLeft(then[0].Text, ",;、 ")
	}
	return s.phrase("with_chance", blanks{"chance": doc.Plain(s.Value(*part.Chance, model.Type{})), "text": then})
}

func linked(text doc.Text, part model.Part) doc.Text {
	for i := 0; i < len(text) && part.Target != nil; i++ {
		text[i].Ref = part.Target.Head().ID
	}
	return text
}

// targetName names the item that a reference points to, and the column of it.
func (s Speller) targetName(part model.Part) string {
	title := inline.Label(part.Target.Head().Title)
	if hasPath(part) {
		return title + " (" + inline.Name(part.Strip.Name.Label).String() + ")"
	}
	return title
}

func hasPath(part model.Part) bool { return part.Strip != nil && part.Strip.Name.Label != "" }
