package present

import (
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Key spells the key at a position on an axis, with the axis's sign and unit.
func Key(axis *model.Axis, i int) string { return keyWithUnit(axis, i, axis.Unit) }

func keyWithUnit(axis *model.Axis, i int, unit string) string {
	key := axis.Keys[i]
	style := rangeStyle{unit: unit, signed: axis.Signed, digits: key.Digits, wraps: axis.Kind == model.Rolled}
	switch {
	case !axis.IsNumeric():
		return Value(key.Value, axis.Type)
	case axis.Kind == model.Thresholds && key.Value.Kind == model.Fraction:
		return withUnit(Value(key.Value, axis.Type), unit)
	case axis.Kind == model.Thresholds:
		band := model.Range{Low: key.Value.N, High: model.NoHigh}
		if i+1 < len(axis.Keys) {
			band.High = axis.Keys[i+1].Value.N - 1
		}
		return style.text(band)
	}
	ranges := make([]string, len(key.Ranges))
	for i, r := range key.Ranges {
		ranges[i] = style.text(r)
	}
	return strings.Join(ranges, ", ")
}

// rangeStyle is how the numbers of a key are spelled.
type rangeStyle struct {
	unit   string
	signed bool
	digits int
	wraps  bool // 100 is 00, as on the dice
}

func (s rangeStyle) text(r model.Range) string {
	low, high := s.number(r.Low), s.number(r.High)
	hasSign := s.signed || r.Low < 0
	switch {
	case r.Low == model.NoLow && r.High == model.NoHigh:
		return "Any"
	case r.Low == r.High:
		return withUnit(low, s.unit)
	case r.Low == model.NoLow:
		return withUnit(high, s.unit) + " or less"
	case r.High == model.NoHigh && hasSign:
		return withUnit(low, s.unit) + " or more"
	case r.High == model.NoHigh && isWord(s.unit):
		return withUnit(low+"+", s.unit)
	case r.High == model.NoHigh:
		return withUnit(low, s.unit) + "+"
	case hasSign:
		return withUnit(low+" to "+high, s.unit)
	}
	return withUnit(low+"–"+high, s.unit)
}

func (s rangeStyle) number(n int64) string {
	if s.digits == 0 || n < 0 || s.signed {
		return integer(n, s.signed)
	}
	text := strconv.FormatInt(n, 10)
	if zeros := strings.Repeat("0", s.digits); s.wraps && text == "1"+zeros {
		return zeros
	}
	return padded(text, s.digits)
}

// axisHead names an axis, and returns the unit that is left for its keys.
func axisHead(axis *model.Axis, inMatrix bool) (head, unit string) {
	label := inline.Label(axis.Label)
	switch {
	case axis.Kind == model.Rolled && inMatrix && label != "":
		return label + " (" + Dice(axis.Dice) + ")", axis.Unit
	case axis.Kind == model.Rolled:
		return Dice(axis.Dice), axis.Unit
	case axis.Kind == model.Thresholds && axis.Type.Kind == model.Fraction:
		return label + " (at least)", axis.Unit
	}
	return headWithUnit(label, axis.Unit)
}

// headWithUnit says a unit once, in the heading, if it is a word. A symbol is small enough for each cell.
func headWithUnit(label, unit string) (head, left string) {
	if !isWord(unit) {
		return label, unit
	}
	unit = inline.Label(unit)
	if strings.EqualFold(label, unit) || strings.HasSuffix(label, "("+unit+")") {
		return label, ""
	}
	return label + " (" + unit + ")", ""
}
