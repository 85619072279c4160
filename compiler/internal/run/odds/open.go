package odds

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// openKind is the kind of a value that stands for endlessly many numbers. Its N is a position in Engine.opens, and it
// sorts after every number. Only callers of valueOpen and rollOpen ever meet one, but any Record or row may hold one.
const openKind model.Kind = math.MaxUint8

// open is what is known of such a number.
type open struct {
	low, high *big.Rat // nil for no end, as at least one is
	mean      *big.Rat // given all else that is known on this path; nil if it is not known
	stride    int64    // if above 0, it is low and some multiple of this
	horizon   *horizon
}

// opens numbers them, so that equal ones merge.
type opens struct {
	all     []*open
	numbers map[openKey]int64
}

type openKey struct {
	figures string
	stride  int64
	horizon *horizon
}

func isOpen(v model.Value) bool { return v.Kind == openKind }

// largestOpen is as large as the figures of an open number may be, for no roll to take it past 64 bits.
const largestOpen = math.MaxInt64 / model.RollSteps

func (g *Engine) newOpen(o open) model.Value {
	key := openKey{stride: o.stride, horizon: o.horizon}
	for _, r := range [...]*big.Rat{o.low, o.high, o.mean} {
		key.figures += ","
		if r != nil {
			if r.Num().BitLen()-r.Denom().BitLen() >= bits.Len64(largestOpen)-2 {
				panic(stop{model.Faultf(diag.Limit, endlessNumber, o.horizon.name)})
			}
			g.spend(20 + 4*divideSteps(int64(r.Denom().BitLen())/64))
			key.figures += r.Num().Text(16) + "/" + r.Denom().Text(16)
		}
	}
	number, isKnown := g.opens.numbers[key]
	if !isKnown {
		g.keep(2, int64(len(key.figures))+8*bigBytes)
		if g.opens.numbers == nil {
			g.opens.numbers = map[openKey]int64{}
		}
		number = int64(len(g.opens.all))
		g.opens.numbers[key], g.opens.all = number, append(g.opens.all, &o)
	}
	return model.Value{Kind: openKind, N: number}
}

// asOpen describes any number as an open one is described.
func (g *Engine) asOpen(v model.Value) *open {
	if isOpen(v) {
		return g.opens.all[v.N]
	}
	r := v.Rat()
	return &open{low: r, high: r, mean: r}
}

func (g *Engine) refuseOpen(v model.Value, e model.Expr) {
	if isOpen(v) {
		g.stopOpen(g.asOpen(v), e, 0)
	}
}

// both applies an operation to two figures, and is nil if either is.
func both(op func(z, x, y *big.Rat) *big.Rat, x, y *big.Rat) *big.Rat {
	if x == nil || y == nil {
		return nil
	}
	return op(new(big.Rat), x, y)
}

func (o *open) plus(other *open) *open {
	add := (*big.Rat).Add
	sum := &open{low: both(add, o.low, other.low), high: both(add, o.high, other.high), mean: both(add, o.mean, other.mean), horizon: o.horizon}
	switch {
	case o.horizon == nil:
		sum.horizon, sum.stride = other.horizon, other.stride
	case other.horizon == nil:
		sum.stride = o.stride
	case other.horizon.inRound:
		sum.horizon = other.horizon
	}
	return sum
}

// times needs a factor that is not 0.
func (o *open) times(factor *big.Rat) *open {
	mul := (*big.Rat).Mul
	product := &open{low: both(mul, o.low, factor), high: both(mul, o.high, factor), mean: both(mul, o.mean, factor), horizon: o.horizon}
	if factor.Sign() < 0 {
		product.low, product.high = product.high, product.low
	}
	return product
}

func (o *open) negated() *open { return o.times(big.NewRat(-1, 1)) }

// sign returns the sign of all the numbers that o stands for, and stops if they have no one sign.
func (g *Engine) sign(o *open, e model.Expr, zeroCountsAs int) int {
	switch {
	case o.low != nil && (o.low.Sign() > 0 || o.low.Sign() == 0 && zeroCountsAs > 0):
		return 1
	case o.high != nil && (o.high.Sign() < 0 || o.high.Sign() == 0 && zeroCountsAs < 0):
		return -1
	}
	g.stopOpen(o, e, shortfall(cmp.Or(o.low, o.high)))
	return 0
}

// shortfall guesses how far a horizon must move for an end of an open number to pass 0. It is 0 if there is no end.
func shortfall(end *big.Rat) int64 {
	const most = 1 << 10
	if end == nil {
		return 0
	}
	distance, _ := new(big.Rat).Abs(end).Float64()
	return int64(min(distance, most)) + 1
}

