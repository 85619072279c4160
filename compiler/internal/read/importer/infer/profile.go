package infer

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// profile is what a run of keys has in common.
type profile struct {
	ranges, others int // the keys that are ranges; those that are botched or words
	steps          int // how many follow the one before, either up or down
	near           int // how many do so, or are ranges that miss by little
	rises          int // how many lie wholly above the one before
	falls          int
	wide           bool  // some key is more than one number
	widest         int64 // the most numbers that a closed key holds
	opens          int   // how many keys hold all above a number, or all below, as the one before does
	dates          int
	first, last    key
	model.Range                // all of them
	ends           model.Range // the same, with an open range counted as the number it names
}

// profileOf also settles what only a key's neighbours can tell: the meaning of 00, of a date, and of words beside a number.
func profileOf(keys []key) profile {
	var p profile
	turnAround(keys)
	openEnds(keys)
	for i := range keys {
		k := &keys[i]
		if !k.isRange() {
			if k.kind == botched || k.kind == word {
				p.others++
			}
			continue
		}
		if p.ranges > 0 {
			p.settle(k)
		}
		p.add(*k)
	}
	return p
}

// turnAround accepts ranges such as 20-18 in a table that has several, and none the usual way round.
func turnAround(keys []key) {
	first := slices.IndexFunc(keys, isBackwards)
	if first < 0 || !slices.ContainsFunc(keys[first+1:], isBackwards) ||
		slices.ContainsFunc(keys, func(k key) bool { return k.isRange() && 0 <= k.Low && k.Low < k.High && k.High != model.NoHigh }) {
		return
	}
	for i := range keys {
		if keys[i].backwards {
			keys[i].kind, keys[i].backwards = number, false
		}
	}
}

func isBackwards(k key) bool { return k.backwards }

// openEnds reads a number with words beside it as an open range, if it lies past the others in the first or last row.
// Words that other rows have too are a unit.
func openEnds(keys []key) {
	last := len(keys) - 1
	words := func(k key) string { return strings.Trim(k.Plain, "0123456789 ") }
	if last < 1 || !keys[0].worded && !keys[last].worded || words(keys[0]) == words(keys[last]) ||
		slices.ContainsFunc(keys[1:last], func(k key) bool { return k.worded }) {
		return
	}
	for _, at := range [][3]int{{0, 1, last}, {last, last - 1, 0}} {
		k, beside, far := &keys[at[0]], keys[at[1]], keys[at[2]]
		switch n := k.Low; {
		case !k.worded || !beside.isRange() && !beside.worded:
			continue
		case n <= beside.Low && beside.Low <= far.Low && n < far.Low || n == far.Low && n < far.High && last == 1:
			k.Range = model.Range{Low: model.NoLow, High: min(n, beside.Low-1)} // "under 3" stands above 3-5
		case n >= beside.High && beside.High >= far.High:
			k.Range = model.Range{Low: max(n, beside.High+1), High: model.NoHigh}
		default:
			continue
		}
		k.kind, k.worded, k.spelling, k.mark = number, false, syntax.FormatRange(k.Range), "("+k.Plain+")"
	}
}

func (p *profile) settle(k *key) {
	if top := int64(10); k.isZero() && len(k.spelling) <= 3 && p.last.Low >= p.first.Low && p.last.High > 0 {
		for range len(k.spelling) - 1 {
			top *= 10
		}
		if p.High < top && p.High >= top/2 {
			k.Range = model.Range{Low: top, High: top}
		}
	}
	if p.High < 1000 {
		readSerial(k)
	}
}

func (p *profile) add(k key) {
	ends := k.Range
	if ends.Low == model.NoLow {
		ends.Low = ends.High
	} else if ends.High == model.NoHigh {
		ends.High = ends.Low
	}
	p.ranges, p.widest = p.ranges+1, max(p.widest, ends.High-ends.Low+1)
	if p.ranges == 1 {
		p.first, p.Range, p.ends = k, k.Range, ends
	} else {
		const slip = 3
		step := k.follows(p.last) || p.last.follows(k)
		ranged := k.Low > p.last.Low && (k.Low != k.High || p.last.Low != p.last.High)
		p.steps += count(step)
		p.near += count(step || ranged && k.Low-slip <= p.last.High && k.Low+slip > p.last.High+1)
		p.opens += count(k.High == model.NoHigh && p.last.High == model.NoHigh || k.Low == model.NoLow && p.last.Low == model.NoLow)
		p.rises += count(k.Low > p.last.High)
		p.falls += count(k.High < p.last.Low)
	}
	p.last, p.wide, p.dates = k, p.wide || k.Low != k.High, p.dates+count(k.kind == date)
	p.Range = model.Range{Low: min(p.Low, k.Low), High: max(p.High, k.High)}
	p.ends = model.Range{Low: min(p.ends.Low, ends.Low), High: max(p.ends.High, ends.High)}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// numeric reports whether most keys are ranges.
func (p profile) numeric() bool { return p.ranges > p.others }

// chained reports whether the keys mostly run on from one another, as a table's do even with a few faults.
func (p profile) chained() bool { return p.ranges > 0 && 2*p.near >= p.ranges-1 }

// sorted reports whether the keys only rise, or only fall.
func (p profile) sorted() bool { return p.ranges > 0 && max(p.rises, p.falls) == p.ranges-1 }

// targets reports whether the keys are numbers to beat, such as 5+, 7+ and 9+, and so not the rows of one roll.
func (p profile) targets() bool { return p.opens > 0 && 2*p.opens >= p.ranges }

func (p profile) orderly() bool { return p.numeric() && !p.targets() && (p.chained() || p.sorted()) }
