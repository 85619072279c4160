package chain

import "slices"

// Parts returns the strongly connected parts, each before those that it leads to. A part starts with the state by which
// the search entered it. This is Tarjan's algorithm, with a stack of its own since a chain can be very long.
func (c Chain) Parts() (parts [][]int) {
	type visit struct{ state, edge, openAt int }
	const closed = int(^uint(0) >> 1)
	var path []visit
	var open []int             // the states whose part is not yet complete
	low := make([]int, len(c)) // the earliest position in open that a state is known to reach, from 1
	members := make([]int, 0, len(c))
	enter := func(state int) {
		open = append(open, state)
		low[state] = len(open)
		path = append(path, visit{state: state, openAt: len(open)})
	}
	for root := range c {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			if edges := c[v.state].Edges; v.edge < len(edges) {
				if to := edges[v.edge].To; low[to] == 0 {
					enter(to)
				} else {
					low[v.state] = min(low[v.state], low[to])
					v.edge++
				}
				continue
			}
			if low[v.state] == v.openAt {
				from := len(members)
				members, open = append(members, open[v.openAt-1:]...), open[:v.openAt-1]
				parts = append(parts, slices.Clip(members[from:]))
				for _, state := range members[from:] {
					low[state] = closed
				}
			}
			path = path[:len(path)-1]
		}
	}
	slices.Reverse(parts)
	return parts
}

// IsCycle reports whether a strongly connected part can be gone round: it is not a lone state with no edge to itself.
func (c Chain) IsCycle(part []int) bool {
	return len(part) > 1 || slices.ContainsFunc(c[part[0]].Edges, func(e Edge) bool { return e.To == part[0] })
}

// PartOf returns, for each state, the position of its part.
func (c Chain) PartOf(parts [][]int) []int {
	numbers := make([]int, len(c))
	for number, part := range parts {
		for _, state := range part {
			numbers[state] = number
		}
	}
	return numbers
}
