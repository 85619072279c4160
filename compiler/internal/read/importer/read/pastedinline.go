package read

import (
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	runInStart = grid.Pattern(`^(?:([^:]{1,80}): +)?(\(?0?1(?:[-–]\d+)?[.):]? )`)
	runInNext  = grid.Pattern(`(?:[,;.] +\(?\d+(?:[-–]\d+)?[.):]?| \(?\d+(?:[-–]\d+)?[.):]) `)
)

// runIn cuts a table that is all on one line, such as "Weather (d6): 1-3 Rain, 4-6 Sun", into its title and its entries.
// Any other line comes back whole.
func (r *reader) runIn(whole line) []line {
	const slip = 3 // by which an entry's number may miss, as it does after a gap
	start := runInStart().FindStringSubmatchIndex(whole.text)
	if start == nil || start[2] < 0 || !namesDie(whole.text[:start[3]]) {
		return []line{whole}
	}
	lines := []line{{from: whole.from}, r.line(whole.from, whole.from+start[3])}
	from := start[4]
	_, last := endsOf(whole.text[from:start[5]])
	for _, next := range runInNext().FindAllStringIndex(whole.text, grid.MaxCells) {
		low, high := endsOf(whole.text[next[0]:next[1]])
		if next[0] > from && low >= last && low <= last+1+slip && r.budget.Spend(1, 0, r.span(whole.from, whole.from)) {
			lines, from, last = append(lines, r.line(whole.from+from, whole.from+next[0])), next[0]+1, high
		}
	}
	if len(lines) == 2 {
		return []line{whole}
	}
	return append(lines, r.line(whole.from+from, whole.to()), line{from: whole.to()})
}

// endsOf returns the first and the last number in text that has one.
func endsOf(text string) (low, high int) {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	low, _ = strconv.Atoi(numbers[0])
	high, _ = strconv.Atoi(numbers[len(numbers)-1])
	return low, high
}

// closeColumns returns the fields of entries that stood side by side, and were pasted with one space between: "1 Ada 3 Cy".
// Only the numbers tell, as each is that of the entry to its left plus the number of lines.
func (l *list) closeColumns(entries []listed) [][]line {
	const fewest = 3
	if len(entries) < fewest {
		return nil
	}
	var rows [][]line
	cut := 0
	for i, e := range entries {
		if e.Low != e.High || e.more != nil {
			return nil
		}
		fields, rest := []line{e.key}, e.rest
		for n := e.Low + int64(len(entries)); ; n += int64(len(entries)) {
			beside, at := l.entryNumbered(rest, n)
			if at < 0 {
				break
			}
			fields, rest = append(fields, l.line(rest.from, rest.from+at), beside.key), beside.rest
		}
		cut += min(len(fields)-1, 1)
		if i+1-cut > len(entries)/4 { // a few lines may be short, or have a fault
			return nil
		}
		rows = append(rows, append(fields, rest))
	}
	return rows
}

// entryNumbered finds, after the first word of a text, the entry with a number. Its place in the text is -1 if there is none.
func (l *list) entryNumbered(text line, n int64) (entry, int) {
	const longestKey = 64 // so that a long line is not read again for each entry
	at := strings.Index(text.text, " "+strconv.FormatInt(n, 10))
	if at < 0 {
		return entry{}, -1
	}
	e, numbered := l.entry(l.line(text.from+at, min(text.from+at+longestKey, text.to())))
	if !numbered || e.Low != n || e.High != n || e.rest.text == "" {
		return entry{}, -1
	}
	e.rest = l.line(e.rest.from, text.to())
	return e, at
}
