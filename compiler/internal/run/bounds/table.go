package bounds

import (
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/tablec/tablec/compiler/internal/model"
)

// fewCells is how many cells or keys are looked at one by one. Past it, the whole column stands for them.
const fewCells = 1000

func (w *walker) lookup(e *model.Lookup, keys []Value) Value {
	rows, key := w.search(e, NoRow, e.Table.Key, e.Key, keys[0])
	if e.Across == nil {
		return rowsOf(rows, key)
	}
	columns, _ := w.search(e, NoColumn, e.Table.Across, e.Across, keys[1])
	return w.cells(e.Table, rows, columns)
}

func (w *walker) rollOn(e *model.RollOn) Value {
	var given Value
	if e.Given != nil {
		given = w.expr(e.Given)
		if given.IsNever() {
			return given
		}
	}
	axes := e.Table.Axes()
	var keys, positions [2]Value
	for side, axis := range axes {
		if axis.Kind == model.Rolled {
			keys[side] = w.modified(e, w.rollKnown(e, axis.Dice))
			if keys[side].IsNever() {
				return Value{}
			}
			positions[side] = stretched(axis, keys[side])
		}
	}
	for side, axis := range axes {
		if axis.Kind != model.Rolled {
			positions[side], _ = w.search(e, [...]Kind{NoRow, NoColumn}[side], axis, e.Given, given)
		}
	}
	if e.Table.Across == nil {
		return rowsOf(positions[0], keys[0])
	}
	return w.cells(e.Table, positions[0], positions[1])
}

// modified adds a roll's modifier, if it has one, to the total of its dice.
func (w *walker) modified(e *model.RollOn, total Value) Value {
	if e.Modifier == nil || total.IsNever() {
		return total
	}
	modifier := w.expr(e.Modifier)
	if modifier.IsNever() {
		return modifier
	}
	total = w.checked(e, model.Add, total, modifier)
	w.totals[e] = w.totals[e].Union(total)
	return total
}

// search returns the positions that keys find, and those of the keys that find one.
func (w *walker) search(e model.Expr, missing Kind, axis *model.Axis, written model.Expr, keys Value) (positions, found Value) {
	found = w.finding(e, missing, axis, keys)
	if !w.learn(written, found) {
		return Value{}, Value{}
	}
	return positionsOf(axis, found), found
}

// finding returns those of the keys that find a position, and notes if any finds none.
func (w *walker) finding(e model.Expr, missing Kind, axis *model.Axis, keys Value) Value {
	below, between, above := w.misses(axis, keys)
	if below {
		w.mayFail(e, missing, keys.openBelow())
	}
	if between {
		w.mayFail(e, missing, false)
	}
	if above {
		w.mayFail(e, missing, keys.openAbove())
	}
	return keys.Intersect(w.keysOf(axis))
}

// CanMiss reports whether some of the keys find nothing.
func (a *Analyzer) CanMiss(axis *model.Axis, keys Value) bool {
	below, between, above := a.misses(axis, keys)
	return below || between || above
}

func (a *Analyzer) misses(axis *model.Axis, keys Value) (below, between, above bool) {
	all := a.keysOf(axis)
	if !axis.IsNumeric() {
		return false, len(axis.Keys) < len(axis.ByValue) && slices.ContainsFunc(slices.Collect(keys.each), func(key int64) bool { return axis.ByValue[key] < 0 }), false
	}
	if keys.Kind == model.Fraction {
		return keys.least.Cmp(all.least) < 0, false, false
	}
	// The gaps are taken from the spans themselves, since a Value forgets them when they are many.
	for _, r := range keys.Within(all.Low, all.High).Ranges() {
		spans := spansOver(axis, r)
		for i, s := range spans {
			between = between || i == 0 && s.High < r.Low || i > 0 && s.Low-1 != spans[i-1].High || i == len(spans)-1 && s.High < r.High
		}
	}
	return keys.Low < all.Low, between, keys.High > all.High
}

// keysOf returns the keys that find something, and perhaps some between them.
func (a *Analyzer) keysOf(axis *model.Axis) Value {
	keys, known := a.keys[axis]
	if known {
		return keys
	}
	keys = Any(axis.Type)
	if axis.Kind == model.Thresholds && !axis.OpenBelow {
		keys = keys.compared(model.Ge, a.Exactly(axis.Keys[0].Value))
	} else if axis.Spans != nil {
		ranges := make([]model.Range, len(axis.Spans))
		for i, s := range axis.Spans {
			ranges[i] = s.Range
		}
		keys = keys.withRanges(ranges)
	}
	a.keys[axis] = keys
	return keys
}

