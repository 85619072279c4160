package infer

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// addRows gives a table the rows of its draft, in the form that its reading needs.
func (f *finder) addRows(t *Table, d *draft) {
	if d.across != nil && t.Key.Kind != model.Plain {
		t.Across, t.Columns = d.across.text, slices.Clone(d.columns)
		for i, k := range keysOf(d.columns) {
			t.Columns[i] = f.spelled(k)
		}
	}
	if kind := t.Key.Kind; kind == model.Rolled || kind == model.Bands || kind == model.Thresholds {
		t.Rows = f.rangedRows(d, t.Key)
		return
	}
	for i, k := range d.keys {
		row := Row{Key: k.Cell, Cells: d.cells[i], Heading: k.kind == heading}
		if t.Key.Kind == model.Plain {
			row.Cells = append([]grid.Cell{k.Cell}, row.Cells...)
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Key.Kind == 0 && !isRollHeader(d.head.Plain) && d.head.Plain != "" {
		t.Columns = []grid.Cell{d.head}
	} else if t.Key.Kind == model.Plain {
		t.Columns, t.Groups = append([]grid.Cell{d.head}, d.columns...), append([]grid.Cell{{}}, d.groups...)
	} else if t.Key.Kind == model.Named && d.across == nil {
		f.findSecondKey(t)
	}
}

// findSecondKey makes a key of the first column, if names are left out or repeated and that column tells their rows apart.
func (f *finder) findSecondKey(t *Table) {
	const longestName = 40
	var groups [][]key
	seen, name := map[string]bool{}, ""
	for _, row := range t.Rows {
		if row.Heading {
			continue
		}
		id, inner := ident.Of(row.Key.Plain), readKey(row.Cells[0])
		if id != name && row.Key.Plain != "" {
			if id == "" || seen[id] || readKey(row.Key).kind != word {
				return
			}
			groups, name, seen[id] = append(groups, nil), id, true
		}
		both := name + " " + ident.Of(inner.Plain)
		if allBlank(row.Cells[1:]) || name == "" || seen[both] || both == name+" " || len(inner.Plain) > longestName || inner.Links != nil {
			return
		}
		groups[len(groups)-1], seen[both] = append(groups[len(groups)-1], inner), true
	}
	kind, shared := model.Named, 0
	for _, keys := range groups {
		shared += count(len(keys) > 1)
	}
	if shared > 0 && !slices.ContainsFunc(slices.Concat(groups...), func(k key) bool { return k.kind != number || k.mark != "" }) {
		kind = model.Bands
		for _, keys := range groups {
			if d := (draft{of: t.Of, keys: keys}); len(keys) > 1 && d.lookedUp(profileOf(keys)).Kind != model.Bands {
				return
			}
		}
		for _, row := range t.Rows {
			row.Cells[0] = f.spelled(readKey(row.Cells[0]))
		}
	}
	if shared > 1 || shared == 1 && (kind == model.Bands || len(groups) < 3) { // one name twice is more likely chance
		t.Inner = kind
	}
}

// rangedRows returns the rows of a table whose keys are numbers. A row that has none is joined, set aside or left broken.
func (f *finder) rangedRows(d *draft, axis Axis) []Row {
	roll, _ := parseDice(axis.Dice)
	keepsZeros := roll.isDecimal() && axis.Modifier.Low == 0
	rows := make([]Row, 0, len(d.keys))
	var last key
	next := 0 // the nearest row below that has a number
	for i := 0; i < len(d.keys); i++ {
		for next < len(d.keys) && (next <= i || !d.keys[next].isRange()) {
			next++
		}
		k, cells, end := d.keys[i], d.cells[i], i+1
		f.reportDatesIn(cells)
		// No number is missing here, so a row needs none.
		whole := next == len(d.keys) && last.High >= roll.High || next < len(d.keys) && (d.keys[next].follows(last) || !last.isRange() && d.keys[next].Low <= roll.Low)
		switch {
		case k.kind == heading:
			rows = append(rows, Row{Key: k.Cell, Heading: true})
			continue
		case k.kind == dash, k.kind == word, k.kind == empty && (whole || axis.Kind != model.Rolled):
			d.setAside(k, cells)
			continue
		case k.isZero() && k.Low > 0 && !keepsZeros, axis.Kind == model.Thresholds:
			k.spelling = syntax.FormatRange(k.Range)
		}
		resumes := next < len(d.keys) && (d.keys[next].follows(k) || axis.Kind != model.Rolled) || next == len(d.keys) && k.High >= roll.High
		for ; end < len(d.keys) && k.isRange(); end++ {
			if below := d.keys[end]; below.kind == empty && resumes && (next < len(d.keys) || !isWhole(d.cells[end])) {
				d.unsure(below.At, "this row has no number, so it is joined to the row above", "if it is a row of its own, give it a number")
			} else if !below.Copied || below.Range != k.Range {
				break
			}
		}
		rows, last = append(rows, Row{Key: f.spelled(k), Cells: joinCells(d.cells[i:end]), Mark: k.mark}), k
		i = end - 1
	}
	return rows
}

// isWhole reports whether cells are a row in their own right, and not the overflow of a long one.
func isWhole(cells []grid.Cell) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells, grid.Cell.Blank)
}

func joinCells(rows [][]grid.Cell) []grid.Cell {
	if len(rows) == 1 {
		return rows[0]
	}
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
	} else if k.backwards {
		k.spelling = k.Plain
	}
	return grid.Cell{Text: grid.Text{Markdown: k.spelling, Plain: k.spelling}, At: k.At}
}

func joinedTexts(glue string, cells []grid.Cell) grid.Text {
	var texts []grid.Text
	for _, cell := range cells {
		if !cell.Blank() {
			texts = append(texts, cell.Text)
		}
	}
	return grid.Join(glue, texts...)
}

// setAside keeps a row that no roll leads to as a note below the table.
func (d *draft) setAside(k key, cells []grid.Cell) {
	row := grid.Join(map[bool]string{true: " ", false: ": "}[k.kind == dash], k.Text, joinedTexts("; ", cells))
	d.unsure(k.At, "no number leads to "+diag.Quote(row.Plain)+", so such rows print below the table", "if it is a row like the others, start it with a number or a range, such as 7 or 2-5")
	d.Notes = append(d.Notes, row)
}
