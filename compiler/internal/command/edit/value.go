package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

// Value is a value as it is written. A list, which is an array or an inline table, is taken apart when it is first asked about.
type Value struct {
	part toml.Part
	*list
}

type list struct {
	open, close   string
	head          string // a comment on the line of the opening bracket
	entries       []*entry
	trailingComma bool
	tail          string // before the closing bracket
}

func valueOf(part toml.Part) *Value { return &Value{part: part} }

// parseValue panics on anything but one TOML value, which callers get from toml.Quote and its like.
func parseValue(text string) *Value { return OpenText("v = " + text).sections[0].pairs[0].value }

// IsArray reports whether v, which may be nil, is in [ ].
func (v *Value) IsArray() bool { return v != nil && v.part.Kind() == toml.Array }

// IsTable reports whether v, which may be nil, is in { }.
func (v *Value) IsTable() bool { return v != nil && v.part.Kind() == toml.InlineTable }

func (v *Value) String() string {
	var text strings.Builder
	v.write(&text)
	return text.String()
}

func (v *Value) write(text *strings.Builder) {
	if v.list == nil {
		text.WriteString(v.part.Text())
		return
	}
	text.WriteString(v.open + v.head)
	inComment := v.head != ""
	// An edit may have put something behind a comment, which must then start a line.
	blank := func(blank string) {
		if inComment && !strings.HasPrefix(blank, "\n") {
			text.WriteString("\n")
		}
		text.WriteString(blank)
	}
	for i, e := range v.entries {
		blank(e.lead)
		text.WriteString(e.key)
		e.value.write(text)
		text.WriteString(e.gap)
		if i < len(v.entries)-1 || v.trailingComma {
			text.WriteString(",")
		}
		text.WriteString(e.trail)
		inComment = e.trail != ""
	}
	blank(v.tail)
	text.WriteString(v.close)
}

// items returns the entries of a list, and nothing for any other value.
func (v *Value) items() []*entry {
	if !v.IsArray() && !v.IsTable() {
		return nil
	}
	if v.list == nil {
		v.list = takeApart(v.part)
	}
	return v.entries
}

func takeApart(part toml.Part) *list {
	text, start := part.Text(), part.Span().Start
	l := &list{open: text[:1], close: text[len(text)-1:]}
	at := 1
	blankUpTo := func(end int) (lead string, hasComma bool) {
		blank := text[at:end]
		if len(l.entries) == 0 {
			return takeTrail(&l.head, blank), false
		}
		last, comma := l.entries[len(l.entries)-1], commaIn(blank)
		if comma >= 0 {
			last.gap, blank = blank[:comma], blank[comma+1:]
		}
		return takeTrail(&last.trail, blank), comma >= 0
	}
	for child := range part.Children() {
		if child.Kind() != toml.Comment {
			e := newEntry(child)
			e.lead, _ = blankUpTo(child.Span().Start - start)
			l.entries, at = append(l.entries, e), child.Span().End-start
		}
	}
	l.tail, l.trailingComma = blankUpTo(len(text) - 1)
	return l
}

// commaIn returns where the comma is that stands outside comments, or -1.
func commaIn(blank string) int {
	at := 0
	for line := range strings.Lines(blank) {
		code, _, _ := strings.Cut(line, "#")
		if comma := strings.IndexByte(code, ','); comma >= 0 {
			return at + comma
		}
		at += len(line)
	}
	return -1
}

// Len returns how many items a list has.
func (v *Value) Len() int { return len(v.items()) }

// At returns an item of a list, or nil if there is none.
func (v *Value) At(i int) *Value {
	if i < 0 || i >= v.Len() {
		return nil
	}
	return v.entries[i].value
}

// Put replaces an item of a list. The item after it keeps its column, if it was padded to one.
func (v *Value) Put(i int, text string) {
	e := v.items()[i]
	if i+1 < len(v.entries) && !strings.Contains(text, "\n") {
		if next := v.entries[i+1]; len(next.lead) > 1 && strings.Trim(next.lead, " ") == "" {
			next.lead = spaces(max(len(next.lead)+source.Width(e.value.String())-source.Width(text), 1))
		}
	}
	e.value = parseValue(text)
}

