package golang

import (
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// names are the Go names of all that a package declares. A name depends on its own id alone, unless it is taken.
type names struct {
	enums      map[*model.Enum]*enumNames
	tables     map[*model.Table]*tableNames
	procedures map[*model.Procedure]*procedureNames

	values  map[*model.NamedValue]string
	yielded map[string]string // what each of yieldingNames became

	scope scope // the package's
	diags *diag.List
	// warned has the pairs that were warned of, since one clash of two items is a clash of all their names.
	warned  map[[2]*owner]bool
	isQuiet bool // while items that give way are named
}

type enumNames struct {
	typ, parse, all, spellings string
	values                     []string
}

type tableNames struct {
	row, lookup, roll, rollWith, expand, list, shifted string
	fields                                             []string
	data                                               string
	indexes                                            map[*model.Axis]string
	braced                                             []string // by column, for those with braces
}

type procedureNames struct {
	run, input, result, newInput, observe string
	inner                                 [observed + 1]string        // by mode
	updaters                              map[int][metered + 1]string // by input, and mode
	inputs, outputs                       []string
	keys                                  []string // by output: for a row, the field that has its key
}

// owner is what a name was made for.
type owner struct {
	kind, id string
	item     string
	at       diag.Origin
}

func (o *owner) String() string { return o.kind + " " + o.id }

// scope is a set of names, none of which is given out twice.
type scope struct {
	owners  map[string]*owner
	clashes map[string]int
}

func newScope() scope { return scope{map[string]*owner{}, map[string]int{}} }

// take returns name, or if it is taken, name with a suffix and the one who took it.
func (s scope) take(name string, by *owner) (given string, earlier *owner) {
	earlier = s.owners[name]
	for given = name; s.owners[given] != nil; {
		s.clashes[name]++
		given = name + "_" + strconv.Itoa(s.clashes[name]+1)
	}
	s.owners[given] = by
	return given, earlier
}

func nameBook(book *model.Book, texts *textSet, diags *diag.List) *names {
	n := &names{
		enums:      map[*model.Enum]*enumNames{},
		tables:     map[*model.Table]*tableNames{},
		procedures: map[*model.Procedure]*procedureNames{},
		scope:      newScope(),
		diags:      diags,
		warned:     map[[2]*owner]bool{},
	}
	// Support code keeps its names even where it is left out, so that a new column of dice renames nothing.
	support := &owner{kind: "the package's own", id: "code"}
	for _, name := range supportNames() {
		n.scope.take(name, support)
	}
	n.nameEntries(book, texts, false)
	n.isQuiet = true
	n.nameEntries(book, texts, true)
	n.nameAdditions(book, support)
	return n
}

// nameEntries names the items that give way, or the others.
func (n *names) nameEntries(book *model.Book, texts *textSet, givingWay bool) {
	declared := map[*model.Table][]*model.Enum{}
	for _, enum := range book.Enums {
		declared[enum.Table] = append(declared[enum.Table], enum)
	}
	named := map[*model.Enum]bool{}
	for _, entry := range book.Entries {
		if entry.Head().GivesWay != givingWay {
			continue
		}
		switch entry := entry.(type) {
		case *model.Enum:
			n.nameEnum(entry, ownerOf("enum", entry))
			named[entry] = true
		case *model.Table:
			table := ownerOf("table", entry)
			n.nameTable(entry, table, texts)
			for _, enum := range declared[entry] {
				n.nameEnum(enum, table)
				named[enum] = true
			}
		case *model.Procedure:
			if entry.IsRecord {
				n.nameRecord(entry)
			} else {
				n.nameProcedure(entry)
			}
		}
	}
	// A value that house rules add is later than all of the book under them.
	for _, enum := range book.Enums {
		if named[enum] {
			n.nameValues(enum, true)
		}
	}
}

// nameAdditions gives out the names that the first release did not generate. They come last and give way in
// silence, so that they rename nothing and warn of nothing in a rulebook that was written for it.
func (n *names) nameAdditions(book *model.Book, by *owner) {
	take := func(name string) string {
		given, _ := n.scope.take(name, by)
		return given
	}
	n.yielded = map[string]string{}
	for _, name := range yieldingNames() {
		n.yielded[name] = take(name)
	}
	for _, t := range book.Tables {
		rolled := len(rolledAxes(t))
		if rolled == 1 || t.Key.Kind == model.Plain {
			n.tables[t].list = take("List" + exportedName(t.ID))
		}
		if rolled == 1 && len(t.Axes()) > 1 {
			n.tables[t].shifted = take("Roll" + exportedName(t.ID) + "Shifted")
		}
	}
	n.values = map[*model.NamedValue]string{}
	for _, named := range book.Values {
		n.values[named] = take("Value" + exportedName(named.ID))
	}
	for _, p := range book.Procedures {
		n.procedures[p].observe = take("Observe" + exportedName(p.ID))
	}
}

func ownerOf(kind string, entry model.Entry) *owner {
	item := entry.Head()
	return &owner{kind, item.ID, item.ID, item.Origin}
}

// public takes an exported name, and warns if it had to be changed.
func (n *names) public(in scope, name string, by *owner) string {
	given, earlier := in.take(name, by)
	if pair := [2]*owner{earlier, by}; earlier != nil && !n.warned[pair] && !n.isQuiet {
		n.warned[pair] = true
		warning := n.diags.Warnf(diag.NameClash, by.at, "in Go, %s and %s both need the name %s, so this one gets %s", by, earlier, name, given).
			WithHint("give one of them another id, or accept the name with allow = [\"%s\"]", diag.NameClash).About(by.item)
		if earlier.at != nil {
			warning.WithNote(earlier.at, "%s has the name %s", earlier, name)
		}
	}
	return given
}

func (n *names) private(id, suffix string, by *owner) string {
	name, _ := n.scope.take(privateName(id)+suffix, by)
	return name
}

func (n *names) nameEnum(enum *model.Enum, by *owner) {
	base := exportedName(enum.ID)
	n.enums[enum] = &enumNames{
		typ:       n.public(n.scope, base, by),
		parse:     n.public(n.scope, "Parse"+base, by),
		all:       n.public(n.scope, "All"+base, by),
		spellings: n.private(enum.ID, "Names", by),
		values:    make([]string, len(enum.Values)),
	}
	n.nameValues(enum, false)
}

func (n *names) nameValues(enum *model.Enum, house bool) {
	item := enum.ID
	if enum.Table != nil {
		item = enum.Table.ID
	}
	base := exportedName(enum.ID)
	for i, value := range enum.Values {
		if value.House == house {
			by := &owner{enum.ID + "'s value", value.ID, item, value.Origin}
			n.enums[enum].values[i] = n.public(n.scope, camel(append([]string{base}, wordsOrX(value.ID)...)), by)
		}
	}
}

func (n *names) nameTable(t *model.Table, by *owner, texts *textSet) {
	base := exportedName(t.ID)
	named := &tableNames{indexes: map[*model.Axis]string{}, braced: make([]string, len(t.Columns))}
	n.tables[t] = named
	if t.Key.Kind != model.Plain {
		named.lookup = n.public(n.scope, "Lookup"+base, by)
	}
	if rolled := len(rolledAxes(t)); rolled > 0 {
		named.roll = n.public(n.scope, "Roll"+base, by)
		if rolled == 1 {
			named.rollWith = n.public(n.scope, "Roll"+base+"With", by)
		}
	}
	if texts.expands(t) {
		named.expand = n.public(n.scope, "Expand"+base, by)
	}
	if t.Across == nil {
		named.row, named.data = n.public(n.scope, base+"Row", by), n.private(t.ID, "Rows", by)
		fields := newScope()
		for _, column := range t.Columns {
			named.fields = append(named.fields, n.public(fields, exportedName(column.ID), &owner{"column", column.ID, t.ID, column.Origin}))
		}
	} else {
		named.data = n.private(t.ID, "Cells", by)
	}
	named.indexes[t.Key] = n.private(t.ID, "Index", by)
	if t.Across != nil {
		named.indexes[t.Across] = n.private(t.ID, "AcrossIndex", by)
	}
	for i, column := range t.Columns {
		if texts.braces[column] {
			named.braced[i] = n.private(t.ID+"_"+column.ID, "Braced", by)
		}
	}
}

func (n *names) nameRecord(record *model.Procedure) {
	base, by := exportedName(record.ID), ownerOf("record", record)
	named, fields := &procedureNames{input: n.public(n.scope, base, by), newInput: n.public(n.scope, "New"+base, by)}, newScope()
	for _, field := range record.Inputs {
		named.inputs = append(named.inputs, n.public(fields, exportedName(field.ID), &owner{"field", field.ID, record.ID, field.Origin}))
	}
	named.result, named.outputs = named.input, named.inputs
	n.procedures[record] = named
}

func (n *names) nameProcedure(p *model.Procedure) {
	base, by := exportedName(p.ID), ownerOf("procedure", p)
	named := &procedureNames{
		run:      n.public(n.scope, base, by),
		input:    n.public(n.scope, base+"Input", by),
		result:   n.public(n.scope, base+"Result", by),
		newInput: n.public(n.scope, "New"+base+"Input", by),
		inner:    [...]string{plain: n.private("run_"+p.ID, "", by), metered: n.private(p.ID, "Within", by), observed: n.private(p.ID, "Observed", by)},
		keys:     make([]string, len(p.Outputs)),
		updaters: map[int][metered + 1]string{},
	}
	n.procedures[p] = named
	inputs, outputs := newScope(), newScope()
	for i, input := range p.Inputs {
		if stem := p.ID + "_on_" + input.ID; canUpdate(p, i) {
			named.updaters[i] = [...]string{plain: n.private(stem, "", by), metered: n.private(stem, "Within", by)}
		}
		named.inputs = append(named.inputs, n.public(inputs, exportedName(input.ID), &owner{"input", input.ID, p.ID, input.Origin}))
	}
	for i := range p.Outputs {
		step := p.Output(i)
		named.outputs = append(named.outputs, n.public(outputs, exportedName(step.ID), &owner{"output", step.ID, p.ID, step.Origin}))
		if step.Expr.Type().Kind == model.RowKind {
			named.keys[i] = n.public(outputs, exportedName(step.ID)+"Key", &owner{"the key of output", step.ID, p.ID, step.Origin})
		}
	}
}

// wordsOrX is wordsOf, but gives a word even for an id that is all marks.
func wordsOrX(id string) []string {
	if words := wordsOf(id); len(words) > 0 {
		return words
	}
	return []string{"x"}
}
