package toml

import "github.com/tablec/tablec/compiler/internal/base/diag"

// definition is a key as the syntax tree defines it, by TOML's rules for headings and dotted keys.
type definition struct {
	name       string
	key, value Part // of its first mention; a table that is not inline has the heading or the Name as its value
	how        definedBy
	members    []*definition          // of a table, in the order written
	byName     map[string]*definition // once there are many members
	tables     []*definition          // under [[headings]]
}

type definedBy uint8

const (
	byMention definedBy = iota // as the a in [a.b]
	byHeading
	byArrayHeading
	byDottedKey // as the a in a.b = 1
	byValue
)

// definitions is all the keys of a document.
type definitions struct {
	root    *definition
	inline  map[Part]*definition // by InlineTable
	repeats []repeat
}

// repeat is a key that is defined again, or added to where TOML forbids it.
type repeat struct {
	first          *definition
	key, statement Part
}

func define(d *Document) *definitions {
	all := &definitions{root: &definition{value: d.Root()}, inline: map[Part]*definition{}}
	section := all.root
	for statement := range d.Root().Children() {
		switch statement.Kind() {
		case Heading, ArrayHeading:
			section = all.heading(statement)
		case Pair:
			all.pair(section, statement, statement)
		}
	}
	return all
}

const manyMembers = 16

func (d *definition) member(name string) *definition {
	if d.byName != nil {
		return d.byName[name]
	}
	for _, member := range d.members {
		if member.name == name {
			return member
		}
	}
	return nil
}

func (d *definition) add(key, value Part, how definedBy) *definition {
	member := &definition{name: key.Name(), key: key, value: value, how: how}
	d.members = append(d.members, member)
	if len(d.members) == manyMembers {
		d.byName = map[string]*definition{}
	}
	if d.byName != nil {
		for _, unlisted := range d.members[len(d.byName):] {
			d.byName[unlisted.name] = unlisted
		}
	}
	return member
}

// inside returns the table that a longer path goes on in.
func (all *definitions) inside(d *definition) *definition {
	if len(d.tables) > 0 {
		return d.tables[len(d.tables)-1]
	}
	if table := all.inline[d.value]; table != nil {
		return table
	}
	return d
}

// noteRepeat keeps only the first in each statement.
func (all *definitions) noteRepeat(first *definition, key, statement Part) {
	if n := len(all.repeats); n == 0 || all.repeats[n-1].statement != statement {
		all.repeats = append(all.repeats, repeat{first, key, statement})
	}
}

// heading returns the table that a heading starts.
func (all *definitions) heading(heading Part) *definition {
	table, last := all.root, heading.lastChild()
	for key := range heading.Children() {
		named := table.member(key.Name())
		isNew := named == nil
		if isNew {
			named = table.add(key, heading, byMention)
		}
		switch {
		case key != last && named.how != byValue:
		case heading.Kind() == ArrayHeading && (isNew || named.how == byArrayHeading):
			named.how, named.tables = byArrayHeading, append(named.tables, &definition{value: heading})
		case heading.Kind() == Heading && named.how == byMention:
			named.how = byHeading
		default:
			all.noteRepeat(named, key, heading)
		}
		table = all.inside(named)
	}
	return table
}

func (all *definitions) pair(table *definition, pair, statement Part) {
	value := pair.lastChild()
	for key := range pair.Children() {
		if key == value {
			break
		}
		named, isLast := table.member(key.Name()), key.index+1 == value.index
		switch {
		case named == nil && isLast:
			named = table.add(key, value, byValue)
		case named == nil:
			named = table.add(key, key, byDottedKey)
		case isLast, named.how != byDottedKey && named.how != byMention:
			all.noteRepeat(named, key, statement)
		}
		table = all.inside(named)
	}
	all.value(value, statement)
}

// value defines the keys of the inline tables in a value.
func (all *definitions) value(value, statement Part) {
	var table *definition
	if value.Kind() == InlineTable {
		table = &definition{value: value}
		all.inline[value] = table
	}
	for child := range value.Children() {
		switch child.Kind() {
		case Pair:
			all.pair(table, child, statement)
		case Array, InlineTable:
			all.value(child, statement)
		}
	}
}

func (p Part) lastChild() (last Part) {
	for child := range p.Children() {
		last = child
	}
	return last
}

const keepOne = "keep one of the two, or give this one another name"

// warnOfRepeats reports the repeats that the decoder lets pass. Earlier releases accepted them, so they are no errors.
func (all *definitions) warnOfRepeats(diags *diag.List) {
	for _, r := range all.repeats {
		diags.Warnf(diag.Duplicate, r.key.Span(), "%s is defined a second time here, which is not TOML, and a line may be lost", diag.Quote(r.first.name)).
			WithNote(r.first.key.Span(), "has it first").WithHint("put all of its keys in one place")
	}
}

// refuseRepeats reports the repeats as errors, and returns where their statements start.
func (all *definitions) refuseRepeats(diags *diag.List) (starts map[int]bool) {
	starts = map[int]bool{}
	inRepeatedSection := false
	repeats := all.repeats
	for statement := range all.root.value.Children() {
		isHeading := statement.Kind() == Heading || statement.Kind() == ArrayHeading
		inRepeatedSection = inRepeatedSection && !isHeading
		if len(repeats) == 0 || repeats[0].statement != statement {
			continue
		}
		if !inRepeatedSection {
			diags.Errorf(diag.Duplicate, repeats[0].key.Span(), "%s is here twice", diag.Quote(repeats[0].first.name)).
				WithNote(repeats[0].first.key.Span(), "has it first").WithHint(keepOne)
		}
		starts[statement.Span().Start] = true
		inRepeatedSection, repeats = inRepeatedSection || isHeading, repeats[1:]
	}
	return starts
}
