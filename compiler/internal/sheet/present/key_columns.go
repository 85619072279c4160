package present

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// keyColumn is one of the keys of a table.
type keyColumn struct {
	axis  *model.Axis
	style keyStyle
	// inGroup gives each row's key among those of its own group, where a threshold ends at the next. It is nil for a single key.
	inGroup []model.KeyAt
}

func (c keyColumn) at(row int) model.KeyAt {
	if c.inGroup == nil {
		return model.KeyAt{Axis: c.axis, Index: row}
	}
	return c.inGroup[row]
}

// differs reports whether a key prints otherwise than in the base. A band ends where the next one starts.
func (c keyColumn) differs(row int) bool {
	return c.axis.Keys[row].House || c.isBands() && c.next(row) != nil && c.next(row).House
}

func (c keyColumn) isBands() bool {
	return c.axis.Kind == model.Thresholds && c.axis.Type.Kind == model.Int
}

// next returns the key of the row below, if that is the next one of the same group.
func (c keyColumn) next(row int) *model.Key {
	if row+1 == len(c.axis.Keys) || c.at(row+1) != (model.KeyAt{Axis: c.at(row).Axis, Index: c.at(row).Index + 1}) {
		return nil
	}
	return &c.axis.Keys[row+1]
}

func (w *tableWriter) addKeyHeads() {
	t := w.source
	for _, axis := range t.Down() {
		onlyKey := len(t.Axes()) == 1
		name, unit := w.axisHead(axis, onlyKey)
		head := markedIf(axis.Was != nil, doc.Cell{Text: w.withNotes(inline.Name(name), axis.Marks), Origin: t.Origin})
		if axis.Was != nil {
			former, _ := w.axisHead(axis.Was, onlyKey)
			head.Text = w.withFormer(head.Text, inline.Name(name), inline.Name(former))
		}
		align := doc.Left
		if axis.IsNumeric() || axis.Numbers != nil {
			align = doc.Center
		}
		w.grid.Columns = append(w.grid.Columns, doc.Column{Head: head, Key: true, Align: chosenAlign(axis.Align, align)})
		w.keys = append(w.keys, keyColumn{axis: axis, style: w.keyStyle(axis, unit)})
	}
	if t.Outer == nil {
		return
	}
	for level := range w.keys {
		w.keys[level].inGroup = make([]model.KeyAt, len(t.Rows))
	}
	t.EachRow(func(row int, path []model.KeyAt) {
		for level, key := range path {
			w.keys[level].inGroup[row] = key
			w.keys[level].style.signed = w.keys[level].style.signed || key.Axis.Signed
		}
	})
}

func (w *tableWriter) keyCell(column keyColumn, i int, marks model.Marks) doc.Cell {
	key, at := column.axis.Keys[i], column.at(i)
	text := typeset(column.style.key(at.Axis, at.Index))
	numbers := at.Axis.Numbers
	if numbers != nil && numbers.Signed && numbers.Kind == model.Bands { // the name of +1 is "1"
		text = w.keyStyle(numbers, column.style.unit).key(numbers, at.Index)
	}
	cell := doc.Cell{Text: w.withNotes(text, marks), Color: colorOf(key.Value, column.axis.Type), Origin: key.Origin}
	if !column.differs(i) {
		return cell
	}
	cell = markedIf(true, cell)
	if former := column.former(i); former != nil {
		cell.Text = w.withFormer(cell.Text, text, typeset(column.style.key(former.Axis, former.Index)))
	}
	return cell
}

// former returns the key that the base has in place of one that differs, or nil.
func (c keyColumn) former(row int) *model.KeyAt {
	key := c.axis.Keys[row]
	if key.House {
		return key.Was
	}
	below := c.next(row).Was
	if below != nil && below.Index > 0 && below.Axis.Keys[below.Index-1].Value.N == key.Value.N {
		return &model.KeyAt{Axis: below.Axis, Index: below.Index - 1}
	}
	return nil
}
