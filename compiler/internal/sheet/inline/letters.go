package inline

import (
	"bytes"
	"slices"
	"strings"
)

// counting is how a list counts its items. The zero counting is in numbers or bullets, which Markdown knows.
type counting struct{ lettered, roman, capital bool }

// letter is a marker such as "b." or "(iv)".
type letter struct {
	counting
	marker   string
	from, to int // the bytes that a number takes the place of
}

// candidate is a line that starts as a lettered item does, though it may be a name such as "A. Smith".
type candidate struct {
	line, at int // the offsets of its line and of its marker
	marker   string
	indented bool
}

// numbered returns Markdown with its letters written as numbers of the same width, so that goldmark takes them for lists.
func numbered(markdown []byte, letters map[int]letter) []byte {
	markdown = slices.Clone(markdown)
	for _, l := range letters {
		copy(markdown[l.from:], strings.Repeat("0", l.to-l.from-2)+"1.")
	}
	return markdown
}

// retried returns the letters to try after goldmark has passed over some, which would then print as numbers. Those are
// first moved left, as they may be indented too far for Markdown, and then left as text; at last all are.
func retried(letters, unread map[int]letter, attempt int) map[int]letter {
	const mostIndent = 3
	if attempt > 2 {
		return nil
	}
	for line, l := range unread {
		delete(letters, line)
		if attempt == 1 {
			l.from = min(l.from, line+mostIndent)
			letters[line] = l
		}
	}
	return letters
}

// findLetters returns the markers of lettered lists, by the offset of their lines.
// A list counts from a or i, and has two items unless it is indented.
func findLetters(markdown []byte) map[int]letter {
	type series struct {
		counting
		indent int
	}
	var found map[int]letter
	accept := func(c candidate, how counting) {
		if found == nil {
			found = map[int]letter{}
		}
		found[c.line] = letter{how, c.marker, c.at, c.at + len(c.marker)}
	}
	reached, first := map[series]int{}, map[series]candidate{}
	all := candidates(markdown)
	for i, c := range all {
		word := strings.Trim(c.marker, "().")
		small := strings.ToLower(word)
		byLetter := series{counting{lettered: true, capital: small != word}, c.at - c.line}
		byNumeral := byLetter
		byNumeral.roman = true
		s, position := byNumeral, romanValue(small)
		startsNumerals := small == "i" && i+1 < len(all) && strings.EqualFold(strings.Trim(all[i+1].marker, "()."), "ii")
		if place := int(small[0]-'a') + 1; len(small) == 1 && (place == 1 || place == reached[byLetter]+1 && !startsNumerals) {
			s, position = byLetter, place
		}
		if position != 1 && position != reached[s]+1 {
			continue
		}
		reached[s] = position
		if position == 1 {
			first[s] = c
		} else if position == 2 {
			accept(first[s], s.counting)
		}
		if position > 1 || c.indented {
			accept(c, s.counting)
		}
	}
	return found
}

func candidates(markdown []byte) (all []candidate) {
	const longestMarker = len("(xxxviii)")
	offset, fenced := 0, false
	for line := range bytes.Lines(markdown) {
		rest := bytes.TrimLeft(line, " \t>")
		if bytes.HasPrefix(rest, []byte("```")) || bytes.HasPrefix(rest, []byte("~~~")) {
			fenced = !fenced
		}
		end := bytes.IndexAny(rest[:min(len(rest), longestMarker+1)], " \t")
		if !fenced && end > 1 && isLetterMarker(string(rest[:end])) && len(bytes.TrimSpace(rest[end:])) > 0 {
			all = append(all, candidate{offset, offset + len(line) - len(rest), string(rest[:end]), indentOf(line) > 1})
		}
		offset += len(line)
	}
	return all
}

func isLetterMarker(marker string) bool {
	word, closed := strings.CutSuffix(marker, ".")
	if !closed {
		word, closed = strings.CutSuffix(strings.TrimPrefix(marker, "("), ")")
	}
	small := strings.ToLower(word)
	return closed && (len(word) == 1 && 'a' <= small[0] && small[0] <= 'z' || romanValue(small) > 0)
}

// romanValue reads a numeral up to xxxix, and gives 0 for anything else.
func romanValue(numeral string) int {
	units := strings.TrimLeft(numeral, "x")
	value := slices.Index([]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}, units)
	if value < 0 {
		return 0
	}
	return 10*(len(numeral)-len(units)) + value
}
