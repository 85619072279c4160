package load

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// row is a row while a patch is applied. It may also be a heading, or the group of rows that share an outer key.
type row struct {
	at, key, heading *tree.Node
	house            bool
	ranges           syntax.Ranges // of a key that is ranges

	written []*tree.Node // its cells as the table had them, or those of the row that it is like
	set     []*tree.Node // by slot, the cells that the patch gives; never changed in place, as rows share it
	rows    []row        // of a group
}

// readRows returns the table's rows, gathered under each outer key.
func (t *tablePatcher) readRows() []row { return gather(t.table.Rows, 0, len(t.table.Outer)) }

func gather(rows []decl.Row, depth, outer int) (gathered []row) {
	for len(rows) > 0 {
		first, count := rows[0], 1
		next := row{at: first.At, heading: first.Heading, house: first.House}
		switch {
		case first.Heading != nil:
		case depth == outer:
			next.key, next.written = first.Key(), first.Cells
		default:
			next.key = cellAt(first.Outer, depth)
			for i, later := range rows {
				if later.Heading == nil && !sameKey(cellAt(later.Outer, depth), next.key) {
					break
				} else if later.Heading == nil {
					count = i + 1
				}
			}
			next.rows = gather(rows[:count], depth+1, outer)
		}
		gathered, rows = append(gathered, next), rows[count:]
	}
	return gathered
}

func sameKey(a, b *tree.Node) bool {
	return decl.NameOf(a).Label.String() == decl.NameOf(b).Label.String()
}

// grid reads and writes the cells of rows, once the columns are settled.
type grid struct {
	*tablePatcher
	stored []column // the columns that have cells, in their new order
	// Cells past the last column keep their order, from these places on: in a decl.Row, and among the slots.
	extraFrom, extraSlot int
}

func newGrid(t *tablePatcher, columns []column) *grid {
	g := &grid{tablePatcher: t, extraFrom: 1, extraSlot: len(t.columns.all)}
	g.stored = slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.Formula != nil })
	for _, c := range t.table.Columns {
		if c.Formula == nil {
			g.extraFrom++
		}
	}
	return g
}

// place returns the slot of the cell at a position from 0, and where a decl.Row had it.
func (g *grid) place(position int) (slot, from int) {
	if extra := position - len(g.stored); extra >= 0 {
		return g.extraSlot + extra, g.extraFrom + extra
	}
	return g.stored[position].slot, g.stored[position].from
}

// write returns rows as a table declares them.
func (g *grid) write(rows []row, outer ...*tree.Node) (written []decl.Row) {
	for _, r := range rows {
		switch {
		case r.heading != nil:
			written = append(written, decl.Row{At: r.at, Heading: r.heading, House: r.house})
		case len(outer) < len(g.table.Outer):
			written = append(written, g.write(r.rows, append(slices.Clip(outer), r.key)...)...)
		default:
			written = append(written, decl.Row{At: r.at, Outer: outer, Cells: g.cells(r), House: r.house})
		}
	}
	return written
}

func (g *grid) cells(r row) []*tree.Node {
	if r.key == nil {
		return nil
	}
	cells := make([]*tree.Node, 1+len(g.stored)+max(len(r.written)-g.extraFrom, len(r.set)-g.extraSlot, 0))
	cells[0] = r.key
	for i := range cells[1:] {
		slot, from := g.place(i)
		cells[1+i] = cellAt(r.set, slot)
		if cells[1+i] == nil {
			cells[1+i] = cellAt(r.written, from)
		}
	}
	if g.table.Across != nil && g.table.Cell.Formula != nil && g.body.Get("formula") != nil {
		return cells[:1]
	}
	if g.table.IsPlain && cellAt(cells, 1) != nil {
		cells[0] = cells[1]
	}
	return cells
}

// option returns a word such as `like` among a row's cells, unless a column has that name.
func (g *grid) option(cells *tree.Node, word string) *tree.Node {
	if field := cells.Field(word); field.Key != nil && !g.columns.has(field.Key) {
		return field.Value
	}
	return nil
}

func (g *grid) isOption(cells, key *tree.Node) bool {
	return slices.Contains([]string{"like", "after", "id", "key"}, key.Text) && g.option(cells, key.Text) != nil
}

// fill sets a row's cells from { COLUMN = CELL }, from a list of them in order, or from a lone first one.
func (g *grid) fill(r *row, cells *tree.Node) {
	r.set = slices.Clone(r.set)
	if cells.Kind != tree.Table {
		first := 0
		if g.table.IsPlain {
			first = 1 // its first cell is what names the row
		}
		for i, value := range listOf(cells) {
			slot, _ := g.place(first + i)
			r.put(slot, value)
		}
		return
	}
	setBy := map[int]*tree.Node{}
	for _, field := range cells.Fields {
		if g.isOption(cells, field.Key) {
			continue
		}
		switch c := g.columns.find(field.Key); {
		case c == nil:
		case c.value.Formula != nil, g.table.Cell.Formula != nil:
			g.diags.Errorf(diag.BadPatch, field.Key, "column %s is worked out by a formula", field.Key.Describe()).
				WithHint("change the cells that the formula reads, and this one follows")
		default:
			if first := setBy[c.value.slot]; first != nil {
				g.doubt(field.Key, "this sets the same cell twice, and only the later counts").WithNote(first, "sets it first").WithHint("take one out")
			}
			setBy[c.value.slot] = field.Key
			r.put(c.value.slot, field.Value)
		}
	}
}

func (r *row) put(slot int, cell *tree.Node) {
	r.set = append(r.set, make([]*tree.Node, max(slot+1-len(r.set), 0))...)
	r.set[slot] = cell
}

// takeCells gives a row the cells of another.
func (r *row) takeCells(model row) { r.written, r.set, r.rows = model.written, model.set, model.rows }
