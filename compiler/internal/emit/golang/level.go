package golang

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
)

// level is one key of a model.Index, in all the groups that the keys before it choose among.
type level struct {
	table  *model.Table
	groups []*model.Axis
	next   [][]int // by group and key: a group of the next level, or at the last a position in the table's array
}

func levelOf(t *model.Table, axis *model.Axis, next []int) level {
	return level{t, []*model.Axis{axis}, [][]int{next}}
}

func (g *generator) levelsOf(t *model.Table, index *model.Index) (levels []level) {
	slots := g.indexOf(t, t.Key).slotsByKey()
	for groups := []*model.Index{index}; groups != nil; {
		l := level{table: t}
		var below []*model.Index
		for _, group := range groups {
			next := make([]int, len(group.Axis.Keys))
			for at := range next {
				if group.Next == nil {
					next[at] = slots[group.Rows[at]]
				} else {
					next[at], below = len(below), append(below, group.Next[at])
				}
			}
			l.groups, l.next = append(l.groups, group.Axis), append(l.next, next)
		}
		levels, groups = append(levels, l), below
	}
	return levels
}

// levelUse is a level and a way to search it, for which arrays are declared once.
type levelUse struct {
	first             *model.Axis
	stretches, shifts bool
}

// levelArrays are the declarations that search a level. Each key is first made an int, its code.
type levelArrays struct {
	thresholds string // gives the code of a fraction: how many of all the groups' thresholds it reaches
	finder     string // by group: an array by code, or else sorted spans of codes
	isDense    bool
	low, high  int64  // the codes at the ends of the array, past which nothing changes
	hasGaps    bool   // some code finds nothing
	next       string // where a shift follows, the finder gives the position of the key, and this gives the rest
}

// searchLevel writes what a key leads to in a group, which is nil at the first level.
func (f *function) searchLevel(l level, group *value, s search, missing func()) *value {
	arrays := f.arraysFor(l, levelUse{l.groups[0], s.stretched && l.groups[0].IsNumeric(), s.shift != nil})
	if group == nil {
		group = f.integer(0)
	}
	if s.shift != nil {
		f.reusable(group, "group")
	}
	code := s.key
	switch l.groups[0].Type.Kind {
	case model.Bool:
		code = f.compose(precPrimary, "oneIf(%s)", code)
	case model.Fraction:
		code = f.compose(precAdd, "findThreshold(%s[:], %s) + 1", arrays.thresholds, code)
	case model.EnumKind:
		if !arrays.isDense {
			code = f.compose(precPrimary, "int(%s)", code)
		}
	case model.Int:
		if arrays.isDense {
			code = f.offset(arrays.low, arrays.high, code, code.Value)
		}
	}
	at := f.compose(precPrimary, "findSpan(%s[%s], %s)", arrays.finder, group, code)
	if arrays.isDense {
		at = f.compose(precPrimary, "%s[%s][%s]", arrays.finder, group, code)
	}
	if s.mayMiss && arrays.hasGaps {
		f.guard(test("%s < 0", f.store(at, f.local(privateName(l.groups[0].ID)+"At"))), missing)
	}
	if s.shift != nil {
		return f.compose(precPrimary, "shifted(%s[%s], int(%s), %s)", arrays.next, group, at, s.shift)
	}
	return at
}

func (f *function) arraysFor(l level, use levelUse) *levelArrays {
	if f.levels[use] != nil {
		return f.levels[use]
	}
	var out source
	arrays, stem := &levelArrays{}, privateName(l.table.ID+"_"+use.first.ID)
	thresholds := l.thresholds()
	if thresholds != nil {
		arrays.thresholds = f.global(stem + "Thresholds")
		out.printf("\nvar %s = [...]Fraction{", arrays.thresholds)
		writeWrapped(&out, "", len(thresholds), 10, func(i int) string { return f.element(thresholds[i], use.first.Type) })
		out.printf("\n")
	}
	spans := make([][]model.Span, len(l.groups))
	for i, axis := range l.groups {
		spans[i] = codeSpans(axis, thresholds, use.stretches)
		for j := 0; j < len(spans[i]) && !use.shifts; j++ {
			spans[i][j].Index = l.next[i][spans[i][j].Index]
		}
	}
	arrays.finder = f.global(stem + "Finder")
	arrays.measure(use.first, spans, len(thresholds))
	arrays.writeFinder(&out, spans)
	if use.shifts {
		arrays.next = f.global(stem + "Order")
		out.printf("\nvar %s = [...][]int32{\n", arrays.next)
		for _, next := range l.next {
			out.printf("{")
			writeWrapped(&out, "", len(next), 20, func(i int) string { return strconv.Itoa(next[i]) })
			out.printf(",\n")
		}
		out.printf("}\n")
	}
	f.levels[use], f.declarations = arrays, append(f.declarations, out.String())
	return arrays
}

