package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Expand rolls a table whose keys are all rolled, and expands the text of what it finds, left to right.
// It returns a Record of the row's cells, or the cell of a matrix.
//
// Beside its dice, expansion spends a step for each row drawn and for each byte written.
func (m *Machine) Expand(t *model.Table) (model.Value, error) {
	found, err := m.rollOn(&model.RollOn{Table: t}, nil)
	if err != nil {
		return model.Value{}, model.Locate(err, t.Origin, "")
	}
	if t.Across != nil {
		return m.expandCell(model.Cell{Value: found, Origin: t.Origin})
	}
	cells := make([]model.Value, len(t.Columns))
	for i, cell := range t.Rows[found.N].Cells {
		cells[i], err = m.expandCell(cell)
		if err != nil {
			return model.Value{}, err
		}
	}
	return model.RecordValue(cells), nil
}

func (m *Machine) expandCell(cell model.Cell) (model.Value, error) {
	if cell.Value.Parts() == nil {
		return cell.Value, nil
	}
	text := expansion{Machine: m}
	if err := text.parts(cell.Value.Parts(), 0); err != nil {
		return model.Value{}, model.Locate(err, cell.Origin, "")
	}
	return model.TextValue(text.written.String(), nil), nil
}

type expansion struct {
	*Machine
	written strings.Builder
}

func (x *expansion) write(text string) error {
	if err := x.Budget.Spend(int64(len(text))); err != nil {
		return err
	}
	x.written.WriteString(text)
	return nil
}

func (x *expansion) parts(parts []model.Part, depth int) error {
	if depth > model.MaxTextDepth {
		return model.Faultf(diag.Limit, model.TextTooDeep)
	}
	for _, part := range parts {
		if err := x.part(part, depth); err != nil {
			return err
		}
	}
	return nil
}

func (x *expansion) part(part model.Part, depth int) error {
	if part.Dice == nil && part.Target == nil {
		return x.write(part.Literal)
	}
	number := model.IntValue(1)
	if part.Dice != nil {
		var err error
		number, err = x.roll(part.Dice)
		if err != nil {
			return err
		}
	}
	if part.Target == nil {
		return x.write(strconv.FormatInt(number.N, 10))
	}
	return x.draws(part, number.N, depth)
}

// draws writes the first column of several rolls on a table, with commas between. Each is expanded before the next is drawn.
func (x *expansion) draws(part model.Part, n int64, depth int) error {
	times, err := x.spendTimes(n, 1)
	if err != nil {
		return err
	}
	table := part.Target.(*model.Table)
	var remaining []int64
	if part.Distinct {
		// Each draw walks the weights. Package check has made sure that there are rows enough.
		if err := x.Budget.Spend(int64(max(times, 1)) * int64(len(table.Rows)/16)); err != nil {
			return err
		}
		remaining = slices.Clone(table.Weights)
	}
	for i := range times {
		if i > 0 {
			if err := x.write(", "); err != nil {
				return err
			}
		}
		row, err := x.draw(table, remaining)
		if err != nil {
			return err
		}
		if first := table.Rows[row].Cells[0].Value; first.Parts() != nil {
			err = x.parts(first.Parts(), depth+1)
		} else {
			err = x.write(first.Plain(table.Columns[0].Type))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// draw picks a row: by the table's dice, or by one die over the remaining weights, in the order of the rows.
func (x *expansion) draw(table *model.Table, remaining []int64) (row int, err error) {
	if remaining == nil {
		found, err := x.rollOn(&model.RollOn{Table: table}, nil)
		return int(found.N), err
	}
	var sides int64
	for _, weight := range remaining {
		sides += weight
	}
	index, err := x.Throw(model.Die{Sides: int(sides), Low: 1})
	if err != nil {
		return 0, err
	}
	for left := int64(index); left >= remaining[row]; row++ {
		left -= remaining[row]
	}
	remaining[row] = 0
	if x.Witness != nil {
		x.Witness.RolledOn(table, nil, model.RowValue(row, model.IntValue(int64(index)+1)))
	}
	return row, nil
}
