package infer

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// key is a cell, read as the key of a row.
type key struct {
	grid.Cell
	kind        keyKind
	model.Range        // from its lowest number to its highest
	spelling    string // for a rulebook
	mark        string // a footnote mark or an aside that followed it
	worded      bool   // a word that is one number with words on one side, which Range holds
	backwards   bool   // a botched range that Range holds the right way round
}

type keyKind uint8

const (
	empty   keyKind = iota
	dash            // "not here"
	number          // or a range, or a list of them
	date            // what a spreadsheet made of a range; Range is the likely one
	botched         // meant for a range, but none
	word
	heading // of the rows below it
)

const longestKey = 48

var (
	keyMark      = grid.Pattern(`\s*(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜᵈ]+|\[\^?\w+\]|\(\D[^()]*\))$`)
	botchedKey   = grid.Pattern(`^[\d\s\p{Pd}−+,./lIOo_]+$`)
	thousands    = grid.Pattern(`\b\d{1,3}(?:,\d{3})+\b`)
	wholeDecimal = grid.Pattern(`^(\d+)\.00?$`)
	keyJoiner    = grid.Pattern(`(\d) *(?:or|and|&) *(\d)`)
	typedDash    = grid.Pattern(`^(\d+) ?---? ?(\d+)$`)
	keyDash      = grid.Pattern(`[\p{Pd}−~]| (?:thru|through) `)
	keyWrapper   = grid.Pattern(`^[(\[#]?(.*?)[.:)\]]?$`)
	keyEnds      = grid.Pattern(`^([+-]?\d+) ?(?:-|to) ?([+-]?\d+)$`)
	wordedKey    = grid.Pattern(`^(\pL[\pL ]* )?([+−–-]?\d+)(?:( \pL{1,5} | ?[\p{Han}\p{Hiragana}]{1,2} ?)([+−–-]?\d+))?( \pL[\pL .]*|[\p{Han}\p{Hiragana}\p{Hangul} ]+)?$`)
	keyNatural   = grid.Pattern(`(?i)^nat(?:ural|\.)? `)
)

func readKey(cell grid.Cell) key {
	k, text := key{Cell: cell, kind: word, spelling: cell.Plain}, cell.Plain
	switch {
	case text == "":
		k.kind = empty
	case k.readPlain():
	case IsDash(text), strings.EqualFold(text, "n/a"):
		k.kind = dash
	case len(text) > longestKey || !strings.ContainsFunc(text, unicode.IsDigit):
	case readDate(text, &k), mayBeRange(text) && k.readUntidy():
	case !strings.ContainsAny(text, "()/,:;%×"): // which spares most cells a slow pattern
		k.readWorded()
	}
	return k
}

// alternatives are the words for "or" and "and", which no shape tells from those for "to".
const alternatives = " o ou oder lub albo nebo vagy tai eller или e y et und i и 或 か "

// readWorded reads a key of any language by its shape: "2 bis 5" is a range, and "3 o menos" may be an open one.
func (k *key) readWorded() {
	m := wordedKey().FindStringSubmatch(width.Fold.String(k.Plain))
	switch {
	case m == nil:
	case m[3] != "":
		if between := strings.TrimSpace(m[3]); hasWord(alternatives, between) && m[1]+m[5] == "" {
			k.parse(m[2] + ", " + m[4])
		} else if m[5] == "" && m[1] == strings.ToLower(m[1]) && !hasWord(" in of x ", between) {
			k.parse(m[2] + " to " + m[4])
		}
	case (m[1] == "") != (m[5] == ""):
		n, ok := syntax.ParseInt(m[2])
		k.Range, k.worded = model.Range{Low: n, High: n}, ok
	}
}

// IsDash reports whether text is only the dashes that stand for an empty cell.
func IsDash(text string) bool {
	return text != "" && strings.Trim(text, "-‐‑‒–—―−") == ""
}

