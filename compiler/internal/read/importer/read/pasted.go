package read

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

const (
	pastedGap   = `[\s\x{a0}]`
	pastedRange = `[-−]?\d+(?:` + pastedGap + `?(?:[-‐‑‒–—−]|to|\.\.)` + pastedGap + `?[-−]?\d+|[+–-]| or (?:more|less|higher|lower))?`
	pastedKey   = `(?:[<>≤≥]=? ?)?` + pastedRange + `(?:, ?` + pastedRange + `)*[*†‡]*`
)

var (
	numberedLine = grid.Pattern(`^(?:[•*] +)?[(\[]?(` + pastedKey + `)(?:[.):\]]*(?:` + pastedGap + `+(?:[-–—:=|]` + pastedGap + `+)?|$)|[):]|\.(\pL))`)
	headerLine   = grid.Pattern(`(?i)^(\d*[dwktкд](?:\d+|%)(?: ?[+-] ?\d*d?\d+)?|roll|die|dice)(?:` + pastedGap + `+(.+))?$`)
	columnGap    = grid.Pattern(`[ \t]*\t[ \t]*| {2,}`)
	nextOnLine   = grid.Pattern(`(?:\t| {2,})[(\[]?\d`)
)

// entry is a numbered line.
type entry struct {
	key, rest line
	model.Range
}

// pasted reads a text file, which may also be a Markdown table or a spreadsheet's export under another name.
func (r *reader) pasted() {
	if slices.ContainsFunc(strings.SplitN(r.file.Text, "\n", sampleRecords), isTableLine) {
		r.markdown()
	} else if separator := likeliestSeparator(r.file.Text); separator == '\t' {
		r.records(splitter{text: r.file.Text, separator: separator})
	} else {
		r.pastedLists()
		if len(r.Grids) == 0 && separator != 0 && keyedRecords().MatchString(r.file.Text) {
			r.records(splitter{text: r.file.Text, separator: separator})
		}
	}
}

func isTableLine(text string) bool { return isRule(text) || isBorder(line{text: text}) }

var keyedRecords = grid.Pattern(`(?m)^"?1(?:[-–]\d+)?"?[,;|].*\n"?\d+(?:[-–]\d+)?"?[,;|]`)

// list is the reading of text pasted from a book.
type list struct {
	*reader
	lines   []line
	waiting []line // the unnumbered lines since the last entry
	header  line
	setting grid.Setting
	entries []listed
}

type listed struct {
	entry
	more []line // the lines that it wraps onto
}

func (r *reader) pastedLists() {
	l := list{reader: r}
	at := 0
	for text := range strings.Lines(r.file.Text) {
		next := r.line(at, at+len(text))
		at += len(text)
		if next.text != "" || len(l.lines) > 0 && l.lines[len(l.lines)-1].text != "" {
			l.lines = append(l.lines, r.runIn(next)...)
		}
		if !r.budget.Spend(1, 0, r.span(next.from, next.from)) {
			return
		}
	}
	for i, next := range l.lines {
		if e, numbered := l.entry(next); numbered && !l.onlyWraps(e, i) {
			l.add(e)
		} else {
			l.waiting = append(l.waiting, next)
		}
	}
	l.takeWrapped(len(l.waiting))
	l.finish()
}

func (l *list) entry(at line) (entry, bool) {
	match := numberedLine().FindStringSubmatchIndex(at.text)
	if match == nil {
		return entry{}, false
	}
	restFrom := match[1]
	if match[4] >= 0 {
		restFrom = match[4]
	}
	e := entry{key: l.line(at.from+match[2], at.from+match[3]), rest: l.line(at.from+restFrom, at.to())}
	if ranges, err := syntax.ParseRanges(strings.TrimRight(e.key.text, "*†‡")); err == nil {
		e.Range = model.Range{Low: ranges.List[0].Low, High: ranges.List[len(ranges.List)-1].High}
	}
	return e, true
}

