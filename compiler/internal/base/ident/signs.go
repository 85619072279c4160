package ident

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// WithSigns is Of with every sign spelled out: "DR*" is "dr_star", and "-/1" is "dash_slash_1".
// Spaces, "_", a hyphen between letters and the marks of emphasis are no signs.
func WithSigns(name string) string {
	spelled, _ := spell(name)
	return spelled
}

// HasSigns reports whether a name has a sign that Of drops.
func HasSigns(name string) bool {
	_, signs := spell(name)
	return signs != nil
}

// HasOtherSigns reports whether written has a sign that name lacks, or has in another place. Both have the same id.
func HasOtherSigns(written, name string) bool {
	spelled, signs := spell(written)
	if signs == nil {
		return false
	}
	left := strings.Split(spelled, "_")
	for word := range strings.SplitSeq(WithSigns(name), "_") {
		if len(left) > 0 && left[0] == word {
			left = left[1:]
		}
	}
	return len(left) > 0
}

// spell also returns the signs that Of would drop.
func spell(name string) (spelled string, dropped []rune) {
	if isID(name) {
		return name, nil
	}
	runes := []rune(" " + norm.NFC.String(strings.ToLower(norm.NFC.String(WithoutEmphasis(name)))) + " ")
	var words strings.Builder
	for i := 1; i < len(runes)-1; i++ {
		before, r, after := runes[i-1], runes[i], runes[i+1]
		switch {
		case IsWordRune(r):
			words.WriteRune(r)
		case r == '_', unicode.IsSpace(r), unicode.In(r, unicode.Cf, unicode.Cc), isHyphen(r) && isLetter(before) && isLetter(after):
			words.WriteByte(' ')
		case signWord(r) != "" && !IsWordRune(before) && unicode.IsDigit(after):
			words.WriteString(" " + signWord(r) + " ")
		default:
			words.WriteString(" " + signName(r) + " ")
			dropped = append(dropped, r)
		}
	}
	return strings.Join(strings.Fields(words.String()), "_"), dropped
}

func isHyphen(r rune) bool { return r == '-' || r == '‐' || r == '‑' || r == '–' }

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// signNames gives one word to the ways of typing one sign. Generated names depend on it, so a word is fixed for good.
var signNames = [...]struct{ signs, word string }{
	{"*∗", "star"}, {"+", "plus"}, {"-‐‑‒–—−", "dash"}, {"/⁄", "slash"}, {"\\", "backslash"}, {"|", "bar"},
	{".", "dot"}, {",", "comma"}, {":", "colon"}, {";", "semicolon"}, {"!", "bang"}, {"?", "query"}, {"…", "dots"},
	{"'‘’′", "prime"}, {"\"“”„″", "quote"}, {"(", "open"}, {")", "close"}, {"[", "lbracket"}, {"]", "rbracket"}, {"{", "lbrace"}, {"}", "rbrace"},
	{"<", "less"}, {">", "more"}, {"≤", "at_most"}, {"≥", "at_least"}, {"=", "equals"}, {"±", "plus_minus"}, {"×", "times"}, {"~", "tilde"}, {"^", "caret"},
	{"#", "hash"}, {"%", "percent"}, {"&", "and"}, {"@", "at"}, {"$", "dollar"}, {"°", "degree"}, {"§", "section"},
	{"†", "dagger"}, {"‡", "double_dagger"}, {"•", "bullet"}, {"✓✔", "tick"}, {"✗✘", "cross"},
	{"½", "half"}, {"⅓", "third"}, {"¼", "quarter"}, {"↑", "up"}, {"↓", "down"}, {"←", "left"}, {"→", "right"},
}

func signName(sign rune) string {
	for _, named := range signNames {
		if strings.ContainsRune(named.signs, sign) {
			return named.word
		}
	}
	return "u" + strconv.FormatInt(int64(sign), 16)
}

// WithoutEmphasis takes out the asterisks or underscores around whole words, as in "Plate (*bulky*)".
// Others are signs, as in "DR*" and "2*3*4".
func WithoutEmphasis(name string) string {
	const longest = 1000 // each opening mark searches the rest
	if len(name) > longest || !strings.ContainsAny(name, "*_") {
		return name
	}
	runes := []rune(" " + name + " ")
	for start := 1; start < len(runes); start++ {
		mark, width := runes[start], 0
		if mark != '*' && mark != '_' || !unicode.IsSpace(runes[start-1]) && !strings.ContainsRune("([\"“‘", runes[start-1]) {
			continue
		}
		for runes[start+width] == mark {
			width++
		}
		if end := closingMarks(runes, start, width); end > 0 {
			runes = append(append(runes[:start], runes[start+width:end]...), runes[end+width:]...)
			start--
		}
	}
	return string(runes[1 : len(runes)-1])
}

// closingMarks returns where the marks at start come again at the end of a word, or 0.
func closingMarks(runes []rune, start, width int) int {
	marks := string(runes[start : start+width])
	if width > 3 || !IsWordRune(runes[start+width]) && !strings.ContainsRune("*_(+-−\"“", runes[start+width]) {
		return 0
	}
	for end := start + width + 1; end+width < len(runes); end++ {
		after := runes[end+width]
		if string(runes[end:end+width]) == marks && !unicode.IsSpace(runes[end-1]) && !IsWordRune(after) && after != runes[start] {
			return end
		}
	}
	return 0
}
