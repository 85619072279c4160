package check

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Draft checks a stack that has faults, and keeps what can be printed. found is what reading the stack reported.
// It returns nil if there is no item to print.
func Draft(stack *load.Stack, found *diag.List) *model.Draft {
	stack = givingWay(stack, quickly).stack
	var diags diag.List
	diags.Merge(found)
	declared, _ := stack.Assemble(math.MaxInt, &diags)
	c := checkItems(stack, declared, &model.Budget{Left: model.CompileSteps}, &diags)
	d := drafter{checker: c, draft: model.NewDraft(c.book), typed: map[string]load.Typed{}, faults: map[string][]string{}}
	for _, item := range stack.Typed() {
		if !item.IsPatch {
			d.typed[item.ID] = item
		}
	}
	d.places = placesOf(stack.Typed())
	d.attribute(&diags)
	d.setFaultyAside(declared.Items)
	if !slices.ContainsFunc(c.book.Entries, func(entry model.Entry) bool { return model.KindOf(entry) != "sheet" }) {
		return nil
	}
	c.markHouseRules()
	d.draftSheets()
	return d.draft
}

type drafter struct {
	*checker
	draft  *model.Draft
	typed  map[string]load.Typed
	places places
	faults map[string][]string // by the id of the item that they lie in
}

// attribute gives each error to the item that it lies in, or else to the draft as a whole.
func (d *drafter) attribute(diags *diag.List) {
	for _, fault := range diags.Sorted() {
		if fault.Severity != diag.Error {
			continue
		}
		id := d.places.itemAt(diag.SpanOf(fault.At))
		if item := d.declared[id]; item == nil || item.Kind == decl.SheetKind {
			d.draft.Faults = append(d.draft.Faults, fault.Message)
		}
		if !slices.Contains(d.faults[id], fault.Message) {
			d.faults[id] = append(d.faults[id], fault.Message)
		}
	}
}

// setFaultyAside puts a note in the place of each item that is faulty, and keeps the item as it was typed.
func (d *drafter) setFaultyAside(items []*decl.Item) {
	book := d.book
	book.Entries = nil
	for _, item := range items {
		entry := book.ByID[item.ID]
		if item.Kind != decl.SheetKind && item.ID != "" && (d.faults[item.ID] != nil || entry == nil || !d.canPrint(entry)) {
			head := model.Item{ID: item.ID, Title: item.Heading(), Origin: item.Key, Change: item.Change}
			faulty := asTyped(item, d.typed[item.ID], &head)
			if entry != nil {
				head = *entry.Head()
			}
			entry, faulty.Faults = &model.Note{Item: head}, d.faults[item.ID]
			book.ByID[item.ID], d.draft.Faulty[item.ID] = entry, faulty
		}
		if entry != nil {
			book.Entries = append(book.Entries, entry)
		}
	}
	book.Tables, book.Checks = stillIn(book, book.Tables), stillIn(book, book.Checks)
	book.Procedures, book.Records = stillIn(book, book.Procedures), stillIn(book, book.Records)
}

func stillIn[T model.Entry](book *model.Book, entries []T) []T {
	return slices.DeleteFunc(entries, func(entry T) bool { return book.ByID[entry.Head().ID] != model.Entry(entry) })
}

// canPrint reports whether all that a sheet shows of an entry is there. It may not be, for a fault in something that it uses.
func (c *checker) canPrint(entry model.Entry) bool {
	switch entry := entry.(type) {
	case *model.Table:
		passed := func(key taskKey) bool { return c.tasks[key] == nil || c.tasks[key].ok }
		return passed(taskKey{table: entry}) && !slices.ContainsFunc(entry.Columns, func(column *model.Column) bool { return !passed(taskKey{column: column}) })
	case *model.Procedure:
		declared := c.declared[entry.ID].Procedure
		return c.tasks[taskKey{procedure: entry}].ok || len(entry.Inputs) == len(declared.Inputs) && len(entry.WrittenSteps()) == len(declared.Steps) &&
			!slices.ContainsFunc(declared.Steps, decl.Step.IsLoop) &&
			!slices.ContainsFunc(entry.Inputs, func(in *model.Input) bool { return in.Type.Kind == model.Empty })
	}
	return true
}

// draftSheets makes the sheets. One that is faulty keeps its items, and loses its settings.
func (d *drafter) draftSheets() {
	heads := map[*model.Sheet]model.Item{}
	for _, entry := range d.book.Entries {
		if sheet, ok := entry.(*model.Sheet); ok {
			heads[sheet] = sheet.Item
		}
	}
	d.attribute(d.aside(d.sheets))
	for sheet, head := range heads {
		*sheet = model.Sheet{Item: head}
		if d.faults[sheet.ID] != nil {
			declared := d.declared[sheet.ID].Sheet
			declared.Page = nil
		}
	}
	d.aside(d.sheets)
	d.trimHandout()
}

// places tells which item a place in a file lies in. It has where each part of each item starts, sorted.
type places map[*source.File][]itemPlace

type itemPlace struct {
	start int
	id    string
}

func placesOf(items []load.Typed) places {
	all := places{}
	var visit func(node *tree.Node, id string)
	visit = func(node *tree.Node, id string) {
		if at := node.Span(); at.File != nil {
			all[at.File] = append(all[at.File], itemPlace{at.Start, id})
		}
		for _, item := range node.Items {
			visit(item, id)
		}
		for _, field := range node.Fields {
			visit(field.Value, id)
		}
	}
	for _, item := range items {
		visit(item.Key, item.ID)
		visit(item.Body, item.ID)
	}
	for file, starts := range all {
		slices.SortStableFunc(starts, func(a, b itemPlace) int { return cmp.Compare(a.start, b.start) })
		// An imported table keeps the place that it shares with the sheet which lists it.
		all[file] = slices.CompactFunc(starts, func(a, b itemPlace) bool { return a.start == b.start })
	}
	return all
}

// itemAt returns the id of the item that a place lies in, or "". That is the item of the last part to start before it,
// unless the next part is nearer in lines, or a heading such as [values] comes between.
func (p places) itemAt(at diag.Span) string {
	starts := p[at.File]
	next := sort.Search(len(starts), func(i int) bool { return starts[i].start > at.Start })
	sameLine := func(from, to int) bool {
		return !strings.Contains(at.File.Text[min(from, len(at.File.Text)):min(to, len(at.File.Text))], "\n")
	}
	switch {
	case next > 0 && sameLine(starts[next-1].start, at.Start):
		return starts[next-1].id
	case next < len(starts) && sameLine(at.Start, starts[next].start):
		return starts[next].id
	case next > 0 && !load.HasHeading(at.File.Text[starts[next-1].start:at.Start]):
		return starts[next-1].id
	}
	return ""
}
