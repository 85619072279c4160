package diff

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/jsontext"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/sheet/markdown"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

const (
	mostComputedCells = 4      // of one table; the odds say more than they do
	mostInComment     = 30     // lines for one item
	longestComment    = 60_000 // bytes; GitHub takes 65,536 characters
)

// section and entry are a report in words, so that text and Markdown say the same.
type section struct {
	heading string
	entries []entry
}

type entry struct {
	title, aside string
	lines, notes []string
}

const noChanges = "No changes in the rules."

func (r *Report) outline(mostLines int) []section {
	rules, odds := section{heading: "What changed"}, section{heading: "What it does to the odds"}
	for _, change := range r.Changes {
		rules.entries = append(rules.entries, change.entry(mostLines))
	}
	var unmoved []string
	for _, effect := range r.Odds {
		if effect.Complete && len(effect.Shifts)+len(effect.Notes) == 0 {
			unmoved = append(unmoved, effect.ID)
		} else {
			odds.entries = append(odds.entries, effect.entry())
		}
	}
	switch {
	case unmoved != nil:
		odds.entries = append(odds.entries, entry{notes: []string{"No shift in " + diag.Join(unmoved, "and") + "."}})
	case odds.entries == nil:
		odds.entries = []entry{{notes: []string{"No procedure or roll table is affected."}}}
	}
	if rules.entries == nil {
		return []section{odds}
	}
	return []section{rules, odds}
}

func (c Change) entry(mostLines int) entry {
	e := entry{title: c.Title, aside: "(" + c.Kind + " " + c.ID + ")"}
	if c.Verb != Changed {
		e.aside += " " + string(c.Verb)
	}
	computed, hidden := 0, 0
	for _, detail := range c.Details {
		if detail.Computed {
			computed++
		}
		if len(e.lines) == mostLines || detail.Computed && computed > mostComputedCells {
			hidden++
		} else {
			e.lines = append(e.lines, detail.line())
		}
	}
	if hidden > 0 && hidden == computed-mostComputedCells {
		e.notes = []string{"And " + diag.Count(hidden, "more computed cell") + "."}
	} else if hidden > 0 {
		e.notes = []string{"And " + diag.Count(hidden, "more change") + "."}
	}
	return e
}

func (e Effect) entry() entry {
	var facts []string
	if len(e.Through) > 0 {
		facts = append(facts, "through "+diag.Join(e.Through, "and"))
	}
	switch {
	case e.Cases > 1 && e.Shifted == 0:
		facts = append(facts, fmt.Sprintf("no shift in %d cases", e.Cases))
	case e.Cases > 1:
		facts = append(facts, fmt.Sprintf("shifts in %d of %d cases", e.Shifted, e.Cases))
	case e.Cases == 1 && e.Shifted == 0:
		facts = append(facts, "no shift")
	}
	result := entry{title: e.Title, lines: slice.Map(e.Shifts, func(s Shift) string { return s.Text }), notes: e.Notes}
	if facts != nil {
		result.aside = "(" + strings.Join(facts, "; ") + ")"
	}
	return result
}

// Text returns the report for a terminal.
func (r *Report) Text() []byte {
	if r.Same() {
		return []byte(noChanges + "\n")
	}
	var out bytes.Buffer
	for i, s := range r.outline(math.MaxInt) {
		if i > 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(&out, "%s\n%s\n", s.heading, strings.Repeat("=", len(s.heading)))
		for _, e := range s.entries {
			out.WriteByte('\n')
			indent := ""
			if e.title != "" {
				fmt.Fprintln(&out, terminal.Safe(strings.TrimSpace(e.title+" "+e.aside)))
				indent = "  "
			}
			for _, line := range append(e.lines, e.notes...) {
				fmt.Fprintln(&out, indent+terminal.Safe(line))
			}
		}
	}
	return out.Bytes()
}

// Markdown returns the report as a comment for a pull request. It leaves out what would not fit in one, and says so.
func (r *Report) Markdown() []byte {
	if r.Same() {
		return []byte(noChanges + "\n")
	}
	var out bytes.Buffer
	sections := r.outline(mostInComment)
	for i, s := range sections {
		fmt.Fprintf(&out, "### %s\n\n", s.heading)
		for shown, e := range s.entries {
			text := e.markdown()
			if out.Len()+len(text) > longestComment*(i+1)/len(sections) {
				fmt.Fprintf(&out, "*And %s: run `tablec diff` to see them.*\n\n", diag.Count(len(s.entries)-shown, "more item"))
				break
			}
			out.WriteString(text)
		}
	}
	return out.Bytes()[:out.Len()-1]
}

func (e entry) markdown() string {
	var blocks []string
	if e.title != "" {
		blocks = append(blocks, strings.TrimSpace("**"+markdown.Escape(strings.TrimSpace(e.title))+"** "+markdown.Escape(e.aside)))
	}
	if len(e.lines) > 0 {
		blocks = append(blocks, "- "+strings.Join(slice.Map(e.lines, markdown.Escape), "\n- "))
	}
	if len(e.notes) > 0 {
		blocks = append(blocks, "*"+markdown.Escape(strings.Join(e.notes, " "))+"*")
	}
	return strings.Join(blocks, "\n\n") + "\n\n"
}

// JSON returns the whole report, with exact fractions.
func (r *Report) JSON() []byte { return jsontext.Indented(r) }
