package present

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

const minus = "−"

// Percent spells a share to one decimal place, as "36.1%". It gives 0% and 100% only where they are exact.
func Percent(p *big.Rat) string {
	if p.IsInt() {
		return withMinus(new(big.Int).Mul(p.Num(), big.NewInt(100)).String()) + "%"
	}
	return PercentOf(p.Num(), p.Denom())
}

// PercentOf is Percent for a share that need not be in lowest terms, which are slow to find.
func PercentOf(part, whole *big.Int) string {
	order := part.Cmp(whole)
	switch text := decimal(new(big.Int).Mul(part, big.NewInt(100)), whole, 1); {
	case part.Sign() == 0:
		return "0%"
	case order == 0:
		return "100%"
	case text == "0.0" && part.Sign() < 0:
		return ">" + minus + "0.1%"
	case text == "0.0":
		return "<0.1%"
	case text == "100.0" && order < 0:
		return ">99.9%"
	default:
		return text + "%"
	}
}

// decimal spells num/den to a number of places, rounding a half away from zero. den is above 0.
func decimal(num, den *big.Int, places int) string {
	scaled := new(big.Int).Abs(num)
	for range places {
		scaled.Mul(scaled, big.NewInt(10))
	}
	scaled.Lsh(scaled, 1).Add(scaled, den).Quo(scaled, new(big.Int).Lsh(den, 1))
	digits := padded(scaled.String(), places+1)
	if places > 0 {
		digits = digits[:len(digits)-places] + "." + digits[len(digits)-places:]
	}
	if num.Sign() < 0 && scaled.Sign() != 0 {
		return minus + digits
	}
	return digits
}

func padded(digits string, width int) string {
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

func integer(n int64, signed bool) string {
	if signed && n > 0 {
		return "+" + strconv.FormatInt(n, 10)
	}
	return withMinus(strconv.FormatInt(n, 10))
}

func withMinus(number string) string {
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		return minus + rest
	}
	return number
}

// fraction spells a fraction exactly: as its author did, or else as "4½" or "7/12".
func fraction(v model.Value) string {
	if v.S != "" {
		return withMinus(strings.TrimSpace(v.S))
	}
	if text, ok := mixed(v); ok {
		return text
	}
	return withMinus(v.Rat().RatString())
}

// mixed spells a whole number, or one with a fraction that fonts have as one character.
func mixed(v model.Value) (text string, ok bool) {
	if v.IsWide() {
		return "", false
	}
	whole, rest := v.N/v.D, v.N%v.D
	glyph := glyphOf(max(rest, -rest), v.D)
	switch {
	case rest == 0:
		return integer(whole, false), true
	case glyph == "":
		return "", false
	case whole != 0:
		return integer(whole, false) + glyph, true
	case rest < 0:
		return minus + glyph, true
	}
	return glyph, true
}

// glyphOf takes a proper fraction in lowest terms.
func glyphOf(num, den int64) string {
	switch den {
	case 2:
		return "½"
	case 3:
		return [...]string{1: "⅓", 2: "⅔"}[num]
	case 4:
		return [...]string{1: "¼", 3: "¾"}[num]
	case 8:
		return [...]string{1: "⅛", 3: "⅜", 5: "⅝", 7: "⅞"}[num]
	}
	return ""
}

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
