package read

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// openList is a list on a page. It has a grid only if dice are named above it.
type openList struct {
	grid    *grid.Grid
	ordered bool
	number  int         // of the open item
	texts   []grid.Text // of the open item
	indent  string      // of what holds the list
}

var itemKey = grid.Pattern(`^(?:[*_]+(` + pastedKey + `?) ?[:.)]?[*_]+ ?[:.–—-]?|(` + pastedKey + `)(?: ?[:.)]| [-–—=→])) +`)

func (o *outline) underDice() bool {
	above := slices.Concat(o.headings[max(len(o.headings)-2, 0):], o.lead[max(len(o.lead)-1, 0):], []string{o.caption, o.shown})
	return slices.ContainsFunc(above, namesDie)
}

func (o *outline) openList(ordered bool, at diag.Origin) {
	const deepest = 3
	list := &openList{ordered: ordered, indent: o.indent}
	if len(o.lists) < deepest && o.underDice() {
		list.grid = &grid.Grid{Kind: grid.Listed, Rows: []grid.Row{{Cells: []grid.Cell{{At: at}}}}}
		list.grid.Caption = cmp.Or(o.shown, o.caption)
		o.add(list.grid)
	}
	o.lists = append(o.lists, list)
}

// openItem numbers an item as it was typed, unless the page does the counting.
func (o *outline) openItem(typed int, at diag.Origin) {
	list := o.lists[len(o.lists)-1]
	list.closeItem()
	list.number, o.marker = max(typed, list.number+1), "- "
	if list.ordered {
		o.marker = strconv.Itoa(list.number) + ". "
	}
	o.marker, o.indent = list.indent+o.marker, list.indent+strings.Repeat(" ", len(o.marker))
	if list.grid != nil && list.grid.Rows != nil && o.budget.Spend(2, 0, at) {
		list.grid.Rows = append(list.grid.Rows, grid.Row{Cells: []grid.Cell{{Text: grid.FromPlain(strconv.Itoa(list.number)), At: at}, {At: at}}})
	}
}

func (o *outline) addToLists(text grid.Text) {
	for _, list := range o.lists {
		if list.grid != nil && len(list.grid.Rows) > 1 {
			list.texts = append(list.texts, text)
		}
	}
}

// closeItem fills the last row. An item with a bullet must start with its own number or range, or the list is no table.
func (l *openList) closeItem() {
	if l.grid == nil || len(l.grid.Rows) < 2 {
		return
	}
	cells, text := l.grid.Rows[len(l.grid.Rows)-1].Cells, grid.Join("\n", l.texts...)
	if key := itemKey().FindStringSubmatch(text.Markdown); key != nil && !l.ordered {
		cells[0].Text, text.Markdown = grid.FromPlain(key[1]+key[2]), text.Markdown[len(key[0]):]
		if at := diag.SpanOf(cells[0].At); at.File != nil { // from the bullet to the key
			at.Start += max(strings.Index(at.File.Text[at.Start:min(at.Start+longestCaption, len(at.File.Text))], cells[0].Plain), 0)
			at.End = min(at.Start+len(cells[0].Plain), len(at.File.Text))
			cells[0].At = at
		}
		for i := range text.Links {
			text.Links[i].From, text.Links[i].To = text.Links[i].From-len(key[0]), text.Links[i].To-len(key[0])
		}
	} else if !l.ordered {
		l.grid.Rows = nil
	}
	cells[1].Text, l.texts = text, nil
}

func (o *outline) closeList() {
	list := o.lists[len(o.lists)-1]
	list.closeItem()
	if list.grid != nil && len(list.grid.Rows) < 3 {
		list.grid.Rows = nil
	}
	o.lists, o.marker, o.indent = o.lists[:len(o.lists)-1], list.indent, list.indent
}
