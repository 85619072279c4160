package present

import (
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Key spells the key at a position on an axis, with the axis's sign and unit. Of a table with several keys,
// it takes the axis of a group, from the table's Index.
func (s Speller) Key(axis *model.Axis, i int) string {
	return s.keyStyle(axis, axis.Unit).key(axis, i).String()
}

// keyStyle is how the keys of an axis are spelled.
type keyStyle struct {
	Speller
	unit            string
	signed, grouped bool
	wraps           bool // 100 is 00, as on the dice
	digits          int
}

func (s Speller) keyStyle(axis *model.Axis, unit string) keyStyle {
	return keyStyle{Speller: s, unit: unit, signed: axis.Signed, grouped: axis.Grouped, wraps: axis.Kind == model.Rolled}
}

func (s keyStyle) key(axis *model.Axis, i int) doc.Text {
	key := axis.Keys[i]
	s.digits = int(key.Digits)
	switch {
	case axis.Kind == model.Plain:
		return nil
	case key.Value.Kind == model.EnumKind:
		return inline.Name(axis.Type.Enum.Values[key.Value.N].Label)
	case !axis.IsNumeric():
		return doc.Plain(s.Value(key.Value, axis.Type))
	case axis.Kind == model.Thresholds && key.Value.Kind == model.Fraction:
		return doc.Plain(s.ratio(axis, i))
	case axis.Kind == model.Thresholds:
		return doc.Plain(s.text(bandOf(axis, i)))
	}
	ranges := make([]string, len(key.Ranges))
	for i, r := range key.Ranges {
		ranges[i] = s.text(r)
	}
	return doc.Plain(strings.Join(ranges, ", "))
}

// bandOf returns the whole numbers that a threshold holds.
func bandOf(axis *model.Axis, i int) model.Range {
	band := model.Range{Low: axis.Keys[i].Value.N, High: model.NoHigh}
	if i+1 < len(axis.Keys) && axis.Keys[i+1].Value.N >= band.Low {
		band.High = axis.Keys[i+1].Value.N - 1
	}
	if i == 0 && axis.OpenBelow {
		band.Low = model.NoLow
	}
	return band
}

// ratio spells a threshold that is a fraction, open where it was written so.
func (s keyStyle) ratio(axis *model.Axis, i int) string {
	value, last := axis.Keys[i].Value, len(axis.Keys)-1
	text := withUnit(s.Value(value, axis.Type), s.unit)
	switch {
	case i == 0 && axis.OpenBelow && last > 0 && model.Compare(value, axis.Keys[1].Value) == 0:
		return "<" + text
	case i == 0 && axis.OpenBelow:
		return s.word("or_less", "n", text)
	case i == last && axis.OpenAbove:
		return text + "+"
	}
	return text
}

func (s keyStyle) text(r model.Range) string {
	low, high := s.number(r.Low), s.number(r.High)
	hasSign := s.signed || r.Low < 0
	switch {
	case r.Low == model.NoLow && r.High == model.NoHigh:
		return s.word("any")
	case r.Low == r.High:
		return withUnit(low, s.unit)
	case r.Low == model.NoLow:
		return s.word("or_less", "n", withUnit(high, s.unit))
	case r.High == model.NoHigh && hasSign:
		return s.word("or_more", "n", withUnit(low, s.unit))
	case r.High == model.NoHigh && isWord(s.unit):
		return withUnit(low+"+", s.unit)
	case r.High == model.NoHigh:
		return withUnit(low, s.unit) + "+"
	case hasSign:
		return s.word("from_to", "low", low, "high", withUnit(high, s.unit))
	}
	return withUnit(low+"–"+high, s.unit)
}

func (s keyStyle) number(n int64) string {
	if s.digits == 0 || n < 0 || s.signed || s.grouped {
		return s.integer(n, s.signed, s.grouped)
	}
	text := strconv.FormatInt(n, 10)
	if zeros := strings.Repeat("0", s.digits); s.wraps && text == "1"+zeros {
		return zeros
	}
	return spell.Padded(text, s.digits)
}

// typeset sets a name that is only a range, such as "7-9", as a range is set.
func typeset(name doc.Text) doc.Text {
	if len(name) != 1 {
		return name
	}
	low, high, _ := strings.Cut(name[0].Text, "-")
	if high == "" || strings.Trim(low+high, "0123456789") != "" {
		return name
	}
	if low == "" {
		return doc.Plain(spell.Minus + high)
	}
	return doc.Plain(low + "–" + high)
}

// axisHead names an axis, and returns the unit that is left for its keys. The dice alone name the only key of a table.
func (s Speller) axisHead(axis *model.Axis, onlyKey bool) (head, unit string) {
	label := inline.Label(axis.Label)
	switch {
	case axis.Kind == model.Rolled && !onlyKey && label != "":
		return label + " (" + s.Dice(axis.Dice) + ")", axis.Unit
	case axis.Kind == model.Rolled:
		return s.Dice(axis.Dice), axis.Unit
	case axis.Kind == model.Thresholds && axis.Type.Kind == model.Fraction && !axis.OpenAbove && !axis.OpenBelow:
		return s.word("at_least", "name", label), axis.Unit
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
