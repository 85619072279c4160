// Package check turns a declared rulebook into a model, or into every fault that it has.
// It is the only source of models, so whatever holds one can trust it.
//
// A part that is faulty is reported once. After that its type is Empty, or its expression nil,
// and whatever depends on it is passed over in silence.
package check

import (
	"fmt"
	"math"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// Stack checks a rulebook with its house rules applied. It returns nil if diags has any error, old or new.
func Stack(stack *load.Stack, diags *diag.List) *model.Book { return checkStack(stack, quickly, diags) }

// Proved is Stack with a far longer search for failures in play. A procedure that it cannot settle is an error.
func Proved(stack *load.Stack, diags *diag.List) *model.Book {
	return checkStack(stack, thoroughly, diags)
}

// Unsearched is Stack with no search for failures in play, for an editor to call between two keystrokes.
func Unsearched(stack *load.Stack, diags *diag.List) *model.Book {
	return checkStack(stack, proving{only: map[string]bool{}}, diags)
}

func checkStack(stack *load.Stack, how proving, diags *diag.List) *model.Book {
	if !stack.Sound {
		return nil
	}
	first := quickly
	first.only = how.only
	a := givingWay(stack, first)
	if how.tellsDoubts {
		a.prove(how)
		a.found.Drop(a.book.Allows)
	}
	blame(a.stack, a.edits, a.budget, how.again(a.found), a.found)
	diags.Drop(a.book.Allows)
	diags.Merge(a.found)
	if diags.Errors() > 0 {
		return nil
	}
	a.markHouseRules()
	a.trimHandout()
	return a.book
}

// try checks a stack as it is.
func try(stack *load.Stack, how proving) attempt {
	a := attempt{found: &diag.List{}}
	var declared *decl.Book
	if stack.Disposable {
		declared, a.edits = stack.AssembleLast(a.found)
	} else {
		declared, a.edits = stack.Assemble(math.MaxInt, a.found)
	}
	a.checker = checkBook(stack, declared, &model.Budget{Left: model.CompileSteps}, a.found)
	a.prove(how)
	a.found.Drop(a.book.Allows)
	return a
}

// Tree checks a document that is already a tree.
func Tree(name string, root *tree.Node, diags *diag.List) *model.Book {
	return Stack(load.Tree(name, root, diags), diags)
}

type checker struct {
	book   *model.Book
	stack  *load.Stack // nil in a question about a finished book
	diags  *diag.List
	budget *model.Budget
	engine *odds.Engine

	declared map[string]*decl.Item  // by id; nil in a question about a finished book
	removed  map[string]bool        // ids that house rules remove
	types    map[string]*model.Enum // by id; nil for one that is faulty
	tasks    map[taskKey]*task
	running  []*task

	dice           map[string]*model.Dice // by what was written
	totals         map[*model.Dice][]model.Range
	draws          []draw // the references in cells
	drawsAreFaulty bool   // so no text can be expanded
	strips         map[stripKey]*model.Strip
	stripUses      []stripUse
	loose          map[[2]string]bool // the items and names that have had a loose-name warning
	cells          int64
	height         int  // how deep the expressions that are being lowered nest, through tasks
	budgetSpent    bool // the budget's end has been reported
	values         map[string]*namedValue
	sentences      []func()                   // that read the steps' sentences, once all procedures are checked
	deferred       map[*model.Column][]func() // that read the text cells with a {= …}
	printed        map[insertKey]string       // by each {= …}
	basePrinted    map[insertKey]string       // the same with no house rules; nil until it is needed
	recordSizes    map[*model.Procedure]int
	decks          map[*model.Table]*model.Draw
}

func newChecker(book *model.Book, budget *model.Budget, diags *diag.List) *checker {
	return &checker{
		book: book, diags: diags, budget: budget, engine: odds.New(budget),
		types: map[string]*model.Enum{}, tasks: map[taskKey]*task{},
		dice: map[string]*model.Dice{}, totals: map[*model.Dice][]model.Range{},
		values: map[string]*namedValue{}, deferred: map[*model.Column][]func(){}, printed: map[insertKey]string{},
		recordSizes: map[*model.Procedure]int{}, decks: map[*model.Table]*model.Draw{},
	}
}

// checkBook makes a book that is only valid if it reported no error.
func checkBook(stack *load.Stack, declared *decl.Book, budget *model.Budget, diags *diag.List) *checker {
	c := checkItems(stack, declared, budget, diags)
	c.sheets()
	c.reportUnusedValues()
	c.reportUnusedSteps()
	c.reportMisspeltSteps()
	return c
}

// checkItems checks all but the sheets.
func checkItems(stack *load.Stack, declared *decl.Book, budget *model.Budget, diags *diag.List) *checker {
	c := newChecker(&model.Book{
		Name: declared.Name, Title: declared.Title, Source: declared.Source, License: declared.License,
		Language: declared.Language, BaseTitle: declared.BaseTitle, Origin: declared.Origin, ByID: make(map[string]model.Entry, len(declared.Items)),
	}, budget, diags)
	c.stack, c.book.LeftOut = stack, stack.LeftOut
	c.declare(declared)
	c.declareValues(declared.Values)
	for _, table := range c.book.Tables {
		c.table(table, c.declared[table.ID])
		if stack.Disposable {
			shedRows(table, c.declared[table.ID].Table)
		}
	}
	c.checkDraws()
	for _, entry := range c.book.Entries {
		item := c.declared[entry.Head().ID]
		c.describe(entry.Head(), item)
		switch entry := entry.(type) {
		case *model.Table:
			for _, column := range entry.Columns {
				c.need(taskKey{column: column}, nil)
			}
		case *model.Procedure:
			c.need(taskKey{procedure: entry}, nil)
		}
	}
	for _, read := range c.sentences {
		read()
	}
	for _, check := range c.book.Checks {
		c.assertion(check, c.declared[check.ID])
	}
	return c
}

func (c *checker) errorf(code diag.Code, at diag.Origin, format string, args ...any) *diag.Diagnostic {
	return c.diags.Errorf(code, at, format, args...)
}

// aside runs a check, and returns its findings without reporting them.
func (c *checker) aside(check func()) *diag.List {
	reported := c.diags
	defer func() { c.diags = reported }()
	c.diags = &diag.List{}
	check()
	return c.diags
}

// once runs the check of many like things. If a good part of them have the same fault, it reports only the first,
// since one cause is likely behind all.
func (c *checker) once(things int, what string, check func()) {
	const fewest = 4
	before := c.diags.Mark()
	check()
	c.diags.Fold(before, max(fewest, things/4), func(first *diag.Diagnostic, count int) {
		first.Message += fmt.Sprintf("; %d more %s have this fault", count-1, what)
	})
}

// unknown reports a name that nothing has, with the nearest known one.
func (c *checker) unknown(at diag.Origin, name, message, lead string, known func() []string) *diag.Diagnostic {
	return c.diags.Suggest(c.errorf(diag.UnknownName, at, "%s", message), name, lead, known)
}

func ids[T model.Entry](entries []T) []string {
	return slice.Map(entries, func(entry T) string { return entry.Head().ID })
}
