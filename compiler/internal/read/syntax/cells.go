package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/model"
)

var thousands = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3})+|( \d{3})+)$`) })

// ParseGrouped parses a whole number that is written with separators of thousands, such as "1,000".
func ParseGrouped(text string) (int64, bool) {
	if !strings.ContainsAny(text, ", \u00a0\u2009\u202f") {
		return 0, false
	}
	plain := strings.TrimSpace(plainSigns(text))
	if !thousands().MatchString(plain) {
		return 0, false
	}
	return ParseInt(strings.NewReplacer(",", "", " ", "").Replace(plain))
}

// AsDigits returns text with each letter that is often typed or scanned for a digit turned into that digit, as "1O" into "10".
// It returns text as it is if that has no digit.
func AsDigits(text string) string {
	if !strings.ContainsAny(text, "0123456789") {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch r {
		case 'O', 'o', 'О', 'о':
			return '0'
		case 'l', 'I':
			return '1'
		}
		return r
	}, text)
}

// Opening is the end at which a threshold is written open.
type Opening uint8

// The openings.
const (
	Closed    Opening = iota
	OrMore            // "6:1+"
	OrLess            // "1:3 or less"
	JustBelow         // "<1:2"
)

// ParseOpening cuts a threshold such as "6:1+" into its number and its opening, which is spelled as in a range.
func ParseOpening(text string) (number string, opening Opening) {
	isDigits := func(r rune) bool { return r < 0x80 && isDigit(byte(r)) || isVulgarFraction(r) }
	first := strings.IndexFunc(text, isDigits)
	if first < 0 {
		return text, Closed
	}
	before := strings.TrimRight(text[:first], "-−–+.")
	after := text[len(strings.TrimRightFunc(text, func(r rune) bool { return !isDigits(r) && r != '%' })):]
	ranges, err := ParseRanges(before + "1" + after)
	if err != nil || len(ranges.List) != 1 {
		return text, Closed
	}
	number = text[len(before) : len(text)-len(after)]
	switch ranges.List[0] {
	case model.Range{Low: 1, High: model.NoHigh}:
		return number, OrMore
	case model.Range{Low: model.NoLow, High: 1}:
		return number, OrLess
	case model.Range{Low: model.NoLow, High: 0}:
		return number, JustBelow
	}
	return text, Closed
}

// IsMeantAsRanges reports whether text is ranges, or would be but for a slip: a letter for a digit, or ends in the wrong order.
func IsMeantAsRanges(text string) bool {
	if _, err := ParseRanges(text); err == nil {
		return true
	}
	scanner := rangeScanner{rest: strings.ReplaceAll(AsDigits(plainSigns(text)), ",", "")}
	_, ok := scanner.whole()
	return ok
}
