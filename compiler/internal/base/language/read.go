package language

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// reading is what is needed to read a language's spellings.
type reading struct {
	phrases []phrase
	dice    *regexp.Regexp // also matches quoted text, so that dice inside it are passed over
	numbers *regexp.Regexp
	grouped *regexp.Regexp // a number with the language's separator of thousands
}

// phrase is a way to say a range or a chance, and its English form.
type phrase struct {
	pattern *regexp.Regexp
	english string
}

func (l *Language) spellings(key string) []string {
	return append([]string{l.words[key]}, l.typed[key]...)
}

func (l *Language) newReading() *reading {
	const number, space = `[-+−]?\d+(?:[.,:/\x{a0}\x{202f}]\d+| \d{3}\b)*%?`, `[\s\pZ]*`
	r := &reading{numbers: regexp.MustCompile(`\d+([.,]\d+)+`)}
	for _, kind := range [][2]string{{"from_to", "${low} to ${high}"}, {"one_in", "${n} in ${of}"}, {"or_less", "${n} or less"}, {"or_more", "${n} or more"}} {
		// The longest goes first, or "3 bis 5" would leave the "von" of "von 3 bis 5" behind.
		for _, spelling := range slices.SortedStableFunc(slices.Values(l.spellings(kind[0])), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
			pattern := "(?i)"
			for text, name := range Pieces(width.Fold.String(spelling)) {
				pattern += space + strings.Join(strings.Fields(regexp.QuoteMeta(text)), space) + space
				if name != "" {
					pattern += "(?P<" + name + ">" + number + ")"
				}
			}
			r.phrases = append(r.phrases, phrase{regexp.MustCompile(pattern), " " + kind[1] + " "})
		}
	}
	letters := l.spellings("die")
	for i := range letters {
		letters[i] = regexp.QuoteMeta(letters[i])
	}
	r.dice = regexp.MustCompile(`(?i)'[^']*'|(?:^|[^\pL\pN_.'])(\d*)(` + strings.Join(letters, "|") + `)(?:\d|%)[\pL\pN_]*`)
	r.grouped = regexp.MustCompile(`\b[1-9]\d{0,2}(` + cmp.Or(strings.TrimSpace(regexp.QuoteMeta(l.words["thousands"])), `[ \x{a0}\x{202f}]`) + `\d{3})+\b`)
	return r
}

func isPlain(text string) bool { return strings.Trim(text, "0123456789-+") == "" }

func (l *Language) readPhrases(text string) string {
	text = width.Fold.String(text)
	for _, p := range l.reading().phrases {
		text = p.pattern.ReplaceAllString(text, p.english)
	}
	return strings.TrimSpace(text)
}

func (l *Language) isOneOf(text, key string) bool {
	return slices.ContainsFunc(l.spellings(key), func(word string) bool { return strings.EqualFold(word, strings.TrimSpace(text)) })
}

// LeadsToTable reports whether text ends in words such as "roll on" or "see", after which a table's name is enough.
func (l *Language) LeadsToTable(text string) bool {
	text = " " + strings.ToLower(text)
	return slices.ContainsFunc(slices.Concat(l.orEnglish().typed["before_table"], english().typed["before_table"]), func(words string) bool {
		return strings.HasSuffix(text, " "+words+" ")
	})
}

// ReadRanges respells the key of a row, such as "2 oder weniger", in English.
func (l *Language) ReadRanges(text string) string {
	switch {
	case l == nil || isPlain(text):
		return text
	case l.isOneOf(text, "any"):
		return "any"
	case l.words["thousands"] == ",": // which may also part the numbers of a list
		return l.readPhrases(text)
	}
	return l.reading().grouped.ReplaceAllStringFunc(l.readPhrases(text), digitsOf)
}

// HasThousands reports whether text has a number with the language's separator of thousands.
func (l *Language) HasThousands(text string) bool {
	return l != nil && l.words["thousands"] != "," && l.reading().grouped.MatchString(text)
}

func digitsOf(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
}

// Read respells a cell or a threshold in English: a number, a chance, dice, yes or no. Where the two languages would
// read a number differently, as they do "1,500", the rulebook's own wins.
func (l *Language) Read(text string) string {
	switch {
	case l == nil || isPlain(text):
		return text
	case l.isOneOf(text, "yes"):
		return "yes"
	case l.isOneOf(text, "no"):
		return "no"
	}
	if dice := l.ReadDice(text); dice != text {
		return dice
	}
	return l.reading().numbers.ReplaceAllStringFunc(l.readPhrases(text), l.readNumber)
}

func (l *Language) readNumber(number string) string {
	whole, part, hasPart := strings.Cut(number, l.words["decimal"])
	isGrouped := l.reading().grouped.FindString(whole) == whole
	switch {
	case !hasPart && isGrouped:
		return strings.ReplaceAll(whole, l.words["thousands"], ",")
	case hasPart && part == digitsOf(part) && (isGrouped || whole == digitsOf(whole)):
		return digitsOf(whole) + "." + part
	}
	return number
}

// ReadDice respells the dice in an expression, such as 2W6, in English. Text that was ASCII or Cyrillic keeps its
// length, so that places in it stay true.
func (l *Language) ReadDice(text string) string {
	if l == nil {
		return text
	}
	if folded := width.Fold.String(text); !strings.Contains(folded, "'") && strings.ContainsAny(folded, "dD") && !strings.ContainsAny(text, "dD") {
		text = folded
	}
	read := []byte(text)
	for _, at := range l.reading().dice.FindAllStringSubmatchIndex(text, -1) {
		count, letter, after := at[2], at[4], at[5]
		if letter >= 0 && !strings.Contains(text[after:at[1]], "_") {
			copy(read[count:], strings.Repeat(" ", after-letter-1)+text[count:letter]+"d")
		}
	}
	return string(read)
}
