// Package model is a checked rulebook. Only package check makes one; it is valid, and nothing changes it afterwards.
package model

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/base/style"
)

// Book is a rulebook with its house rules applied.
type Book struct {
	Name    string // safe as a folder's name
	Title   string
	Source  string // inline Markdown, with the credits of the books that it extends
	License string
	Origin  diag.Origin

	Language *language.Language // of the words that print

	OriginalTitle string   // title of the first of the books that it extends, from which the marks show differences
	BaseTitle     string   // title of the book that it extends, if any
	Removed       []string // titles of the items that house rules remove
	// LeftOut says, by id, why an item that GivesWay is not in the book.
	LeftOut map[string]string

	Entries    []Entry // the items as written, without the enums that tables declare and the sheets that every book has
	Enums      []*Enum // every enum, those that tables declare too
	Tables     []*Table
	Procedures []*Procedure
	Records    []*Procedure // those with IsRecord, which are entries but not among Procedures
	Values     []*NamedValue
	Checks     []*Check
	Sheets     []*Sheet // "reference" first

	Pictures Pictures // those that text and cells name

	ByID map[string]Entry // Entries by id
}

// Allows reports whether the item that a warning is about accepts it.
func (b *Book) Allows(warning *diag.Diagnostic) bool {
	entry := b.ByID[warning.Item]
	return entry != nil && slices.Contains(entry.Head().Allow, warning.Code)
}

// Entry is an *Enum, *Table, *Procedure, *Check, *Note or *Sheet.
type Entry interface {
	Head() *Item
}

// Item is what all entries have.
type Item struct {
	ID      string
	Title   string         // plain text
	Text    Prose          // Markdown; may have paragraphs and lists
	Image   *style.Picture // may be nil
	Assumed []Prose
	Allow   []diag.Code // warnings that the author accepts
	Origin  diag.Origin

	// RunsOn is set by title = "": in a chapter the item has no heading, and elsewhere its Title is made from its id.
	RunsOn bool
	// GivesWay marks an item that is newer than some house rules. It must cause them no warning, and take no name of theirs.
	GivesWay bool

	Change     Change
	HouseImage bool     // house rules changed the Image
	WasTitle   string   // if house rules changed the title
	Removed    []string // the rows, values or steps that house rules remove, as they were written
}

// Head returns the item itself.
func (i *Item) Head() *Item { return i }

// Change says what house rules did to an item.
type Change uint8

// The changes. The parts of a Patched item say for themselves, in House, whether they changed.
const (
	Unchanged Change = iota
	Added
	Replaced
	Patched
	Follows // no house rule names it, but it prints something that they changed
)

// Name is how a row, value, column or input prints (plain text), and the id that it is matched by.
type Name struct {
	Label string
	ID    string
}

// WithUnit returns the label as a heading, such as "Move (ft)".
func (n Name) WithUnit(unit string) string {
	if unit == "" || strings.HasSuffix(n.Label, "("+unit+")") {
		return n.Label
	}
	return n.Label + " (" + unit + ")"
}

// Prose is text that prints beside the rules. Its Parts are nil unless it has braces.
type Prose struct {
	Source  string // with each {= …} worked out
	Written string
	Parts   []Part
	Origin  diag.Origin
	House   bool
	Was     *Prose // what house rules replaced, or nil
}

// Part is a piece of text with braces in it: a literal, {DICE}, {ITEM}, {DICE of TABLE} or {CHANCE: TEXT}.
type Part struct {
	Literal  string // Markdown, with "{{" and "}}" as single braces; "" in a reference
	Dice     *Dice  // the number; with a Target, how many (nil for one)
	Target   Entry  // in a cell, always the Table of Strip
	Strip    *Strip // what is rolled on; set with Target in a cell, and in prose only after a dot
	Distinct bool
	Words    string // inline Markdown that prints in place of the reference, as in {animal|a beast}

	// With a Chance, its die is thrown as for chance(…), and on a success Then is expanded. Its S is as written.
	Chance *Value
	Then   []Part
}

// Note is an item that is only text.
type Note struct{ Item }

// Enum is a type with a few named values.
type Enum struct {
	Item
	Values []EnumValue
	Table  *Table     // the table whose rows, column or Across declares it, or nil
	Names  *ident.Set // of Values
}

// Find returns the position of the value that a name or an id stands for.
func (e *Enum) Find(name string) (index int, found bool) { return e.Names.Find(name) }

// EnumValue is one value of an Enum.
type EnumValue struct {
	Name
	Color  string // "#rrggbb", or ""
	House  bool
	Origin diag.Origin
}

// Check is a claim about the rules. In a Book it holds.
type Check struct {
	Item
	For    []*Input
	Assert string // as written
}

// KindOf returns the word in an entry's heading, such as "table".
func KindOf(entry Entry) string {
	switch entry := entry.(type) {
	case *Enum:
		return "enum"
	case *Table:
		return "table"
	case *Procedure:
		if entry.IsRecord {
			return "record"
		}
		return "procedure"
	case *Check:
		return "check"
	case *Sheet:
		return "sheet"
	}
	return "note"
}