// onlyWraps reports whether a line that starts with a number is no entry: a page number, or the "30 feet away" of a wrapped sentence.
func (l *list) onlyWraps(e entry, at int) bool {
	next, hasNext := l.nextEntry(at)
	if len(l.entries) == 0 {
		return hasNext && next.Low == 1 && e.Low > 1 && e.Low != next.High+1 // a title such as "100 Trinkets"
	}
	last := l.entries[len(l.entries)-1]
	if e.Low == last.High+1 || e.Low != e.High || e.Low == 0 || e.key.from != l.lines[at].from || l.file.Text[e.key.to():e.rest.from] == ". " {
		return false
	}
	resumes := hasNext && next.Low == last.High+1
	wraps := grid.StartsLower(e.rest.text) && !grid.StartsLower(last.rest.text) && l.lines[at-1].text != "" && (resumes || !hasNext || next.Low < last.Low)
	if wraps || e.rest.text == "" && resumes {
		l.diags.Warnf(diag.ImportGuess, l.span(e.key.from, e.key.to()), "%s is out of order, so this line is not read as a row of its own", diag.Cut(e.key.text)).
			WithHint("if it is a row, put a full stop after its number; if not, join it to the line above")
		return true
	}
	return false
}

func (l *list) nextEntry(after int) (entry, bool) {
	for _, at := range l.lines[after+1:] {
		if e, numbered := l.entry(at); numbered {
			return e, true
		}
	}
	return entry{}, false
}

func (l *list) add(e entry) {
	if len(l.entries) > 0 && !l.startsTable(e) {
		for _, between := range l.takeWrapped(len(l.waiting)) {
			if between.text != "" {
				l.entries = append(l.entries, listed{entry{between, line{from: between.to()}, l.entries[len(l.entries)-1].Range}, nil})
			}
		}
	} else {
		l.takeWrapped(titleStart(l.waiting))
		l.finish()
		l.readTitle()
	}
	l.entries, l.waiting = append(l.entries, listed{entry: e}), nil
}

func (l *list) startsTable(e entry) bool {
	if len(l.waiting) == 0 {
		return false
	}
	first, last := l.entries[0], l.entries[len(l.entries)-1]
	restarts := e.Low <= first.Low && e.key.text != "00" && e.key.text != "0" || e.Low < last.Low && e.Low <= 3 && e.Low != 0
	return restarts && first.Low <= last.Low || slices.ContainsFunc(l.waiting, func(at line) bool { return headerLine().MatchString(at.text) && !grid.StartsLower(headerRest(at)) })
}

func headerRest(header line) string { return headerLine().FindStringSubmatch(header.text)[2] }

// titleStart returns where, in the lines between two tables, the second one's title and header could start at the latest.
func titleStart(between []line) int {
	at := len(between) - 1
	if at > 0 && headerLine().MatchString(between[at].text) && !grid.StartsLower(between[at-1].text) {
		at--
	}
	return max(at, 0)
}

// takeWrapped gives the last entry the waiting lines up to a blank one, most of them at most, and returns the rest.
func (l *list) takeWrapped(most int) []line {
	for ; most > 0 && len(l.entries) > 0 && l.waiting[0].text != "" && !footnoteLead().MatchString(l.waiting[0].text); most-- {
		last := &l.entries[len(l.entries)-1]
		last.more, l.waiting = append(last.more, l.waiting[0]), l.waiting[1:]
	}
	return l.waiting
}

// readTitle takes the title, the header and the lead from the lines above a table.
func (l *list) readTitle() {
	above := slices.DeleteFunc(l.waiting, func(at line) bool { return strings.Trim(at.text, "-=_*# ") == "" })
	l.setting, l.header = grid.Setting{Fallback: source.Stem(l.file.Name)}, line{}
	if n := len(above); n > 0 && headerLine().MatchString(above[n-1].text) && !isSentence(above[n-1].text) {
		l.header, above = above[n-1], above[:n-1]
	}
	var lead []string
	for _, at := range slices.Backward(above[max(len(above)-2*leadParagraphs, 0):]) {
		if !isSentence(at.text) {
			l.setting.Caption = captionLabel().ReplaceAllString(strings.Trim(at.text, "#:* "), "")
			break
		}
		lead = append([]string{at.text}, lead...)
	}
	l.setting.Lead = strings.Join(lead, " ")
}

