package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lineBreak says whether a line may end after an atom.
type lineBreak uint8

const (
	noBreak    lineBreak = iota
	lastResort           // inside a very long word
	softBreak
	hardBreak
)

const (
	zeroWidthSpace = '\u200B'
	firstIdeograph = '\u2E80'
)

func breakingSpace(char rune) bool {
	const noBreakSpace, figureSpace, narrowNoBreakSpace = '\u00A0', '\u2007', '\u202F'
	return unicode.IsSpace(char) && char != noBreakSpace && char != figureSpace && char != narrowNoBreakSpace
}

// invisible reports a character that only steers others, such as a soft hyphen or what makes a symbol an emoji.
func invisible(char rune) bool {
	return unicode.IsControl(char) || char >= utf8.RuneSelf && unicode.In(char, unicode.Cf, unicode.Variation_Selector)
}

// breaksBefore reports that a line may end between two characters with no space between them.
// It never parts a range or a fraction, such as 2–5, 1-in-6 or 1/2.
func breaksBefore(before string, char rune) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	if isIdeographic(char) || isIdeographic(last) {
		// Japanese and Chinese break anywhere, but after an opening bracket or before what belongs to the last syllable.
		return !unicode.In(last, unicode.Ps, unicode.Pi) && !strings.ContainsRune(trailingKana, char) &&
			(!unicode.IsPunct(char) || unicode.In(char, unicode.Ps, unicode.Pi))
	}
	if last != '-' && last != '/' && last != '—' {
		return false
	}
	beforeLast, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	return unicode.IsLetter(beforeLast) && unicode.IsLetter(char)
}

const trailingKana = "ー々〜～ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"

func isIdeographic(char rune) bool {
	return char >= firstIdeograph && (char <= 'ヿ' || '！' <= char && char <= '｠' || unicode.In(char, unicode.Han, unicode.Katakana))
}

// tieSigns ties a lone sign, as in "Chain + shield", or a last word of one character, as in "Advantage A", to the word
// before, so that it never has a line to itself. It ties a unit, as in "5 ft", to its number.
func tieSigns(atoms []atom, longestWord em) {
	word := em(0) // the width since the last place to break
	for i := 1; i < len(atoms); i++ {
		before, a := &atoms[i-1], atoms[i]
		word += before.width + before.space
		char, size := utf8.DecodeRuneInString(a.text)
		lone := size == len(a.text) && (i == len(atoms)-1 || a.after != noBreak && (unicode.IsSymbol(char) || unicode.IsPunct(char)))
		if (lone || isUnitOf(before.text, a.text)) && before.after == softBreak && word+a.width <= longestWord {
			before.after = noBreak
		}
		if before.after != noBreak {
			word = 0
		}
	}
}

func isUnitOf(number, word string) bool {
	if number == "" || number[len(number)-1] < '0' || number[len(number)-1] > '9' {
		return false
	}
	return slices.Contains([]string{"ft", "yd", "m", "cm", "mm", "km", "lb", "kg", "gp", "sp", "cp"}, strings.TrimRight(word, ".,;:)"))
}

// splitLongWords lets a line end after any letter of a word that is wider than limit.
func splitLongWords(atoms []atom, limit em) []atom {
	var split []atom
	start, width := 0, em(0)
	for i, a := range atoms {
		width += a.width
		if a.after == noBreak && i < len(atoms)-1 {
			continue
		}
		if word := atoms[start : i+1]; width <= limit {
			split = append(split, word...)
		} else {
			split = append(split, letters(word, limit)...)
		}
		start, width = i+1, 0
	}
	return split
}

// letters splits a word into letters, but leaves its first stretch whole, so that no column is made narrower than that.
func letters(word []atom, stretch em) []atom {
	var split []atom
	total := em(0)
	for _, a := range word {
		if a.text == "" { // a picture
			split, total = append(split, atom{look: a.look, width: a.width, after: lastResort}), total+a.width
			if len(split) > 1 {
				split[len(split)-2].after = lastResort
			}
		}
		for _, char := range a.text {
			width, _ := a.look.advance(char)
			total += width
			if width > 0 && total > stretch && len(split) > 0 {
				split[len(split)-1].after = lastResort
			}
			split = append(split, atom{text: string(char), look: a.look, width: width})
		}
	}
	last, end := &split[len(split)-1], word[len(word)-1]
	last.after, last.space = end.after, end.space
	return split
}
