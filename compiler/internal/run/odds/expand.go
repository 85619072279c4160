package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// expander works out the text that {…} references give. Its distributions are in the order of the tables, not sorted.
//
// A roll that leads back to one still being worked out gives a pending value, which names it. When that one is done,
// the ways that led back to it are struck out, which is just what rolling again does; and the rolls in between have
// its outcomes put in when they are next read. A pending value joined to other text would grow without end.
type expander struct {
	g       *Engine
	numbers map[source]int64 // from 1, in the order begun
	solved  []*dist          // by number less one; nil while it is being worked out
	depth   int
}

// source is the first cell of a row, or of any row that the dice give.
type source struct {
	table *model.Table
	row   int
}

const anyRow = -1

func pending(number int64) model.Value { return model.Value{N: number} }

func isPending(v model.Value) bool { return v.Kind == model.Empty }

func plainText(s string) *dist { return certain(model.TextValue(s, nil)) }

func (x *expander) cell(cell model.Cell) *dist {
	if cell.Value.Parts() == nil {
		return certain(cell.Value)
	}
	if x.depth++; x.depth > model.MaxTextDepth+1 {
		panic(stop{model.Locate(model.Faultf(diag.Limit, model.TextTooDeep), cell.Origin, "")})
	}
	text := plainText("")
	for _, part := range cell.Value.Parts() {
		text = x.join(text, "", x.part(part, cell), cell)
	}
	x.depth--
	return text
}

func (x *expander) part(part model.Part, cell model.Cell) *dist {
	g := x.g
	switch {
	case part.Dice == nil && part.Target == nil:
		return plainText(part.Literal)
	case part.Target == nil:
		numbers := g.rollDice(part.Dice)
		g.keep(len(numbers.values), 2*valueBytes)
		text := &dist{values: make([]model.Value, len(numbers.values)), weights: numbers.weights, total: numbers.total}
		for i, n := range numbers.values {
			text.values[i] = model.TextValue(n.Plain(model.Type{}), nil)
		}
		return text
	}
	table, counts := part.Target.(*model.Table), certain(model.IntValue(1))
	if part.Dice != nil {
		counts = g.counts(part.Dice.Expr, g.rollDice(part.Dice))
	}
	t := g.newTally(1)
	for i, count := range counts.values {
		switch {
		case count.N == 0:
			t.mix(counts.weights[i], plainText(""))
		case part.Distinct:
			t.mix(counts.weights[i], x.distinct(table, slices.Clone(table.Weights), int(count.N), cell))
		default:
			t.mix(counts.weights[i], x.several(table, int(count.N), cell))
		}
	}
	return t.unsorted(counts.total)
}

func (x *expander) several(table *model.Table, count int, cell model.Cell) *dist {
	once := x.read(source{table, anyRow})
	text := once
	for range count - 1 {
		text = x.join(text, ", ", once, cell)
	}
	return text
}

func (x *expander) distinct(table *model.Table, remaining []int64, count int, cell model.Cell) *dist {
	x.g.spend(10 + int64(len(remaining))/4)
	t, total := x.g.newTally(1), 0
	for row, w := range remaining {
		if w == 0 {
			continue
		}
		text := x.read(source{table, row})
		if count > 1 {
			remaining[row] = 0
			text = x.join(text, ", ", x.distinct(table, remaining, count-1, cell), cell)
			remaining[row] = w
		}
		t.mix(ways(int(w)), text)
		total += int(w)
	}
	return t.unsorted(ways(total))
}

// join returns every text of one distribution followed by every text of another.
func (x *expander) join(left *dist, between string, right *dist, cell model.Cell) *dist {
	g := x.g
	g.afford(product(int64(len(left.values)), int64(len(right.values))*(valueBytes+weightBytes)/bytesPerStep))
	t := g.newTally(1)
	for i, a := range left.values {
		for j, b := range right.values {
			g.keep(len(a.S)+len(between)+len(b.S)+2*bytesPerStep, 1)
			joined := model.TextValue(a.S+between+b.S, nil)
			switch {
			case isPending(a) && isPending(b) || (isPending(a) || isPending(b)) && joined.S != "":
				panic(stop{model.Locate(model.Faultf(diag.Limit, endlessText), cell.Origin, "")})
			case isPending(a):
				joined = a
			case isPending(b):
				joined = b
			}
			t.add(joined, left.weights[i], right.weights[j])
		}
	}
	return t.unsorted(g.times(left.total, right.total))
}

const endlessText = "there is no end to the outcomes, since this text can lead back to itself and grows each time"

// read returns the text of a source.
func (x *expander) read(from source) *dist {
	x.g.spend(4)
	number, begun := x.numbers[from]
	if !begun {
		x.g.keep(4, valueBytes)
		x.solved = append(x.solved, nil)
		number = int64(len(x.solved))
		x.numbers[from] = number
		text := x.withoutLoop(x.solve(from), number, from)
		x.solved[number-1] = text
	}
	return x.latest(number)
}

func (x *expander) solve(from source) *dist {
	if from.row != anyRow {
		cell := from.table.Rows[from.row].Cells[0]
		if cell.Value.Parts() == nil {
			return plainText(cell.Value.Plain(from.table.Columns[0].Type))
		}
		return x.cell(cell)
	}
	rows, t := x.g.keyWeights(from.table.Key), x.g.newTally(1)
	for row, w := range rows.weights {
		if !w.isZero() {
			t.mix(w, x.read(source{from.table, row}))
		}
	}
	return t.unsorted(rows.total)
}

// withoutLoop strikes out the ways in which a source leads back to itself.
func (x *expander) withoutLoop(text *dist, number int64, from source) *dist {
	loop := slices.IndexFunc(text.values, func(v model.Value) bool { return isPending(v) && v.N == number })
	if loop < 0 {
		return text
	}
	if len(text.values) == 1 {
		panic(stop{model.Locate(model.Faultf(diag.Limit, endlessText), from.table.Origin, "")})
	}
	x.g.keep(len(text.values), valueBytes+weightBytes)
	return &dist{
		values:  slices.Concat(text.values[:loop], text.values[loop+1:]),
		weights: slices.Concat(text.weights[:loop], text.weights[loop+1:]),
		total:   x.g.minus(text.total, text.weights[loop]),
	}
}

// latest returns what is known of a source: its text, with every source that has since been solved put in.
func (x *expander) latest(number int64) *dist {
	text := x.solved[number-1]
	if text == nil {
		return certain(pending(number))
	}
	x.g.spend(int64(len(text.values)) / 8)
	if !slices.ContainsFunc(text.values, func(v model.Value) bool { return isPending(v) && x.solved[v.N-1] != nil }) {
		return text
	}
	t := x.g.newTally(1)
	for i, v := range text.values {
		if isPending(v) {
			t.mix(text.weights[i], x.latest(v.N))
		} else {
			t.mix(text.weights[i], certain(v))
		}
	}
	x.solved[number-1] = x.g.reduced(t.unsorted(text.total))
	return x.solved[number-1]
}
