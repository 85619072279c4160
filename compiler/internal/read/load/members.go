package load

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// members is one of the lists in an item, such as its rows or its steps, while a patch is applied to it.
//
// Nothing leaves the list or moves in it until ordered is called, so a name means the same wherever it stands in the
// patch: a member that the list had, or else one that the patch adds, or else the new name that the patch gives one.
type members[T any] struct {
	*patcher
	what string // one of them, in a message
	name func(T) decl.Name
	// canonical, if set, spells a name that is a number or a range in one way, and returns "" for any other.
	canonical func(*tree.Node) string

	all    []*member[T] // those that it had, then the additions
	byName map[spelling][]*member[T]
	moves  []move[T]
	// sharedAfter is the patch's own `after`, for the additions that have none.
	sharedAfter *tree.Node
	// placesItself is set if additions have a place of their own, so that the patch's `after` need not be for this list.
	placesItself bool
	// areGroups is set if they are the groups of a table with several keys.
	areGroups bool
	// within names the group that they are in, ready to stand before the name of one.
	within string
}

// member is one of members.
type member[T any] struct {
	was, value     T      // before and after the patch's changes
	id             string // as it was
	added, removed bool
	after          *member[T] // what it is put behind, or nil
	changes        []tree.Field

	newName *tree.Node
	keptID  string // the id that goes with newName
}

// move is a wish that a member follow another. With no name, the member follows the patch's own `after`.
type move[T any] struct {
	member *member[T]
	name   *tree.Node
}

// spelling is one way to name a member. The kinds are tried in order.
type spelling struct {
	kind int
	text string
}

const (
	byLabel = iota
	bySigns
	byID
	byLabelAsID
	byOtherName // a new name, or the words of a heading
)

func newMembers[T any](p *patcher, what string, list []T, name func(T) decl.Name) *members[T] {
	return (&members[T]{patcher: p, what: what, name: name}).with(list, decl.SetOf(slice.Map(list, name)).IDs)
}

func (m *members[T]) with(list []T, ids []string) *members[T] {
	m.byName, m.sharedAfter = make(map[spelling][]*member[T], 2*len(list)), m.body.Get("after")
	for i, value := range list {
		m.enter(&member[T]{was: value, value: value, id: ids[i]})
	}
	return m
}

func (m *members[T]) enter(one *member[T]) *member[T] {
	m.all = append(m.all, one)
	if name := m.name(one.value); name.Label != nil {
		label := m.label(name.Label)
		m.know(one, byLabel, label)
		one.id = cmp.Or(one.id, name.Ident())
		m.know(one, byID, one.id)
		if id := ident.Of(label); id != one.id {
			m.know(one, byLabelAsID, id)
		}
		if ident.HasSigns(label) {
			m.know(one, bySigns, ident.WithSigns(label))
		}
	}
	return one
}

func (m *members[T]) know(one *member[T], kind int, text string) {
	if text != "" {
		m.byName[spelling{kind, text}] = append(m.byName[spelling{kind, text}], one)
	}
}

func (m *members[T]) label(name *tree.Node) string {
	if m.canonical != nil {
		if text := m.canonical(name); text != "" {
			return text
		}
	}
	return name.String()
}

// matches returns the members that have a name, in the first kind of spelling that gives any that are wanted.
func (m *members[T]) matches(name *tree.Node, wanted func(*member[T]) bool) []*member[T] {
	label := m.label(name)
	id := ident.Of(label)
	for _, key := range [...]spelling{{byLabel, label}, {bySigns, ident.WithSigns(label)}, {byID, id}, {byLabelAsID, id}, {byOtherName, id}} {
		found, unwanted := m.byName[key], func(one *member[T]) bool { return !wanted(one) }
		if slices.ContainsFunc(found, unwanted) {
			found = slices.DeleteFunc(slices.Clone(found), unwanted)
		}
		if len(found) > 0 {
			return found
		}
	}
	// "Gem#2" is the second of those that are called Gem.
	plain, number, _ := strings.Cut(label, "#")
	if n, err := strconv.Atoi(number); err == nil && n > 0 {
		if alike := m.matches(tree.NewString(strings.TrimSpace(plain), name), anyMember); n <= len(alike) && wanted(alike[n-1]) {
			return alike[n-1 : n]
		}
	}
	return nil
}

func anyMember[T any](*member[T]) bool { return true }

func isKept[T any](one *member[T]) bool { return !one.removed }

func (m *members[T]) has(name *tree.Node) bool { return m.matches(name, isKept) != nil }

// find returns the member that a name means, or reports that there is none.
func (m *members[T]) find(name *tree.Node) *member[T] {
	if found := m.matches(name, isKept); found != nil {
		return found[0]
	}
	m.unknown(name)
	return nil
}

