package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/chain"
)

// expander works out the text that {…} references give. Its distributions are in the order of the tables, not sorted.
//
// A reference that is a cell's whole text is left as a link to its source. The links form an absorbing chain, in which
// "roll again" is a cycle. A link that is joined to other text is resolved at once, and must not lead back.
type expander struct {
	g       *Engine
	numbers map[source]int64 // the position of each in sources
	sources []*sourceText
	depth   int
}

// sourceText is what is known of the text of a source.
type sourceText struct {
	source
	begun    bool
	linked   *dist // texts and links
	resolved *dist // only texts
}

// source is the cell for one key of a strip, or for any key that its dice give.
type source struct {
	strip *model.Strip
	key   int
}

const anyKey = -1

func isLink(v model.Value) bool { return v.Kind == model.Empty }

func plainText(s string) *dist { return certain(model.TextValue(s, nil)) }

func (g *Engine) newExpander() *expander { return &expander{g: g, numbers: map[source]int64{}} }

// value finishes the rolls in a value of any type, as model.Expand says.
func (x *expander) value(v model.Value, t model.Type, at diag.Origin) *dist {
	var fields []*dist
	switch {
	case v.Kind == model.RowKind:
		for _, cell := range t.Table.Rows[v.N].Cells {
			fields = append(fields, x.cell(cell))
		}
	case v.Kind == model.Record && t.Kind == model.Record:
		for i, field := range v.Items() {
			fields = append(fields, x.value(field, t.Procedure.Output(i).Expr.Type(), at))
		}
	default:
		return x.cell(model.Cell{Value: v, Origin: at})
	}
	return x.g.tuples(fields, model.RecordValue)
}

func (x *expander) cell(cell model.Cell) *dist {
	if cell.Value.Parts() == nil {
		return certain(cell.Value)
	}
	return x.resolve(x.parts(cell.Value.Parts(), cell), cell)
}

func (x *expander) parts(parts []model.Part, cell model.Cell) *dist {
	x.descend(cell)
	text := plainText("")
	for _, part := range parts {
		text = x.join(text, "", x.part(part, cell), cell)
	}
	x.depth--
	return text
}

func (x *expander) descend(cell model.Cell) {
	x.depth++
	if x.depth > model.MaxTextDepth+1 {
		panic(stop{model.Locate(model.Faultf(diag.Limit, model.TextTooDeep), cell.Origin, "")})
	}
}

