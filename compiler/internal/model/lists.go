package model

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Filter lists the items of List for which Test holds with the item in Slot, in order. It spends Cost for each, beforehand.
type Filter struct {
	Node
	List Expr
	Slot int
	Test Expr
	Cost int64
}

// ListOp works on a list as a whole. After its operands it spends a step for each item that they have.
//
//	Highest   the Y highest items, highest first; all if there are fewer, and none if Y is below 1
//	Lowest    likewise, lowest first
//	Nth       the item at position Y, from 1; it fails if there is none
//	Join      the items of List and then those of Y; it fails past MaxItems
//	Without   List, less the first like item for each item of Y
//	Beats     with both lists sorted highest first, at how many positions that both have List's item is the higher
//	Sets      the sizes of the groups of like items, largest first; there is no Y
//	Straight  the length of the longest run of Ints or enum values that follow one another; there is no Y
//
// Only Nth, Join and Without depend on the order of the items.
type ListOp struct {
	Node
	Op   Op
	List Expr
	Y    Expr // an Int, or a List of the same type; or nil
}

// Apply does the operation. It changes neither list.
func (e *ListOp) Apply(list, y Value) (Value, error) {
	items := list.Items()
	switch e.Op {
	case Highest:
		return ListValue(firstItems(falling(items), y.N)), nil
	case Lowest:
		return ListValue(firstItems(rising(items), y.N)), nil
	case Nth:
		if y.N < 1 || y.N > int64(len(items)) {
			return Value{}, Faultf(diag.RuleFailed, NoItem, len(items), y.N)
		}
		return items[y.N-1], nil
	case Join:
		if len(items)+len(y.Items()) > MaxItems {
			return Value{}, Faultf(diag.Limit, TooManyItems)
		}
		return ListValue(slices.Concat(items, y.Items())), nil
	case Without:
		return ListValue(without(items, y.Items())), nil
	case Beats:
		return IntValue(wins(falling(items), falling(y.Items()))), nil
	case Sets:
		return ListValue(falling(groupSizes(rising(items)))), nil
	case Straight:
		return IntValue(longestRun(rising(items))), nil
	}
	panic(UnknownNode(e))
}

func rising(items []Value) []Value {
	sorted := slices.Clone(items)
	slices.SortFunc(sorted, Compare)
	return sorted
}

func falling(items []Value) []Value {
	sorted := rising(items)
	slices.Reverse(sorted)
	return sorted
}

func firstItems(items []Value, n int64) []Value { return items[:min(max(n, 0), int64(len(items)))] }

func without(items, taken []Value) []Value {
	taken = rising(taken)
	used := make([]int, len(taken)) // at the first of each group of like items, how many of it have been matched
	kept := make([]Value, 0, len(items))
	for _, item := range items {
		first, found := slices.BinarySearchFunc(taken, item, Compare)
		if found && first+used[first] < len(taken) && Compare(taken[first+used[first]], item) == 0 {
			used[first]++
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}

func wins(a, b []Value) (count int64) {
	for i := range min(len(a), len(b)) {
		if Compare(a[i], b[i]) > 0 {
			count++
		}
	}
	return count
}

func groupSizes(sorted []Value) (sizes []Value) {
	for i, item := range sorted {
		if i == 0 || Compare(item, sorted[i-1]) != 0 {
			sizes = append(sizes, IntValue(0))
		}
		sizes[len(sizes)-1].N++
	}
	return sizes
}

func longestRun(sorted []Value) (longest int64) {
	var run int64
	for i, item := range sorted {
		switch {
		case i > 0 && item.N == sorted[i-1].N:
		case i > 0 && item.N-1 == sorted[i-1].N:
			run++
		default:
			run = 1
		}
		longest = max(longest, run)
	}
	return longest
}

// modulo returns the remainder that has the sign of y.
func modulo(x, y int64) (Value, error) {
	if y == 0 {
		return Value{}, Faultf(diag.RuleFailed, DivisionByZero)
	}
	rest := x % y
	if rest != 0 && (rest < 0) != (y < 0) {
		rest += y
	}
	return IntValue(rest), nil
}
