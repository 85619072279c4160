package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// A longer line is cut to these many bytes on either side of the start of the fault.
const (
	longestLine = 160
	keptBefore  = 60
	keptAfter   = 80
)

// Text writes the findings as a compiler would, each with its line and the fault underlined.
func (r *Report) Text(color bool) []byte {
	var text strings.Builder
	paint := func(style, words string) string {
		if !color {
			return words
		}
		return "\x1b[" + style + "m" + words + "\x1b[0m"
	}
	for i, f := range r.Findings {
		style := "1;31"
		if f.Severity == diag.Warning {
			style = "1;33"
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		if f.File != "" {
			text.WriteString(paint("1", fmt.Sprintf("%s:%d:%d:", terminal.Safe(f.File), f.Line, f.Column)) + " ")
		}
		fmt.Fprintf(&text, "%s %s [%s]\n", paint(style, string(f.Severity)+":"), terminal.Safe(f.Message), f.Code)
		if before, fault, after := excerpt(f.span); before+fault+after != "" {
			label := strconv.Itoa(f.Line)
			if f.Cell != "" {
				label = terminal.Safe(diag.Cut(f.Cell))
			}
			fmt.Fprintf(&text, "  %s %s%s%s\n", paint("2", label+" |"), before, fault, after)
			fmt.Fprintf(&text, "  %s %s%s\n", paint("2", blanks(label)+" |"), blanks(before), paint(style, strings.Repeat("^", max(uniseg.StringWidth(fault), 1))))
		}
		for _, note := range f.Notes {
			fmt.Fprintf(&text, "  %s\n", terminal.Safe(note.Message))
		}
		if f.Hint != "" {
			fmt.Fprintf(&text, "  %s %s\n", paint("1;36", "hint:"), terminal.Safe(f.Hint))
		}
	}
	return []byte(text.String())
}

func blanks(under string) string { return strings.Repeat(" ", uniseg.StringWidth(under)) }

// excerpt returns the line of a span, safe to print, in three parts.
func excerpt(span diag.Span) (before, fault, after string) {
	file := span.File
	if file == nil {
		return "", "", ""
	}
	start := file.RuneStart(span.Start)
	line, from := file.LineAt(start)
	to := from + len(line)
	if len(line) > longestLine && start-from > keptBefore {
		before, from = "…", file.RuneStart(start-keptBefore)
	}
	if len(line) > longestLine && to-start > keptAfter {
		after, to = "…", file.RuneStart(start+keptAfter)
	}
	end := max(start, min(file.RuneStart(span.End), to))
	printable := func(text string) string { return terminal.Safe(strings.ReplaceAll(text, "\t", "  ")) }
	return before + printable(file.Text[from:start]), printable(file.Text[start:end]), printable(file.Text[end:to]) + after
}
