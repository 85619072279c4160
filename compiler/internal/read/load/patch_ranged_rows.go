package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// rangedRows patches rows whose keys are ranges. Every edit first finds its row; then the ranges are settled all at
// once, in three layers, each cut out of those below: changed parts of rows, additions, and the rows that the table had.
type rangedRows struct {
	*level
	fromZero bool // the table's die shows 0, which is then not its top face

	old, added, parts []*member[row]
	oldIndex          rangeIndex
	addedIndex        rangeIndex
	removedIndex      rangeIndex
	moved             map[*member[row]]bool          // given a new key
	parent            map[*member[row]]*member[row]  // of each part, the row that it is cut from
	left              map[int][]model.Range          // what removals and additions leave of an old row; kept, as it may have many parts
	movedOut          map[*member[row]][]model.Range // the parts that have moved out of a row
}

// rangedChange is an entry of `change`, with its ranges and the row that it is for.
type rangedChange struct {
	tree.Field
	ranges syntax.Ranges
	row    *member[row]
}

func patchRanges(l *level, edits rowEdits) {
	r := &rangedRows{level: l, old: slices.Clone(l.all), moved: map[*member[row]]bool{}, parent: map[*member[row]]*member[row]{}}
	r.left, r.movedOut = map[int][]model.Range{}, map[*member[row]][]model.Range{}
	r.readKeys()
	r.removeRanges(edits.removals)
	r.addRanges(edits.additions)
	r.changing(func() { r.changeRanges(edits.changes) })
	r.settle()
	r.sort()
}

func claimsOf(rows []*member[row]) [][]model.Range {
	return slice.Map(rows, func(one *member[row]) []model.Range { return one.value.ranges.List })
}

func (r *rangedRows) readKeys() {
	keys := make([]syntax.Ranges, len(r.old))
	for i, one := range r.old {
		if one.was.key != nil {
			keys[i], _ = decl.KeyRanges(one.was.key) // package check reports a bad one
		}
	}
	r.fromZero = r.grid.formerKey.ReadZeros(keys) > 0
	for i, one := range r.old {
		one.was.ranges, one.value.ranges = keys[i], keys[i]
		r.know(one, byLabel, syntax.FormatRanges(model.Union(keys[i].List))) // so that "100" finds "00"
	}
	r.oldIndex = newRangeIndex(claimsOf(r.old))
}

// parse reads a key of the patch, as the dice of an axis show it. It reports one that is no range.
func (r *rangedRows) parse(key *tree.Node, axis decl.Axis) (syntax.Ranges, bool) {
	if axis.Grouped {
		key = withoutThousands(key)
	}
	ranges, err := decl.KeyRanges(key)
	if err != nil {
		err.Report(r.diags, key)
		return ranges, false
	}
	if !r.fromZero && slices.ContainsFunc(ranges.List, func(each model.Range) bool { return each.Low == 0 }) {
		// Behind a row that holds 1, a zero reads as the top face.
		axis.ReadZeros([]syntax.Ranges{{List: []model.Range{{Low: 1, High: 1}}}, ranges})
	}
	return ranges, true
}

// headingNamed returns the heading that a key names, or nil.
func (r *rangedRows) headingNamed(key *tree.Node) *member[row] {
	if found := r.matches(key, isKept); found != nil && found[0].was.heading != nil {
		return found[0]
	}
	return nil
}

func (r *rangedRows) noRowHolds(key *tree.Node) {
	d := r.diags.Errorf(diag.UnknownName, key, "no one row of %s holds %s", r.item.ID, key.Describe())
	if !r.diags.Full() {
		d.WithHint("its rows are %s; for a new range, use add", diag.Join(r.labels(), "and"))
	}
}

