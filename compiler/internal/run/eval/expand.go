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
	return m.ExpandValue(found, model.Type{Kind: model.RowKind, Table: t})
}

// ExpandValue finishes the rolls in a value of any type, as model.Expand says.
func (m *Machine) ExpandValue(v model.Value, t model.Type) (expanded model.Value, err error) {
	var fields []model.Value
	switch {
	case v.Kind == model.RowKind:
		fields = make([]model.Value, len(t.Table.Columns))
		for i := 0; i < len(fields) && err == nil; i++ {
			fields[i], err = m.expandCell(t.Table.Rows[v.N].Cells[i])
		}
	case v.Kind == model.Record && t.Kind == model.Record:
		fields = slices.Clone(v.Items())
		for i := 0; i < len(fields) && err == nil; i++ {
			fields[i], err = m.ExpandValue(fields[i], t.Procedure.Output(i).Expr.Type())
		}
	default:
		return m.expandCell(model.Cell{Value: v})
	}
	return model.RecordValue(fields), err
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
	if part.Chance != nil {
		appears, err := x.chance(*part.Chance)
		if err != nil || !appears.IsTrue() {
			return err
		}
		return x.parts(part.Then, depth)
	}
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

// draws writes the cells of several rolls on a strip, with commas between. Each is expanded before the next is drawn.
func (x *expansion) draws(part model.Part, n int64, depth int) error {
	times, err := x.spendTimes(n, 1)
	if err != nil {
		return err
	}
	strip := part.Strip
	var remaining []int64
	if part.Distinct {
		// Each draw walks the weights. Package check has made sure that there are rows enough.
		if err := x.Budget.Spend(int64(max(times, 1)) * int64(len(strip.Places)/16)); err != nil {
			return err
		}
		remaining = slices.Clone(strip.Weights)
	}
	for i := range times {
		if i > 0 {
			if err := x.write(", "); err != nil {
				return err
			}
		}
		key, err := x.draw(strip, remaining)
		if err != nil {
			return err
		}
		if cell := strip.Cell(key).Value; cell.Parts() != nil {
			err = x.parts(cell.Parts(), depth+1)
		} else {
			err = x.write(cell.InText(strip.Column.Type))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// draw picks a key of a strip: by its dice, or by one die over the remaining weights, in the order of the keys.
func (x *expansion) draw(strip *model.Strip, remaining []int64) (key int, err error) {
	if remaining == nil {
		total, err := x.roll(strip.Axis.Dice)
		if err != nil {
			return 0, err
		}
		key, _ = strip.Axis.Find(total) // the keys cover every total
		if x.Witness != nil {
			x.Witness.Drew(strip, []int64{total.N}, key)
		}
		return key, nil
	}
	var sides int64
	for _, weight := range remaining {
		sides += weight
	}
	index, err := x.Throw(model.Die{Sides: int(sides), Low: 1})
	if err != nil {
		return 0, err
	}
	for left := int64(index); left >= remaining[key]; key++ {
		left -= remaining[key]
	}
	remaining[key] = 0
	if x.Witness != nil {
		x.Witness.Drew(strip, nil, key)
	}
	return key, nil
}
