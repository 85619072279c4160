package editor

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// A patch cannot give a list an order. What has no `after` stands as the base has it, with the additions last, and
// all else stands directly behind what its `after` names.

// ranked is a row or a member, as far as its place goes.
type ranked struct {
	name string
	// rank is its place if nothing had an `after`, or needsLeader.
	rank int
	// follow sets its `after`, or with "" takes that out.
	follow func(leader string)
}

const (
	firstAddition = 1 << 30
	lastAddition  = math.MaxInt32
	needsLeader   = -1 // a step that only its `after` puts into a loop
)

// reorder gives as few as it can an `after`: those outside the longest increasing subsequence that starts with the first.
func (c *change) reorder(it *subject, wanted []ranked) {
	if len(wanted) == 0 {
		return
	}
	if wanted[0].rank == needsLeader || it.own.Get("after") != nil || slices.ContainsFunc(wanted, func(one ranked) bool { return one.name == "" }) {
		c.refuseForm()
		return
	}
	length, previous, last := make([]int, len(wanted)), make([]int, len(wanted)), 0
	length[0] = 1
	for i := 1; i < len(wanted); i++ {
		for j := range i {
			if length[j] > 0 && wanted[j].rank < wanted[i].rank && length[j]+1 >= length[i] {
				length[i], previous[i] = length[j]+1, j
			}
		}
		if length[i] >= length[last] {
			last = i
		}
	}
	for i, one := range slices.Backward(wanted) {
		if i == last {
			one.follow("")
			last = previous[i]
		} else {
			one.follow(wanted[i-1].name)
		}
	}
}

func moved(all []ranked, from, to int) []ranked {
	one := all[from]
	return slices.Insert(slices.Delete(all, from, from+1), to, one)
}

// hasAfter reports whether a patch puts any one thing behind another.
func hasAfter(it *subject) (has bool) {
	walk(it.own, nil, func(_ *tree.Node, path edit.Path) { has = has || len(path) > 1 && path[len(path)-1] == "after" })
	return has
}

// renameMentions follows a new name in each `after` and `like` of a patch.
func (c *change) renameMentions(it *subject, old, fresh string) {
	walk(it.own, nil, func(node *tree.Node, path edit.Path) {
		if len(path) > 0 && (path[len(path)-1] == "after" || path[len(path)-1] == "like") && ident.WithSigns(node.String()) == ident.WithSigns(old) {
			c.set(it, path, toml.Quote(fresh))
		}
	})
}
