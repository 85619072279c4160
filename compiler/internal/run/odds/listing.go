package odds

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// restBelow is how rare the outcomes that are not listed must be together: less than one in so many.
const restBelow = 10_000

func holdsNumbers(t model.Type) bool {
	return t.IsNumber() || t.Kind == model.Record && slices.ContainsFunc(t.Procedure.Outputs, func(step int) bool {
		return holdsNumbers(t.Procedure.Steps[step].Expr.Type())
	})
}

// eachOpen visits the open numbers in a value, with the positions that lead to each.
func eachOpen(v model.Value, path []int, visit func(v model.Value, path []int)) {
	if isOpen(v) {
		visit(v, path)
	} else if v.Kind == model.Record || v.Kind == model.RowKind {
		for i, item := range v.Items() {
			eachOpen(item, append(path, i), visit)
		}
	}
}

// listing is a distribution whose outcomes have no end, as it is being cut short.
type listing struct {
	g       *Engine
	closed  []int         // positions of the outcomes that have no open number
	open    []model.Value // the other outcomes
	endless []direction
	reasons []*horizon
}

// direction is a number in the outcomes that runs on without end, upwards for a sign of 1.
type direction struct {
	path []int
	sign int
}

func (g *Engine) newListing(e model.Expr, d *dist) *listing {
	l := &listing{g: g}
	for i, v := range d.values {
		isClosed := true
		eachOpen(v, nil, func(v model.Value, path []int) {
			o, sign := g.asOpen(v), 1
			if o.low == nil && o.high == nil {
				g.stopOpen(o, e, 0)
			} else if o.low == nil {
				sign = -1
			}
			isClosed = false
			if !slices.ContainsFunc(l.endless, func(known direction) bool { return slices.Equal(known.path, path) && known.sign == sign }) {
				l.endless = append(l.endless, direction{slices.Clone(path), sign})
			}
			if !slices.Contains(l.reasons, o.horizon) {
				l.reasons = append(l.reasons, o.horizon)
			}
		})
		if isClosed {
			l.closed = append(l.closed, i)
		} else {
			l.open = append(l.open, v)
		}
	}
	return l
}

// covers reports whether an outcome with open numbers stands for, among others, one with none.
func (l *listing) covers(open, closed model.Value) bool {
	switch {
	case isOpen(open):
		o, n := l.g.asOpen(open), closed.Rat()
		l.g.spend(8)
		return (o.low == nil || o.low.Cmp(n) <= 0) && (o.high == nil || n.Cmp(o.high) <= 0)
	case open.Kind == model.Record:
		return slices.EqualFunc(open.Items(), closed.Items(), l.covers)
	}
	return model.Compare(open, closed) == 0
}

// distance returns how far out an outcome lies in the directions that have no end.
func (l *listing) distance(v model.Value) *big.Rat {
	var farthest *big.Rat
	for _, way := range l.endless {
		number := v
		for _, at := range way.path {
			number = number.Items()[at]
		}
		if out := new(big.Rat).Mul(number.Rat(), big.NewRat(int64(way.sign), 1)); farthest == nil || out.Cmp(farthest) > 0 {
			farthest = out
		}
	}
	return farthest
}

// cut returns the positions of the nearest outcomes, just enough for the rest to be rare, and the weight of that rest.
// An outcome that an open one covers has only some of its weight so far, and is never among them.
func (l *listing) cut(e model.Expr, d *dist) (listed []int, rest weight) {
	g := l.g
	g.spendEach(len(l.closed), int64(len(l.open))+20*int64(len(l.endless)))
	distances := make([]*big.Rat, len(d.values))
	for _, at := range l.closed {
		if !slices.ContainsFunc(l.open, func(open model.Value) bool { return l.covers(open, d.values[at]) }) {
			listed, distances[at] = append(listed, at), l.distance(d.values[at])
		}
	}
	slices.SortFunc(listed, func(a, b int) int { return distances[a].Cmp(distances[b]) })
	rest = d.total
	for i, at := range listed {
		rest = g.minus(rest, d.weights[at])
		isLastAsNear := i+1 == len(listed) || distances[listed[i+1]].Cmp(distances[at]) > 0
		if isLastAsNear && g.times(rest, ways(restBelow)).int().Cmp(d.total.int()) < 0 {
			return slices.Sorted(slices.Values(listed[:i+1])), rest
		}
	}
	panic(stop{&tooOpen{fault: model.Locate(model.Faultf(diag.Limit, endlessNumber, l.reasons[0].name), e.Origin(), ""), horizons: l.reasons, short: 1}})
}

// closeRows gives a row whose key is open the nearest number for a key. It is one result, whichever number found it.
func (g *Engine) closeRows(v model.Value) model.Value {
	switch {
	case v.Kind == model.Record:
		g.spend(int64(len(v.Items())))
		return model.RecordValue(slice.Map(v.Items(), g.closeRows))
	case v.Kind != model.RowKind || !isOpen(v.Key()):
		return v
	}
	o := g.asOpen(v.Key())
	key := model.RatValue(cmp.Or(o.low, o.high, new(big.Rat)))
	if key.D == 1 {
		key = model.IntValue(key.N)
	}
	return model.RowValue(int(v.N), key)
}

// publishListed is publish for a distribution whose outcomes may have no end.
func (g *Engine) publishListed(e model.Expr, d *dist) *Dist {
	if len(g.opens.all) == 0 {
		return g.publish(d)
	}
	d = g.each(d, g.closeRows)
	l := g.newListing(e, d)
	if l.open == nil {
		return g.publish(d)
	}
	positions, rest := l.cut(e, d)
	listed := &dist{total: d.total}
	for _, at := range positions {
		listed.values, listed.weights = append(listed.values, d.values[at]), append(listed.weights, d.weights[at])
	}
	result := g.publish(listed)
	var below weight
	for i, v := range d.values {
		if i < positions[0] || isOpen(v) && g.asOpen(v).low == nil {
			below = g.plus(below, d.weights[i])
		}
	}
	result.Rest, result.RestBelow = rest.int(), below.int()
	if d.values[0].Kind == model.Record {
		for field := range d.values[0].Items() {
			result.fields = append(result.fields, g.publishListed(e, g.each(d, func(v model.Value) model.Value { return v.Items()[field] })))
		}
	} else if isOpen(d.highest()) && !slices.ContainsFunc(l.open, func(v model.Value) bool { return g.asOpen(v).mean == nil }) {
		result.mean = g.exactMean(e, d).Rat()
	}
	return result
}
