// Package spell writes numbers as a book prints them. Sheets use it for cells, and package check for the {= …} in text.
package spell

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Minus is the sign that sheets print.
const Minus = "−"

// Percent spells a share to one decimal place, as "36.1%". It gives 0% and 100% only where they are exact.
func Percent(p *big.Rat) string {
	if p.IsInt() {
		return WithMinus(new(big.Int).Mul(p.Num(), big.NewInt(100)).String()) + "%"
	}
	return PercentOf(p.Num(), p.Denom())
}

// PercentOf is Percent for a share that need not be in lowest terms, which are slow to find.
func PercentOf(part, whole *big.Int) string {
	order := part.Cmp(whole)
	switch text := Decimal(new(big.Int).Mul(part, big.NewInt(100)), whole, 1); {
	case part.Sign() == 0:
		return "0%"
	case order == 0:
		return "100%"
	case text == "0.0" && part.Sign() < 0:
		return ">" + Minus + "0.1%"
	case text == "0.0":
		return "<0.1%"
	case text == "100.0" && order < 0:
		return ">99.9%"
	default:
		return text + "%"
	}
}

// Decimal spells num/den to a number of places, rounding a half away from zero. den is above 0.
func Decimal(num, den *big.Int, places int) string {
	scaled := new(big.Int).Abs(num)
	for range places {
		scaled.Mul(scaled, big.NewInt(10))
	}
	scaled.Lsh(scaled, 1).Add(scaled, den).Quo(scaled, new(big.Int).Lsh(den, 1))
	digits := Padded(scaled.String(), places+1)
	if places > 0 {
		digits = digits[:len(digits)-places] + "." + digits[len(digits)-places:]
	}
	if num.Sign() < 0 && scaled.Sign() != 0 {
		return Minus + digits
	}
	return digits
}

// Padded puts zeros before digits, up to a width.
func Padded(digits string, width int) string {
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

// Integer spells a whole number, if signed with a plus before one above zero.
func Integer(n int64, signed bool) string {
	if signed && n > 0 {
		return "+" + strconv.FormatInt(n, 10)
	}
	return WithMinus(strconv.FormatInt(n, 10))
}

// WithMinus turns the hyphen before a number into a minus sign.
func WithMinus(number string) string {
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		return Minus + rest
	}
	return number
}

// Fraction spells a fraction exactly: as its author did, or else as "4½" or "7/12".
func Fraction(v model.Value) string {
	if v.S != "" {
		return WithMinus(strings.TrimSpace(v.S))
	}
	if text, ok := mixed(v); ok {
		return text
	}
	return WithMinus(v.Rat().RatString())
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
		return Integer(whole, false), true
	case glyph == "":
		return "", false
	case whole != 0:
		return Integer(whole, false) + glyph, true
	case rest < 0:
		return Minus + glyph, true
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
