package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// fuelForNarrowing is how many nodes one lesson is carried back to. Without a limit, a long chain of conditions would be quadratic.
const fuelForNarrowing = 100

// change is an entry of the trail: what was known of a number before.
type change struct {
	number   number
	before   Value
	wasKnown bool
}

func (w *walker) narrowed(n number, v Value) Value {
	if known, ok := w.known[n]; ok {
		return v.Intersect(known)
	}
	return v
}

// current returns the values of an expression that has been evaluated, given all that is known by now.
func (w *walker) current(e model.Expr) Value { return w.narrowed(w.numberOf(e), w.values[e]) }

func (w *walker) set(n number, v Value) {
	if n != 0 {
		before, wasKnown := w.known[n]
		w.trail, w.known[n] = append(w.trail, change{n, before, wasKnown}), v
	}
}

// undo forgets all that was learned since the trail had a length.
func (w *walker) undo(mark int) {
	for i := len(w.trail) - 1; i >= mark; i-- {
		if c := w.trail[i]; c.wasKnown {
			w.known[c.number] = c.before
		} else {
			delete(w.known, c.number)
		}
	}
	w.trail = w.trail[:mark]
}

// learn takes it that an expression, which has been evaluated, had one of some values. It reports whether that can be.
func (w *walker) learn(e model.Expr, v Value) bool {
	w.narrowFuel = fuelForNarrowing
	return w.narrow(e, v)
}

func (w *walker) narrow(e model.Expr, v Value) bool {
	v = w.current(e).Intersect(v)
	if v.IsNever() {
		return false
	}
	if _, isConst := e.(*model.Const); isConst || w.narrowFuel == 0 || v.Kind == model.Bool && !v.isSingle() {
		return true
	}
	w.narrowFuel--
	w.set(w.numberOf(e), v)
	return w.narrowOperands(e, v)
}

// narrowOperands carries what is known of a node back to those of its operands that were surely evaluated.
func (w *walker) narrowOperands(e model.Expr, v Value) bool {
	switch e := e.(type) {
	case *model.Local:
		if p := w.procedure; p != nil && e.Slot >= p.SlotOf(0) && e.Slot < p.SlotOf(len(p.Steps)) {
			return w.narrow(p.Steps[e.Slot-p.SlotOf(0)].Expr, v)
		}
	case *model.Unary:
		return w.narrowUnary(e, v)
	case *model.Binary:
		return w.narrowBinary(e, v)
	case *model.If:
		if w.values[e.Then].Intersect(v).IsNever() {
			return w.assume(e.Cond, false) && w.narrow(e.Else, v)
		} else if w.values[e.Else].Intersect(v).IsNever() {
			return w.assume(e.Cond, true) && w.narrow(e.Then, v)
		}
	case *model.Has:
		cell := w.current(e.Cell)
		if cell.Kind == model.Mixed {
			return w.narrow(e.Cell, cell.only(asEmpty, v.CanBe(false)))
		}
		cell.CanBeEmpty = false
		if v.CanBe(false) {
			cell = Value{CanBeEmpty: true}
		}
		return w.narrow(e.Cell, cell)
	case *model.Filled:
		return w.narrow(e.Cell, v)
	case *model.Field:
		if record := w.current(e.X); record.Kind == model.Record {
			return w.narrow(e.X, record.WithField(e.Index, v))
		}
		return w.narrowRow(e, v)
	case *model.Lookup:
		if e.Across == nil {
			return w.narrow(e.Key, keysAt(e.Table.Key, v))
		}
	case *model.Fold:
		if list := w.current(e.List); e.Op == model.Length {
			return w.narrow(e.List, listOf(list.Item(), v.Low, v.High))
		}
	}
	return true
}

func (w *walker) assume(condition model.Expr, holds bool) bool {
	return w.narrow(condition, truth(!holds, holds))
}

