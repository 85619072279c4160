package golang_test

import (
	"fmt"
	"hash/fnv"
	"io"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// witness words each step as the driver words what an observer is told.
type witness struct {
	told  io.Writer
	dice  [][][2]int64 // by depth, the sides and faces since the last step
	round []int64      // by depth
}

func (w *witness) Threw(*model.Throw, int, int64)              {}
func (w *witness) Chanced(int, int, bool)                      {}
func (w *witness) RolledOn(*model.Table, []int64, model.Value) {}
func (w *witness) Drew(*model.Strip, []int64, int)             {}

func (w *witness) Entered(*model.Procedure, []model.Value) {
	w.BeganRound(nil, w.round[len(w.round)-1])
}

func (w *witness) BeganRound(_ *model.Loop, round int64) {
	w.dice, w.round = append(w.dice, nil), append(w.round, round)
}

func (w *witness) Left() { w.dice, w.round = w.dice[:len(w.dice)-1], w.round[:len(w.round)-1] }

func (w *witness) Stepped(step *model.Step, v model.Value) {
	depth := len(w.dice) - 1
	if model.LoopOf(step) != nil {
		v = v.Items()[model.CountField]
	}
	fmt.Fprintln(w.told, step.ID, depth-1, w.round[depth], w.dice[depth], describe(v, step.Expr.Type()))
	w.dice[depth] = nil
}

// observed gives the outcome of a call, and a hash of its steps.
func observed(call *model.Call, r eval.Roller) string {
	told := fnv.New32()
	w, machine := &witness{told, [][][2]int64{nil}, []int64{0}}, eval.New(r)
	machine.Witness = w
	machine.Throw = func(die model.Die) (int, error) {
		face, depth := r.IntN(die.Sides), len(w.dice)-1
		w.dice[depth] = append(w.dice[depth], [2]int64{int64(die.Sides), die.Face(face)})
		return face, nil
	}
	result, err := machine.Run(model.Program{Expr: call})
	return fmt.Sprintf("%s | steps #%x", outcome(result, err, call.Typ), told.Sum32())
}
