package present

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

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
		head := w.keyCell(keys, i, t.HeadOf(i).Marks)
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