// other returns the member that a `like` or an `after` names, or nil. It may be one that the patch removes.
func (m *members[T]) other(name *tree.Node, self *member[T]) *member[T] {
	for _, wanted := range []func(*member[T]) bool{isKept[T], anyMember[T]} {
		if found := m.matches(name, func(one *member[T]) bool { return one != self && wanted(one) }); found != nil {
			return found[0]
		}
	}
	return nil
}

// original is other for `like`, which means a member as it was, even if the patch puts another of that name in its place.
func (m *members[T]) original(name *tree.Node, self *member[T]) *member[T] {
	found := m.matches(name, func(one *member[T]) bool { return one != self || !self.added })
	if found == nil {
		m.unknown(name)
		return nil
	}
	return found[0]
}

func (m *members[T]) unknown(name *tree.Node) {
	if m.matches(name, func(one *member[T]) bool { return one.removed }) != nil {
		m.diags.Errorf(diag.UnknownName, name, "%s has no %s %s, as this patch removes it", m.item.ID, m.what, name.Describe()).
			WithHint("take it out here, or out of what the patch removes")
		return
	}
	d := m.diags.Errorf(diag.UnknownName, name, "%s has no %s %s", m.item.ID, m.what, name.Describe())
	if m.areGroups && strings.ContainsAny(name.Text, ",/") {
		d.WithHint(`give one key at a time, as in change = { Cleric = { "1-4" = { death = 10 } } } or remove = [["Cleric", "1-4"]]`)
		return
	}
	m.diags.Suggest(d, name.String(), "it has", m.labels)
}

func (m *members[T]) labels() (labels []string) {
	for _, one := range m.all {
		if label := m.name(one.was).Label; label != nil && !one.removed {
			labels = append(labels, label.String())
		}
	}
	return labels
}

// remove takes out the members that are named, and returns them.
func (m *members[T]) remove(names []*tree.Node) (removed []*member[T]) {
	var found []*tree.Node
	for _, name := range names {
		if one := m.find(name); one != nil {
			m.checkSigns(one, name)
			one.removed, removed, found = true, append(removed, one), append(found, name)
			if label := m.name(one.was).Label; label != nil {
				m.item.Removed = append(m.item.Removed, m.within+label.String())
			}
		}
	}
	for i, name := range found {
		left := m.matches(name, isKept)
		if left != nil && m.sameName(left[0], removed[i]) {
			m.doubt(name, "%s has more than one %s %s, and this removes only the first", m.item.ID, m.what, name.Describe()).
				WithHint("list it once for each, or say which one: %s", diag.Quote(name.String()+"#1"))
		}
	}
	return removed
}

func (m *members[T]) sameName(a, b *member[T]) bool {
	return m.name(a.was).Label.String() == m.name(b.was).Label.String() && a.id == b.id
}

// add puts a member behind the one that its own `after` or the patch's names, or else last.
func (m *members[T]) add(value T, after *tree.Node) *member[T] {
	one := m.enter(&member[T]{was: value, value: value, added: true})
	m.moves = append(m.moves, move[T]{one, after})
	return one
}

// moveBehind does what an `after` in a change asks for, if there is one.
func (m *members[T]) moveBehind(one *member[T], after *tree.Node) {
	if after != nil {
		m.moves = append(m.moves, move[T]{one, after})
	}
}

// change finds the member that each change is for, and only then applies them. newName, if not nil, gives the name that a change sets.
func (m *members[T]) change(changes []tree.Field, newName func(*tree.Node) *tree.Node, apply func(*member[T], tree.Field)) {
	targets := make([][]*member[T], len(changes))
	for i, change := range changes {
		targets[i] = m.matches(change.Key, isKept)
	}
	for i, change := range changes {
		if targets[i] == nil || newName == nil {
			continue
		}
		if name := newName(change.Value); name != nil {
			targets[i][0].newName = name
			m.know(targets[i][0], byOtherName, ident.Of(m.label(name)))
		}
	}
	m.keepIDs()
	for i, change := range changes {
		if targets[i] == nil {
			targets[i] = m.matches(change.Key, isKept)
		}
		switch found := targets[i]; {
		case found == nil:
			m.unknown(change.Key)
			continue
		case len(found) > 1:
			m.doubt(change.Key, "%s has more than one %s %s, and this changes only the first", m.item.ID, m.what, change.Key.Describe()).
				WithHint("say which one: %s", diag.Quote(change.Key.String()+"#1"))
		}
		m.checkSigns(targets[i][0], change.Key)
		m.noteChange(targets[i][0], change)
		apply(targets[i][0], change)
	}
}