// readPlain reads the keys that nearly all tables have, 7 and 2–5, with no regular expression.
func (k *key) readPlain() bool {
	low, rest := leadingNumber(k.Plain)
	high := low
	if low >= 0 && rest != "" {
		high, rest = leadingNumber(strings.TrimPrefix(strings.Replace(rest, "–", "-", 1), "-"))
	}
	if low < 0 || high < low || rest != "" {
		return false
	}
	k.kind, k.Range, k.spelling = number, model.Range{Low: low, High: high}, strings.Replace(k.Plain, "–", "-", 1)
	return true
}

// leadingNumber returns the number that text starts with, or -1, and what follows it.
func leadingNumber(text string) (n int64, rest string) {
	const longest = 12
	at := 0
	for ; at < len(text) && '0' <= text[at] && text[at] <= '9'; at++ {
		n = n*10 + int64(text[at]-'0')
	}
	if at == 0 || at > longest {
		return -1, text
	}
	return n, text[at:]
}

// rangeWords are the words that an English range can have.
const rangeWords = " to or and up more less higher lower above below over under greater fewer than thru through nat natural "

// mayBeRange rules out text by its words, apart from those of an aside.
func mayBeRange(text string) bool {
	if aside := strings.LastIndexAny(text, "(["); aside > 0 {
		text = text[:aside]
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if (strings.Trim(word, "lIOo") != "" || strings.Contains(text, " o ")) && !hasWord(rangeWords, word) {
			return false
		}
	}
	return true
}

func hasWord(words, word string) bool { return strings.Contains(words, " "+strings.ToLower(word)+" ") }

func (k *key) readUntidy() bool {
	text := strings.Replace(strings.Replace(width.Fold.String(k.Plain), "(or ", "or ", 1), "(and ", "and ", 1)
	text = wholeDecimal().ReplaceAllString(text, "$1")
	mark := keyMark().FindString(text)
	text = keyWrapper().FindStringSubmatch(strings.TrimSuffix(text, mark))[1]
	text = strings.Replace(keyDash().ReplaceAllString(text, "-"), ".-", "-", 1)
	text = typedDash().ReplaceAllString(text, "$1-$2")
	if natural := keyNatural().FindString(text); natural != "" {
		text, mark = text[len(natural):], natural+mark
	}
	text = keyJoiner().ReplaceAllString(thousands().ReplaceAllStringFunc(text, withoutCommas), "$1, $2")
	text = strings.Replace(text, "greater than", "over", 1)
	if strings.Index(text, "-") > 0 && strings.HasSuffix(text, "%") {
		text = strings.ReplaceAll(text, "%", "")
	}
	if k.parse(text) {
		k.mark = strings.TrimSpace(mark)
	} else if ends := keyEnds().FindStringSubmatch(text); ends != nil && k.parse(ends[2]+" to "+ends[1]) {
		k.spelling = syntax.FormatRange(k.Range)
		if k.Low >= 0 { // "-1 to -3" is how people count down from zero
			k.kind, k.backwards = botched, true
		}
	} else if botchedKey().MatchString(text) {
		k.kind = botched
	}
	return k.kind != word
}

// withoutCommas reads 1,000 as a thousand, but 99,100 as two numbers.
func withoutCommas(text string) string {
	first, second, _ := strings.Cut(text, ",")
	if n, _ := strconv.Atoi(first); strconv.Itoa(n+1) == second {
		return first + ", " + second
	}
	return strings.ReplaceAll(text, ",", "")
}

func (k *key) parse(text string) bool {
	ranges, err := syntax.ParseRanges(text)
	if err != nil {
		return false
	}
	k.kind, k.spelling, k.Range = number, text, ranges.List[0]
	for _, r := range ranges.List {
		k.Low, k.High = min(k.Low, r.Low), max(k.High, r.High)
	}
	return true
}

func (k key) isRange() bool { return k.kind == number || k.kind == date }

// isZero reports whether the key is 0 or 00, which on some dice is the top face.
func (k key) isZero() bool { return k.kind == number && strings.Trim(k.spelling, "0") == "" }

// follows reports whether a key starts just after another ends, on a plain die or on one read as digits.
func (k key) follows(before key) bool {
	if before.High == model.NoHigh || k.Low == model.NoLow {
		return false
	}
	carries := before.High > 10 && before.High%10 == 6 && k.Low%10 == 1 && k.Low/10 == before.High/10+1
	return k.Low == before.High+1 || carries
}
