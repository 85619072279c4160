package golang

import (
	"math"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/model"
)

// keyIndex is how a key finds its position in a table's array.
type keyIndex struct {
	*model.Axis
	isAcross bool
	method   indexMethod
	name     string // of the array that the method reads

	// The rest is for int keys.
	spans     []model.Span
	low, high int64 // the ends of the spans, which may be open
	// first and last are the keys past which nothing changes.
	first, last int64
	hasGaps     bool
}

type indexMethod uint8

const (
	byValue     indexMethod = iota // an enum value or a bool is its own position
	byOffset                       // each key has a position of its own, in order
	byArray                        // an array has the position for each key
	bySpans                        // a binary search
	byFractions                    // a binary search of thresholds
	asWritten                      // the rows have no key, or several, which levels search
)

func rolledAxes(t *model.Table) (rolled []*model.Axis) {
	for _, axis := range t.Axes() {
		if axis.Kind == model.Rolled {
			rolled = append(rolled, axis)
		}
	}
	return rolled
}

// indexOf returns the index of a table's Key or Across.
func (g *generator) indexOf(t *model.Table, axis *model.Axis) *keyIndex {
	if x := g.axes[axis]; x != nil {
		return x
	}
	x := &keyIndex{Axis: axis, isAcross: axis == t.Across, name: g.names.tables[t].indexes[axis]}
	switch {
	case axis.Kind == model.Plain || t.Outer != nil && !x.isAcross:
		x.method = asWritten
	case axis.Type.Kind == model.Fraction:
		x.method = byFractions
	case axis.IsNumeric():
		x.measure(g.hasSmallRows(t))
	}
	g.axes[axis] = x
	return x
}

// hasSmallRows reports whether a table's rows may be written once for each key, which saves a step in finding them.
func (g *generator) hasSmallRows(t *model.Table) bool {
	const fewCells = 20
	hasText := slices.ContainsFunc(t.Columns, func(c *model.Column) bool { return c.Type.Kind == model.Text || c.Wide })
	return !hasText && !g.texts.targets[t] && len(t.Rows) <= fewCells && len(t.Rows[0].Cells) <= fewCells
}

func (x *keyIndex) measure(mayRepeat bool) {
	x.spans = x.Spans
	if x.Kind == model.Thresholds {
		x.spans = thresholdSpans(x.Axis, func(key model.Value) int64 { return key.N })
	}
	lowest, highest := x.spans[0], x.spans[len(x.spans)-1]
	x.low, x.high, x.first, x.last = lowest.Low, highest.High, lowest.Low, highest.High
	if x.low == model.NoLow {
		x.first = min(lowest.High, max(highest.Low, 0))
	}
	if x.high == model.NoHigh {
		x.last = max(highest.Low, x.first)
	}
	inOrder := true
	for i, span := range x.spans {
		x.hasGaps = x.hasGaps || i > 0 && span.Low != x.spans[i-1].High+1
		inOrder = inOrder && span.Index == i
	}
	// An array is worth its room if it is small, or not much larger than the spans.
	const fewKeys, smallArray, roomPerSpan = 20, 256, 8
	width, fits := model.IntArithmetic(model.Sub, x.last, x.first)
	switch spans := int64(len(x.spans)); {
	case x.first == math.MinInt64 || !fits:
		x.method = bySpans
	case !x.hasGaps && (inOrder && width == spans-1 || mayRepeat && width < fewKeys):
		x.method = byOffset
	case width < max(smallArray, roomPerSpan*spans):
		x.method = byArray
	default:
		x.method = bySpans
	}
}

// thresholdSpans returns the ints that find each threshold, given the lowest for each.
func thresholdSpans(axis *model.Axis, lowest func(model.Value) int64) []model.Span {
	spans := make([]model.Span, len(axis.Keys))
	for i, key := range axis.Keys {
		spans[i] = model.Span{Range: model.Range{Low: lowest(key.Value), High: model.NoHigh}, Index: i}
		if i > 0 {
			spans[i-1].High = spans[i].Low - 1
		}
	}
	if axis.OpenBelow {
		spans[0].Low = model.NoLow
	}
	return spans
}

// slot is a position in a table's array.
type slot struct {
	at   int    // in Keys
	text string // the keys that find it
}

// slots lists the positions of the array, in order.
func (x *keyIndex) slots() []slot {
	slots := make([]slot, 0, len(x.Keys))
	switch x.method {
	case byValue:
		for _, at := range x.ByValue {
			slots = append(slots, slot{at, keyText(x.Axis, at)})
		}
	case byOffset:
		for offset := range x.last - x.first + 1 {
			keys := model.Range{Low: x.first + offset, High: x.first + offset}
			at, _ := x.Find(model.IntValue(keys.Low))
			if keys.Low == x.first {
				keys.Low = x.low
			}
			if keys.High == x.last {
				keys.High = x.high
			}
			slots = append(slots, slot{at, rangeText(keys)})
		}
	default:
		for at := range x.Keys {
			slots = append(slots, slot{at, keyText(x.Axis, at)})
		}
	}
	return slots
}

// slotsByKey returns, for each of the Keys, a position in the table's array that it has.
func (x *keyIndex) slotsByKey() []int {
	byKey := make([]int, len(x.Keys))
	for i, slot := range x.slots() {
		byKey[slot.at] = i
		if x.method == byValue && x.Type.Kind == model.EnumKind && !x.isAcross {
			byKey[slot.at]++ // past the zero row
		}
	}
	return byKey
}

// writeIndex declares the array that the index reads, if there is one.
func (g *generator) writeIndex(out *source, x *keyIndex) {
	switch x.method {
	case byArray:
		out.printf("\n// %s has the position for each key from %d on.\nvar %s = [...]%s{", x.name, x.first, x.name, signedType(len(x.Keys)))
		writeWrapped(out, "", int(x.last-x.first+1), 20, func(i int) string {
			at, found := x.Find(model.IntValue(x.first + int64(i)))
			if !found {
				at = -1
			}
			return strconv.Itoa(at)
		})
		out.printf("\n")
	case bySpans:
		out.printf("\nvar %s = [...]keySpan{\n", x.name)
		for _, span := range x.spans {
			out.printf("\t{%s, %s, %d},\n", endText(span.Low), endText(span.High), span.Index)
		}
		out.printf("}\n")
	case byFractions:
		out.printf("\nvar %s = [...]Fraction{", x.name)
		writeWrapped(out, "", len(x.Keys), 20, func(i int) string { return g.element(x.Keys[i].Value, x.Type) })
		out.printf("\n")
	}
}

func endText(end int64) string {
	switch end {
	case model.NoLow:
		return "math.MinInt"
	case model.NoHigh:
		return "math.MaxInt"
	}
	return strconv.FormatInt(end, 10)
}

func signedType(largest int) string {
	switch {
	case largest <= math.MaxInt8:
		return "int8"
	case largest <= math.MaxInt16:
		return "int16"
	}
	return "int32"
}
