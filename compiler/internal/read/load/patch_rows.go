package load

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// rowEdits is what a patch does to the rows of a table, or of one group in it.
type rowEdits struct {
	removals           [][]*tree.Node // each is a key, or the keys on the way to a row
	additions, changes []tree.Field
}

// level is the rows along one key: those of a table, or those of one group.
type level struct {
	*members[row]
	grid    *grid
	depth   int
	axis    decl.Axis
	isGroup bool // its rows are groups
	ranged  bool // its rows have ranges, which a patch may cut
	inner   map[*member[row]]*rowEdits
}

func (t *tablePatcher) newLevel(rows []row, depth int) *level {
	l := &level{depth: depth, axis: *t.axes()[depth], isGroup: depth < len(t.table.Outer), inner: map[*member[row]]*rowEdits{}}
	l.members = &members[row]{patcher: t.patcher, what: "row", areGroups: l.isGroup, name: func(r row) decl.Name { return decl.NameOf(r.key) }}
	switch {
	case l.axis.Thresholds:
		l.canonical = spellThreshold
	case hasRanges(l.axis):
		l.canonical, l.ranged = spellRanges, !l.isGroup
	}
	l.placesItself = l.axis.Thresholds || l.ranged || t.body.Get("add_columns") != nil
	for _, one := range l.with(rows, decl.SetOf(slice.Map(rows, l.name)).IDs).all {
		l.know(one, byOtherName, ident.Of(one.was.heading.String()))
	}
	return l
}

func spellThreshold(key *tree.Node) string {
	value := thresholdOf(key)
	if _, opening := syntax.ParseOpening(key.English()); value == nil || opening == syntax.JustBelow {
		return ""
	}
	return value.RatString()
}

func thresholdOf(key *tree.Node) *big.Rat {
	number, _ := syntax.ParseOpening(key.English())
	if value, ok := syntax.ParseFraction(number); ok {
		return value
	}
	return nil
}

func spellRanges(key *tree.Node) string {
	ranges, _ := decl.KeyRanges(withoutThousands(key))
	return syntax.FormatRanges(model.Union(ranges.List))
}

// patch returns the rows as some edits leave them.
func (l *level) patch(g *grid, edits rowEdits) []row {
	l.grid = g
	if l.ranged {
		patchRanges(l, edits)
		return l.result()
	}
	l.removeRows(edits.removals)
	l.addRows(edits.additions)
	l.changing(func() { l.change(edits.changes, l.newKeyIn, l.changeRow) })
	for _, one := range l.all {
		if edits := l.inner[one]; edits != nil {
			group := g.newLevel(one.value.rows, l.depth+1)
			group.within = l.within + l.name(one.was).Label.String() + ", "
			one.value.rows = group.patch(g, *edits)
		}
	}
	if l.axis.Thresholds {
		l.sortThresholds()
	}
	return l.result()
}

func (l *level) removeRows(paths [][]*tree.Node) {
	var names []*tree.Node
	for _, path := range paths {
		l.joinGroups(path[0])
		if len(path) == 1 {
			names = append(names, path[0])
		} else if group := l.find(path[0]); group != nil {
			l.editsIn(group).removals = append(l.editsIn(group).removals, path[1:])
		}
	}
	l.remove(names)
}

// joinGroups makes one group of the rows that have a key, if they stand apart.
func (l *level) joinGroups(key *tree.Node) {
	groups := l.matches(key, isKept)
	for i := 1; l.isGroup && i < len(groups); i++ {
		groups[0].value.rows = slices.Concat(groups[0].value.rows, groups[i].value.rows)
		groups[0].was, groups[i].removed = groups[0].value, true
	}
}

func (l *level) editsIn(group *member[row]) *rowEdits {
	if l.inner[group] == nil {
		l.inner[group] = &rowEdits{}
	}
	return l.inner[group]
}

// addHeading adds a heading, if that is what an addition is.
func (l *level) addHeading(cells *tree.Node) bool {
	heading := l.grid.option(cells, "heading")
	if heading != nil && l.conformsAsHeading(cells) {
		one := l.add(row{at: cells, heading: heading, house: true}, cells.Get("after"))
		l.know(one, byOtherName, ident.Of(heading.String()))
	}
	return heading != nil
}

func (l *level) conformsAsHeading(written *tree.Node) bool {
	text := specAt("patch", "title")
	return l.conforms(written, &spec{kind: specAt("patch").kind, keys: []string{"heading"}, fields: map[string]*spec{"heading": text}, short: "heading"}, "a heading")
}

func (l *level) addRows(additions []tree.Field) {
	var added []*member[row]
	likes, cells := map[*member[row]]*tree.Node{}, map[*member[row]]*tree.Node{}
	for _, addition := range additions {
		if l.addHeading(addition.Value) {
			continue
		}
		l.joinGroups(addition.Key)
		if l.isGroup && l.has(addition.Key) {
			l.addToGroup(l.find(addition.Key), addition.Value)
			continue
		}
		one := l.addRow(addition)
		added, likes[one], cells[one] = append(added, one), l.grid.option(addition.Value, "like"), addition.Value
		if l.isGroup {
			l.editsIn(one).additions = l.innerFields(addition.Value)
		}
	}
	followLikes(l.patcher, added, likes, l.original, func(one, model *member[row]) {
		if model != nil {
			one.value.takeCells(model.was)
		}
		if !l.isGroup {
			l.grid.fill(&one.value, cells[one])
		}
		l.nameFirstCell(&one.value, cells[one])
		one.was = one.value
	})
}

