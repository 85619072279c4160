package present

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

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

func (w *tableWriter) keyCell(column keyColumn, i int) doc.Cell {
	key, at := column.axis.Keys[i], column.at(i)
	text := typeset(column.style.key(at.Axis, at.Index))
	if numbers := at.Axis.Numbers; numbers != nil && numbers.Signed && numbers.Kind == model.Bands { // the name of +1 is "1"
		text = w.keyStyle(numbers, column.style.unit).key(numbers, at.Index)
	}
	cell := doc.Cell{Text: w.withNotes(text, key.Marks), Color: colorOf(key.Value, column.axis.Type), Origin: key.Origin}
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
	if below := c.next(row).Was; below != nil && below.Index > 0 && below.Axis.Keys[below.Index-1].Value.N == key.Value.N {
		return &model.KeyAt{Axis: below.Axis, Index: below.Index - 1}
	}
	return nil
}

func (w *tableWriter) addColumns() {
	t, mostlyMixed := w.source, isMostlyMixed(w.source)
	for i, column := range t.Columns {
		name, unit := w.columnHead(column)
		f := w.formatOf(column, unit, i, i+1)
		f.chips = true
		head := doc.Cell{Origin: column.Origin}
		if !t.Headless {
			head = markedIf(column.House, doc.Cell{Text: w.withNotes(name, t.HeadOf(i).Marks), Origin: column.Origin})
		}
		if column.House && column.Was != nil && !t.Headless {
			former := inline.Name(w.stockName(column.Was.Label, "result"))
			if column.Was.Unit != column.Unit {
				former = inline.Name(column.Was.WithUnit(column.Was.Unit))
			}
			head.Text = w.withFormer(head.Text, inline.Name(column.WithUnit(column.Unit)), former)
		}
		w.addColumn(head, f, alignOf(t, i, i+1, mostlyMixed))
	}
}

func (s Speller) columnHead(column *model.Column) (head doc.Text, unit string) {
	name, unit := headWithUnit(s.stockName(inline.Label(column.Label), "result"), column.Unit)
	return typeset(inline.Name(name)), unit
}

func (w *tableWriter) addAcross(block *doc.Block) {
	t := w.source
	column, width := t.Columns[0], len(t.Across.Keys)
	f, align := w.formatOf(column, column.Unit, 0, width), alignOf(t, 0, width, false)
	if column.Type.Kind == model.EnumKind {
		align, f.chips = doc.Center, slices.ContainsFunc(column.Type.Enum.Values, hasNoHue)
	}
	name, unit := w.axisHead(t.Across, false)
	w.grid.Across = inline.Name(name).String()
	if t.Across.Was != nil {
		former, _ := w.axisHead(t.Across.Was, false)
		addFootnote(block, houseMark, w.changed(inline.Name(name), inline.Name(former)), t.Origin)
	}
	if column.House && column.Was != nil {
		addFootnote(block, houseMark, w.changed(inline.Name(column.WithUnit(column.Unit)), inline.Name(column.Was.WithUnit(column.Was.Unit))), t.Origin)
	}
	keys := keyColumn{axis: t.Across, style: w.keyStyle(t.Across, unit)}
	for i := range width {
		head := w.keyCell(keys, i)
		if !head.House {
			head.Text = w.withNotes(head.Text, t.HeadOf(i).Marks)
		} else if marks := t.HeadOf(i).Marks; marks != 0 {
			at := slices.IndexFunc(head.Text, isHouseMark)
			head.Text = slices.Concat(w.withNotes(head.Text[:at], marks), head.Text[at:])
		}
		head.Chip = head.Color != nil
		w.addColumn(head, f, align)
	}
}

// hasNoHue reports whether a value is white, black or grey, whose tints all look alike.
func hasNoHue(value model.EnumValue) bool {
	const leastChroma = 24
	c := parseColor(value.Color)
	return c != nil && max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < leastChroma
}

func (w *tableWriter) addColumn(head doc.Cell, f format, align doc.Align) {
	set := w.source.HeadOf(len(w.formats))
	w.grid.Columns = append(w.grid.Columns, doc.Column{Head: head, Align: chosenAlign(set.Align, align), Group: inline.Name(set.Group).String()})
	w.formats = append(w.formats, f)
}

// formatOf returns the format of the cells between two positions in every row.
func (w *tableWriter) formatOf(column *model.Column, unit string, from, to int) format {
	var values []model.Value
	if column.Formula != "" && column.Type.Kind == model.Fraction && !column.Type.Chance {
		for _, row := range w.source.Rows {
			for _, cell := range row.Cells[from:to] {
				values = append(values, cell.Value)
			}
		}
	}
	return format{Speller: w.Speller, column: column, table: w.source, unit: unit, places: placesFor(column, values)}
}

func chosenAlign(chosen model.Align, usual doc.Align) doc.Align {
	switch chosen {
	case model.Left:
		return doc.Left
	case model.Center:
		return doc.Center
	case model.Right:
		return doc.Right
	}
	return usual
}

// alignOf returns how the cells between two positions line up, if the author does not say.
func alignOf(t *model.Table, from, to int, mostlyMixed bool) doc.Align {
	switch t.ColumnOf(from).Type.Kind {
	case model.Int:
		if mostlyMixed {
			return doc.Center
		}
		return doc.Right
	case model.Fraction:
		return doc.Right
	case model.Bool, model.DiceKind, model.Mixed:
		return doc.Center
	case model.Text:
		return alignOfText(t, from, to)
	}
	return doc.Left
}

// isMostlyMixed reports whether a table is one grid of numbers and words, in which some columns happen to have no word.
func isMostlyMixed(t *model.Table) bool {
	mixed := 0
	for _, column := range t.Columns {
		if column.Type.Kind == model.Mixed {
			mixed++
		}
	}
	return 2*mixed > len(t.Columns)
}

var amount = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((\p{Sc}|\pL{2,3} ?)\d[\d,.]*|\d[\d,.]*( ?(\p{Sc}|\pL{2,3}))?)$`)
})

// alignOfText sets amounts such as "20 gp" to the right, and centres other short figures, such as "1-in-6" and "8+".
func alignOfText(t *model.Table, from, to int) doc.Align {
	const longestFigure = 9
	amounts, short, filled, figures := true, true, 0, 0
	for _, row := range t.Rows {
		for _, cell := range row.Cells[from:to] {
			text := cell.Value.S
			if strings.Trim(text, "-–—") == "" {
				continue
			}
			amounts = amounts && amount().MatchString(text)
			short = short && utf8.RuneCountInString(text) <= longestFigure && cell.Value.Parts() == nil
			if !amounts && !short {
				return doc.Left
			}
			filled++
			if strings.ContainsFunc(text, unicode.IsNumber) && !strings.Contains(text, " ") {
				figures++
			}
		}
	}
	switch {
	case amounts && filled > 0:
		return doc.Right
	case 2*figures > filled:
		return doc.Center
	}
	return doc.Left
}
