package golang_test

import (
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
func keysOf(axis *model.Axis) (keys []model.Value) {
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

func (ts *trials) lookups(t *model.Table, function string) {
	across := []model.Value{{}}
	if t.Across != nil {
		across = keysOf(t.Across)
	}
	for _, key := range keysOf(t.Key) {
		for _, other := range across {
			args := []string{describe(key, t.Key.Type)}
			if t.Across != nil {
				args = append(args, describe(other, t.Across.Type))
			}
			found, err := t.Find(key, other)
			ts.addFixed(function, args, err == nil, finding(found, err, t))
		}
	}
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
			roll.Modifier = literal(modifier, model.Type{Kind: model.Int})
			ts.add(functions.RollWith, append(args, describe(modifier, model.Type{})), true, run)
		}
	}
	if functions.Expand != "" {
		ts.expansions(t, functions.Expand)
	}
}

// rollOn returns a roll on a table, with a random choice of the key that is not rolled, if there is one.
func (ts *trials) rollOn(t *model.Table) (roll *model.RollOn, args []string) {
	roll = &model.RollOn{Table: t}
	for _, axis := range []*model.Axis{t.Key, t.Across} {
		if axis != nil && axis.Kind != model.Rolled {
			key := pick(ts.rand, keysOf(axis))
			roll.Given, args = literal(key, axis.Type), []string{describe(key, axis.Type)}
		}
	}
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