var instruction = grid.Pattern(`(?i)^\(?roll (?:an? |one )?\d*d[\d%]`)

func isSentence(text string) bool {
	return len(text) > longestCaption || strings.HasSuffix(text, ".") && strings.Count(text, " ") > 2 || instruction().MatchString(text)
}

// finish makes a grid of the entries so far.
func (l *list) finish() {
	entries := l.entries
	l.entries = nil
	if len(entries) < 2 && (len(entries) == 0 || l.header.text == "") {
		return
	}
	g := &grid.Grid{Kind: grid.Marked, Setting: l.setting}
	names := l.headerRow(g)
	sideBySide := 0
	for _, e := range entries {
		if nextOnLine().MatchString(e.rest.text) {
			sideBySide++
		}
	}
	if rows := l.closeColumns(entries); rows != nil && 2*sideBySide <= len(entries) {
		for _, fields := range rows {
			g.Rows = append(g.Rows, l.cells(fields))
		}
		entries = nil
	}
	for _, e := range entries {
		if !l.budget.Overdrawn() {
			g.Rows = append(g.Rows, l.row(e, names > 1, 2*sideBySide > len(entries)))
		}
	}
	l.waiting = slices.DeleteFunc(l.waiting, func(at line) bool {
		isNote := footnoteLead().MatchString(at.text) && !isBold(at.text)
		if isNote {
			g.Notes = append(g.Notes, grid.FromPlain(at.text))
		}
		return isNote
	})
	l.Grids = append(l.Grids, g)
}

// headerRow adds the header, if there is one, and returns how many columns it names after the key.
func (l *list) headerRow(g *grid.Grid) int {
	if l.header.text == "" {
		return 0
	}
	rest := headerRest(l.header)
	fields := []line{l.line(l.header.from, l.header.to()-len(rest))}
	names := l.columns(line{rest, l.header.to() - len(rest)})
	if g.Caption == "" && len(names) == 1 && !strings.EqualFold(rest, "result") {
		g.Caption, names = rest, nil // "d6 Rumours" is a title
	}
	row := l.cells(append(fields, names...))
	row.Header = true
	g.Rows = append(g.Rows, row)
	return len(names)
}

func (l *list) row(e listed, hasColumns, sideBySide bool) grid.Row {
	fields := []line{e.key}
	if hasColumns {
		fields = append(fields, l.columns(e.rest)...)
	} else {
		rest := e.rest
		for sideBySide && len(fields) <= grid.MaxCells {
			gap := nextOnLine().FindStringIndex(rest.text)
			if gap == nil {
				break
			}
			beside, numbered := l.entry(l.line(rest.from+gap[0], rest.to()))
			if !numbered || beside.rest.text == "" {
				break
			}
			fields, rest = append(fields, l.line(rest.from, rest.from+gap[0]), beside.key), beside.rest
		}
		fields = append(fields, rest)
	}
	last := &fields[len(fields)-1]
	last.text = joinLines(append([]line{*last}, e.more...))
	return l.cells(fields)
}

func (l *list) columns(rest line) []line {
	var fields []line
	at := 0
	for _, gap := range columnGap().FindAllStringIndex(rest.text, grid.MaxCells) {
		fields, at = append(fields, line{rest.text[at:gap[0]], rest.from + at}), gap[1]
	}
	return append(fields, line{rest.text[at:], rest.from + at})
}

func (l *list) cells(fields []line) grid.Row {
	var row grid.Row
	for _, f := range fields {
		l.addCell(&row, grid.Cell{Text: grid.FromPlain(f.text), At: l.span(f.from, min(f.to(), len(l.file.Text)))})
	}
	return row
}
