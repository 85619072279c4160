package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// spellRanges spells ranges as a rulebook may, in words that no spreadsheet takes for a date.
func spellRanges(ranges ...model.Range) string {
	words := make([]string, len(ranges))
	for i, r := range ranges {
		low, high := strconv.FormatInt(r.Low, 10), strconv.FormatInt(r.High, 10)
		switch {
		case r.Low == r.High:
			words[i] = low
		case r.Low == model.NoLow && r.High == model.NoHigh:
			words[i] = "any"
		case r.Low == model.NoLow:
			words[i] = high + " or less"
		case r.High == model.NoHigh:
			words[i] = low + " or more"
		default:
			words[i] = low + " to " + high
		}
	}
	return strings.Join(words, ", ")
}

// rangesOf returns the whole numbers that the key at a position holds, or nil if it is of another type.
func rangesOf(axis *model.Axis, at int) []model.Range {
	if axis.Kind != model.Thresholds || axis.Type.Kind != model.Int {
		return axis.Keys[at].Ranges
	}
	band := model.Range{Low: axis.Keys[at].Value.N, High: model.NoHigh}
	if at == 0 && axis.OpenBelow {
		band.Low = model.NoLow
	}
	if at+1 < len(axis.Keys) {
		band.High = axis.Keys[at+1].Value.N - 1
	}
	return []model.Range{band}
}

// eachRow visits every row with its keys down, as spell gives them for the axis of each group. The order is that of the groups.
func eachRow[K any](table *model.Table, spell func(*model.Axis) []K, visit func(row int, keys []K)) {
	var walk func(index *model.Index, before []K)
	walk = func(index *model.Index, before []K) {
		before = slices.Grow(before, 1)
		for at, key := range spell(index.Axis) {
			if index.Next != nil {
				walk(index.Next[at], append(before, key))
			} else {
				visit(index.Rows[at], append(before, key))
			}
		}
	}
	walk(cmp.Or(table.Index, model.IndexOf(table.Key)), nil)
}
