package infer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// rangedRows returns the rows of a table whose keys are numbers. A row that has none is joined, set aside or left broken.
func (f *finder) rangedRows(d *draft, axis Axis) []Row {
	roll, _ := parseDice(axis.Dice)
	keepsZeros := roll.isDecimal() && axis.Modifier.Low == 0
	rows := make([]Row, 0, len(d.keys))
	var more [][]grid.Cell // the rows that go on with the last one
	var last key
	follows := "" // the remark for a row below a subheading
	joinMore := func() {
		if len(more) > 0 {
			rows[len(rows)-1].Cells, more = joinCells(append([][]grid.Cell{rows[len(rows)-1].Cells}, more...)), nil
		}
	}
	next := 0 // the nearest row below that has a number
	for i, k := range d.keys {
		for next < len(d.keys) && (next <= i || !d.keys[next].isRange()) {
			next++
		}
		cells := d.cells[i]
		f.reportDatesIn(cells)
		switch {
		case k.Copied && k.isRange() && len(rows) > 0 && k.Range == last.Range:
			more = append(more, cells)
		case k.kind == empty && last.isRange() && resumes(d.keys[next:], last, roll) && next == len(d.keys) && isWhole(cells):
			f.setAside(&d.Setting, k, cells)
		case k.kind == empty && last.isRange() && resumes(d.keys[next:], last, roll):
			f.unsure(k.At, "this row has no number, so it is joined to the row above").WithHint("if it is a row of its own, give it a number")
			more = append(more, cells)
		case k.kind == dash || k.kind == word || k.kind == empty && len(rows) == 0 && next < len(d.keys) && d.keys[next].Low <= roll.Low:
			f.setAside(&d.Setting, k, cells)
			if k.kind == word {
				follows = "follows “" + k.Plain + "” in the source"
			}
		default:
			joinMore()
			if k.isZero() && k.Low > 0 && !keepsZeros || axis.Kind == model.Thresholds {
				k.spelling = syntax.FormatRange(k.Range)
			}
			rows, last = append(rows, Row{f.spelled(k), cells, cmp.Or(d.explainMark(k), follows)}), k
			follows = ""
		}
	}
	joinMore()
	return rows
}

// resumes reports whether no number is missing between a key and those below it, so that a row between needs none.
func resumes(keys []key, last key, roll dice) bool {
	if len(keys) > 0 {
		return keys[0].follows(last)
	}
	return last.High >= roll.High
}

// isWhole reports whether cells are a row in their own right, and not the overflow of a long one.
func isWhole(cells []grid.Cell) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells, grid.Cell.Blank)
}

func joinCells(rows [][]grid.Cell) []grid.Cell {
	joined := slices.Clone(rows[0])
	for x := range joined {
		texts := []grid.Text{joined[x].Text}
		for _, row := range rows[1:] {
			if !row[x].Copied {
				texts = append(texts, row[x].Text)
			}
		}
		joined[x].Text = grid.Join("\n", texts...)
	}
	return joined
}

func (f *finder) spelled(k key) grid.Cell {
	if k.kind == date {
		f.reportDate(k, diag.Error)
	}
	return grid.Cell{Text: grid.Text{Markdown: k.spelling, Plain: k.spelling}, At: k.At}
}

// explainMark returns the remark for a key that was more than a range, and keeps what its mark meant in the notes.
func (d *draft) explainMark(k key) string {
	switch {
	case k.kind == date:
		return "the source has the date " + k.Plain
	case k.mark == "":
		return ""
	}
	d.Notes = append(d.Notes, grid.FromPlain("Row "+k.spelling+" is marked "+k.mark))
	return "marked " + k.mark + " in the source"
}

// setAside keeps a row that no roll leads to among the table's notes.
func (f *finder) setAside(s *grid.Setting, k key, cells []grid.Cell) {
	var texts []grid.Text
	for _, cell := range cells {
		if !cell.Blank() {
			texts = append(texts, cell.Text)
		}
	}
	row := grid.Join("; ", texts...)
	switch {
	case k.kind != word && len(texts) == 0:
		return
	case k.kind != word:
		f.unsure(k.At, "no roll gives %s, so it is kept in the table's text and not as a row", diag.Quote(row.Plain)).
			WithHint("if it can be rolled, give it a number")
		k.Text = grid.FromPlain("Not rolled")
	case len(texts) > 0 || strings.ContainsAny(k.Plain, "0123456789") || strings.IndexFunc(k.Plain, unicode.IsLower) == 0: // so no subheading
		f.unsure(k.At, "%s is not a number or a range, so this row is kept in the table's text", diag.Quote(k.Plain)).
			WithHint(`if it is a row, start it with a number or a range, such as 7 or 2-5`)
	}
	s.Notes = append(s.Notes, grid.Join(": ", k.Text, row))
}
