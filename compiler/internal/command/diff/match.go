package diff

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// pair is something as it was and as it is.
type pair[T any] struct{ old, new T }

func both[T, U any](p pair[T], f func(T) U) pair[U] { return pair[U]{f(p.old), f(p.new)} }

func differs[T comparable](p pair[T]) bool { return p.old != p.new }

func (p pair[T]) sides() []T { return []T{p.old, p.new} }

// matching pairs the positions in two lists. Each side holds the position on the other, or none.
type matching pair[[]int]

const none = -1

func newMatching(oldCount, newCount int) matching {
	return matching{slices.Repeat([]int{none}, oldCount), slices.Repeat([]int{none}, newCount)}
}

// matchBy pairs the items of two lists that have the same name.
func matchBy[T any](lists pair[[]T], name func(T) string) matching {
	m := newMatching(len(lists.old), len(lists.new))
	m.add(both(lists, func(list []T) []string { return slice.Map(list, name) }))
	return m
}

// add pairs, in order, the positions that are not yet paired and have the same name.
func (m matching) add(names pair[[]string]) {
	waiting := map[string][]int{}
	for i, name := range names.old {
		if m.old[i] == none {
			waiting[name] = append(waiting[name], i)
		}
	}
	for j, name := range names.new {
		if queue := waiting[name]; m.new[j] == none && len(queue) > 0 {
			m.old[queue[0]], m.new[j], waiting[name] = j, queue[0], queue[1:]
		}
	}
}

// all returns every position in the new order, and then those that were removed.
func (m matching) all() (positions []pair[int]) {
	for j, i := range m.new {
		positions = append(positions, pair[int]{i, j})
	}
	for i, j := range m.old {
		if j == none {
			positions = append(positions, pair[int]{i, none})
		}
	}
	return positions
}

// common returns the positions that are on both sides, in the new order.
func (m matching) common() []pair[int] {
	return slices.DeleteFunc(m.all(), func(at pair[int]) bool { return at.old == none || at.new == none })
}

func (m matching) isWhole() bool {
	return !slices.Contains(m.old, none) && !slices.Contains(m.new, none)
}

func (m matching) reordered() bool {
	return !slices.IsSortedFunc(m.common(), func(a, b pair[int]) int { return a.old - b.old })
}

func pick[T any](lists pair[[]T], at pair[int]) pair[T] {
	return pair[T]{lists.old[at.old], lists.new[at.new]}
}
