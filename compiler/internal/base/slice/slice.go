// Package slice holds what the standard package slices lacks.
package slice

// Map returns what convert makes of each item. The result is never nil, so JSON writes it as a list.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