// spansOver returns the spans from the one that r.Low stretches to, to the one that r.High does.
func spansOver(axis *model.Axis, r model.Range) []model.Span {
	if axis.Spans == nil {
		return nil
	}
	at := func(n int64) int {
		return max(sort.Search(len(axis.Spans), func(i int) bool { return axis.Spans[i].Low > n })-1, 0)
	}
	return axis.Spans[at(r.Low) : at(r.High)+1]
}

// stretched returns the positions that totals find, as Axis.Stretch does.
func stretched(axis *model.Axis, totals Value) Value {
	var positions []model.Range
	for _, r := range totals.Ranges() {
		for _, s := range spansOver(axis, r) {
			positions = append(positions, model.Range{Low: int64(s.Index), High: int64(s.Index)})
		}
	}
	return Value{Kind: model.Int}.withRanges(positions)
}

// positionsOf returns the positions that keys find.
func positionsOf(axis *model.Axis, keys Value) Value {
	switch {
	case keys.IsNever():
		return keys
	case axis.Kind == model.Thresholds:
		at := func(end *big.Rat) int64 {
			return int64(sort.Search(len(axis.Keys), func(i int) bool { return axis.Keys[i].Value.Rat().Cmp(end) > 0 }) - 1)
		}
		if keys.Kind == model.Int {
			keys = keys.widened()
		}
		return Between(max(at(keys.least), 0), max(at(keys.most), 0))
	case axis.IsNumeric():
		return stretched(axis, keys)
	case keys.Count() > fewCells:
		return Between(0, int64(len(axis.Keys)-1))
	}
	var positions []model.Range
	for key := range keys.each {
		if at := int64(axis.ByValue[key]); at >= 0 {
			positions = append(positions, model.Range{Low: at, High: at})
		}
	}
	return Value{Kind: model.Int}.withRanges(positions)
}

// keysAt returns the keys that find some positions, or more.
func keysAt(axis *model.Axis, positions Value) Value {
	if axis.Type.Kind == model.Fraction || axis.OpenBelow || positions.Count() > fewCells {
		return Any(axis.Type)
	}
	var ranges []model.Range
	for at := range positions.each {
		key := axis.Keys[at]
		switch {
		case axis.Spans != nil:
			ranges = append(ranges, key.Ranges...)
		case axis.Kind != model.Thresholds:
			ranges = append(ranges, model.Range{Low: key.Value.N, High: key.Value.N})
		case int(at) == len(axis.Keys)-1:
			ranges = append(ranges, model.Range{Low: key.Value.N, High: math.MaxInt64})
		default:
			ranges = append(ranges, model.Range{Low: key.Value.N, High: axis.Keys[at+1].Value.N - 1})
		}
	}
	return Any(axis.Type).withRanges(ranges)
}

func (w *walker) field(e *model.Field, x Value) Value {
	if x.Kind == model.Record {
		return x.Field(e.Index)
	}
	return w.cells(e.X.Type().Table, x, Between(int64(e.Index), int64(e.Index)))
}

// cells returns the values in some rows, of one column or of some columns of a matrix.
func (a *Analyzer) cells(t *model.Table, rows, columns Value) Value {
	if capped(model.Mul, rows.Count(), columns.Count()) <= fewCells {
		return a.eachCell(t, rows, columns)
	}
	column := t.ColumnOf(int(columns.Low))
	if _, known := a.columns[column]; !known {
		if t.Across != nil {
			columns = Between(0, int64(len(t.Across.Keys)-1))
		}
		a.columns[column] = a.eachCell(t, Between(0, int64(len(t.Rows)-1)), columns)
	}
	return a.columns[column]
}

func (a *Analyzer) eachCell(t *model.Table, rows, columns Value) (all Value) {
	for row := range rows.each {
		for column := range columns.each {
			all = all.Union(a.ExactlyAs(t.Rows[row].Cells[column].Value, t.ColumnOf(int(column)).Type))
		}
	}
	return all
}

func (w *walker) filled(e *model.Filled, cell Value) Value {
	if cell.CanBeEmpty {
		w.mayFail(e, EmptyCell, false)
	}
	cell.CanBeEmpty = false
	if !w.learn(e.Cell, cell) {
		return Value{}
	}
	return cell
}
