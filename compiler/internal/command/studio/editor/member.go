package editor

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// memberList is a kind of list in an item whose members have names, and the keys by which a patch changes it.
type memberList struct {
	key                 string
	add, change, remove string
	// listed are the parts of a member that is written as a list. The first may also stand alone for the member.
	listed []string
	// changed are those of a change that is written so.
	changed []string
}

func namedList(key, add string) memberList {
	return memberList{key, add, "change", "remove", []string{"name"}, []string{"name"}}
}

func columnList() memberList {
	return memberList{"columns", "add_columns", "change_columns", "remove_columns", []string{"name"}, []string{"name"}}
}

func entryList() memberList {
	return memberList{"entries", "add", "change", "remove", []string{"text"}, []string{"text"}}
}

func stepList() memberList {
	return memberList{"steps", "add_steps", "change", "remove", []string{"id", "value", "text"}, []string{"value", "text"}}
}

// member is a column, an entry, an input, a step or a value of an enum.
type member struct {
	memberList
	name string     // by which a patch knows it
	at   *tree.Node // its declaration
	// parts and baseParts give its keys as they are, and as they are without the rulebook's own patch.
	parts, baseParts func(key string) *tree.Node // the second is nil unless a base has the member
	basePosition     int
}

// partsOf reads the keys of a declaration, whose first may stand alone.
func partsOf(declaration *tree.Node, short string) func(string) *tree.Node {
	return func(key string) *tree.Node {
		if declaration != nil && declaration.IsScalar() && key == short {
			return declaration
		}
		return declaration.Get(key)
	}
}

// declaredAt returns where the subject's own text declares a member, or nil if it only inherits or changes it.
func (it *subject) declaredAt(m member) edit.Path {
	if path := it.pathTo(m.at); len(path) > 0 && (!it.isPatched || path[0] == m.add) {
		return path
	}
	return nil
}

// setPart sets one key of a member. The value is TOML, and typed is how a field shows it.
func (c *change) setPart(it *subject, m member, key, value, typed string) {
	if path := it.declaredAt(m); path != nil {
		if it.isPatched && key == m.listed[0] {
			c.renameMentions(it, m.name, m.name[:strings.LastIndexByte(m.name, '.')+1]+typed)
		}
		c.setInside(it, path, m.listed, key, value)
		return
	}
	if !it.isPatched {
		c.refuseForm()
		return
	}
	path := edit.Path{m.change, keyFor(it.own.Get(m.change), m.name)}
	c.spellOut(it, path, m.changed)
	switch {
	case m.baseParts != nil && textOf(m.baseParts(key), ", ") == typed:
		value = ""
	case value == "":
		value = blankLike(m.parts(key))
	}
	c.set(it, path.To(key), value)
}

// setInside sets a key of the declaration at a path, in the form that the declaration has if that can hold it.
func (c *change) setInside(it *subject, path edit.Path, listed []string, key, value string) {
	written, position := c.open(it.file).Get(it.path.To(path...)), slices.Index(listed, key)
	switch {
	case written == nil || written.IsTable():
	case written.IsArray() && position >= 0 && position < written.Len():
		written.Put(position, orEmpty(value))
		return
	case written.IsArray() && position == written.Len():
		written.Insert(position, orEmpty(value))
		return
	case !written.IsArray() && position == 0:
		c.set(it, path, orEmpty(value))
		return
	case value == "":
		return
	}
	c.spellOut(it, path, listed)
	if position == 0 {
		value = orEmpty(value)
	}
	c.set(it, path.To(key), value)
}

// spellOut turns a single value or a list at a path into the group that it stands for.
func (c *change) spellOut(it *subject, path edit.Path, keys []string) {
	switch written := c.open(it.file).Get(it.path.To(path...)); {
	case written == nil || written.IsTable():
	case !written.IsArray() && len(keys) > 0:
		c.set(it, path, groupOf(keys[0], written.String()))
	case written.Len() > len(keys) || strings.Contains(written.String(), "#") && strings.Contains(written.String(), "\n"):
		c.refuseForm() // a comment inside it would be lost
	default:
		var pairs []string
		for i := range written.Len() {
			pairs = append(pairs, keys[i], written.At(i).String())
		}
		c.set(it, path, groupOf(pairs...))
	}
}