func (r *rangedRows) removeRanges(paths [][]*tree.Node) {
	var removed [][]model.Range
	for _, path := range paths {
		key := path[0]
		if heading := r.headingNamed(key); heading != nil {
			heading.removed = true
			continue
		}
		switch ranges, ok := r.parse(key, r.grid.formerKey); {
		case !ok:
		case r.oldIndex.first(ranges.List) == nobody:
			r.noRowHolds(key)
		default:
			removed, r.item.Removed = append(removed, ranges.List), append(r.item.Removed, r.within+key.String())
		}
	}
	r.removedIndex = newRangeIndex(removed)
}

func (r *rangedRows) addRanges(additions []tree.Field) {
	likes, cells := map[*member[row]]*tree.Node{}, map[*member[row]]*tree.Node{}
	for _, addition := range additions {
		if r.addHeading(addition.Value) {
			continue
		}
		if ranges, ok := r.parse(addition.Key, r.axis); ok {
			one := r.addRow(addition)
			one.value.ranges = ranges
			r.added, likes[one], cells[one] = append(r.added, one), r.grid.option(addition.Value, "like"), addition.Value
		}
	}
	inOrder := slices.Clone(r.added)
	earliest := newRangeIndex(claimsOf(inOrder))
	slices.Reverse(r.added) // of two that overlap, the later wins
	r.addedIndex = newRangeIndex(claimsOf(r.added))
	followLikes(r.patcher, inOrder, likes, r.modelFor, func(one, like *member[row]) {
		// Without `like`, the cells come from the first row that held any of the range.
		ranges := one.value.ranges.List
		switch held := r.oldIndex.first(r.removedIndex.heldBy(nobody, ranges)); {
		case like != nil:
			one.value.takeCells(like.was)
		case held != nobody:
			one.value.takeCells(r.old[held].was)
		default:
			one.value.takeCells(inOrder[earliest.first(ranges)].was)
		}
		r.grid.fill(&one.value, cells[one])
		one.was = one.value
	})
}

// modelFor returns the row that a `like` names or lies in, or reports that there is none.
func (r *rangedRows) modelFor(like *tree.Node, self *member[row]) *member[row] {
	ranges, ok := r.parse(like, r.grid.formerKey)
	if !ok {
		return nil
	}
	if at := r.oldIndex.sole(ranges.List); at != nobody {
		return r.old[at]
	}
	if at := r.addedIndex.sole(ranges.List); at != nobody && r.added[at] != self {
		return r.added[at]
	}
	r.noRowHolds(like)
	return nil
}

func (r *rangedRows) changeRanges(fields []tree.Field) {
	var changes []*rangedChange
	for _, field := range fields {
		if heading := r.headingNamed(field.Key); heading != nil {
			r.changeHeading(heading, field.Value)
		} else if ranges, ok := r.parse(field.Key, r.grid.formerKey); ok {
			changes = append(changes, &rangedChange{Field: field, ranges: ranges})
		}
	}
	var movedRows []*member[row]
	for _, c := range changes {
		if r.findRow(c) && r.moveRow(c) {
			movedRows = append(movedRows, c.row)
		}
	}
	movedIndex := newRangeIndex(claimsOf(movedRows))
	changes = slices.DeleteFunc(changes, func(c *rangedChange) bool {
		if c.row != nil {
			return false
		}
		if at := movedIndex.sole(c.ranges.List); at != nobody {
			r.takeOrCut(c, movedRows[at], model.Union(movedRows[at].value.ranges.List))
			r.moveRow(c)
			return false
		}
		r.noRowHolds(c.Key)
		return true
	})
	r.fillChanges(changes)
}

// findRow finds the row that a change is for, among those that the table had and those that the patch adds.
func (r *rangedRows) findRow(c *rangedChange) bool {
	wanted := c.ranges.List
	left := func(ranges []model.Range) []model.Range {
		return r.addedIndex.heldBy(nobody, r.removedIndex.heldBy(nobody, ranges))
	}
	old, added := r.oldIndex.sole(wanted), r.addedIndex.sole(wanted)
	isWholeRow := old != nobody && sameNumbers(r.old[old].was.ranges.List, wanted)
	movesAway := r.grid.option(c.Value, "key") != nil && len(r.removedIndex.heldBy(nobody, wanted)) > 0
	switch {
	case isWholeRow && (movesAway || len(left(wanted)) > 0):
		c.row = r.old[old]
	case added != nobody:
		r.takeOrCut(c, r.added[added], model.Union(r.added[added].was.ranges.List))
	case old != nobody && sameNumbers(left(wanted), wanted):
		if r.left[old] == nil {
			r.left[old] = left(r.old[old].was.ranges.List)
		}
		r.takeOrCut(c, r.old[old], r.left[old])
	}
	return c.row != nil
}

