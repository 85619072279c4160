package diff

import (
	"fmt"
	"slices"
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
	keys   []model.KeyAt // of a row that has several
}

func (l line) axis() *model.Axis {
	if l.across {
		return l.table.Across
	}
	return l.table.Key
}

func (l line) isPlain() bool { return l.axis().Kind == model.Plain }

// key spells the keys of a line. A row of a plain table goes by its first cell.
func (l line) key() string {
	switch {
	case l.isPlain():
		return shortened(present.Cell(l.cell(0)), longestValue)
	case l.keys == nil:
		return present.Key(l.axis(), l.index)
	}
	return strings.Join(slice.Map(l.keys, func(key model.KeyAt) string { return present.Key(key.Axis, key.Index) }), ", ")
}

func (l line) keyIdentity() string {
	if l.isPlain() {
		v, column := l.cell(0)
		return valueIdentity(v, column.Type)
	}
	return l.groupIdentity() + keyIdentity(l.axis(), l.axis().Keys[l.index])
}

// groupIdentity is the canonical string for the keys of a row before its last.
func (l line) groupIdentity() (identity string) {
	for _, key := range l.keys[:max(len(l.keys)-1, 0)] {
		identity += strconv.Quote(keyIdentity(key.Axis, key.Axis.Keys[key.Index]))
	}
	return identity
}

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
		lines[i] = line{table: t, across: across, index: i}
	}
	if t.Outer != nil && !across {
		t.EachRow(func(row int, keys []model.KeyAt) { lines[row].keys = slices.Clone(keys) })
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
	case l.keys != nil && l.keys[0].Axis.IsNumeric():
		return "Row " + l.key()
	case !l.axis().IsNumeric() || l.keys != nil:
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
		return where + ", " + line{table: t, across: true, index: cell}.heading()
	case t.Key.IsNumeric() && len(t.Columns) == 1:
		return where
	case t.Key.IsNumeric() && cell > 0 && l.name() != "":
		return where + " (" + l.name() + "), " + columnLabel(t, cell)
	default:
		return where + ", " + columnLabel(t, cell)
	}
}

func columnLabel(t *model.Table, i int) string {
	if t.Headless {
		return "cell " + strconv.Itoa(i+1)
	}
	return present.ColumnName(t, i)
}

// matchLines pairs lines by their keys. If numeric keys have changed, it pairs lines that have the same values in the given cells.
func matchLines(lines pair[[]line], cells []pair[int]) matching {
	m := matchBy(lines, line.keyIdentity)
	first := lines.new[0]
	if !first.isPlain() && (!first.axis().IsNumeric() || m.isWhole() && !first.table.IsList) {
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
				return l.groupIdentity() + fmt.Sprintf("%q", held)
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
