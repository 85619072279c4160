package editor

import (
	"cmp"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Grid is a table as a spreadsheet shows it.
type Grid struct {
	Columns []Column  `json:"columns"`
	Rows    []Row     `json:"rows"`
	Removed []Removal `json:"removed,omitempty"`
	// IsRolled says that rows have chances. IsSorted says that a new row finds its own place, by its numbers.
	IsRolled bool `json:"rolled"`
	IsSorted bool `json:"sorted"`
	IsList   bool `json:"list"`
}

// Column is the head of a column, and its settings.
type Column struct {
	Cell
	Role   role    `json:"role"`
	Fields []Field `json:"fields,omitempty"`
}

// Row is a row, or the heading of a section, whose words are in its first cell.
type Row struct {
	Cells     []Cell  `json:"cells"`
	IsHeading bool    `json:"heading,omitempty"`
	Chance    string  `json:"chance,omitempty"`
	Share     float64 `json:"share,omitempty"` // the chance, from 0 to 1
}

// Cell is a cell as it was typed, or as a formula works it out.
type Cell struct {
	Text    string  `json:"text"`
	Was     *string `json:"was,omitempty"`   // in the base, if a house rule has changed it
	IsAdded bool    `json:"added,omitempty"` // by a house rule
}

// grid takes the cells that are worked out from the checked table, which may be nil.
func (t *table) grid(checked *model.Table) *Grid {
	g := &Grid{Rows: []Row{}, Removed: removals(t.subject, "remove", "remove_columns"), IsSorted: t.isPatched && t.hasRanges(), IsList: t.isEntries()}
	for _, c := range t.columns {
		g.Columns = append(g.Columns, t.head(c, checked))
	}
	position := 0 // among the rows that are no headings
	for _, row := range t.Rows {
		shown := Row{IsHeading: row.Heading != nil, Cells: slice.Map(t.columns, func(c column) Cell { return t.cell(row, c) })}
		for i, c := range t.columns {
			if c.role == computedRole && row.Heading == nil && checked != nil && position < len(checked.Rows) && c.index < len(checked.Rows[position].Cells) {
				shown.Cells[i].Text = present.Cell(checked.Rows[position].Cells[c.index].Value, checked.ColumnOf(c.index))
			}
		}
		if row.Heading == nil {
			position++
		}
		g.Rows = append(g.Rows, shown)
	}
	g.addChances(t)
	return g
}

func (t *table) cell(row decl.Row, c column) Cell {
	cell := Cell{Text: t.text(row, c)}
	was, isKnown := t.was(row, c)
	if isKnown && was != cell.Text {
		cell.Was = &was
	}
	cell.IsAdded = t.isPatched && !isKnown
	return cell
}

func (t *table) headText(c column) string {
	switch c.role {
	case keyRole:
		return cmp.Or(t.withMarks(t.Down()[c.index].Label), t.Down()[c.index].Roll.String())
	case weightRole:
		return "Weight"
	case extraRole:
		return ""
	}
	return t.withMarks(t.Columns[c.index].Label)
}

func (t *table) head(c column, checked *model.Table) Column {
	head := Column{Cell: Cell{Text: t.headText(c)}, Role: c.role}
	if old, isKnown := t.columnInBase(c); isKnown && t.base.headText(old) != head.Text {
		head.Was = new(t.base.headText(old))
	} else {
		head.IsAdded = t.isPatched && !isKnown
	}
	if c.role == extraRole && checked != nil && checked.Across != nil && c.index < len(checked.Across.Keys) {
		head.Text, head.Role = present.Key(checked.Across, c.index), cellRole
	}
	if c.role == cellRole || c.role == computedRole {
		declared, specs := t.declaration(c), columnFields()
		if c.role == computedRole && t.Across == nil {
			specs = append(specs, fieldSpec{key: "formula", label: "Each cell is", control: formula})
		}
		parts := func(key string) *tree.Node {
			if key == "type" { // which may stand alone for the cell of a matrix
				return declared.Type
			}
			return declared.At.Get(key)
		}
		head.Fields = slice.Map(specs, func(spec fieldSpec) Field { return spec.field("", parts, nil) })
	}
	return head
}
