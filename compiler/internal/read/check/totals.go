package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Totals returns what some dice can give, in order. It is nil if the text is not dice, or if that is not quick to tell.
func Totals(text string) []model.Range {
	const quick = 100_000
	c := newChecker(&model.Book{}, &model.Budget{Left: quick}, &diag.List{})
	if dice := c.diceIn(text, diag.Span{}); dice != nil {
		return c.totalsOf(dice, diag.Span{})
	}
	return nil
}
