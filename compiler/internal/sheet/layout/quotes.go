package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/language"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

func isQuote(char rune) bool { return char == '\'' || char == '"' }

// quotePair is how a language opens and closes a quotation.
type quotePair struct{ opening, closing fonts.Quotes }

func quotePairOf(l *language.Language) quotePair {
	forms := map[string]fonts.Quotes{"”": fonts.Closing, "“": fonts.Opening, "„": fonts.Low, "«": fonts.LeftAngle, "»": fonts.RightAngle}
	opening, closing, _ := strings.Cut(l.Word("quotation"), "{text}")
	_, knowsOpening := forms[opening]
	_, knowsClosing := forms[closing]
	if !knowsOpening || !knowsClosing {
		return quotePair{fonts.Straight, fonts.Straight}
	}
	return quotePair{forms[opening], forms[closing]}
}

// quotesOf returns how to draw each ' and " of a text, in order. Feet, inches and ditto marks stay straight.
func quotesOf(text doc.Text, pair quotePair) (forms []fonts.Quotes) {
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
	opened := false // by the quote before
	for i, char := range chars {
		if !isQuote(char) {
			continue
		}
		before, after, form := chars[i-1], chars[i+1], fonts.Closing
		starts := leadsIn(before) || isQuote(before) && opened
		opened = false
		switch {
		case unicode.IsSpace(before) && unicode.IsSpace(after):
			form = fonts.Straight
		case starts && !unicode.IsSpace(after) && (char == '"' || last[char] > i): // with no end it is as in 'tis
			form, open[char], opened = pair.opening, true, true
		case char == '\'' && unicode.IsLetter(after):
		case unicode.IsNumber(before) && !open[char]:
			form = fonts.Straight
		case open[char]:
			form, open[char] = pair.closing, false
		}
		forms = append(forms, form)
	}
	return forms
}

// leadsIn reports that a quotation may start after a character.
func leadsIn(char rune) bool {
	return char == '/' || unicode.In(char, unicode.White_Space, unicode.Ps, unicode.Pd)
}