// PutCell replaces an item of a row in a list of rows. If the row was in line with its neighbour, it stays so as far as it can.
func (v *Value) PutCell(row, column int, text string) {
	cells, neighbour := v.At(row), cmp.Or(v.At(row-1), v.At(row+1))
	trial := parseValue(cells.String())
	trial.alignWith(neighbour)
	wasAligned := trial.String() == cells.String() && v.isBlock()
	cells.Put(column, text)
	if wasAligned {
		cells.alignWith(neighbour)
	}
}

// Insert puts an item into an array, laid out as its neighbours are.
func (v *Value) Insert(i int, text string) { v.insert(i, &entry{value: parseValue(text)}) }

func (v *Value) insert(i int, e *entry) {
	switch entries := v.items(); {
	case len(entries) == 0 && strings.Contains(v.tail, "\n"):
		e.lead, v.trailingComma = lastLine(v.tail)+indentStep, true
	case len(entries) == 0 && v.IsTable():
		e.lead, v.tail = " ", " "
	case len(entries) == 0:
	case v.isBlock():
		neighbour := entries[min(i, len(entries)-1)]
		e.lead = lastLine(neighbour.lead)
		e.value.alignWith(neighbour.value)
	case i == 0:
		e.lead, entries[0].lead = entries[0].lead, " "
	default:
		e.lead = " "
	}
	v.entries = slices.Insert(v.entries, i, e)
}

// isBlock reports whether each item starts a line.
func (v *Value) isBlock() bool {
	return !slices.ContainsFunc(v.items(), func(e *entry) bool { return !strings.Contains(e.lead, "\n") })
}

// alignWith pads the cells of a new row to start where those of another do.
func (v *Value) alignWith(row *Value) {
	if !v.IsArray() || !row.IsArray() || strings.Contains(row.String()+v.String(), "\n") {
		return
	}
	behind := 0
	for i := 1; i < min(v.Len(), row.Len()); i++ {
		behind += source.Width(row.At(i-1).String()) + len(row.entries[i].lead) - source.Width(v.At(i-1).String())
		v.entries[i].lead = spaces(max(behind, 1))
		behind -= len(v.entries[i].lead)
	}
}

// Remove takes an item out of a list, with the comment on its line. Comments above it stay.
func (v *Value) Remove(i int) {
	gone := v.items()[i]
	v.entries = slices.Delete(v.entries, i, i+1)
	next := &v.tail
	if i < len(v.entries) {
		next = &v.entries[i].lead
	}
	switch {
	case strings.Contains(*next, "\n"):
		*next = commentsOf(gone.lead) + *next
	case i < len(v.entries) && (i == 0 || strings.Contains(gone.lead, "\n")):
		*next = gone.lead
	case strings.Contains(gone.lead, "#"):
		*next = gone.lead
	}
}

// Move gives an item of a list another position. A row that has a line to itself takes its comments along.
func (v *Value) Move(from, to int) {
	moved := slices.Clone(v.items())
	moved = slices.Insert(slices.Delete(moved, from, from+1), to, v.entries[from])
	if v.isBlock() {
		v.entries = moved
		return
	}
	values := make([]*Value, len(moved))
	for i, e := range moved {
		values[i] = e.value
	}
	for i, value := range values {
		v.entries[i].value = value
	}
}

// lastLine returns the line end and the indent that finish some blank text.
func lastLine(blank string) string { return blank[max(strings.LastIndexByte(blank, '\n'), 0):] }

// commentsOf returns blank text without its last line, or "" if it has no comment.
func commentsOf(blank string) string {
	if !strings.Contains(blank, "#") {
		return ""
	}
	return strings.TrimSuffix(blank, lastLine(blank))
}

func spaces(n int) string { return strings.Repeat(" ", n) }
