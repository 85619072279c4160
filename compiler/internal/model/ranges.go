package model

import (
	"cmp"
	"slices"
)

// Union returns the numbers in ranges as the fewest ranges, rising.
func Union(ranges []Range) []Range {
	sorted := slices.Clone(ranges)
	slices.SortFunc(sorted, func(a, b Range) int { return cmp.Compare(a.Low, b.Low) })
	union := sorted[:0]
	for _, r := range sorted {
		if last := len(union) - 1; last >= 0 && (r.Low <= union[last].High || r.Low-1 == union[last].High) {
			union[last].High = max(union[last].High, r.High)
		} else {
			union = append(union, r)
		}
	}
	return union
}

// Subtract returns the numbers that are in ranges and not in cut, as the fewest ranges, rising.
func Subtract(ranges, cut []Range) (left []Range) {
	cut = Union(cut)
next:
	for _, r := range Union(ranges) {
		for ; len(cut) > 0 && cut[0].Low <= r.High; cut = cut[1:] {
			if cut[0].High < r.Low {
				continue
			}
			if cut[0].Low > r.Low {
				left = append(left, Range{r.Low, cut[0].Low - 1})
			}
			if cut[0].High >= r.High {
				continue next
			}
			r.Low = cut[0].High + 1
		}
		left = append(left, r)
	}
	return left
}