func (x *expander) part(part model.Part, cell model.Cell) *dist {
	g := x.g
	switch {
	case part.Chance != nil:
		appears, t := chance(&model.Chance{Node: model.Node{At: cell.Origin}}, *part.Chance), g.newTally(1)
		for i, verdict := range slices.Backward(appears.values) {
			if verdict.IsTrue() {
				t.mix(appears.weights[i], x.parts(part.Then, cell))
			} else {
				t.mix(appears.weights[i], plainText(""))
			}
		}
		return t.unsorted(appears.total)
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
	strip, counts := part.Strip, certain(model.IntValue(1))
	if part.Dice != nil {
		counts = g.counts(part.Dice.Expr, g.rollDice(part.Dice))
	}
	t := g.newTally(1)
	for i, count := range counts.values {
		switch {
		case count.N == 0:
			t.mix(counts.weights[i], plainText(""))
		case part.Distinct:
			t.mix(counts.weights[i], x.distinct(strip, slices.Clone(strip.Weights), int(count.N), cell))
		default:
			t.mix(counts.weights[i], x.several(strip, int(count.N), cell))
		}
	}
	return t.unsorted(counts.total)
}

func (x *expander) several(strip *model.Strip, count int, cell model.Cell) *dist {
	once := x.link(source{strip, anyKey})
	text := once
	for range count - 1 {
		text = x.join(text, ", ", once, cell)
	}
	return text
}

func (x *expander) distinct(strip *model.Strip, remaining []int64, count int, cell model.Cell) *dist {
	x.g.spend(10 + int64(len(remaining))/4)
	t, total := x.g.newTally(1), 0
	for row, w := range remaining {
		if w == 0 {
			continue
		}
		text := x.link(source{strip, row})
		if count > 1 {
			remaining[row] = 0
			text = x.join(text, ", ", x.distinct(strip, remaining, count-1, cell), cell)
			remaining[row] = w
		}
		t.mix(ways(int(w)), text)
		total += int(w)
	}
	return t.unsorted(ways(total))
}

// join returns every text of one distribution followed by every text of another.
func (x *expander) join(left *dist, between string, right *dist, cell model.Cell) *dist {
	if between == "" && isBlank(right) {
		return left
	}
	left = x.resolve(left, cell)
	if between == "" && isBlank(left) {
		return right
	}
	right = x.resolve(right, cell)
	g := x.g
	g.afford(product(int64(len(left.values)), int64(len(right.values))*(valueBytes+weightBytes)/bytesPerStep))
	return g.pairsInOrder(left, right, func(a, b model.Value) model.Value {
		g.keep(len(a.S)+len(between)+len(b.S)+2*bytesPerStep, 1)
		return model.TextValue(a.S+between+b.S, nil)
	})
}

func isBlank(text *dist) bool {
	return len(text.values) == 1 && !isLink(text.values[0]) && text.values[0].S == ""
}

const endlessText = "there is no end to the outcomes, since this text can lead back to itself and grows each time"

// link returns a value that stands for the text of a source.
func (x *expander) link(to source) *dist {
	x.g.spend(4)
	number, isKnown := x.numbers[to]
	if !isKnown {
		x.g.keep(4, valueBytes)
		number = int64(len(x.sources))
		x.numbers[to], x.sources = number, append(x.sources, &sourceText{source: to})
	}
	return certain(model.Value{N: number})
}

// follow returns the texts and links that a link gives. The cell is the one that needs them.
func (x *expander) follow(link model.Value, cell model.Cell) *dist {
	s := x.sources[link.N]
	switch {
	case s.resolved != nil:
		return s.resolved
	case s.linked != nil:
	case s.begun:
		panic(stop{model.Locate(model.Faultf(diag.Limit, endlessText), cell.Origin, "")})
	default:
		s.begun = true
		s.linked = x.read(s.source)
	}
	return s.linked
}

func (x *expander) read(from source) *dist {
	if from.key != anyKey {
		cell := from.strip.Cell(from.key)
		if cell.Value.Parts() == nil {
			return plainText(cell.Value.InText(from.strip.Column.Type))
		}
		return x.parts(cell.Value.Parts(), cell)
	}
	rows, t := x.g.keyWeights(from.strip.Axis), x.g.newTally(1)
	for row, w := range rows.weights {
		if !w.isZero() {
			t.mix(w, x.read(source{from.strip, row}))
		}
	}
	return t.unsorted(rows.total)
}

// resolve replaces each link with the texts that it leads to in the end.
func (x *expander) resolve(text *dist, cell model.Cell) *dist {
	x.g.spend(int64(len(text.values)) / 8)
	if !slices.ContainsFunc(text.values, isLink) {
		return text
	}
	t := x.g.newTally(1)
	for i, v := range text.values {
		if !isLink(v) {
			t.mix(text.weights[i], certain(v))
			continue
		}
		s := x.sources[v.N]
		if s.resolved == nil {
			s.resolved = x.solve(v, cell)
		}
		t.mix(text.weights[i], s.resolved)
	}
	return t.unsorted(text.total)
}

// solve makes a chain of the links and texts that a link leads to. It goes depth first, to keep the order of the tables.
func (x *expander) solve(start model.Value, cell model.Cell) *dist {
	g := x.g
	if text := x.follow(start, cell); !slices.ContainsFunc(text.values, isLink) {
		return text
	}
	values := rowSet{width: 1}
	var states chain.Chain
	var visit func(v model.Value) int
	visit = func(v model.Value) int {
		number, isNew := values.number(g, []model.Value{v})
		if isNew {
			states = append(states, chain.State{})
		}
		if isNew && isLink(v) {
			next := x.follow(v, cell)
			state := chain.State{Total: next.total.int()}
			x.descend(cell)
			for i, w := range g.bigInts(next.weights) {
				state.Edges = append(state.Edges, chain.Edge{To: visit(next.values[i]), Weight: w})
			}
			x.depth--
			states[number] = state
		}
		return number
	}
	first := visit(start)
	weights, total, err := states.Absorb(first, g.budget)
	if err != nil {
		panic(stop{model.Locate(err, cell.Origin, "")}) // over budget, as package check refuses a cycle with no way out
	}
	text := &dist{total: weightOf(total)}
	for number, w := range weights {
		if w != nil {
			text.values, text.weights = append(text.values, values.row(number)[0]), append(text.weights, weightOf(w))
		}
	}
	return text
}
