package present

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// exactly, in place of a number of decimal places, asks for fractions.
const exactly = -1

// largestPlainDenominator is the last that people still read as a fraction.
const largestPlainDenominator = 12

// placesFor chooses one way to spell all the fractions of a computed column, so that they line up.
// A mean is always a decimal.
func placesFor(column *model.Column, values []model.Value) int {
	plain, most := !strings.Contains(column.Formula, "mean("), 2
	needed := 0
	for _, v := range values {
		if v.Kind != model.Fraction {
			continue
		}
		switch {
		case v.IsWide() || 10%v.D != 0:
			needed = 2
		case v.D > 1:
			needed = max(needed, 1)
		}
		if size, _ := v.Rat().Float64(); size >= 100 || size <= -100 {
			most = 1
		}
		plain = plain && !v.IsWide() && v.D <= largestPlainDenominator
	}
	if plain {
		return exactly
	}
	return min(needed, most)
}
