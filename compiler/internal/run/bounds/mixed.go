package bounds

import "github.com/tablec/tablec/compiler/internal/model"

// A value of a mixed column has a part for each thing that it can be.
const (
	asNumber = iota
	asWord
	asEmpty
)

func mixedOf(parts ...Value) Value {
	if parts[asNumber].IsNever() && parts[asWord].IsNever() && parts[asEmpty].IsNever() {
		return Value{}
	}
	return Value{Kind: model.Mixed, parts: parts, Open: parts[asNumber].Open}
}

func anyMixed() Value {
	return mixedOf(Any(model.Type{Kind: model.Int}), Any(model.Type{Kind: model.Text}), Between(0, 0))
}

// ExactlyAs is Exactly for a value that may be of a mixed type, which the value alone does not tell.
func (a *Analyzer) ExactlyAs(v model.Value, t model.Type) Value {
	switch {
	case t.Kind == model.Record:
		fields := make([]Value, len(v.Items()))
		for i, field := range v.Items() {
			fields[i] = a.ExactlyAs(field, t.Procedure.Output(i).Expr.Type())
		}
		return recordOf(fields)
	case t.Kind == model.List:
		items := make([]Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = a.ExactlyAs(item, *t.Elem)
		}
		return listOf(unionOf(items), int64(len(items)), int64(len(items)))
	case t.Kind != model.Mixed:
		return a.Exactly(v)
	case v.Kind == model.Int:
		return mixedOf(a.Exactly(v), Value{}, Value{})
	case v.Kind == model.Text:
		return mixedOf(Value{}, a.Exactly(v), Value{})
	}
	return mixedOf(Value{}, Value{}, Between(0, 0))
}

// only returns the mixed values that are of one sort, or those that are not.
func (v Value) only(sort int, wanted bool) Value {
	parts := make([]Value, asEmpty+1)
	for i := range parts {
		if (i == sort) == wanted {
			parts[i] = v.Field(i)
		}
	}
	return mixedOf(parts...)
}

// is returns whether mixed values are of one sort.
func (v Value) is(sort int) Value {
	return truth(!v.only(sort, false).IsNever(), !v.only(sort, true).IsNever())
}

// unequal returns the mixed values of v that differ from some value of u.
func (v Value) unequal(u Value) Value {
	parts := make([]Value, len(v.parts))
	for i, part := range v.parts {
		parts[i] = part
		if u.only(i, false).IsNever() {
			parts[i] = part.compared(model.Ne, u.parts[i])
		}
	}
	return mixedOf(parts...)
}

func (w *walker) number(e *model.Unary, x Value) Value {
	if x.is(asNumber).CanBe(false) {
		w.mayFail(e, NotANumber, false)
	}
	if !w.learn(e.X, x.only(asNumber, true)) {
		return Value{}
	}
	return x.Field(asNumber)
}
