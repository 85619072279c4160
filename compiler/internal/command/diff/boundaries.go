package diff

import (
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

const mostBoundaries = 20

// boundaryValues picks inputs by boundary-value analysis: a rule that has moved shows at a number that it mentions, or
// next to one. It returns a sample of the numbers in two versions of an item, first those that only one version has.
func boundaryValues(entries pair[model.Entry], budget *model.Budget) []model.Value {
	counts := map[[2]int64]int{} // by numerator and denominator: mentions in the new version, less those in the old
	for side, entry := range entries.sides() {
		m := numberWalk{seen: map[fact]bool{}, visit: func(v model.Value) {
			budget.Left -= 2
			if v.Kind == model.Int && -model.MaxKey <= v.N && v.N <= model.MaxKey || v.Kind == model.Fraction && !v.IsWide() {
				counts[[2]int64{v.N, v.D}] += 2*side - 1
			}
		}}
		m.entry(entry)
	}
	numbers := slices.SortedFunc(maps.Keys(counts), func(a, b [2]int64) int { return slices.Compare(a[:], b[:]) })
	var moved, others []model.Value
	for _, n := range numbers {
		v := model.IntValue(n[0])
		if n[1] != 0 {
			v = model.FractionValue(n[0], n[1])
		}
		if counts[n] != 0 {
			moved = append(moved, v)
		} else {
			others = append(others, v)
		}
	}
	return append(thinned(moved, mostBoundaries), thinned(others, mostBoundaries/2)...)
}

// thinned returns no more than most values, evenly spread.
func thinned(values []model.Value, most int) []model.Value {
	if len(values) <= most {
		return values
	}
	kept := make([]model.Value, most)
	for i := range kept {
		kept[i] = values[i*(len(values)-1)/(most-1)]
	}
	return kept
}

// numberWalk visits the numbers in an item, and in the keys, columns and procedures that it uses.
type numberWalk struct {
	seen  map[fact]bool
	visit func(model.Value)
}

func (m numberWalk) first(f fact) bool {
	defer func() { m.seen[f] = true }()
	return !m.seen[f]
}

func (m numberWalk) entry(entry model.Entry) {
	if !m.first(fact{item: entry.Head().ID}) {
		return
	}
	switch entry := entry.(type) {
	case *model.Procedure:
		entry.Walk(m.expr)
	case *model.Table:
		for _, axis := range entry.Axes() {
			m.axis(axis)
			m.axis(axis.Numbers)
		}
	}
}

func (m numberWalk) axis(axis *model.Axis) {
	if axis == nil || axis.Kind == model.Rolled {
		return
	}
	for _, key := range axis.Keys {
		m.visit(key.Value)
		for _, r := range key.Ranges {
			m.visit(model.IntValue(r.Low))
			m.visit(model.IntValue(r.High))
		}
	}
}

func (m numberWalk) expr(e model.Expr) {
	switch e := e.(type) {
	case *model.Const:
		m.visit(e.Value)
	case *model.Call:
		m.entry(e.Procedure)
	case *model.Lookup:
		m.entry(e.Table)
	case *model.RollOn:
		m.entry(e.Table)
	case *model.Pick:
		m.entry(e.Table)
	case *model.Field:
		if t := e.X.Type().Table; t != nil && m.first(fact{t.ID, t.Columns[e.Index].ID}) {
			for _, row := range t.Rows {
				m.visit(row.Cells[e.Index].Value)
			}
		}
	}
}
