package check

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// An id names a file, and file systems stop at 255 bytes.
const longestID = 200

// declare makes an entry for each item, and then the enums, so that items may refer to one another in any order.
func (c *checker) declare(book *decl.Book) {
	c.declared, c.removed = make(map[string]*decl.Item, len(book.Items)), map[string]bool{}
	for _, item := range book.Removed {
		c.removed[item.ID] = true
		c.book.Removed = append(c.book.Removed, item.Heading())
	}
	for _, item := range book.Items {
		c.checkItemID(item)
		c.declared[item.ID] = item
		if !item.Broken {
			if item.Table != nil {
				takeOutPrinted(item)
			}
			c.enter(item)
		}
	}
	for _, entry := range c.book.Entries {
		switch item := c.declared[entry.Head().ID]; entry := entry.(type) {
		case *model.Enum:
			c.declareEnum(entry, item.Values, item.Key)
		case *model.Table:
			c.declareTableEnums(entry, item)
		}
	}
}

func (c *checker) enter(item *decl.Item) {
	head := model.Item{ID: item.ID, Title: item.Heading(), Origin: item.Key, Change: item.Change, Removed: item.Removed, GivesWay: item.GivesWay}
	book := c.book
	var entry model.Entry
	switch item.Kind {
	case decl.EnumKind:
		entry = &model.Enum{Item: head}
	case decl.TableKind:
		table := &model.Table{Item: head, IsList: item.Table.IsList}
		entry, book.Tables = table, append(book.Tables, table)
	case decl.ProcedureKind:
		procedure := &model.Procedure{Item: head}
		entry, book.Procedures = procedure, append(book.Procedures, procedure)
		c.tasks[taskKey{procedure: procedure}] = &task{name: item.ID, run: func(t *task) { c.procedure(t, procedure, item) }}
	case decl.RecordKind:
		record := &model.Procedure{Item: head, IsRecord: true}
		entry, book.Records = record, append(book.Records, record)
		c.tasks[taskKey{procedure: record}] = &task{name: item.ID, run: func(t *task) { c.record(t, record, item) }}
	case decl.CheckKind:
		check := &model.Check{Item: head}
		entry, book.Checks = check, append(book.Checks, check)
	case decl.SheetKind:
		entry = &model.Sheet{Item: head}
	default:
		entry = &model.Note{Item: head}
	}
	book.Entries, book.ByID[item.ID] = append(book.Entries, entry), entry
}

func (c *checker) checkItemID(item *decl.Item) {
	id, what := item.ID, ""
	switch {
	case id == "":
		c.errorf(diag.BadName, item.Key, "%s has no letter or digit to make an id of", item.Key.Describe()).
			WithHint("use a word as the id, and put this in title")
		item.Broken = true
	case len(id) > longestID:
		c.errorf(diag.BadName, item.Key, "this id is too long to name a file").WithHint("use a few words as the id, and put the rest in title")
	case !c.checkWordID(id, item.Key, "an item"):
	case ident.IsBuiltinType(id) && (item.Kind == decl.EnumKind || item.Kind == decl.RecordKind || item.Table != nil && item.Table.Outer == nil && isNamed(item.Table.Key)):
		what = "a built-in type"
	case item.Procedure != nil && isReservedFunction(id):
		what = "a built-in function"
	}
	if what != "" {
		c.errorf(diag.BadName, item.Key, "%s is the name of %s", id, what).WithHint("pick another id, such as %s_%s; title can still say %s", id, item.Kind, ident.Title(id))
	}
}

// checkWordID refuses an id that an expression could not name.
func (c *checker) checkWordID(id string, at *tree.Node, what string) bool {
	switch {
	case ident.IsKeyword(id):
		c.errorf(diag.BadName, at, "%s cannot be called %s, which is a word of the formula language", what, id).WithHint("pick another id, such as %s_value", id)
	case ident.IsDice(id), tree.LanguageOf(at).ReadDice(id) != id:
		c.errorf(diag.BadName, at, "%s cannot be called %s, which reads as dice", what, id).WithHint("pick another id, such as roll_%s", id)
	default:
		return true
	}
	return false
}

func isNamed(axis decl.Axis) bool {
	return axis.At != nil && axis.Roll == nil && !axis.Thresholds && axis.Min == nil && axis.Max == nil && (axis.Type == nil || axis.DeclaresEnum())
}
