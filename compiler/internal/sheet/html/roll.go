package html

import (
	"encoding/json"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// largestExact is the last whole number that a script counts to without error.
const largestExact = 1<<53 - 1

// What the script is given.
type (
	run  [3]int64 // low, high, weight
	roll struct {
		Axis  string     `json:"axis"`
		Dice  int        `json:"dice"`
		Picks [][2]int64 `json:"picks"` // lowest total, position
	}
)

// diceBag holds the totals of each kind of dice once, however many tables roll them.
type diceBag struct {
	runs  [][]run
	index map[*doc.Dice]int
}

// rolls returns the JSON by which the script rolls a table, or "" if it can't.
func (bag *diceBag) rolls(t *doc.Table) string {
	var rolls []roll
	for axis, r := range []*doc.Roll{t.RowRoll, t.ColumnRoll} {
		if r == nil {
			continue
		}
		if runs := r.Dice.Runs; runs[0].Low < -largestExact || runs[len(runs)-1].High > largestExact {
			return ""
		}
		picks := make([][2]int64, len(r.Picks))
		for i, pick := range r.Picks {
			picks[i] = [2]int64{max(pick.From, -largestExact), int64(pick.Index)}
		}
		rolls = append(rolls, roll{Axis: [...]string{"row", "column"}[axis], Dice: bag.add(r.Dice), Picks: picks})
	}
	if rolls == nil {
		return ""
	}
	text, _ := json.Marshal(rolls) // strings and integers always encode
	return string(text)
}

func (bag *diceBag) add(dice *doc.Dice) int {
	if index, known := bag.index[dice]; known {
		return index
	}
	if bag.index == nil {
		bag.index = map[*doc.Dice]int{}
	}
	runs := make([]run, len(dice.Runs))
	for i, r := range dice.Runs {
		runs[i] = run{r.Low, r.High, r.Weight}
	}
	bag.index[dice], bag.runs = len(bag.runs), append(bag.runs, runs)
	return bag.index[dice]
}
