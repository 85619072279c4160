package diff

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// fact is something that a roll can depend on: the cells of one column of a table, or else all the rest of an item.
type fact struct{ item, column string }

// inText is a made-up column id, for depending on the results of the {…} references in a table's cells.
const inText = "{}"

// reach is the facts that depend on some changes, directly or not.
type reach struct {
	reached map[fact]bool
	through map[string][]string // for each item, the changed or affected items that it uses
}

// follow searches the new book's dependency graph breadth first, from the facts that were altered.
func follow(book *model.Book, altered map[fact]bool) reach {
	r := reach{map[fact]bool{}, map[string][]string{}}
	dependents := map[fact][]fact{}
	depends := func(on fact) func(fact) {
		return func(used fact) { dependents[used] = append(dependents[used], on) }
	}
	for _, p := range book.Procedures {
		procedureUses(p, depends(fact{item: p.ID}))
	}
	for _, t := range book.Tables {
		textUses(t, depends(fact{t.ID, inText}))
	}
	var queue []fact
	for f := range altered {
		r.reached[f], queue = true, append(queue, f)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, next := range dependents[queue[0]] {
			if next.item != queue[0].item {
				r.through[next.item] = append(r.through[next.item], queue[0].item)
			}
			if !r.reached[next] {
				r.reached[next], queue = true, append(queue, next)
			}
		}
	}
	for id, items := range r.through {
		slices.Sort(items)
		r.through[id] = slices.Compact(items)
	}
	return r
}

// reaches reports whether the changes get to an item.
func (r reach) reaches(entry model.Entry) (found bool) {
	if t, ok := entry.(*model.Table); ok {
		wholeTable(t, func(f fact) { found = found || r.reached[f] })
	}
	return found || r.reached[fact{item: entry.Head().ID}] || r.reached[fact{entry.Head().ID, inText}]
}

func wholeTable(t *model.Table, use func(fact)) {
	use(fact{item: t.ID})
	for _, column := range t.Columns {
		use(fact{t.ID, column.ID})
	}
}

func procedureUses(p *model.Procedure, use func(fact)) {
	for _, step := range outputSteps(p) {
		if t := step.Expr.Type(); t.Kind == model.RowKind {
			wholeTable(t.Table, use)
		}
	}
	recordUses(p, use)
	expands := false
	p.Walk(func(e model.Expr) {
		_, isExpand := e.(*model.Expand)
		expands = expands || isExpand
	})
	useTable := func(t *model.Table) {
		use(fact{item: t.ID})
		if expands {
			use(fact{t.ID, inText})
		}
	}
	p.Walk(func(e model.Expr) {
		switch t := e.Type(); {
		case t.Enum != nil && t.Enum.Table != nil:
			use(fact{item: t.Enum.Table.ID})
		case t.Enum != nil:
			use(fact{item: t.Enum.ID})
		}
		switch e := e.(type) {
		case *model.Lookup:
			useTable(e.Table)
		case *model.RollOn:
			useTable(e.Table)
		case *model.Pick:
			useTable(e.Table)
		case *model.Draw:
			wholeTable(e.Table, use)
		case *model.Call:
			use(fact{item: e.Procedure.ID})
		case *model.Field:
			if t := e.X.Type(); t.Kind == model.RowKind {
				use(fact{t.Table.ID, t.Table.Columns[e.Index].ID})
			}
		}
	})
}

// recordUses visits the records that a procedure or a record is given, and those inside them.
func recordUses(p *model.Procedure, use func(fact)) {
	for _, input := range p.Inputs {
		if input.Type.Kind == model.Record {
			use(fact{item: input.Type.Procedure.ID})
			recordUses(input.Type.Procedure, use)
		}
	}
}

func textUses(t *model.Table, use func(fact)) {
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			model.WalkParts(cell.Value.Parts(), func(part model.Part) {
				if strip := part.Strip; strip != nil {
					use(fact{item: strip.Table.ID})
					use(fact{strip.Table.ID, strip.Column.ID})
					use(fact{strip.Table.ID, inText})
				}
			})
		}
	}
}