// insertMember adds a member, given as keys and values by turns, at a position among its siblings.
// home is the path of their list, where that is the rulebook's own.
func (c *change) insertMember(it *subject, kind memberList, home edit.Path, siblings []member, at int, parts ...string) {
	if !it.isPatched {
		list := c.list(it, home...)
		list.Insert(min(at, list.Len()), shortest(kind, parts))
		return
	}
	fresh := ranked{name: unquoted(parts[1]), rank: lastAddition, follow: func(leader string) { parts = append(parts, "after", asText(leader)) }}
	if len(home) > 1 {
		fresh.rank, fresh.name = needsLeader, siblings[0].name[:strings.LastIndexByte(siblings[0].name, '.')+1]+fresh.name
	}
	if at < len(siblings) || len(home) > 1 {
		c.reorder(it, slices.Insert(c.ranks(it, siblings), at, fresh))
	}
	if kind.key == "steps" { // a patch takes no step as a list
		c.appendTo(it, kind.add, groupOf(parts...))
	} else {
		c.appendTo(it, kind.add, shortest(kind, parts))
	}
}

// shortest spells a member as a single value or a list, if it has just the parts for that.
func shortest(kind memberList, parts []string) string {
	var values []string
	for pair := range slices.Chunk(parts, 2) {
		if len(values) == len(kind.listed) || pair[0] != kind.listed[len(values)] {
			return groupOf(parts...)
		}
		values = append(values, pair[1])
	}
	if len(kind.listed) == 1 {
		return values[0]
	}
	return listOf(values)
}

func (c *change) removeMember(it *subject, siblings []member, at int) {
	m := siblings[at]
	if it.isPatched && hasAfter(it) {
		c.reorder(it, slices.Delete(c.ranks(it, siblings), at, at+1))
	}
	path := it.declaredAt(m)
	switch {
	case path != nil:
		c.set(it, path, "")
	case !it.isPatched:
		c.refuseForm()
	default:
		c.appendTo(it, m.remove, toml.Quote(m.name))
		c.set(it, edit.Path{m.change, keyFor(it.own.Get(m.change), m.name)}, "")
	}
}

// moveMember gives one of some siblings another position.
func (c *change) moveMember(it *subject, siblings []member, from, to int) {
	if path := it.declaredAt(siblings[from]); !it.isPatched && path != nil {
		c.list(it, path[:len(path)-1]...).Move(from, to)
		return
	}
	c.reorder(it, moved(c.ranks(it, siblings), from, to))
}

func (c *change) ranks(it *subject, members []member) []ranked {
	return slice.Map(members, func(m member) ranked {
		one, path := ranked{name: m.name, rank: m.basePosition}, it.declaredAt(m)
		switch {
		case m.baseParts != nil:
		case m.key == "steps" && strings.Contains(m.name, ".") || len(path) < 2:
			one.rank = needsLeader
		default:
			position, _ := strconv.Atoi(path[1])
			one.rank = firstAddition + position
		}
		if path == nil {
			path = edit.Path{m.change, keyFor(it.own.Get(m.change), m.name)}
		}
		one.follow = func(leader string) {
			switch now := it.at(path).Get("after").String(); {
			case now == leader:
			case leader == "":
				c.set(it, path.To("after"), "")
			default:
				c.setPart(it, m, "after", toml.Quote(leader), leader)
			}
		}
		return one
	})
}

// restore takes a name off one of a patch's lists of removals.
func (c *change) restore(it *subject, key, name string) {
	at := slices.IndexFunc(itemsOf(it.own.Get(key)), func(removed *tree.Node) bool { return textOf(removed, ", ") == name })
	switch {
	case at < 0 || !it.isPatched:
		c.refuse("%s is not among what is taken out", diag.Quote(name))
	case it.own.Get(key).Kind == tree.Array:
		c.set(it, edit.Path{key}.At(at), "")
	default:
		c.set(it, edit.Path{key}, "")
	}
}
