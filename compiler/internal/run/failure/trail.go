package failure

import (
	"maps"
	"slices"
)

// trail is the dice that lead to a value. It is a tree whose branches are shared, and nil has no dice.
type trail struct {
	first, second *trail
	face          int // in a leaf, the position of the face on its die
	kind          trailKind
	step          int      // of an ofStep
	deferred      []*trail // of an ofCall: by step, some dice for each deferred one, in case nothing came to read it
}

type trailKind uint8

const (
	leaf   trailKind = iota
	joined           // first and then second
	ofStep           // first was thrown in a step of the innermost call, wherever it stands in the tree
	ofCall           // first has the steps of a call
)

func join(first, second *trail) *trail {
	switch {
	case first == nil:
		return second
	case second == nil:
		return first
	}
	return &trail{kind: joined, first: first, second: second}
}

func inStep(step int, dice *trail) *trail { return &trail{kind: ofStep, step: step, first: dice} }

// faces lists the dice in the order in which the interpreter throws them.
func (t *trail) faces() []int { return t.appendFaces(nil, nil) }

// appendFaces appends the dice, except for those of steps, which go to steps.
func (t *trail) appendFaces(faces []int, steps map[int][]int) []int {
	switch {
	case t == nil:
		return faces
	case t.kind == leaf:
		return append(faces, t.face)
	case t.kind == joined:
		return t.second.appendFaces(t.first.appendFaces(faces, steps), steps)
	case t.kind == ofStep:
		steps[t.step] = t.first.appendFaces(nil, steps)
		return faces
	}
	own := map[int][]int{}
	t.first.appendFaces(nil, own)
	for step, dice := range slices.Backward(t.deferred) {
		if _, wasRead := own[step]; !wasRead {
			dice.appendFaces(nil, own)
		}
	}
	for _, step := range slices.Sorted(maps.Keys(own)) {
		faces = append(faces, own[step]...)
	}
	return faces
}
