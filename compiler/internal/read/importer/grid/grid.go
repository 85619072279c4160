// Package grid is what every reader gives: cells as they stand in a file, with their places and the words around them.
package grid

import (
	"iter"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// Grid is a block of cells, which may hold one table or several.
type Grid struct {
	Setting
	Kind      Kind
	Rows      []Row  // may be ragged or blank
	Width     int    // the cells that a row may have, if the file says
	Separator string // what parts the cells, if it is a character that a cell could hold by mistake
}

// Cells yields every cell.
func (g *Grid) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, row := range g.Rows {
			for _, cell := range row.Cells {
				if !yield(cell) {
					return
				}
			}
		}
	}
}

// Kind says how far a grid's layout can be trusted.
type Kind uint8

// The kinds.
const (
	Marked Kind = iota + 1 // marked up as a table
	Sheet                  // a whole worksheet, with titles and gaps anywhere
	Exact                  // one roll table: a header with the dice as a program rolls them, then rows of ranges
	Listed                 // a numbered list, which is a table only under an order to roll
)

// Setting is what stands around a grid.
type Setting struct {
	ID       string // the table's id in the rulebook that it was exported from
	Caption  string
	Shown    string   // a title that prints in the place of the others. It gives no id, so that ids stay as they have been.
	Headings []string // the nearest last
	Fallback string   // the name of the file or worksheet
	Lead     string   // the prose just above
	Earlier  string   // the last prose with dice in it, under one of the two headings before
	About    []Text   // a description
	Notes    []Text   // what stands below it
	Anchors  []string // what links call it
	Remarks  []string // what the reader has to say in a comment
}

// Passage is a heading, a block of prose or the place of a grid, in a page that is read for its text too.
type Passage struct {
	Text
	At    diag.Origin
	Level int     // of a heading, or 0
	Grids []*Grid // its own, or those of the lists that it is in; the tables of the first that has any stand in its place
}

// Row is a line of cells.
type Row struct {
	Cells  []Cell
	Header bool // marked up as one
}

// Cell is text with its place.
type Cell struct {
	Text
	At     diag.Origin
	Copied bool // it repeats a merged cell that starts above it or to its left
	Look   Look
}

// Look is the font and the fill of a workbook's cell, by their numbers there.
type Look struct{ Font, Fill uint16 }

// Blank reports whether the cell has nothing of its own.
func (c Cell) Blank() bool { return c.Copied || c.Markdown == "" }

// Cell returns the cell in a column. Past the end of the row that is an empty one, placed at the last.
func (r Row) Cell(column int) Cell {
	switch {
	case column < len(r.Cells):
		return r.Cells[column]
	case len(r.Cells) == 0:
		return Cell{}
	}
	return Cell{At: r.Cells[len(r.Cells)-1].At}
}

// Filled returns how many cells are not blank, and the column of the first.
func (r Row) Filled() (count, first int) {
	for column := len(r.Cells) - 1; column >= 0; column-- {
		if !r.Cells[column].Blank() {
			count, first = count+1, column
		}
	}
	return count, first
}

// Where words a place within its file, for a comment.
func Where(at diag.Origin) string {
	span := diag.SpanOf(at)
	if span.Cell != nil {
		return span.Cell.Name
	}
	_, start := span.File.LineAt(span.Start) // counting columns is slow on a page that is all one line
	line, _ := span.File.Position(start)
	return "line " + strconv.Itoa(line)
}

// Page is what a file holds.
type Page struct {
	Title    string
	Grids    []*Grid
	Passages []Passage
}