// thresholds returns the fractions of all the groups, rising and each once; or nil for other keys.
func (l level) thresholds() (all []model.Value) {
	for _, axis := range l.groups {
		for i := 0; i < len(axis.Keys) && axis.Type.Kind == model.Fraction; i++ {
			all = append(all, axis.Keys[i].Value)
		}
	}
	slices.SortFunc(all, model.Compare)
	return slices.CompactFunc(all, func(a, b model.Value) bool { return model.Compare(a, b) == 0 })
}

// codeSpans returns the codes that find each key of a group, sorted, in a new slice.
func codeSpans(axis *model.Axis, thresholds []model.Value, stretches bool) (spans []model.Span) {
	switch {
	case axis.Type.Kind == model.Fraction:
		spans = thresholdSpans(axis, func(key model.Value) int64 {
			at, _ := slices.BinarySearchFunc(thresholds, key, model.Compare)
			return int64(at + 1)
		})
	case axis.Kind == model.Thresholds:
		spans = thresholdSpans(axis, func(key model.Value) int64 { return key.N })
	case axis.IsNumeric():
		spans = slices.Clone(axis.Spans)
	default:
		for at, key := range axis.Keys {
			code := key.Value.N
			if axis.Type.Kind == model.EnumKind {
				code++
			}
			spans = append(spans, model.Span{Range: model.Range{Low: code, High: code}, Index: at})
		}
		slices.SortFunc(spans, func(a, b model.Span) int { return int(a.Low - b.Low) })
	}
	for i := 0; i < len(spans) && stretches; i++ {
		spans[0].Low, spans[i].High = model.NoLow, model.NoHigh
		if i > 0 {
			spans[i-1].High = spans[i].Low - 1
		}
	}
	return spans
}

// measure chooses an array by code, if it would be small or not much larger than the spans.
func (a *levelArrays) measure(axis *model.Axis, spans [][]model.Span, thresholds int) {
	const smallArray, roomPerSpan = 1024, 8
	var ends []int64
	for _, span := range slices.Concat(spans...) {
		ends = append(ends, span.Low, span.High)
	}
	room := int64(max(smallArray, roomPerSpan*len(ends)/2) / len(spans))
	ends = slices.DeleteFunc(ends, func(end int64) bool { return end == model.NoLow || end == model.NoHigh })
	switch {
	case axis.Type.Kind == model.Bool:
		a.high = 1
	case axis.Type.Kind == model.EnumKind:
		a.high = int64(len(axis.Type.Enum.Values))
	case axis.Type.Kind == model.Fraction:
		a.high = int64(thresholds)
	case len(ends) > 0:
		a.low, a.high = slices.Min(ends)-1, slices.Max(ends)+1
	}
	width, fits := model.IntArithmetic(model.Sub, a.high, a.low)
	a.isDense = fits && width < room
}

func (a *levelArrays) writeFinder(out *source, spans [][]model.Span) {
	if !a.isDense {
		a.hasGaps = true
		out.printf("\nvar %s = [...][]keySpan{\n", a.finder)
		for _, group := range spans {
			out.printf("{")
			writeWrapped(out, "", len(group), 8, func(i int) string {
				return fmt.Sprintf("{%s, %s, %d}", endText(group[i].Low), endText(group[i].High), group[i].Index)
			})
			out.printf(",\n")
		}
		out.printf("}\n")
		return
	}
	width := int(a.high - a.low + 1)
	out.printf("\n// %s has, for each group, where each key from %d on leads, or -1.\nvar %[1]s = [...][%[3]d]int32{\n", a.finder, a.low, width)
	for _, group := range spans {
		out.printf("{")
		writeWrapped(out, "", width, 20, func(i int) string {
			code := a.low + int64(i)
			for len(group) > 0 && group[0].High < code {
				group = group[1:]
			}
			if len(group) == 0 || group[0].Low > code {
				a.hasGaps = true
				return "-1"
			}
			return strconv.Itoa(group[0].Index)
		})
		out.printf(",\n")
	}
	out.printf("}\n")
}