// checkSigns warns of a name such as "DR*" that is taken for "DR".
func (m *members[T]) checkSigns(one *member[T], name *tree.Node) {
	label := m.name(one.was).Label
	if label != nil && m.canonical == nil && ident.Of(name.String()) == ident.Of(label.String()) && ident.HasOtherSigns(name.String(), label.String()) {
		m.diags.Warnf(diag.LooseName, name, "%s has no %s %s, so this is taken for %s", m.item.ID, m.what, name.Describe(), label.Describe()).
			WithHint("write %s; or for a new %s, use add", label.Describe(), m.what).About(m.item.ID)
	}
}

// noteChange warns if an earlier change has set the same thing under another spelling of the member's name.
func (m *members[T]) noteChange(one *member[T], change tree.Field) {
	for _, earlier := range one.changes {
		if setTheSame(earlier.Value, change.Value) {
			m.doubt(change.Key, "this patch changes the same %s twice, and only the later change counts", m.what).
				WithNote(earlier.Key, "changes it first").WithHint("make the two into one")
			return
		}
	}
	one.changes = append(one.changes, change)
}

func setTheSame(a, b *tree.Node) bool {
	return a.Kind != tree.Table || b.Kind != tree.Table || slices.ContainsFunc(a.Fields, func(x tree.Field) bool {
		return slices.ContainsFunc(b.Fields, func(y tree.Field) bool { return ident.Of(x.Key.Text) == ident.Of(y.Key.Text) })
	})
}

// keepIDs settles the id of each member that has a new name. It keeps its id, by which the rules know it. But where
// members trade names they trade ids too, or each name would find the other member.
func (m *members[T]) keepIDs() {
	formerOwner := func(one *member[T]) *member[T] {
		if found := m.matches(one.newName, func(other *member[T]) bool { return other.newName != nil }); found != nil {
			return found[0]
		}
		return nil
	}
	for _, start := range m.all {
		var path []*member[T]
		next := start
		for ; next != nil && next.newName != nil && next.keptID == ""; next = formerOwner(next) {
			next.keptID, path = next.id, append(path, next)
			if next.keptID == "" {
				break
			}
		}
		for i := 0; next == start && i < len(path); i++ {
			path[i].keptID = path[(i+1)%len(path)].id
		}
	}
}

// id returns the id that a member has after a change, which may give one of its own.
func (m *members[T]) id(one *member[T], own *tree.Node) *tree.Node {
	switch name := m.name(one.value); {
	case own != nil:
		return own
	case one.keptID != "":
		return tree.NewString(one.keptID, name.At)
	default:
		return name.ID
	}
}

// result returns the list as the patch leaves it.
func (m *members[T]) result() []T {
	return slice.Map(slices.DeleteFunc(m.ordered(), func(one *member[T]) bool { return one.removed }), func(one *member[T]) T { return one.value })
}

// ordered returns all the members, the removed ones too, with each directly behind the one that it is to follow.
func (m *members[T]) ordered() []*member[T] {
	m.resolveMoves()
	followers := map[*member[T]][]*member[T]{}
	for _, wish := range slices.Backward(m.moves) {
		if leader := wish.member.after; leader != nil {
			followers[leader] = append(followers[leader], wish.member)
		}
	}
	order, placed := make([]*member[T], 0, len(m.all)), make(map[*member[T]]bool, len(m.all))
	var place func(*member[T])
	place = func(one *member[T]) {
		if !placed[one] {
			order, placed[one] = append(order, one), true
			for _, follower := range followers[one] {
				place(follower)
			}
		}
	}
	for _, one := range m.all {
		if one.after == nil {
			place(one)
		}
	}
	for _, wish := range m.moves {
		if !placed[wish.member] && wish.name != nil {
			m.diags.Errorf(diag.BadPatch, wish.name, "this %s is to follow one that is to follow it", m.what).WithHint("take out one after")
			place(wish.member)
		}
	}
	return order
}

func (m *members[T]) resolveMoves() {
	shared := m.sharedAfter
	var last *member[T] // additions that share the patch's `after` keep their order
	for _, wish := range m.moves {
		switch one := wish.member; {
		case wish.name != nil:
			one.after = m.other(wish.name, one)
			if one.after == nil {
				m.unknown(wish.name)
			}
		case last != nil:
			one.after, last = last, one
		case shared != nil:
			one.after = m.other(shared, one)
			if one.after != nil {
				last, m.usedAfter = one, true
			} else if !m.placesItself {
				m.refuseAfter = func() { m.unknown(shared) }
			}
		}
	}
}
