package golang_test

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

func (ts *trials) enum(enum *model.Enum, functions golang.Functions) {
	t := model.Type{Kind: model.EnumKind, Enum: enum}
	ts.addFixed(functions.All, nil, false, describe(model.ListValue(everyValue(t)), model.ListOf(t)))
	for _, value := range enum.Values {
		spellings := []string{value.ID, value.Label}
		for _, other := range []string{" " + strings.ToUpper(value.Label) + "!", norm.NFD.String(value.Label)} {
			if ident.Of(other) == value.ID {
				spellings = append(spellings, other)
			}
		}
		for _, spelling := range spellings {
			ts.addFixed(functions.Parse, []string{jsonString(spelling)}, false, strconv.Quote(value.ID))
		}
	}
}

func everyValue(t model.Type) (values []model.Value) {
	if t.Kind == model.Bool {
		return []model.Value{model.BoolValue(false), model.BoolValue(true)}
	}
	for i := range t.Enum.Values {
		values = append(values, model.EnumAt(i))
	}
	return values
}

// keysOf returns every key of an axis (of a long range, those near its ends), and numbers around and far from them.
func keysOf(axis *model.Axis, few bool) (keys []model.Value) {
	if !axis.IsNumeric() {
		return everyValue(axis.Type)
	}
	if axis.Type.Kind == model.Fraction {
		for _, key := range axis.Keys {
			for nudge := int64(-1); nudge <= 1; nudge++ {
				keys = append(keys, model.FractionValue(key.Value.N*1000+nudge, key.Value.D*1000))
			}
		}
		return append(keys, model.FractionValue(math.MinInt64, 1), model.FractionValue(math.MaxInt64, 1))
	}
	ends, reach := []int64{math.MinInt64, math.MaxInt64, 0}, int64(50)
	if few {
		reach = 1
	}
	for _, key := range axis.Keys {
		ends = append(ends, key.Value.N)
		for _, r := range key.Ranges {
			ends = append(ends, r.Low, r.High)
		}
	}
	var numbers []int64
	for _, end := range ends {
		for step := -reach; step <= reach; step++ {
			if n, fits := model.IntArithmetic(model.Add, end, step); fits && (end > math.MinInt64 && end < math.MaxInt64 || step*step < 2) {
				numbers = append(numbers, n)
			}
		}
	}
	slices.Sort(numbers)
	for _, n := range slices.Compact(numbers) {
		keys = append(keys, model.IntValue(n))
	}
	return keys
}

func foundType(t *model.Table) model.Type {
	if t.Across != nil {
		return t.Columns[0].Type
	}
	return model.Type{Kind: model.RowKind, Table: t}
}

func finding(v model.Value, err error, t *model.Table) string {
	if err != nil {
		return "not found"
	}
	return describe(v, foundType(t))
}

// pickOf returns a lookup by constant keys, one for each axis.
func pickOf(t *model.Table, keys []model.Value) *model.Pick {
	e := &model.Pick{Table: t, Index: cmp.Or(t.Index, model.IndexOf(t.Key)), Across: t.Across}
	for i, axis := range t.Axes() {
		e.Keys = append(e.Keys, model.PickKey{Axis: i, Value: literal(keys[i], axis.Type)})
	}
	return e
}

// lookups tries every choice of keys that starts with some. Of several numbers, it tries only those beside the ends of ranges.
func (ts *trials) lookups(t *model.Table, function string, keys []model.Value, args []string) {
	if function == "" {
		return
	}
	if axes := t.Axes(); len(keys) < len(axes) {
		for _, key := range keysOf(axes[len(keys)], len(axes) > 2) {
			ts.lookups(t, function, append(keys, key), append(args, describe(key, axes[len(keys)].Type)))
		}
		return
	}
	found, err := pickOf(t, keys).Apply(keys)
	ts.addFixed(function, args, err == nil, finding(found, err, t))
}

func (ts *trials) noteDice(t *model.Table) {
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if cell.Value.Kind == model.DiceKind {
				ts.dice = append(ts.dice, cell.Value)
			}
		}
	}
}

func (ts *trials) rolls(t *model.Table, functions golang.Functions) {
	if functions.Roll == "" {
		return
	}
	for range 20 {
		roll, args := ts.rollOn(t)
		run := func(r eval.Roller) string {
			found, err := eval.Run(model.Program{Expr: roll}, r)
			return finding(found, err, t)
		}
		ts.add(functions.Roll, args, true, run)
		if functions.RollWith != "" {
			modifier := model.IntValue((ts.rand.Int64N(9) - 4) << (ts.rand.IntN(4) * ts.rand.IntN(4) * 3))
			last := &roll.Keys[len(roll.Keys)-1]
			last.Stretches, last.Value = true, &model.Binary{Op: model.Add, X: last.Value, Y: literal(modifier, model.Type{Kind: model.Int})}
			args = append(args, describe(modifier, model.Type{}))
			ts.add(functions.RollWith, args, true, run)
		}
		if functions.Shifted != "" {
			shift := model.IntValue(pick(ts.rand, []int64{0, 1, -1, 2, -2, math.MinInt64, math.MaxInt64}))
			moved := &roll.Keys[len(roll.Keys)-2]
			roll.Shift, moved.Stretches, moved.Shifts = literal(shift, model.Type{Kind: model.Int}), true, true
			ts.add(functions.Shifted, append(args, describe(shift, model.Type{})), true, run)
		}
	}
	if functions.Expand != "" {
		ts.expansions(t, functions.Expand)
	}
}

// rollOn returns a roll on a table, with a random choice of the keys that are not rolled.
func (ts *trials) rollOn(t *model.Table) (roll *model.Pick, args []string) {
	roll = &model.Pick{Table: t, Index: cmp.Or(t.Index, model.IndexOf(t.Key)), Across: t.Across}
	var rolled []model.PickKey
	for i, axis := range t.Axes() {
		if axis.Kind == model.Rolled {
			rolled = append(rolled, model.PickKey{Axis: i, Value: &model.RollDice{X: literal(model.DiceValue(axis.Dice), model.Type{})}})
			continue
		}
		key := pick(ts.rand, keysOf(axis, t.Outer != nil))
		roll.Keys, args = append(roll.Keys, model.PickKey{Axis: i, Value: literal(key, axis.Type)}), append(args, describe(key, axis.Type))
	}
	roll.Keys = append(roll.Keys, rolled...)
	return roll, args
}

func (ts *trials) expansions(t *model.Table, function string) {
	resultType := model.Type{Kind: model.Record, Table: t}
	if t.Across != nil {
		resultType = foundType(t)
	}
	ts.repeatedly(60, func() int {
		return ts.add(function, nil, false, func(r eval.Roller) string {
			result, err := eval.Expand(t, r)
			return outcome(result, err, resultType)
		})
	})
}