// takeOrCut gives a change the row that holds its range if that is all of it, or else a new row for that part.
func (r *rangedRows) takeOrCut(c *rangedChange, holder *member[row], all []model.Range) {
	c.row = holder
	if slices.Equal(model.Union(c.ranges.List), all) {
		return
	}
	part := holder.was
	part.at, part.key, part.ranges, part.house = c.Key, c.Key, c.ranges, true
	c.row = r.enter(&member[row]{was: part, value: part, added: true})
	r.parent[c.row] = holder
}

// moveRow gives a row the `key` that its change has, and reports whether it did.
func (r *rangedRows) moveRow(c *rangedChange) bool {
	key := r.grid.option(c.Value, "key")
	if key == nil {
		return false
	}
	ranges, ok := r.parse(key, r.axis)
	if !ok {
		return false
	}
	if holder := r.parent[c.row]; holder != nil {
		r.movedOut[holder] = append(r.movedOut[holder], c.ranges.List...)
	}
	c.row.value.key, c.row.value.ranges, c.row.value.house, r.moved[c.row] = key, ranges, true, true
	r.know(c.row, byOtherName, ident.Of(spellRanges(key)))
	return true
}

// fillChanges sets the cells. A part of a row also gets those that are set for a wider range around it.
func (r *rangedRows) fillChanges(changes []*rangedChange) {
	width := func(c *rangedChange) (count float64) {
		for _, each := range model.Union(c.ranges.List) {
			count += float64(each.High) - float64(each.Low) + 1
		}
		return count
	}
	widths := map[*rangedChange]float64{}
	for _, c := range changes {
		widths[c] = width(c)
	}
	slices.SortStableFunc(changes, func(a, b *rangedChange) int { return cmp.Compare(widths[b], widths[a]) })
	narrowFirst := slices.DeleteFunc(slices.Clone(changes), func(c *rangedChange) bool { return r.parent[c.row] == nil })
	slices.Reverse(narrowFirst)
	r.parts = slice.Map(narrowFirst, func(c *rangedChange) *member[row] { return c.row })
	partIndex := newRangeIndex(slice.Map(narrowFirst, func(c *rangedChange) []model.Range { return c.ranges.List }))
	for _, c := range changes {
		r.noteChange(c.row, c.Field)
		r.moveBehind(c.row, r.grid.option(c.Value, "after"))
		if r.grid.option(c.Value, "id") != nil {
			r.idle(c.Value.Field("id").Key, "only rows that declare their names have ids")
		}
		var given row
		r.grid.fill(&given, c.Value)
		var like *member[row]
		if name := r.grid.option(c.Value, "like"); name != nil {
			like = r.modelFor(name, nil)
		}
		for _, one := range r.rowsUnder(c, narrowFirst, partIndex) {
			if like != nil {
				one.value.takeCells(like.was)
			}
			one.value.set = slices.Clone(one.value.set)
			for slot, cell := range given.set {
				if cell != nil {
					one.value.put(slot, cell)
				}
			}
		}
	}
}

