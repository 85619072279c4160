package present

import (
	"math/big"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
)

const minus = spell.Minus

// Percent spells a share to one decimal place, as "36.1%".
func Percent(p *big.Rat) string { return spell.Percent(p) }

// PercentOf is Percent for a share that need not be in lowest terms.
func PercentOf(part, whole *big.Int) string { return spell.PercentOf(part, whole) }

func decimal(num, den *big.Int, places int) string { return spell.Decimal(num, den, places) }
func padded(digits string, width int) string       { return spell.Padded(digits, width) }
func integer(n int64, signed bool) string          { return spell.Integer(n, signed) }
func withMinus(number string) string               { return spell.WithMinus(number) }
func fraction(v model.Value) string                { return spell.Fraction(v) }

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
