package diff

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// line is a row, or a column of a matrix.
type line struct {
	table  *model.Table
	across bool
	index  int
}

func (l line) axis() *model.Axis {
	if l.across {
		return l.table.Across
	}
	return l.table.Key
}

func (l line) key() string { return present.Key(l.axis(), l.index) }

func (l line) keyIdentity() string { return keyIdentity(l.axis(), l.axis().Keys[l.index]) }

func (l line) cell(i int) (model.Value, *model.Column) {
	row, column := l.index, i
	if l.across {
		row, column = i, l.index
	}
	return l.table.Rows[row].Cells[column].Value, l.table.ColumnOf(column)
}

// words spells the cells of a line.
func (l line) words() string {
	if l.table.Across == nil {
		return present.Value(model.RowValue(l.index, model.Value{}), model.Type{Kind: model.RowKind, Table: l.table})
	}
	return strings.Join(slice.Map(linesOf(l.table, !l.across), func(other line) string {
		return other.key() + ": " + present.Cell(l.cell(other.index))
	}), "; ")
}

// weight returns how many faces of a list's die give an entry.
func (l line) weight() string {
	faces := l.axis().Keys[l.index].Ranges[0]
	return strconv.FormatInt(faces.High-faces.Low+1, 10)
}

func linesOf(t *model.Table, across bool) []line {
	lines := make([]line, len(line{table: t, across: across}.axis().Keys))
	for i := range lines {
		lines[i] = line{t, across, i}
	}
	return lines
}

// name returns the first cell of a row if that is a word, or "".
func (l line) name() string {
	if l.table.Across != nil || len(l.table.Columns) == 0 {
		return ""
	}
	if v, column := l.cell(0); v.Kind == model.Text || v.Kind == model.EnumKind {
		return shortened(present.Cell(v, column), longestValue)
	}
	return ""
}

// heading is key, with a word before a number to say what it is.
func (l line) heading() string {
	switch {
	case !l.axis().IsNumeric():
		return l.key()
	case l.axis().Label != "":
		return l.axis().Label + " " + l.key()
	case l.across:
		return "column " + l.key()
	}
	return "Row " + l.key()
}

// place says where a cell of a row is.
func (l line) place(cell int) string {
	switch where, t := l.heading(), l.table; {
	case t.Across != nil:
		return where + ", " + line{t, true, cell}.heading()
	case t.Key.IsNumeric() && len(t.Columns) == 1:
		return where
	case t.Key.IsNumeric() && cell > 0 && l.name() != "":
		return where + " (" + l.name() + "), " + t.Columns[cell].Label
	default:
		return where + ", " + t.Columns[cell].Label
	}
}

// matchLines pairs lines by their keys. If numeric keys have changed, it pairs lines that have the same values in the given cells.
func matchLines(lines pair[[]line], cells []pair[int]) matching {
	m := matchBy(lines, line.keyIdentity)
	first := lines.new[0]
	if !first.axis().IsNumeric() || m.isWhole() && !first.table.IsList {
		return m
	}
	holding := func(cells []pair[int], withKey bool) pair[[]string] {
		spell := func(side func(pair[int]) int) func(line) string {
			return func(l line) string {
				held := slice.Map(cells, func(at pair[int]) string {
					v, column := l.cell(side(at))
					return valueIdentity(v, column.Type)
				})
				if withKey {
					held = append(held, l.keyIdentity())
				}
				return fmt.Sprintf("%q", held)
			}
		}
		return pair[[]string]{
			slice.Map(lines.old, spell(func(at pair[int]) int { return at.old })),
			slice.Map(lines.new, spell(func(at pair[int]) int { return at.new })),
		}
	}
	m = newMatching(len(lines.old), len(lines.new))
	if len(cells) > 0 {
		m.add(holding(cells, !first.table.IsList))
		m.add(holding(cells, false))
	}
	m.add(holding(nil, true))
	if len(cells) > 1 {
		m.add(holding(cells[:1], false))
	}
	return m
}