func (w *walker) narrowUnary(e *model.Unary, v Value) bool {
	switch e.Op {
	case model.Not:
		return w.assume(e.X, v.CanBe(false))
	case model.IsNumber:
		return w.narrow(e.X, w.current(e.X).only(asNumber, v.CanBe(true)))
	case model.Number:
		return w.narrow(e.X, mixedOf(v, Value{}, Value{}))
	case model.Widen:
		ints := Between(rounded(v.least, true), rounded(v.most, false))
		if v.notZero {
			ints = ints.compared(model.Ne, Between(0, 0))
		}
		return w.narrow(e.X, ints)
	}
	return true
}

func (w *walker) narrowBinary(e *model.Binary, v Value) bool {
	holds := v.CanBe(true)
	if e.Op == model.And || e.Op == model.Or {
		if holds == (e.Op == model.And) {
			return w.assume(e.X, holds) && w.assume(e.Y, holds)
		}
		return w.either(func() bool { return w.assume(e.X, holds) }, func() bool { return w.assume(e.X, !holds) && w.assume(e.Y, holds) })
	}
	x, y := w.current(e.X), w.current(e.Y)
	if x.IsNever() || y.IsNever() {
		return false
	}
	switch e.Op {
	case model.Eq, model.Ne, model.Lt, model.Le, model.Gt, model.Ge:
		op := e.Op
		if !holds {
			op = opposite(op)
		}
		w.relate(op, e.X, e.Y)
		return w.narrow(e.X, x.compared(op, y)) && w.narrow(e.Y, y.compared(mirrored(op), x))
	case model.In:
		if holds {
			return w.narrow(e.X, y.Item())
		}
		return w.narrow(e.X, withoutItems(x, e.Y))
	case model.Add:
		forX, _ := arithmetic(model.Sub, v, y)
		forY, _ := arithmetic(model.Sub, v, x)
		return w.narrow(e.X, forX) && w.narrow(e.Y, forY)
	case model.Sub:
		forX, _ := arithmetic(model.Add, v, y)
		forY, _ := arithmetic(model.Sub, x, v)
		return w.narrow(e.X, forX) && w.narrow(e.Y, forY)
	}
	return true
}

// relate notes what "x op y" says of x - y and y - x, which intervals alone would lose.
func (w *walker) relate(op model.Op, x, y model.Expr) {
	if _, isConst := y.(*model.Const); isConst || x.Type().Kind != model.Int || w.numberOf(x) == 0 || w.numberOf(y) == 0 {
		return
	}
	for range 2 {
		difference := w.intern(signature{node: 'b', detail: int(model.Sub), operands: [4]number{w.numberOf(x), w.numberOf(y)}})
		w.set(difference, w.narrowed(difference, Any(x.Type()).compared(op, Between(0, 0))))
		op, x, y = mirrored(op), y, x
	}
}

// either learns what follows from both of two cases.
func (w *walker) either(first, second func() bool) bool {
	mark := len(w.trail)
	if !first() {
		w.undo(mark)
		return second()
	}
	learned := w.learnedSince(mark)
	w.undo(mark)
	if second() {
		also := w.learnedSince(mark)
		for n, v := range learned {
			if other, inBoth := also[n]; inBoth {
				learned[n] = v.Union(other)
			} else {
				delete(learned, n)
			}
		}
	}
	w.undo(mark)
	for n, v := range learned {
		w.set(n, v)
	}
	return true
}

func (w *walker) learnedSince(mark int) map[number]Value {
	learned := map[number]Value{}
	for _, c := range w.trail[mark:] {
		learned[c.number] = w.known[c.number]
	}
	return learned
}

// narrowRow keeps the rows whose cell can have one of some values.
func (w *walker) narrowRow(e *model.Field, v Value) bool {
	const fewRows = 100
	rows := w.current(e.X)
	if rows.Kind != model.RowKind || rows.Count() > fewRows {
		return true
	}
	var kept []model.Range
	for row := range rows.each {
		if !w.ExactlyAs(e.X.Type().Table.Rows[row].Cells[e.Index].Value, e.Typ).Intersect(v).IsNever() {
			kept = append(kept, model.Range{Low: row, High: row})
		}
	}
	return w.narrow(e.X, rows.withRanges(kept))
}
