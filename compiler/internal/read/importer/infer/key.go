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
}

type keyKind uint8

const (
	empty   keyKind = iota
	dash            // "not here"
	number          // or a range, or a list of them
	date            // what a spreadsheet made of a range; Range is the likely one
	botched         // meant for a range, but none
	word
)

const longestKey = 48

var (
	keyMark      = grid.Pattern(`\s*(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹⁰]+|\[\^?\w+\]|\(\D[^()]*\))$`)
	botchedKey   = grid.Pattern(`^[\d\s\p{Pd}−+,./lIOo_]+$`)
	thousands    = grid.Pattern(`\b\d{1,3}(?:,\d{3})+\b`)
	wholeDecimal = grid.Pattern(`^(\d+)\.00?$`)
	keyJoiner    = grid.Pattern(`(\d) *(?:or|and|&) *(\d)`)
	typedDash    = grid.Pattern(`^(\d+) ?---? ?(\d+)$`)
	keyDash      = grid.Pattern(`[\p{Pd}−~]| (?:thru|through) `)
	keyWrapper   = grid.Pattern(`^[(\[#]?(.*?)[.:)\]]?$`)
	keyNatural   = grid.Pattern(`(?i)^nat(?:ural|\.)? `)
	keyCompare   = grid.Pattern(`(?i)^(?:(less than|under|below)|more than|greater than|over|above) `)
)

func readKey(cell grid.Cell) key {
	k, text := key{Cell: cell, kind: word, spelling: cell.Plain}, cell.Plain
	switch {
	case text == "":
		k.kind = empty
	case IsDash(text), strings.EqualFold(text, "n/a"):
		k.kind = dash
	case len(text) > longestKey || !strings.ContainsFunc(text, unicode.IsDigit):
	case k.readPlain(), !mayBeRange(text), readDate(text, &k):
	default:
		k.readUntidy()
	}
	return k
}

// IsDash reports whether text is only the dashes that stand for an empty cell.
func IsDash(text string) bool {
	return text != "" && strings.Trim(text, "-‐‑‒–—―−") == ""
}

// readPlain reads the keys that nearly all tables have, 7 and 2–5, with no regular expression.
func (k *key) readPlain() bool {
	low, high, isRange := strings.Cut(k.Plain, "-")
	if !isRange {
		low, high, isRange = strings.Cut(k.Plain, "–")
		if !isRange {
			high = low
		}
	}
	if !isDigits(low) || !isDigits(high) || whole(high) < whole(low) {
		return false
	}
	k.kind, k.Range, k.spelling = number, model.Range{Low: whole(low), High: whole(high)}, strings.Replace(k.Plain, "–", "-", 1)
	return true
}

func isDigits(text string) bool {
	const longest = 12
	return text != "" && len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// rangeWords are the words that a range or the time in a date can have.
const rangeWords = " to or and up more less higher lower above below over under greater fewer than thru through nat natural t am pm "

// mayBeRange rules out text by its words, apart from those of an aside.
func mayBeRange(text string) bool {
	if aside := strings.LastIndexAny(text, "(["); aside > 0 {
		text = text[:aside]
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if strings.Trim(word, "lIOo") != "" && !hasWord(rangeWords, word) && monthOf(word) == 0 {
			return false
		}
	}
	return true
}

func hasWord(words, word string) bool { return strings.Contains(words, " "+strings.ToLower(word)+" ") }

func (k *key) readUntidy() {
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
	if compare := keyCompare().FindStringSubmatch(text); compare != nil && compare[1] != "" {
		text = "<" + text[len(compare[0]):]
	} else if compare != nil {
		text = ">" + text[len(compare[0]):]
	}
	if strings.Index(text, "-") > 0 && strings.HasSuffix(text, "%") {
		text = strings.ReplaceAll(text, "%", "")
	}
	if k.parse(text) {
		k.mark = strings.TrimSpace(mark)
	} else if botchedKey().MatchString(text) {
		k.kind = botched
	}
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

// profile is what a run of keys has in common.
type profile struct {
	ranges, others int // the keys that are ranges; those that are botched or words
	steps          int // how many follow the one before, either up or down
	near           int // how many do so, or are ranges that miss by little
	touches        int // how many start on the number where the one before ends
	rises          int // how many lie wholly above the one before
	falls          int
	wide           bool // some key is more than one number
	opens          int  // how many keys hold all above a number, or all below, as the one before does
	dates          int
	first, last    key
	model.Range                // all of them
	ends           model.Range // the same, with an open range counted as the number it names
}

// profileOf also settles what only a key's neighbours can tell: the meaning of 00, and of a date.
func profileOf(keys []key) profile {
	var p profile
	for i := range keys {
		k := &keys[i]
		if !k.isRange() {
			if k.kind == botched || k.kind == word {
				p.others++
			}
			continue
		}
		if p.ranges > 0 {
			p.settle(k)
		}
		p.add(*k)
	}
	return p
}

func (p *profile) settle(k *key) {
	if top := int64(10); k.isZero() && len(k.spelling) <= 3 && p.last.Low >= p.first.Low && p.last.High > 0 {
		for range len(k.spelling) - 1 {
			top *= 10
		}
		if p.High < top && p.High >= top/2 {
			k.Range = model.Range{Low: top, High: top}
		}
	}
	if p.High < 1000 {
		readSerial(k)
	}
}

func (p *profile) add(k key) {
	ends := k.Range
	if ends.Low == model.NoLow {
		ends.Low = ends.High
	} else if ends.High == model.NoHigh {
		ends.High = ends.Low
	}
	p.ranges++
	if p.ranges == 1 {
		p.first, p.Range, p.ends = k, k.Range, ends
	} else {
		const slip = 3
		step := k.follows(p.last) || p.last.follows(k)
		ranged := k.Low > p.last.Low && (k.Low != k.High || p.last.Low != p.last.High)
		p.steps += count(step)
		p.near += count(step || ranged && k.Low-slip <= p.last.High && k.Low+slip > p.last.High+1)
		p.touches += count(ranged && k.Low == p.last.High)
		p.opens += count(k.High == model.NoHigh && p.last.High == model.NoHigh || k.Low == model.NoLow && p.last.Low == model.NoLow)
		p.rises += count(k.Low > p.last.High)
		p.falls += count(k.High < p.last.Low)
	}
	p.last, p.wide, p.dates = k, p.wide || k.Low != k.High, p.dates+count(k.kind == date)
	p.Range = model.Range{Low: min(p.Low, k.Low), High: max(p.High, k.High)}
	p.ends = model.Range{Low: min(p.ends.Low, ends.Low), High: max(p.ends.High, ends.High)}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// numeric reports whether most keys are ranges.
func (p profile) numeric() bool { return p.ranges > p.others }

// chained reports whether the keys mostly run on from one another, as a table's do even with a few faults.
func (p profile) chained() bool { return p.ranges > 0 && 2*p.near >= p.ranges-1 }

// sorted reports whether the keys only rise, or only fall.
func (p profile) sorted() bool { return p.ranges > 0 && max(p.rises, p.falls) == p.ranges-1 }

// targets reports whether the keys are numbers to beat, such as 5+, 7+ and 9+, and so not the rows of one roll.
func (p profile) targets() bool { return p.opens > 0 && 2*p.opens >= p.ranges }

func (p profile) orderly() bool { return p.numeric() && !p.targets() && (p.chained() || p.sorted()) }
