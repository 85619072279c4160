package model

// Draft is a rulebook that may have faults: its sound part, and the rest as it was typed. It is no Book, so nothing
// that makes code or data can take one.
type Draft struct {
	book   *Book
	Faulty map[string]*Faulty // by id
	// Faults are those that belong to no item that prints.
	Faults []string
}

// Faulty is an item that did not pass its checks, in the words in which it was typed.
type Faulty struct {
	Faults []string // none if it only depends on an item that has some
	Die    string
	Heads  []string
	Rows   []TypedRow
	Steps  []string // sentences, as inline Markdown
	Lines  []string // of the file, where nothing more could be made of them
}

// TypedRow is any number of cells, as inline Markdown, or else the heading of a section.
type TypedRow struct {
	Heading string
	Cells   []string
}

// NewDraft returns a draft of a book in which a Note stands in for each faulty item.
func NewDraft(book *Book) *Draft { return &Draft{book: book, Faulty: map[string]*Faulty{}} }

// Printable returns what sheets are made from. It is only for printing: its items may still lead to faulty ones.
func (d *Draft) Printable() *Book { return d.book }

// IsSound reports whether nothing in the draft is at fault.
func (d *Draft) IsSound() bool { return len(d.Faulty)+len(d.Faults) == 0 }
