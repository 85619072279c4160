package export

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

const allowHint = `to accept this, put allow = ["export-loss"] under `

// Losses that both tabletops have.
const (
	unreachedRows = "loses the rows that its dice do not reach without a modifier"
	chanceAsText  = "has text with a chance of appearing, which is always shown there, after its chance"
	diceAsText    = "has dice in its text that cannot be rolled there, and stay text"
)

// losses words the warnings about one table in one target.
type losses struct {
	target string
	table  *model.Table
	item   string // the id of the table, or of the one that it is a part of
	diags  *diag.List
	said   []string
}

// warn reports a loss, but each kind only at the first place in the table that has it.
func (l *losses) warn(at diag.Origin, what string) {
	if slices.Contains(l.said, what) {
		return
	}
	l.said = append(l.said, what)
	if at == nil {
		at = l.table.Origin
	}
	l.diags.Warnf(diag.ExportLoss, at, "in %s, table %s %s", l.target, l.table.ID, what).
		WithHint(allowHint+"[table.%s]", l.item).About(l.item)
}

// isRollTable reports whether the table is one roll that picks a row, and warns if it is not.
func (l *losses) isRollTable() bool {
	switch {
	case len(l.table.Axes()) == 2:
		l.warn(nil, "is left out, because it has two keys")
	case l.table.Outer != nil:
		l.warn(nil, "is left out, because it has several keys")
	case l.table.Key.Kind != model.Rolled:
		l.warn(nil, "is left out, because it is not rolled")
	default:
		if l.table.Headings != nil {
			l.warn(l.table.Headings[0].Origin, "loses the headings of its sections")
		}
		return true
	}
	return false
}

// warnOfOtherItems reports, in one warning, the rules that are not rows of a table.
// Those include the text and footnotes of each table for which losesProse is true.
func warnOfOtherItems(book *model.Book, target string, losesProse func(*model.Table) bool, diags *diag.List) {
	var procedures, notes, prose []*model.Item
	for _, entry := range book.Entries {
		item := entry.Head()
		if slices.Contains(item.Allow, diag.ExportLoss) {
			continue
		}
		hasProse := item.Text.Source != "" || len(item.Assumed) > 0
		switch entry := entry.(type) {
		case *model.Procedure:
			if !entry.IsRecord {
				procedures = append(procedures, item)
			}
		case *model.Note, *model.Enum:
			if hasProse {
				notes = append(notes, item)
			}
		case *model.Table:
			if (hasProse || entry.Notes != nil) && losesProse(entry) {
				prose = append(prose, item)
			}
		}
	}
	all := slices.Concat(procedures, notes, prose)
	if all == nil {
		return
	}
	kinds := slices.DeleteFunc([]string{
		counted("", procedures, "procedure"),
		counted("", notes, "note"),
		counted("the text and footnotes of ", prose, "table"),
	}, func(kind string) bool { return kind == "" })
	diags.Warnf(diag.ExportLoss, all[0].Origin, "%s has no place for %s", target, strings.Join(kinds, ", nor for ")).
		WithHint("hand out a sheet for these; " + allowHint + "each")
}

func counted(lead string, items []*model.Item, kind string) string {
	if items == nil {
		return ""
	}
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	return lead + diag.Count(len(items), kind) + " (" + diag.Join(ids, "and") + ")"
}