// rowsUnder returns the row of a change, and the narrower parts that other changes cut out of it.
func (r *rangedRows) rowsUnder(c *rangedChange, parts []*rangedChange, partIndex rangeIndex) []*member[row] {
	rows, holder := []*member[row]{c.row}, cmp.Or(r.parent[c.row], c.row)
	for _, at := range partIndex.pieces(c.ranges.List) {
		if at == nobody || parts[at] == c || r.parent[parts[at].row] != holder {
			continue
		}
		switch other := parts[at]; {
		case model.Subtract(other.ranges.List, c.ranges.List) != nil && c.row != holder:
			r.diags.Errorf(diag.BadPatch, c.Key, "%s and %s share only some numbers, so it is not clear what those become", c.Key.Describe(), other.Key.Describe()).
				WithNote(other.Key, "is the other").WithHint("give the numbers that they share an entry of their own")
			return rows
		case sameNumbers(other.ranges.List, c.ranges.List):
			r.noteChange(other.row, c.Field)
		}
		rows = append(rows, parts[at].row)
	}
	return rows
}

// settle gives each row what is left of its ranges, and warns where two keys of the patch ask for one number.
func (r *rangedRows) settle() {
	top := slices.Concat(r.parts, r.added)
	claim := func(one *member[row]) []model.Range { return model.Subtract(one.value.ranges.List, r.movedOut[one]) }
	topIndex := newRangeIndex(slice.Map(top, claim))
	for i, one := range slices.Concat(top, r.old) {
		wanted, owner := claim(one), nobody
		if i < len(top) {
			owner = i
		} else if !r.moved[one] {
			wanted = r.removedIndex.heldBy(nobody, wanted)
		}
		for piece, at := range topIndex.pieces(wanted) {
			if at != owner && at != nobody && r.areRivals(one, top[at]) {
				r.doubt(top[at].value.key, "two rows of this patch both hold %s, and only this one gets it", syntax.FormatRange(piece)).
					WithNote(one.value.key, "holds it too").WithHint("take %s out of one of them", syntax.FormatRange(piece))
				break
			}
		}
		r.narrow(one, topIndex.heldBy(owner, wanted))
	}
}

// areRivals reports whether the patch itself gave a row the numbers that another takes, other than to change a part of it.
func (r *rangedRows) areRivals(loser, winner *member[row]) bool {
	holder := r.parent[winner]
	isPartOfIt := holder != nil && (holder == loser || holder == r.parent[loser] && !r.moved[loser] && !r.moved[winner])
	return !isPartOfIt && (loser.added || r.moved[loser])
}

func (r *rangedRows) narrow(one *member[row], left []model.Range) {
	switch written := one.value.ranges.List; {
	case written == nil: // a heading, or a key that is no range
	case len(left) == 0:
		one.removed = true
	case !sameNumbers(left, written):
		one.value.ranges.List, one.value.house = left, true
		key := tree.NewString(one.value.ranges.String(), diag.Outside(one.value.key))
		if marks := r.grid.table.Marks; marks[one.value.key] != nil {
			marks[key] = marks[one.value.key]
		}
		one.value.key = key
	}
}

// sort keeps rows that rose in rising order. Rows that fell do so still, and additions to them go last.
func (r *rangedRows) sort() {
	start := func(ranges syntax.Ranges) int64 {
		return slices.MinFunc(ranges.List, func(a, b model.Range) int { return cmp.Compare(a.Low, b.Low) }).Low
	}
	var starts []int64
	for _, one := range r.old {
		if one.was.ranges.List != nil {
			starts = append(starts, start(one.was.ranges))
		} else if one.was.heading == nil {
			return
		}
	}
	rising := func(a, b *member[row]) int { return cmp.Compare(start(a.value.ranges), start(b.value.ranges)) }
	if slices.IsSorted(starts) {
		r.pinHeadings()
		r.sortRows(rising)
		return
	}
	slices.Reverse(starts)
	if slices.IsSorted(starts) {
		all := r.all
		r.all = r.all[:len(r.old)]
		r.sortRows(func(a, b *member[row]) int { return rising(b, a) })
		r.all = all
	}
}

// pinHeadings makes each heading sort by where its section began, so that a range cut from the first row stays in it.
func (r *rangedRows) pinHeadings() {
	for i, one := range r.old[:max(len(r.old)-1, 0)] {
		if below := r.old[i+1]; one.was.heading != nil && !r.moved[below] {
			one.value.ranges = below.was.ranges
		}
	}
}
