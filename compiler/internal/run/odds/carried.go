package odds

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// What the text of a loop shows about the numbers that it carries.

// tallyVersions returns the slots of a carried number that the loop only adds to and never otherwise reads, or else nil.
func tallyVersions(e *model.Loop, field int) []int {
	body := e.Body
	versions, inner := []int{field}, map[int]int{} // by the slot of a loop inside, its field that is this tally
	reads := func(e model.Expr) (found bool) {
		if e != nil {
			model.Walk(e, func(e model.Expr) {
				local, ok := e.(*model.Local)
				found = found || ok && slices.Contains(versions, local.Slot)
			})
		}
		return found
	}
	var adds func(e model.Expr) bool
	adds = func(e model.Expr) bool {
		switch e := e.(type) {
		case *model.Local:
			return e.Slot == versions[len(versions)-1]
		case *model.If:
			return !reads(e.Cond) && adds(e.Then) && adds(e.Else)
		case *model.Binary:
			return (e.Op == model.Add || e.Op == model.Sub) && adds(e.X) && !reads(e.Y) || e.Op == model.Add && adds(e.Y) && !reads(e.X)
		case *model.Field:
			loop, ok := e.X.(*model.Local)
			return ok && e.Index > 0 && inner[loop.Slot] == e.Index
		}
		return false
	}
	if !body.Inputs[field].Type.IsNumber() || reads(e.Until) {
		return nil
	}
	for i, step := range body.Steps {
		loop := model.LoopOf(step)
		switch {
		case loop != nil && reads(loop):
			at := slices.IndexFunc(loop.Args, reads)
			if reads(loop.Times) || at >= len(loop.Body.Outputs) || tallyVersions(loop, at) == nil {
				return nil
			}
			inner[body.SlotOf(i)] = at
		case step.ID == body.Inputs[field].ID && adds(step.Expr):
			versions = append(versions, body.SlotOf(i))
		case step.ID == body.Inputs[field].ID || reads(step.Expr):
			return nil
		}
	}
	return versions
}

// periodOf returns after how many rounds a step such as mod(rounds, 3) comes round again.
func periodOf(e *model.Loop) int64 {
	const longest = 1000
	period := int64(1)
	note := func(e model.Expr) {
		if mod, ok := e.(*model.Binary); ok && mod.Op == model.Mod {
			if by, ok := mod.Y.(*model.Const); ok && by.Value.N > 0 && by.Value.N <= longest {
				if next := period * model.FractionValue(period, by.Value.N).D; next <= longest {
					period = next
				}
			}
		}
	}
	if e.ReadsCount {
		e.Body.Walk(note)
		if e.Until != nil {
			model.Walk(e.Until, note)
		}
	}
	return period
}