func (g *Engine) binaryOpen(e model.Expr, op model.Op, x, y model.Value) model.Value {
	if op == model.In {
		found := slices.ContainsFunc(y.Items(), func(item model.Value) bool { return g.binaryOpen(e, model.Eq, x, item).IsTrue() })
		return model.BoolValue(found)
	}
	if op == model.Shift {
		g.refuseOpen(y, e)
	}
	a, b := g.asOpen(x), g.asOpen(y)
	switch {
	case op == model.Add:
		return g.newOpen(*a.plus(b))
	case op == model.Sub:
		return g.newOpen(*a.plus(b.negated()))
	case op == model.Mul && !isOpen(x):
		return g.binaryOpen(e, op, y, x)
	case op == model.Min || op == model.Max:
		if (g.sign(a.plus(b.negated()), e, 0) > 0) == (op == model.Max) {
			return x
		}
		return y
	case isComparison(op):
		zeroCountsAs := map[model.Op]int{model.Ge: 1, model.Lt: 1, model.Le: -1, model.Gt: -1}[op]
		sign := g.sign(a.plus(b.negated()), e, zeroCountsAs)
		return g.binary(&model.Binary{Op: op}, model.IntValue(int64(sign)), model.IntValue(0))
	}
	g.refuseOpen(y, e)
	switch {
	case b.mean.Sign() == 0: // as any number would, it gives 0 or a fault
		result, err := (&model.Binary{Op: op}).Apply(y, y)
		stopOn(err, e)
		return result
	case op == model.Mul:
		return g.newOpen(*a.times(b.mean))
	case op == model.Div:
		return g.newOpen(*a.times(new(big.Rat).Inv(b.mean)))
	case a.stride == 0 || a.stride%y.N != 0:
		g.refuseOpen(x, e)
	}
	return g.binary(&model.Binary{Op: model.Mod}, model.IntValue(a.low.Num().Int64()), y)
}

func (g *Engine) unaryOpen(e *model.Unary, x model.Value) model.Value {
	o := g.asOpen(x)
	switch {
	case e.Op == model.Neg || e.Op == model.Abs && g.sign(o, e, 1) < 0:
		return g.newOpen(*o.negated())
	case e.Op == model.Floor || e.Op == model.Ceil:
		round := func(end *big.Rat) *big.Rat {
			if end == nil {
				return nil
			}
			return g.unary(e, model.RatValue(end)).Rat()
		}
		return g.newOpen(open{low: round(o.low), high: round(o.high), horizon: o.horizon})
	case e.Op == model.Mix:
		g.refuseOpen(x, e)
	}
	return x
}

// keyFor returns a key as it is, or for an open one a number that finds on an axis what all of its numbers do.
func (g *Engine) keyFor(e model.Expr, axis *model.Axis, key model.Value, stretches bool) model.Value {
	if !isOpen(key) {
		return key
	}
	number := func(end *big.Rat, otherwise int64) model.Value {
		v := model.RatValue(cmp.Or(end, big.NewRat(otherwise, 1)))
		if axis.Type.Kind == model.Int {
			return model.IntValue(v.N)
		}
		return v
	}
	o := g.asOpen(key)
	low, high := number(o.low, -math.MaxInt64), number(o.high, math.MaxInt64)
	isOne := false
	switch last := len(axis.Spans) - 1; {
	case axis.Kind == model.Thresholds:
		first, found := axis.Find(low)
		other, _ := axis.Find(high)
		isOne = found && first == other
	case o.high == nil:
		isOne = low.N >= axis.Spans[last].Low && (stretches || axis.Spans[last].High == model.NoHigh)
	default:
		isOne = high.N <= axis.Spans[0].High && (stretches || axis.Spans[0].Low == model.NoLow)
	}
	if !isOne {
		g.stopOpen(o, e, min(shortfall(cmp.Or(o.low, o.high)), 1))
	}
	return low
}

// foundBy gives a row back the open key that another stood in for.
func foundBy(found, key model.Value) model.Value {
	if isOpen(key) && found.Kind == model.RowKind {
		return model.RowValue(int(found.N), key)
	}
	return found
}

// exactMean is mean for a distribution that may have open numbers.
func (g *Engine) exactMean(e model.Expr, d *dist) model.Value {
	if !isOpen(d.highest()) {
		return g.mean(d)
	}
	known := *d
	known.values = slices.Clone(d.values)
	for i, v := range d.values {
		if o := g.asOpen(v); o.mean == nil {
			g.stopOpen(o, e, 0)
		} else if isOpen(v) {
			known.values[i] = model.RatValue(o.mean)
		}
	}
	return g.mean(&known)
}
