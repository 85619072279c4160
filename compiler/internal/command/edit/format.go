package edit

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

const indentStep = "  "

// Format aligns rows and tidies spacing. It changes only blank space and a list's last comma, and
// breaks a list into lines where its author did.
func (f *File) Format() {
	isFirst := true
	for _, s := range f.sections {
		if s.heading != "" {
			brackets := strings.Count(s.heading[:2], "[")
			s.heading = "[["[:brackets] + strings.Join(s.names, ".") + "]]"[:brackets]
			s.lead, s.trail = headingLead(s.lead, isFirst), spaced(s.trail)
			isFirst = false
		}
		for i, pair := range s.pairs {
			pair.lead = statementLead(pair.lead, isFirst, i > 0)
			pair.format("")
			isFirst = false
		}
		alignComments(s.pairs)
	}
	f.tail = statementLead(f.tail+"\n", isFirst, true)
	if strings.HasSuffix(f.tail, "\n\n") {
		f.tail = strings.TrimSuffix(f.tail, "\n")
	}
}

// linesOf returns the comments in blank text, with "" for each run of empty lines.
func linesOf(blank string, isFirst bool) (lines []string) {
	all := strings.Split(blank, "\n")
	if !isFirst {
		all = all[1:] // the end of the line before
	}
	for _, line := range all[:max(len(all)-1, 0)] {
		line = strings.Trim(line, " \t")
		if line != "" || len(lines) == 0 && !isFirst || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// joinLines ends a line, writes others, and indents the next by as much as `next`.
func joinLines(lines []string, indent, next string) string {
	var text strings.Builder
	for _, line := range lines {
		text.WriteString("\n")
		if line != "" {
			text.WriteString(indent + line)
		}
	}
	return text.String() + "\n" + next
}

func withoutFirstBlank(lines []string) []string {
	if len(lines) > 0 && lines[0] == "" {
		return lines[1:]
	}
	return lines
}

func statementLead(lead string, isFirst, mayStartBlank bool) string {
	lines := linesOf(lead, isFirst)
	if !mayStartBlank {
		lines = withoutFirstBlank(lines)
	}
	if isFirst {
		return joinLines(lines, "", "")[1:]
	}
	return joinLines(lines, "", "")
}

// headingLead sets a heading, with the comments that touch it, apart from what is above.
func headingLead(lead string, isFirst bool) string {
	if !isFirst && !slices.Contains(linesOf(lead, false), "") {
		lead = "\n" + lead
	}
	return statementLead(lead, isFirst, true)
}

func spaced(comment string) string {
	if comment == "" {
		return ""
	}
	return " " + strings.Trim(comment, " \t")
}

// format tidies an entry that starts on a line with an indent.
func (e *entry) format(indent string) {
	if e.key != "" {
		e.key = strings.Join(e.names, ".") + " = "
	}
	e.trail = spaced(e.trail)
	e.value.format(indent)
}

func (v *Value) format(indent string) {
	entries := v.items()
	if v.list == nil {
		return
	}
	v.putCommasFirst()
	v.head = spaced(v.head)
	breaks := func(e *entry) bool { return strings.Contains(e.lead, "\n") }
	isRows := slices.ContainsFunc(entries, breaks) && !slices.ContainsFunc(entries, func(e *entry) bool { return !e.value.IsArray() })
	endsInComment := strings.Contains(v.tail, "#") || len(entries) > 0 && entries[len(entries)-1].trail != ""
	// In a block, the brackets have lines of their own.
	isBlock := v.head != "" || endsInComment || len(entries) > 0 && (breaks(entries[0]) || isRows && v.IsArray())
	padding := ""
	if v.IsTable() && len(entries) > 0 {
		padding = " "
	}
	lineIndent := indent
	for i, e := range entries {
		switch lines := linesOf(e.lead, false); {
		case i == 0 && isBlock:
			lineIndent = indent + indentStep
			e.lead = joinLines(withoutFirstBlank(lines), lineIndent, lineIndent)
		case breaks(e):
			lineIndent = indent + indentStep
			e.lead = joinLines(lines, lineIndent, lineIndent)
		case i == 0:
			e.lead = padding
		default:
			e.lead = " "
		}
		e.format(lineIndent)
	}
	v.trailingComma = isBlock && len(entries) > 0
	if !isBlock {
		v.tail = padding
		return
	}
	lines := linesOf(v.tail, false)
	if len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	v.tail = joinLines(lines, indent+indentStep, indent)
	if v.isBlock() {
		alignCells(entries)
		alignComments(entries)
	}
}

// putCommasFirst moves whatever stands between a value and its comma behind the comma.
func (v *Value) putCommasFirst() {
	for i, e := range v.entries {
		next := &v.tail
		if i+1 < len(v.entries) {
			next = &v.entries[i+1].lead
		}
		if strings.Contains(e.gap, "\n") {
			blank := e.gap + e.trail + *next
			e.trail = ""
			*next = takeTrail(&e.trail, blank)
		}
		e.gap = ""
	}
}

// alignCells pads the cells of rows into columns. Of inline tables only the first field is padded, as the rest vary.
func alignCells(rows []*entry) {
	type column struct {
		inTable  bool
		position int
	}
	widths := map[column]int{}
	eachPadded := func(visit func(c column, width int, next *entry)) {
		for _, row := range rows {
			cells := row.value.items()
			for i := 0; i+1 < len(cells) && (i == 0 || row.value.IsArray()); i++ {
				text := cells[i].key + cells[i].value.String()
				if strings.Contains(cells[i].lead+text+cells[i+1].lead+cells[i+1].value.String(), "\n") {
					break
				}
				visit(column{row.value.IsTable(), i}, source.Width(text), cells[i+1])
			}
		}
	}
	eachPadded(func(c column, width int, _ *entry) {
		if width <= toml.WidestPadding {
			widths[c] = max(widths[c], width)
		}
	})
	eachPadded(func(c column, width int, next *entry) { next.lead = spaces(1 + max(widths[c]-width, 0)) })
}

// alignComments lines up the comments that end neighbouring lines.
func alignComments(entries []*entry) {
	var run []*entry
	var widths []int
	finish := func() {
		for i, e := range run {
			e.trail = spaces(slices.Max(widths)-widths[i]) + e.trail
		}
		run, widths = nil, nil
	}
	for _, e := range entries {
		if e.trail == "" || strings.Count(e.lead, "\n") > 1 {
			finish()
		}
		if e.trail == "" {
			continue
		}
		if text := e.key + e.value.String(); strings.Contains(text, "\n") {
			finish()
		} else {
			run, widths = append(run, e), append(widths, source.Width(text))
		}
	}
	finish()
}
