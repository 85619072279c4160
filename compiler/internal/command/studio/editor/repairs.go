package editor

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// Repair is a way to mend a finding with one click.
type Repair struct {
	Label   string   `json:"label"`
	Actions []Action `json:"actions"`
}

// The checker says what to type in its hints. These read the hints that leave nothing open, so the button and the
// command line cannot advise differently. TestEachRepairMendsItsFinding fails if a hint is reworded.
var hintPatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	patterns := map[string]*regexp.Regexp{}
	for name, pattern := range map[string]string{
		"nearest":  `^did you mean (?:"([^"\\…]+)"|([\d.,+-]+))\?`,
		"widen":    `widen that one to "([^"]+)"`,
		"add":      `^add a row for "([^"\\…]+)"|add = \{ "([^"\\…]+)" = \{ like`,
		"start":    `^start this row at (-?\d+)`,
		"end":      `^end this row at (-?\d+)`,
		"change":   `^change this row to "([^"]+)"`,
		"modifier": `modifier = \{ min = (-?\d+), max = (-?\d+) \}`,
		"drop":     `drop the check: under \[patch\.(\S+)\]`,
		"optional": `optional = (true)`,
		"type":     `belong[^;]*type = "(mixed|fraction|dice)"|If it is a word, .*type = "(mixed)"`,
	} {
		patterns[name] = regexp.MustCompile(pattern)
	}
	return patterns
})

// advice returns what a hint says for one of hintPatterns, with spaces between its parts; or "".
func advice(d *diag.Diagnostic, pattern string) string {
	parts := hintPatterns()[pattern].FindStringSubmatch(d.Hint)
	return strings.TrimSpace(strings.Join(parts[min(1, len(parts)):], " "))
}

func (s *Snapshot) repairs(it *subject, t *table, d *diag.Diagnostic, cell *Position) (all []Repair) {
	offer := func(label string, action Action) {
		action.Subject = cmp.Or(action.Subject, it.name)
		all = append(all, Repair{label, []Action{action}})
	}
	if word := advice(d, "nearest"); word != "" {
		if change, ok := s.respelled(d.At, word); ok {
			offer("Write "+word, Action{Do: "changes", Changes: []FileChange{change}})
		}
	}
	if id := advice(d, "drop"); id != "" {
		offer("I mean it: drop that check", Action{Do: "delete", Subject: id})
	}
	if t == nil {
		return all
	}
	if die := t.dieForRows(); die != "" && (d.Code == diag.Gap || d.Code == diag.Unreachable) {
		offer("Roll "+die+" instead", Action{Do: "field", Key: "roll", Text: die})
	}
	if bounds := advice(d, "modifier"); bounds != "" && it.written("roll") != nil {
		offer("The roll can be modified", Action{Do: "field", Key: "modifier", Text: bounds})
	}
	if key := advice(d, "add"); key != "" && len(t.Outer) == 0 {
		all = append(all, t.rowFor(key, cell))
	}
	if cell == nil || cell.Row < 0 {
		return all
	}
	if key := t.keyAdvised(d, *cell); key != "" {
		label := "Change " + t.text(t.Rows[cell.Row], t.columns[cell.Column]) + " to " + key
		offer(label, Action{Do: "cells", Row: cell.Row, Column: cell.Column, Cells: [][]string{{key}}})
	}
	if d.Code == diag.Overlap && t.isPatched && len(t.Outer) == 0 && cell.Column == 0 { // for which the checker has no advice
		key := t.text(t.Rows[cell.Row], t.columns[0])
		if left := t.heldOnlyBy(cell.Row); left == nil {
			offer("Take out the row for "+key, Action{Do: "removeRow", Row: cell.Row})
		} else if all == nil {
			offer("Change "+key+" to "+syntax.FormatRanges(left), Action{Do: "cells", Row: cell.Row, Cells: [][]string{{syntax.FormatRanges(left)}}})
		}
	}
	if t.columns[cell.Column].role != cellRole {
		return all
	}
	if advice(d, "optional") != "" {
		offer("Let this column have empty cells", Action{Do: "column", Column: cell.Column, Key: "optional", Text: "true"})
	}
	if kind := advice(d, "type"); kind != "" {
		holds := map[string]string{"mixed": "words too", "fraction": "fractions", "dice": "dice"}[kind]
		offer("Let this column hold "+holds, Action{Do: "column", Column: cell.Column, Key: "type", Text: kind})
	}
	return all
}

