package model

// Strip is what a reference in a cell rolls on: the cells of a table among which one roll picks. That is a column, or a row
// of a matrix that is rolled across, or a column of one group. References to the same cells share one Strip.
type Strip struct {
	Table   *Table
	Name    Name    // of what follows the dot, such as Forest; the zero Name for the first column of {table}
	Axis    *Axis   // Rolled
	Places  []Place // by position in Axis.Keys
	Column  *Column // describes the cells
	Weights []int64 // by key, how many outcomes of the dice give it; set only if some text draws `distinct` from it
}

// Place is where a cell is: Rows[Row].Cells[Cell].
type Place struct{ Row, Cell int }

// Cell returns the cell for the key at a position.
func (s *Strip) Cell(key int) Cell {
	place := s.Places[key]
	return s.Table.Rows[place.Row].Cells[place.Cell]
}

// Expand finishes the rolls in braces, left to right, and gives text that has none. In a rulebook X is Text.
// For --expand it is of any type: a row becomes a Record of its expanded cells, a Record has each field expanded,
// and all else stays as it is.
type Expand struct {
	Node
	X Expr
}

// IsLiteral reports whether the part is only words.
func (p Part) IsLiteral() bool { return p.Literal != "" }

// WalkParts visits the parts of a text, and those inside each that has a chance.
func WalkParts(parts []Part, visit func(Part)) {
	for _, part := range parts {
		visit(part)
		WalkParts(part.Then, visit)
	}
}

// InText spells a cell that has no braces, as a reference to it gives it: Plain, but a list without its brackets.
func (v Value) InText(t Type) string {
	plain := v.Plain(t)
	if v.Kind == List {
		return plain[1 : len(plain)-1]
	}
	return plain
}
