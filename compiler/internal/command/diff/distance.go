package diff

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

const (
	mostPerOutput     = 3
	mostWithoutInputs = 8
)

// finding is a shift that is not yet put in words.
type finding struct {
	output    int // none for a fault
	positions []int
	changed   int // how many optional inputs are not at their defaults

	value    model.Value
	typ      model.Type
	identity string // of the value, if it is not a number
	atLeast  bool
	chances  pair[*big.Rat]
	dists    pair[*odds.Dist]
	faults   pair[error]
	size     *big.Rat
}

// faultSize ranks a new fault above a mended one, and both above any shift in the odds.
func faultSize(faults pair[error]) *big.Rat {
	if faults.new != nil {
		return big.NewRat(3, 1)
	}
	return big.NewRat(2, 1)
}

func distance(p pair[*big.Rat]) *big.Rat {
	d := new(big.Rat).Sub(p.new, p.old)
	return d.Abs(d)
}

// gap is the difference between two chances, over the common denominator of their distributions.
func gap(dists pair[*odds.Dist], weights pair[*big.Int]) *big.Int {
	d := new(big.Int).Mul(weights.old, dists.new.Total)
	return d.Abs(d.Sub(d, new(big.Int).Mul(weights.new, dists.old.Total)))
}

func (f finding) weighing(dists pair[*odds.Dist], weights pair[*big.Int]) finding {
	f.dists, f.chances = dists, pair[*big.Rat]{dists.old.Share(weights.old), dists.new.Share(weights.new)}
	f.size = distance(f.chances)
	return f
}

// measure returns the shifts between two distributions, which is none if and only if they are equal.
func measure(dists pair[*odds.Dist], types pair[model.Type]) []finding {
	if types.old.IsNumber() && types.new.IsNumber() && dists.old.Mean() != nil && dists.new.Mean() != nil {
		return measureNumbers(dists)
	}
	var values []finding
	weights := map[string]*pair[*big.Int]{}
	collect := func(d *odds.Dist, t model.Type, side func(*pair[*big.Int]) *big.Int) {
		for _, outcome := range d.Outcomes {
			identity := valueIdentity(outcome.Value, t)
			if weights[identity] == nil {
				weights[identity] = &pair[*big.Int]{new(big.Int), new(big.Int)}
				values = append(values, finding{value: outcome.Value, typ: t, identity: identity})
			}
			sum := side(weights[identity])
			sum.Add(sum, outcome.Weight)
		}
	}
	collect(dists.new, types.new, func(w *pair[*big.Int]) *big.Int { return w.new })
	collect(dists.old, types.old, func(w *pair[*big.Int]) *big.Int { return w.old })
	var findings []finding
	for _, f := range values {
		isRestOfTrue := f.value.Kind == model.Bool && !f.value.IsTrue() && len(values) == 2 && weights["true"] != nil
		w := *weights[f.identity]
		mayBeUnlisted := w.old.Sign() == 0 && dists.old.Rest != nil || w.new.Sign() == 0 && dists.new.Rest != nil
		if !isRestOfTrue && !mayBeUnlisted && gap(dists, w).Sign() != 0 {
			findings = append(findings, f.weighing(dists, w))
		}
	}
	return findings
}

// measureNumbers finds the N whose chance of "N or more" has shifted most: the Kolmogorov–Smirnov distance.
func measureNumbers(dists pair[*odds.Dist]) []finding {
	var findings []finding
	rest := both(dists, func(d *odds.Dist) []odds.Outcome { return d.Outcomes })
	above := both(dists, func(d *odds.Dist) *big.Int { return d.Total })
	var best finding
	var bestAbove pair[*big.Int]
	widest := new(big.Int)
	for len(rest.old) > 0 || len(rest.new) > 0 {
		if len(rest.old) == 0 && dists.old.Rest != nil || len(rest.new) == 0 && dists.new.Rest != nil {
			break // the outcomes go on, unlisted
		}
		order := len(rest.new) - len(rest.old)
		if len(rest.old) > 0 && len(rest.new) > 0 {
			order = compareNumbers(rest.old[0].Value, rest.new[0].Value)
		}
		next := rest.old
		if order > 0 {
			next = rest.new
		}
		if width := gap(dists, above); width.Cmp(widest) > 0 {
			widest, bestAbove, best = width, above, finding{value: next[0].Value, typ: model.Type{Kind: next[0].Value.Kind}, atLeast: true}
		}
		if order <= 0 {
			above.old, rest.old = new(big.Int).Sub(above.old, rest.old[0].Weight), rest.old[1:]
		}
		if order >= 0 {
			above.new, rest.new = new(big.Int).Sub(above.new, rest.new[0].Weight), rest.new[1:]
		}
	}
	if best.atLeast {
		findings = append(findings, best.weighing(dists, bestAbove))
	}
	return findings
}

func compareNumbers(a, b model.Value) int {
	if a.Kind != b.Kind {
		return a.Rat().Cmp(b.Rat())
	}
	return model.Compare(a, b)
}

func (f finding) means() pair[*big.Rat] { return both(f.dists, (*odds.Dist).Mean) }

// outranks orders findings from the largest shift, and then from the simplest case.
func outranks(a, b finding) int {
	order := b.size.Cmp(a.size)
	if order == 0 && a.atLeast && b.atLeast {
		order = distance(b.means()).Cmp(distance(a.means()))
	}
	return cmp.Or(order, a.changed-b.changed)
}

// repeats reports whether two findings have the same chances, whatever their inputs and output.
func (f finding) repeats(other finding) bool {
	same := func(a, b pair[*big.Rat]) bool { return a.old.Cmp(b.old) == 0 && a.new.Cmp(b.new) == 0 }
	if f.output == none || other.output == none {
		return f.output == other.output && f.size.Cmp(other.size) == 0 && f.fault() == other.fault()
	}
	return same(f.chances, other.chances) && (!f.atLeast || other.atLeast && same(f.means(), other.means()))
}

func (f finding) fault() string { return cmp.Or(f.faults.new, f.faults.old).Error() }

// largest keeps the largest findings of each output, with no two alike.
type largest struct {
	most     int
	byOutput [][]finding // faults first
}

func (l *largest) offer(f finding) {
	for len(l.byOutput) <= f.output+1 {
		l.byOutput = append(l.byOutput, nil)
	}
	kept := l.byOutput[f.output+1]
	if len(kept) == l.most && outranks(f, kept[l.most-1]) >= 0 {
		return
	}
	twin := slices.IndexFunc(kept, func(k finding) bool { return k.identity == f.identity && k.repeats(f) })
	switch {
	case twin < 0:
		kept = append(kept, f)
	case f.changed < kept[twin].changed:
		kept[twin] = f
	}
	slices.SortStableFunc(kept, outranks)
	l.byOutput[f.output+1] = kept[:min(len(kept), l.most)]
}

// ranked returns the findings, starting with the output that shifted most. When a row's range moves, every column
// of its table shifts alike; if once is set, such a shift is listed for the first column only.
func (l *largest) ranked(once bool) (all []finding) {
	var groups [][]finding
	for _, group := range l.byOutput {
		if once {
			earlier := slices.Concat(groups...)
			group = slices.DeleteFunc(group, func(f finding) bool { return slices.ContainsFunc(earlier, f.repeats) })
		}
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	slices.SortStableFunc(groups, func(a, b []finding) int { return b[0].size.Cmp(a[0].size) })
	return slices.Concat(groups...)
}
