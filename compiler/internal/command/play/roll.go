// Package play answers the questions that are asked at the table: a row, a roll and how it went, the odds.
package play

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// Dice throws one die, and returns the position of its face.
type Dice func(model.Die) (int, error)

// Random returns dice that a source of random numbers throws.
func Random(r eval.Roller) Dice { return eval.New(r).Throw }

// Shown is the faces of real dice, in the order in which they were thrown.
type Shown struct {
	Faces []int64
	used  int
}

// ErrDice marks a fault in the faces that were given, and not in the rules.
var ErrDice = errors.New("the dice do not fit")

// Throw takes the next face.
func (s *Shown) Throw(die model.Die) (int, error) {
	if s.used == len(s.Faces) {
		return 0, fmt.Errorf("%w: too few are given; after these %d, the roll needs a %s", ErrDice, s.used, dieName(die))
	}
	face := s.Faces[s.used]
	s.used++
	switch bounds := die.Bounds(); {
	case die.Faces != nil && slices.Contains(die.Faces, face):
		return slices.Index(die.Faces, face), nil
	case die.Faces == nil && face >= bounds.Low && face <= bounds.High:
		return int(face - die.Low), nil
	case face == 0 && (die.ShowsZeros(1) || die.ShowsZeros(2)):
		return die.Sides - 1, nil
	}
	return 0, fmt.Errorf("%w: die %d is a %s, which cannot show %d", ErrDice, s.used, dieName(die), face)
}

// Unused reports faces that no roll has taken.
func (s *Shown) Unused() error {
	if s.used < len(s.Faces) {
		return fmt.Errorf("%w: too many are given; the roll used %d of these %d", ErrDice, s.used, len(s.Faces))
	}
	return nil
}

func dieName(die model.Die) string {
	switch bounds := die.Bounds(); {
	case die.Faces != nil:
		name := "d["
		for i, face := range die.Faces[:min(len(die.Faces), 30)] {
			if i > 0 {
				name += ","
			}
			name += strconv.FormatInt(face, 10)
		}
		return diag.Cut(name + "]")
	case bounds == model.Range{Low: -1, High: 1}:
		return "dF"
	case die.Low != 1:
		return fmt.Sprintf("d[%d..%d]", bounds.Low, bounds.High)
	}
	return "d" + strconv.Itoa(die.Sides)
}

// Thrown is a die and the number that it showed.
type Thrown struct {
	Sides int
	Face  int64
}

// Roll is one roll.
type Roll struct {
	Value model.Value
	Type  model.Type
	Dice  []Thrown
	Story []string // the lines that tell of it, with the result last; nil unless asked for
}

// Run rolls once.
func Run(query *check.Query, dice Dice, tell bool) (*Roll, error) {
	if query.IsTable {
		query = query.Expanded()
	}
	roll := &Roll{Type: query.Type()}
	machine := eval.New(nil)
	machine.Throw = func(die model.Die) (int, error) {
		index, err := dice(die)
		if err == nil {
			roll.Dice = append(roll.Dice, Thrown{die.Sides, die.Face(index)})
		}
		return index, err
	}
	story := &narrator{roll: roll}
	if tell {
		machine.Witness = story
	}
	var err error
	if query.Table != nil {
		roll.Value, err = machine.Expand(query.Table)
	} else {
		roll.Value, err = machine.Run(query.Program)
	}
	if err == nil && tell {
		roll.Story = story.finish(query)
	}
	return roll, blameLoop(err, query, "see that the test of until can always come true, or give the loop a limit, as with times = 100")
}

// AppendJSON appends the roll as one line.
func (r *Roll) AppendJSON(line []byte) []byte {
	line = append(append(append(line, `{"value":`...), export.Value(r.Value, r.Type)...), `,"dice":[`...)
	for i, die := range r.Dice {
		if i > 0 {
			line = append(line, ',')
		}
		line = strconv.AppendInt(append(line, `{"sides":`...), int64(die.Sides), 10)
		line = append(strconv.AppendInt(append(line, `,"face":`...), die.Face, 10), '}')
	}
	return append(line, "]}\n"...)
}
