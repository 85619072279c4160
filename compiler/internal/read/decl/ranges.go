package decl

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// KeyRanges parses a key that is a number or ranges.
func KeyRanges(key *tree.Node) (syntax.Ranges, *syntax.Error) {
	if key.Kind == tree.Int && key.Int >= -model.MaxKey && key.Int <= model.MaxKey {
		return syntax.Ranges{List: []model.Range{{Low: key.Int, High: key.Int}}}, nil
	}
	if !key.IsScalar() {
		return syntax.ParseRanges(key.Describe())
	}
	ranges, err := syntax.ParseRanges(key.EnglishRanges())
	if err != nil {
		err.Message = strings.Replace(err.Message, diag.Quote(key.EnglishRanges()), key.Describe(), 1)
	}
	return ranges, err
}

// ReadZeros settles what 0 and 00 mean among the keys of a d10, d100 or d1000. They are the die's top face, and
// are changed to it, unless the keys plainly run from zero. Then it returns the die's sides.
func (a *Axis) ReadZeros(keys []syntax.Ranges) (fromZero int) {
	top := a.decimalSides()
	if top == 0 {
		return 0
	}
	holder := func(n int64, except *model.Range) (row int, held *model.Range) {
		for row, key := range keys {
			for i, r := range key.List {
				if r.Low <= n && n <= r.High && &key.List[i] != except {
					return row, &key.List[i]
				}
			}
		}
		return -1, nil
	}
	zeroRow, zero := startingAtZero(keys)
	if zero == nil {
		return 0
	}
	_, topHeld := holder(top, zero)
	_, zeroHeld := holder(0, zero)
	oneRow, _ := holder(1, zero)
	highRow, _ := holder(top-1, zero)
	if topHeld != nil && (topHeld.High != model.NoHigh || topHeld.Low == top) || zero.High >= top && (zero.High != model.NoHigh || oneRow < 0) {
		return 0 // the top face is written out, so zero is zero
	}
	// A lone zero belongs at the end of the table that it stands nearer to, whichever way the rows run.
	distance := func(row int) int { return max(row-zeroRow, zeroRow-row) }
	nearOne := zeroRow < oneRow
	if highRow >= 0 && highRow != oneRow {
		nearOne = distance(oneRow) < distance(highRow)
	}
	goesBelow := zeroHeld != nil || a.Modifier.Get("min") != nil && a.Modifier.Get("min").Int < 0
	switch {
	case zero.High == model.NoHigh:
		zero.Low = top
	case !goesBelow && (zero.High > 0 || nearOne):
		return int(top)
	case zero.High == 0 && topHeld == nil:
		*zero = model.Range{Low: top, High: top}
	}
	return 0
}

// startingAtZero returns the last range that does, and its row.
func startingAtZero(keys []syntax.Ranges) (row int, zero *model.Range) {
	for at, key := range keys {
		for i, r := range key.List {
			if r.Low == 0 {
				row, zero = at, &key.List[i]
			}
		}
	}
	return row, zero
}

func (a *Axis) decimalSides() int64 {
	if a.Roll == nil {
		return 0
	}
	parsed, _ := syntax.ParseExpr(a.Roll.English())
	dice, ok := parsed.(*syntax.Dice)
	if !ok || dice.Die.Low != 1 || dice.Die.Explode || dice.Keep.Rule != model.KeepAll {
		return 0
	}
	if count, ok := dice.Count.(*syntax.Int); dice.Count != nil && (!ok || count.Value != 1) {
		return 0
	}
	if sides := int64(dice.Die.Sides); sides == 10 || sides == 100 || sides == 1000 {
		return sides
	}
	return 0
}
