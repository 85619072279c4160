package golang

import "github.com/tablec/tablec/compiler/internal/model"

// again writes a chain of rolls, or for a pool several.
func (f *function) again(e *model.Again) *value {
	var chains, most *value
	if e.N != nil {
		chains = f.reusable(f.times(e, f.expr(e.N), 0), "n")
	}
	if e.Most != nil {
		most = f.reusable(f.times(e, f.expr(e.Most), 0), "most")
	}
	switch e.Op {
	case model.Last:
		last := variable(f.local("rolled"), e.Typ.Kind)
		last.pointer = e.Typ.Kind == model.RowKind
		f.declareResult(last, e.Typ)
		f.chainOfRolls(e, most, func(roll *value) *value {
			f.assignResult(last, roll)
			return last
		})
		return last
	case model.Sum:
		sum := f.store(f.constant(model.Zero(e.Typ.Kind), e.Typ), f.local("sum"))
		f.chainOfRolls(e, most, func(roll *value) *value {
			f.addTo(e, sum, f.reusable(roll, "rolled"))
			return roll
		})
		return sum
	}
	known := orAny(f.facts.Of(e), e.Typ)
	pool := f.newList(e.Typ, known.Fewest, known.Most)
	f.run(f.countedLoop(chains, func() *value {
		f.chainOfRolls(e, most, func(roll *value) *value {
			f.assign(pool.text, f.compose(precPrimary, "append(%s, %s)", pool, f.reusable(roll, "rolled")))
			return roll
		})
		return nil
	}), func(*value) {})
	f.silence(pool.text)
	f.write(line{role: sortsPool}, "%s", f.orderedCall("Sort", pool, e.Typ.Elem.Kind))
	return pool
}

// chainOfRolls writes a loop that rolls until the test fails, or there have been most extra rolls. take returns what `it` is.
func (f *function) chainOfRolls(e *model.Again, most *value, take func(roll *value) *value) {
	head, extra := "for {", ""
	if most != nil {
		extra = f.local("extra")
		head = "for " + extra + " := 0; ; " + extra + "++ {"
	}
	f.repeatWhile(test("%s", head), false, func(leaveIf func(*value)) {
		f.spend(f.integer(1), e.Cost)
		f.frame[e.Slot] = take(f.expr(e.Body))
		if most != nil {
			leaveIf(test("%s >= %s", extra, most))
		}
		leaveIf(f.not(f.expr(e.Test)))
	})
	delete(f.locals, extra)
}

// repeatWhile writes a Go loop, whose head may have a condition. Its body leaves it by leaveIf.
func (f *function) repeatWhile(head *value, hasCondition bool, body func(leaveIf func(*value))) {
	isLeft := hasCondition
	inside := f.nested(func() {
		body(func(condition *value) {
			if !f.ended && (condition.constant == nil || condition.constant.IsTrue()) {
				isLeft = true
				f.statement("if %s {\nbreak\n}", condition)
			}
		})
	})
	f.statement("%s", head)
	f.closeWith(inside)
	f.ended = f.ended || !isLeft
}
