package layout

import "unicode"

// firstUnsettable is the lowest character that scriptProblem reports.
const firstUnsettable = '\u0590'

// scriptProblem says what goes wrong, whatever the font, when a character is set by itself and from left to right; or "".
func scriptProblem(char rune) string {
	switch {
	case char < firstUnsettable:
	case unicode.In(char, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Samaritan, unicode.Mandaic):
		return "the PDF can't set right-to-left writing, so these letters print in the wrong order"
	case unicode.In(char, unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil,
		unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar, unicode.Khmer,
		unicode.Mongolian, unicode.Balinese, unicode.Javanese) && !unicode.IsDigit(char):
		return "the PDF can't join and reshape the letters of this script, so they print wrongly in any font"
	}
	return ""
}
