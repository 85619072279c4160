// Package decl is a rulebook as declared, with its house rules applied: every part has the right shape
// and keeps its place, and nothing is yet checked. A node that is nil was not written.
package decl

import (
	"cmp"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Book is all the items of a rulebook and of those that it extends.
type Book struct {
	Name, Title     string
	Source, License string
	BaseTitle       string
	Origin          diag.Origin
	Items           []*Item
	Values          []*NamedValue
	Removed         []*Item
	Language        *language.Language
}

// Kind is the kind of an item, as its heading spells it.
type Kind string

// The kinds.
const (
	EnumKind      Kind = "enum"
	TableKind     Kind = "table"
	ProcedureKind Kind = "procedure"
	RecordKind    Kind = "record"
	CheckKind     Kind = "check"
	NoteKind      Kind = "note"
	SheetKind     Kind = "sheet"
)

// Item is one item. Of Values, Table, Procedure, Check and Sheet it has the one for its kind.
// A record has a Procedure with only Inputs.
type Item struct {
	Kind Kind
	ID   string
	Key  *tree.Node // the id in its heading
	// Broken means that a fault in its shape has been reported, and nothing more should be said of it.
	Broken bool

	Title, Text    *tree.Node
	Image          *tree.Node
	Assumed, Allow []*tree.Node
	GivesWay       bool

	Change                  model.Change
	HouseText, HouseAssumed bool
	HouseImage              bool
	Removed                 []string

	Values    []Value
	Table     *Table
	Procedure *Procedure
	Check     *Check
	Sheet     *Sheet
}

// Heading returns the title, or the default for it.
func (i *Item) Heading() string {
	if title := i.Title.String(); title != "" {
		return title
	}
	return ident.Title(i.ID)
}

// Name is a name that prints, with the id that was chosen for it, if any.
type Name struct {
	At        *tree.Node // all of what it names
	Label, ID *tree.Node
}

// NameOf reads a name, or { name = …, id = … }.
func NameOf(node *tree.Node) Name {
	if node != nil && node.Kind == tree.Table {
		return Name{node, node.Get("name"), node.Get("id")}
	}
	return Name{At: node, Label: node}
}

// Ident returns the id.
func (n Name) Ident() string {
	if n.ID != nil {
		return ident.Of(n.ID.String())
	}
	return ident.Of(n.Label.String())
}

// Value is a value of an enum.
type Value struct {
	Name
	Color *tree.Node
	House bool
}

// ValueOf reads a name, or { name = …, id = …, color = … }.
func ValueOf(node *tree.Node) Value {
	return Value{Name: NameOf(node), Color: cmp.Or(node.Get("color"), node.Get("colour"))}
}

// Quantity is a named thing with a type: a key, a column or an input.
type Quantity struct {
	Name
	Type, Min, Max, Unit *tree.Node
	Signed               bool
	House                bool
}

// DeclaresEnum reports whether the type is "enum", whose values are the names that are written under it.
func (q Quantity) DeclaresEnum() bool { return ident.Of(q.Type.String()) == "enum" }

// Input is an input of a procedure, or a variable of a check.
type Input struct {
	Quantity
	Default *tree.Node
	Many    bool
}

// Step is a step of a procedure.
type Step struct {
	At                    *tree.Node
	ID, Value, Text, Type *tree.Node
	House                 bool

	Repeat       []Step // of a loop
	Until, Times *tree.Node
}

// IsLoop reports whether the step has any of the keys of a loop.
func (s Step) IsLoop() bool { return s.Repeat != nil || s.Until != nil || s.Times != nil }

// Procedure is the parts of a procedure.
type Procedure struct {
	Inputs  []Input
	Steps   []Step
	Outputs []*tree.Node
}

// Check is the parts of a check.
type Check struct {
	For    []Input
	Assert *tree.Node
}

// Sheet is the parts of a sheet.
type Sheet struct {
	Page   *tree.Node // a table with the keys of schema.Page, among others
	Panels []Panel
	// InChapters is set where the Panels are chapters.
	InChapters bool
	Items      []*tree.Node
	// AllItems is set where neither items, panels nor chapters are listed. Without is what patches take from all the items.
	AllItems bool
	Without  []*tree.Node
	Added    []*tree.Node // by patches
	Moves    []Move
}

// Move puts an item behind another, on a sheet that prints all items.
type Move struct{ Item, After *tree.Node }

// Panel is a page or a chapter of a sheet.
type Panel struct {
	At    *tree.Node
	Title *tree.Node
	Items []*tree.Node
}
