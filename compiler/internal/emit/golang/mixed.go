package golang

import (
	"fmt"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// mixed does Mix, IsNumber or Number.
func (f *function) mixed(e *model.Unary, x *value) *value {
	switch e.Op {
	case model.Mix:
		return f.compose(precLiteral, "%s{Number: %s, IsNumber: true}", f.goType(e.Typ), x)
	case model.IsNumber:
		return f.compose(precPrimary, "%s.IsNumber", x.as(precPrimary))
	}
	if f.facts.CanFail(e, bounds.NotANumber) {
		if !x.isCheap() || x.constant != nil {
			f.store(x, f.local("cell"))
		}
		f.guard(test("!%s.IsNumber", x), func() {
			f.failIf(test(`%s.Word == ""`, x), model.NoNumber)
			f.fail(model.NotANumber, f.compose(precPrimary, "%s.Word", x))
		})
	}
	return f.compose(precPrimary, "%s.Number", x.as(precPrimary))
}

func (g *generator) mixedLiteral(v model.Value) string {
	switch name := g.names.yielded["Mixed"]; v.Kind {
	case model.Int:
		return fmt.Sprintf("%s{Number: %d, IsNumber: true}", name, v.N)
	case model.Text:
		return fmt.Sprintf("%s{Word: %q}", name, v.S)
	default:
		return name + "{}"
	}
}