// respelled returns the change that writes a word in the place of a name, a string, or a name inside a string.
func (s *Snapshot) respelled(at diag.Origin, word string) (FileChange, bool) {
	file, span := s.fileAt(at), diag.SpanOf(at)
	if file == nil || span.Start == span.End {
		return FileChange{}, false
	}
	isName := func(text string) bool {
		return strings.TrimFunc(text, func(r rune) bool { return ident.IsWordRune(r) || r == '_' }) == ""
	}
	switch old, quote := file.text[span.Start:span.End], file.text[span.Start:span.Start+1]; {
	case (quote == `"` || quote == "'") && strings.Count(old, quote) == 2 && !strings.ContainsAny(old+word, "{(") && !strings.Contains(word, quote):
		word = quote + word + quote
	case !isName(old) || !isName(word):
		return FileChange{}, false
	}
	return FileChange{file.name, edit.Between(file.text, file.text[:span.Start]+word+file.text[span.End:])}, true
}

// keyAdvised returns the range that closes a gap beside a row, or ends its overlap; or "".
func (t *table) keyAdvised(d *diag.Diagnostic, at Position) string {
	row, c := t.Rows[at.Row], t.columns[at.Column]
	if c.role != keyRole || t.node(row, c) == nil {
		return ""
	}
	ranges, err := decl.KeyRanges(t.node(row, c))
	if err != nil || len(ranges.List) != 1 {
		return ""
	}
	if low, err := strconv.ParseInt(advice(d, "start"), 10, 64); err == nil {
		ranges.List[0].Low = low
		return ranges.String()
	}
	if high, err := strconv.ParseInt(advice(d, "end"), 10, 64); err == nil {
		ranges.List[0].High = high
		return ranges.String()
	}
	return cmp.Or(advice(d, "widen"), advice(d, "change"))
}

// rowFor adds a row with a key: beside the row next to a gap, or else last.
func (t *table) rowFor(key string, neighbour *Position) Repair {
	at := len(t.Rows)
	actions := []Action{{Do: "cells", Subject: t.name, Row: at, Cells: [][]string{{key}}}}
	if fresh, err := syntax.ParseRanges(key); err == nil && neighbour != nil && neighbour.Row >= 0 && !t.isPatched {
		if old, err := decl.KeyRanges(t.Rows[neighbour.Row].Key()); err == nil && old.List[0].Low < fresh.List[0].Low {
			at = neighbour.Row + 1
		} else {
			at = neighbour.Row
		}
		actions = append(actions, Action{Do: "moveRow", Subject: t.name, Row: len(t.Rows), To: at})
	}
	return Repair{"Add a row for " + key, actions}
}

// dieForRows returns the plain die that the rows fit, if they run from 1 with no gap and another plain die is named; or "".
func (t *table) dieForRows() string {
	held := heldBy(t.Rows)
	dice := t.written("roll").String()
	if len(held) != 1 || held[0].Low != 1 || held[0].High < 2 || held[0].High > model.MaxSides || !strings.HasPrefix(strings.TrimPrefix(dice, "1"), "d") {
		return ""
	}
	return syntax.PlainDie(held[0].High)
}

func heldBy(rows []decl.Row) (held []model.Range) {
	for _, row := range rows {
		if row.Key() != nil {
			ranges, _ := decl.KeyRanges(row.Key())
			held = append(held, ranges.List...)
		}
	}
	return model.Union(held)
}

func (t *table) heldOnlyBy(row int) []model.Range {
	return model.Subtract(heldBy(t.Rows[row:row+1]), heldBy(slices.Concat(t.Rows[:row], t.Rows[row+1:])))
}
