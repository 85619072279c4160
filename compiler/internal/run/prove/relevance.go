package prove

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// dependence tells which inputs bear on each node of a procedure. It is a backward slice over whole steps.
type dependence struct {
	stepOf   map[model.Expr]int
	inputsOf [][]bool // by slot, and then by input
	p        *model.Procedure
}

func dependenceOf(p *model.Procedure) dependence {
	d := dependence{stepOf: map[model.Expr]int{}, inputsOf: make([][]bool, len(p.Inputs)+len(p.Steps)), p: p}
	for slot := range d.inputsOf {
		d.inputsOf[slot] = make([]bool, len(p.Inputs))
		if slot < len(p.Inputs) {
			d.inputsOf[slot][slot] = true
		}
	}
	for i, step := range p.Steps {
		own := p.SlotOf(i)
		(&model.Procedure{Steps: []*model.Step{step}}).Walk(func(e model.Expr) { d.stepOf[e] = i })
		model.Walk(step.Expr, func(e model.Expr) {
			if local, ok := e.(*model.Local); ok && local.Slot < own {
				include(d.inputsOf[own], d.inputsOf[local.Slot])
			}
		})
	}
	return d
}

func include(set, more []bool) {
	for i := range set {
		set[i] = set[i] || more[i]
	}
}

// place returns the procedure's own node that is, or leads to, a failure; or nil.
func (d dependence) place(f bounds.Failure) model.Expr {
	node := f.Node
	if f.Via != nil {
		node = f.Via
	}
	if _, isOwn := d.stepOf[node]; !isOwn {
		return nil
	}
	return node
}

// inputs returns, by position, whether each input bears on any of some failures.
func (d dependence) inputs(failures []bounds.Failure) []bool {
	bears := make([]bool, len(d.p.Inputs))
	for _, f := range failures {
		node := d.place(f)
		if node == nil {
			return slices.Repeat([]bool{true}, len(bears))
		}
		include(bears, d.inputsOf[d.p.SlotOf(d.stepOf[node])])
	}
	return bears
}

// readsOrder reports whether a procedure may tell two orders of the same items apart.
func readsOrder(p *model.Procedure) (reads bool) {
	model.WalkThrough(&model.Call{Procedure: p}, func(e model.Expr) {
		op, ok := e.(*model.ListOp)
		reads = reads || ok && op.Op == model.Nth
	})
	return reads
}
