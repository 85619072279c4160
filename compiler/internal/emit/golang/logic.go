package golang

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// comparison is how a comparing operator is written, and its relatives.
type comparison struct {
	symbol            string
	opposite, swapped model.Op
}

func comparisonOf(op model.Op) comparison {
	return [...]comparison{
		model.Eq: {"==", model.Ne, model.Eq},
		model.Ne: {"!=", model.Eq, model.Ne},
		model.Lt: {"<", model.Ge, model.Gt},
		model.Le: {"<=", model.Gt, model.Ge},
		model.Gt: {">", model.Le, model.Lt},
		model.Ge: {">=", model.Lt, model.Le},
	}[op]
}

func (g *generator) boolean(b bool) *value {
	return g.constant(model.BoolValue(b), model.Type{Kind: model.Bool})
}

func (f *function) compare(op model.Op, x, y *value) *value {
	if x.constant != nil && y.constant != nil {
		result, _ := (&model.Binary{Op: op}).Apply(*x.constant, *y.constant)
		return f.boolean(result.IsTrue())
	}
	if x.constant != nil {
		op, x, y = comparisonOf(op).swapped, y, x
	}
	if x.kind == model.Mixed && y.constant != nil && y.constant.Kind == model.Text {
		x, y = f.compose(precPrimary, "%s.Word", x.as(precPrimary)), f.constant(*y.constant, model.Type{Kind: model.Text})
	}
	if x.kind == model.Bool && y.constant != nil {
		if y.constant.IsTrue() == (op == model.Eq) {
			return x
		}
		return f.not(x)
	}
	if x.kind == model.Int && y.constant != nil && isAlwaysDecided(op, y.Low) {
		f.discard(x)
		return f.boolean(op == model.Le || op == model.Ge)
	}
	f.tellApart(x, y)
	isEquality := op == model.Eq || op == model.Ne
	if x.kind == model.Fraction && !isEquality {
		x.text, y.text = cmp.Or(x.unreduced, x.text), cmp.Or(y.unreduced, y.text)
		x, y = f.compose(precPrimary, "%s.Cmp(%s)", x.as(precPrimary), y), f.integer(0)
	}
	left, right, how := x.as(precAdd), y.as(precAdd), comparisonOf(op)
	v := f.compose(precCompare, "%s %s %s", left, how.symbol, right)
	v.kind, v.negation = model.Bool, left.String()+" "+comparisonOf(how.opposite).symbol+" "+right.String()
	if isEquality && y.constant != nil {
		v.subject = x.text + how.symbol
	}
	return v
}

// isAlwaysDecided reports whether comparing with n gives the same for every int, which linters object to.
func isAlwaysDecided(op model.Op, n int64) bool {
	return n == math.MinInt64 && (op == model.Lt || op == model.Ge) || n == math.MaxInt64 && (op == model.Gt || op == model.Le)
}

func (f *function) not(x *value) *value {
	if x.constant != nil {
		return f.boolean(!x.constant.IsTrue())
	}
	v := f.compose(precUnary, "!%s", x.as(precPrimary))
	v.kind = model.Bool
	switch {
	case x.negation == "":
		v.negation = x.as(precPrimary).String()
	case x.prec == precCompare:
		v.text, v.prec, v.negation, v.subject = x.negation, precCompare, x.text, oppositeSubject(x.subject)
	default:
		v.text, v.prec = x.negation, precPrimary
	}
	return v
}

func oppositeSubject(subject string) string {
	if subject == "" {
		return ""
	}
	stem, symbol := subject[:len(subject)-2], subject[len(subject)-2:]
	if symbol == "==" {
		return stem + "!="
	}
	return stem + "=="
}

// logic does And or Or.
func (f *function) logic(e *model.Binary) *value {
	goOn := e.Op == model.And // the value of the left side for which the right side counts
	x := f.expr(e.X)
	if x.constant != nil {
		if x.constant.IsTrue() == goOn {
			return f.expr(e.Y)
		}
		return x
	}
	var y *value
	right := f.nested(func() { y = f.expr(e.Y) })
	if len(right.lines) == 0 {
		f.pending = append(f.pending, right.pending...)
		return f.chain(e.Op, x, y)
	}
	result := f.store(x, f.local("holds"))
	f.resume(right, func() { f.assign(result.text, y) })
	if goOn {
		f.statement("if %s {", result)
	} else {
		f.statement("if !%s {", result)
	}
	f.closeWith(right)
	f.silence(result.text)
	return result
}

// chain joins two conditions with && or ||.
func (f *function) chain(op model.Op, x, y *value) *value {
	prec, symbol := precAnd, "&&"
	if op == model.Or {
		prec, symbol = precOr, "||"
	}
	if y.constant != nil && y.constant.IsTrue() == (op == model.And) {
		return x
	}
	if slices.ContainsFunc(x.termsIn(prec), func(term string) bool { return slices.Contains(y.termsIn(prec), term) }) {
		f.storeBefore(x, y)
	}
	const longLine = 90
	gap := " "
	if len(x.text)-strings.LastIndexByte(x.text, '\n')+len(y.text) > longLine {
		gap = "\n"
	}
	v := f.compose(prec, "%s %s%s%s", x.as(prec), symbol, gap, y.as(prec))
	v.kind, v.terms = model.Bool, slices.Concat(x.termsIn(prec), y.termsIn(prec))
	return v
}

// storeBefore puts x in a variable, and leaves y, which only x's value may let run, where it is.
func (f *function) storeBefore(x, y *value) {
	if y.rolls {
		f.pending = f.pending[:len(f.pending)-1]
		defer func() { f.pending = append(f.pending, y) }()
	}
	f.store(x, f.local("holds"))
}

// termsIn lists what vet would object to seeing twice in one chain: a condition, or the
// subject of "a == 1 && a == 2" or "a != 1 || a != 2".
func (v *value) termsIn(chain precedence) []string {
	switch suspect := map[precedence]string{precAnd: "==", precOr: "!="}[chain]; {
	case v.prec == chain:
		return v.terms
	case v.subject != "" && v.subject[len(v.subject)-2:] == suspect:
		return []string{v.text, v.subject}
	}
	return []string{v.text}
}
