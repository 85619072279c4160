package load

import (
	"iter"
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// rangeIndex tells which of some claims holds each number: the first that has it. It is made by coordinate compression:
// the numbers are cut wherever a range starts or ends, and each piece has one owner.
type rangeIndex struct {
	starts []int64 // of the pieces, rising from NoLow
	owners []int   // positions among the claims, or nobody
}

const nobody = -1

func newRangeIndex(claims [][]model.Range) rangeIndex {
	starts := []int64{model.NoLow}
	for _, claim := range claims {
		for _, r := range claim {
			starts = append(starts, r.Low)
			if r.High != model.NoHigh {
				starts = append(starts, r.High+1)
			}
		}
	}
	slices.Sort(starts)
	x := rangeIndex{starts: slices.Compact(starts)}
	x.owners = slices.Repeat([]int{nobody}, len(x.starts))
	for owner, claim := range slices.Backward(claims) {
		for _, r := range claim {
			for at := x.pieceOf(r.Low); at < len(x.starts) && x.starts[at] <= r.High; at++ {
				x.owners[at] = owner
			}
		}
	}
	return x
}

func (x rangeIndex) pieceOf(n int64) int {
	at, isStart := slices.BinarySearch(x.starts, n)
	if isStart {
		return at
	}
	return at - 1
}

// pieces yields the parts of some ranges, rising, each with its owner.
func (x rangeIndex) pieces(ranges []model.Range) iter.Seq2[model.Range, int] {
	return func(yield func(model.Range, int) bool) {
		for _, r := range model.Union(ranges) {
			for at := x.pieceOf(r.Low); at < len(x.starts) && x.starts[at] <= r.High; at++ {
				piece := model.Range{Low: max(r.Low, x.starts[at]), High: r.High}
				if at+1 < len(x.starts) {
					piece.High = min(r.High, x.starts[at+1]-1)
				}
				if !yield(piece, x.owners[at]) {
					return
				}
			}
		}
	}
}

// heldBy returns the part of some ranges that one owner holds, which may be nobody.
func (x rangeIndex) heldBy(owner int, ranges []model.Range) (held []model.Range) {
	for piece, holder := range x.pieces(ranges) {
		if holder == owner {
			held = append(held, piece)
		}
	}
	return model.Union(held)
}

// first returns the owner of the lowest number in some ranges that has one, or nobody.
func (x rangeIndex) first(ranges []model.Range) int {
	for _, owner := range x.pieces(ranges) {
		if owner != nobody {
			return owner
		}
	}
	return nobody
}

// sole returns the one owner of all of some ranges, or nobody.
func (x rangeIndex) sole(ranges []model.Range) int {
	owner := x.first(ranges)
	if !sameNumbers(x.heldBy(owner, ranges), ranges) {
		return nobody
	}
	return owner
}

func sameNumbers(a, b []model.Range) bool { return slices.Equal(model.Union(a), model.Union(b)) }
