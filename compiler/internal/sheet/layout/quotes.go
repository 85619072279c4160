package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

func isQuote(char rune) bool { return char == '\'' || char == '"' }

// quotesOf returns how to draw each ' and " of a text, in order. Feet, inches and ditto marks stay straight.
func quotesOf(text doc.Text) (forms []fonts.Quotes) {
	if !slices.ContainsFunc(text, func(s doc.Span) bool { return strings.ContainsAny(s.Text, `'"`) }) {
		return nil
	}
	words := slices.DeleteFunc(slices.Clone(text), func(s doc.Span) bool { return s.Picture != nil })
	chars := []rune(" " + words.String() + " ")
	open, last := map[rune]bool{}, map[rune]int{}
	for i, char := range chars {
		if isQuote(char) && !unicode.IsLetter(chars[i+1]) {
			last[char] = i
		}
	}
	for i, char := range chars {
		if !isQuote(char) {
			continue
		}
		before, after, form := chars[i-1], chars[i+1], fonts.Closing
		starts := leadsIn(before) || isQuote(before) && forms[len(forms)-1] == fonts.Opening
		switch {
		case unicode.IsSpace(before) && unicode.IsSpace(after):
			form = fonts.Straight
		case starts && !unicode.IsSpace(after) && (char == '"' || last[char] > i): // with no end it is as in 'tis
			form, open[char] = fonts.Opening, true
		case char == '\'' && unicode.IsLetter(after):
		case unicode.IsNumber(before) && !open[char]:
			form = fonts.Straight
		default:
			open[char] = false
		}
		forms = append(forms, form)
	}
	return forms
}

// leadsIn reports that a quotation may start after a character.
func leadsIn(char rune) bool {
	return char == '/' || unicode.In(char, unicode.White_Space, unicode.Ps, unicode.Pd)
}