// addRow adds a row that has no cells yet.
func (l *level) addRow(addition tree.Field) *member[row] {
	key, cells := addition.Key, addition.Value
	if id := l.grid.option(cells, "id"); id != nil {
		key = withID(longForm(key), id)
	}
	if l.grid.option(cells, "key") != nil {
		l.idle(cells.Field("key").Key, "this new row has its key already, %s", addition.Key.Describe())
	}
	return l.add(row{at: addition.Key, key: key, house: true}, l.grid.option(cells, "after"))
}

func (l *level) addToGroup(group *member[row], rows *tree.Node) {
	for _, field := range rows.Fields {
		if l.grid.isOption(rows, field.Key) {
			l.diags.Errorf(diag.BadPatch, field.Key, "%s is there already, so add cannot give it %s", group.was.key.Describe(), field.Key.Text).
				WithHint("move this into one of its new rows, or under change")
		}
	}
	l.editsIn(group).additions = append(l.editsIn(group).additions, l.innerFields(rows)...)
}

// innerFields returns the rows in what is written for a group.
func (l *level) innerFields(rows *tree.Node) []tree.Field {
	if rows.Kind != tree.Table {
		l.diags.Errorf(diag.BadPatch, rows, "%s has several keys, and this gives only %d", l.item.ID, l.depth+1).
			WithHint(`put each key inside the one before, as in { Cleric = { "1-4" = { death = 10 } } }`)
	}
	return slices.DeleteFunc(slices.Clone(rows.Fields), func(field tree.Field) bool { return l.grid.isOption(rows, field.Key) })
}

// nameFirstCell writes a row's key into its first cell in a plain table, unless the patch fills that cell itself.
func (l *level) nameFirstCell(r *row, cells *tree.Node) {
	slot, _ := l.grid.place(0)
	if l.grid.table.IsPlain && !slices.ContainsFunc(cells.Fields, func(field tree.Field) bool { return field.Value == cellAt(r.set, slot) }) {
		r.set = slices.Clone(r.set)
		r.put(slot, r.key)
	}
}

func (l *level) newKeyIn(change *tree.Node) *tree.Node {
	return decl.NameOf(l.grid.option(change, "key")).Label
}

func (l *level) changeRow(one *member[row], change tree.Field) {
	r, cells, g := &one.value, change.Value, l.grid
	if r.heading != nil {
		l.changeHeading(one, cells)
		return
	}
	if like := g.option(cells, "like"); like != nil {
		if model := l.original(like, one); model != nil {
			r.takeCells(model.was)
		}
	}
	if l.isGroup {
		l.editsIn(one).changes = append(l.editsIn(one).changes, l.innerFields(cells)...)
	} else {
		g.fill(r, cells)
	}
	l.moveBehind(one, g.option(cells, "after"))
	key, id := g.option(cells, "key"), g.option(cells, "id")
	switch {
	case declaresNames(l.axis) && !g.table.IsPlain && cmp.Or(key, id) != nil:
		// The row keeps its colour, and the id by which the rules know it.
		r.key, r.house = withID(overlay(longForm(r.key), longForm(cmp.Or(key, r.key))), l.id(one, cmp.Or(id, key.Get("id")))), true
		return
	case key != nil:
		r.key, r.house = key, true
	}
	if id != nil {
		l.idle(cells.Field("id").Key, "only rows that declare their names have ids")
	}
	if cmp.Or(key, g.option(cells, "like")) != nil {
		l.nameFirstCell(r, cells)
	}
}

func (l *level) changeHeading(one *member[row], change *tree.Node) {
	if l.conformsAsHeading(change) {
		one.value.heading, one.value.house = cmp.Or(shortOr(change, "heading"), one.value.heading), true
		l.moveBehind(one, change.Get("after"))
	}
}

// sortThresholds keeps the rows rising, whatever keys the patch adds or moves.
func (l *level) sortThresholds() {
	values := map[*member[row]]*big.Rat{}
	for _, one := range l.all {
		if one.value.heading == nil {
			values[one] = thresholdOf(one.value.key)
			if values[one] == nil {
				return // package check reports it
			}
		}
	}
	l.sortRows(func(a, b *member[row]) int { return values[a].Cmp(values[b]) })
}

// sortRows sorts the rows. A heading stays above the row that was below it, and one with no such row stays last.
func (l *level) sortRows(compare func(a, b *member[row]) int) {
	standsWith := make(map[*member[row]]*member[row], len(l.all))
	var below *member[row]
	for _, one := range slices.Backward(l.all) {
		if one.value.heading == nil || one.value.ranges.List != nil {
			below = one
		}
		if below != nil && below.added == one.added {
			standsWith[one] = below
		}
	}
	slices.SortStableFunc(l.all, func(a, b *member[row]) int {
		switch a, b = standsWith[a], standsWith[b]; {
		case a == b:
			return 0
		case a == nil:
			return 1
		case b == nil:
			return -1
		}
		return compare(a, b)
	})
}
