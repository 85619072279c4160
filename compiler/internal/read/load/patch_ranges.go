package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func (p *patcher) hasRanges() bool {
	key := p.item.Table.Key
	return key.Roll != nil || key.Type.String() == "int" && !key.Thresholds
}

// ranges returns the ranges of every row, and those of a key in the patch, which are nil if it is no range.
func (p *patcher) ranges(key *tree.Node) (rows []syntax.Ranges, wanted []model.Range) {
	t := p.item.Table
	rows = make([]syntax.Ranges, len(t.Rows))
	for i, row := range t.Rows {
		if row.Key() != nil {
			rows[i], _ = decl.KeyRanges(row.Key()) // package check reports a bad one
		}
	}
	fromZero := t.Key.ReadZeros(rows) > 0
	own, _ := decl.KeyRanges(key)
	if !fromZero {
		// Behind a row that holds 1, a zero reads as the top face.
		t.Key.ReadZeros([]syntax.Ranges{{List: []model.Range{{Low: 1, High: 1}}}, own})
	}
	return rows, own.List
}

// rowWithRanges returns the position of the row that holds just what a key does, or -1.
func (p *patcher) rowWithRanges(key *tree.Node) int {
	rows, wanted := p.ranges(key)
	return slices.IndexFunc(rows, func(row syntax.Ranges) bool { return wanted != nil && slices.Equal(row.List, wanted) })
}

// findRow returns the position of the row that a key names or lies in, or reports that there is none.
func (p *patcher) findRow(key *tree.Node) int {
	if !p.hasRanges() {
		return p.rows().find(p, key)
	}
	if !p.isRange(key) {
		return -1
	}
	rows, wanted := p.ranges(key)
	at := slices.IndexFunc(rows, func(row syntax.Ranges) bool { return len(model.Subtract(wanted, row.List)) == 0 })
	if at < 0 {
		keys := slice.Map(p.item.Table.Rows, func(row decl.Row) string { return row.Key().String() })
		p.diags.Errorf(diag.UnknownName, key, "no one row of %s holds %s", p.item.ID, key.Describe()).
			WithHint("its rows are %s; for a new range, use add", diag.Join(keys, "and"))
	}
	return at
}

func (p *patcher) isRange(key *tree.Node) bool {
	_, err := decl.KeyRanges(key)
	if err != nil {
		err.Report(p.diags, key)
	}
	return err == nil
}

func (p *patcher) removeRow(key *tree.Node) {
	if !p.hasRanges() {
		p.rows().remove(p, key)
		return
	}
	if holder, _, ok := p.cutOut(key); holder.At != nil {
		p.item.Removed = append(p.item.Removed, key.String())
	} else if ok {
		p.findRow(key)
	}
}

// cutOut takes a key's ranges from the rows that hold them. It returns the first such row as it was,
// and the position at which the key belongs if the rows rise, or else -1.
func (p *patcher) cutOut(key *tree.Node) (holder decl.Row, place int, ok bool) {
	if !p.isRange(key) {
		return holder, -1, false
	}
	t := p.item.Table
	rows, cut := p.ranges(key)
	var kept []decl.Row
	var starts []int64
	for i, row := range t.Rows {
		left := model.Subtract(rows[i].List, cut)
		if !slices.Equal(left, model.Subtract(rows[i].List, nil)) {
			if holder.At == nil {
				holder = row
			}
			if len(left) == 0 {
				continue
			}
			row = widened(row, 1)
			row.Cells[0], row.House = tree.NewString(syntax.Ranges{List: left, Digits: rows[i].Digits}.String(), diag.Outside(row.Key())), true
		}
		kept = append(kept, row)
		if len(left) > 0 {
			starts = append(starts, left[0].Low)
		}
	}
	t.Rows = kept
	if !slices.IsSorted(starts) {
		return holder, -1, true
	}
	place, _ = slices.BinarySearch(starts, cut[0].Low)
	return holder, place, true
}

// thresholdPlace returns where a new threshold keeps the rows rising, or -1 for last.
func (p *patcher) thresholdPlace(key *tree.Node) int {
	value, ok := syntax.ParseFraction(key.String())
	return slices.IndexFunc(p.item.Table.Rows, func(row decl.Row) bool {
		other, parsed := syntax.ParseFraction(row.Key().String())
		return ok && parsed && other.Cmp(value) > 0
	})
}

// patchesEntries reports whether a patch of a list speaks of its entries, rather than of its numbered rows.
func (p *patcher) patchesEntries() bool {
	if add := p.body.Get("add"); add != nil && add.Kind == tree.Table || cmp.Or(p.body.Get("add_columns"), p.body.Get("roll"), p.body.Get("modifier")) != nil {
		return false
	}
	names := p.removals()
	if change := p.body.Get("change"); change != nil {
		names = append(names, slice.Map(change.Fields, func(field tree.Field) *tree.Node { return field.Key })...)
	}
	return !slices.ContainsFunc(names, func(name *tree.Node) bool {
		_, notARange := decl.KeyRanges(name)
		return notARange == nil && p.entries().index(name) < 0
	})
}

func (p *patcher) entries() members[decl.Entry] {
	return members[decl.Entry]{&p.item.Table.Entries, "entry", func(entry decl.Entry) decl.Name { return decl.NameOf(entry.Text) }}
}

func (p *patcher) list() {
	entrySpec := fileSpec().fields["table"].elem.fields["entries"].elem
	for _, name := range p.removals() {
		if p.may(name) {
			p.entries().remove(p, name)
		}
	}
	for _, node := range p.additions(entrySpec) {
		if p.may(node) {
			entry := readEntry(node, p.diags)
			entry.House = true
			p.entries().insert(p, entry, nil)
		}
	}
	for _, change := range p.changes() {
		if !p.may(change.Key) || !conform(change.Value, entrySpec, "an entry", p.diags) {
			continue
		}
		if at := p.entries().find(p, change.Key); at >= 0 {
			entry := &p.item.Table.Entries[at]
			changed := tree.NewTable(change.Value).Add("text", cmp.Or(shortOr(change.Value, "text"), entry.Text)).
				Add("weight", cmp.Or(change.Value.Get("weight"), tree.NewInt(entry.Weight, entry.At)))
			*entry = readEntry(changed, p.diags)
			entry.House = true
		}
	}
}
