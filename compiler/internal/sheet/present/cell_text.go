package present

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// textCell words the text of a cell. table is the one that it prints in, or nil if it stands alone.
func (s Speller) textCell(v model.Value, table *model.Table) doc.Text {
	parts := v.Parts()
	return s.source(v.S, parts, func(i int) doc.Text {
		text := s.referenceInCell(parts, i, table)
		for j := range text {
			text[j].Braces = doc.SameBraces
		}
		if text != nil {
			text[0].Braces = inline.Label(braces(parts[i]))
		}
		return text
	}).Cell()
}

// referenceInCell words the reference at a position. Where it stands for a roll it is an instruction,
// in brackets unless it is the whole cell or the author has set it apart already.
func (s Speller) referenceInCell(parts []model.Part, i int, table *model.Table) doc.Text {
	part, before, after := parts[i], "", ""
	if part.Chance != nil {
		return s.chanceInCell(parts, i)
	}
	if part.Target == nil || part.Words != "" {
		return s.mention(part)
	}
	if i > 0 {
		before = parts[i-1].Literal
	}
	if i+1 < len(parts) {
		after = parts[i+1].Literal
	}
	again := table != nil && part.Target.Head().ID == table.ID && !hasPath(part)
	var words string
	switch {
	case len(parts) == 1 && table != nil && part.Dice == nil && !again:
		words = s.targetName(part)
	case len(parts) == 1:
		words = capitalized(s.rollOn(part, again))
	case table != nil && !slices.ContainsFunc(table.Axes(), isRolled), s.language.LeadsToTable(before):
		words = s.mention(part).String()
	case strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")"), strings.HasSuffix(before, ": ") && i+1 == len(parts):
		words = s.rollOn(part, again)
	default:
		words = "[" + s.rollOn(part, again) + "]"
	}
	return linked(doc.Plain(words), part)
}

// chanceInCell words text that has a chance. Among other words it stands in brackets, and in a list of such texts bare.
func (s Speller) chanceInCell(parts []model.Part, i int) doc.Text {
	text := s.withChance(parts[i])
	isApart := i == 0 || strings.TrimRight(parts[i-1].Literal, " \n(") != parts[i-1].Literal
	hasWords := func(part model.Part) bool {
		return part.Chance == nil && (!part.IsLiteral() || strings.ContainsFunc(part.Literal, unicode.IsLetter))
	}
	lead := ""
	if slices.ContainsFunc(parts, hasWords) {
		text, lead = slices.Concat(doc.Plain("["), text, doc.Plain("]")), " "
	} else if i > 0 && parts[i-1].Chance != nil {
		lead = "; "
	}
	if isApart {
		return text
	}
	return slices.Concat(doc.Plain(lead), text)
}

// rollOn words a reference as an instruction.
func (s Speller) rollOn(part model.Part, again bool) string {
	key, name := "roll_on", s.targetName(part)
	if again {
		key = "roll_again"
	}
	switch {
	case part.Dice == nil || part.Dice.Text == "1":
		return s.word(key, "table", name)
	case part.Dice.Text == "2":
		key += "_twice"
	default:
		key += "_times"
	}
	words := s.word(key, "table", name, "n", s.Dice(part.Dice))
	if part.Distinct {
		return s.word("no_repeats", "roll", words)
	}
	return words
}

// braces spells a part of a text as a rulebook does.
func braces(part model.Part) string {
	if part.IsLiteral() {
		return strings.ReplaceAll(strings.ReplaceAll(part.Literal, "{", "{{"), "}", "}}")
	}
	if part.Chance != nil {
		return "{" + spell.Fraction(*part.Chance) + ": " + strings.Join(slice.Map(part.Then, braces), "") + "}"
	}
	var words []string
	if part.Dice != nil {
		words = append(words, part.Dice.Text)
	}
	if part.Target != nil {
		words = append(words, part.Target.Head().ID)
	}
	text := strings.Join(words, " of ")
	if hasPath(part) {
		text += "." + pathOf(part.Strip)
	}
	if part.Distinct {
		text += " distinct"
	}
	if part.Words != "" {
		text += "|" + part.Words
	}
	return "{" + text + "}"
}

// pathOf spells the names that follow the first dot of a reference.
func pathOf(strip *model.Strip) string {
	if strip.Table.Outer == nil {
		return strip.Name.ID
	}
	return strings.ReplaceAll(strip.Name.Label, ", ", ".")
}
