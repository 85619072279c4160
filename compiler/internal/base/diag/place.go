package diag

import "github.com/tablec/tablec/compiler/internal/base/source"

// Origin is where a value was written. It finds its span only when asked, so a sound rulebook never pays for positions.
type Origin interface {
	Span() Span
}

// Span is a run of bytes in a file. The zero Span is no place.
type Span struct {
	File       *source.File
	Start, End int
	Cell       *SheetCell // set in a workbook, whose File is only a picture of a worksheet
}

// SheetCell is a cell of a worksheet.
type SheetCell struct {
	Name        string // such as "Loot!B4"
	Row, Column int
}

// Span makes a Span its own Origin.
func (s Span) Span() Span { return s }

// Position returns the file's name, the line and the column, or zeros for no place.
func (s Span) Position() (file string, line, column int) {
	switch {
	case s.File == nil:
		return "", 0, 0
	case s.Cell != nil:
		return s.File.Name, s.Cell.Row, s.Cell.Column
	}
	line, column = s.File.Position(s.Start)
	return s.File.Name, line, column
}

// SpanOf returns the span of an origin that may be nil.
func SpanOf(origin Origin) Span {
	if origin == nil {
		return Span{}
	}
	return origin.Span()
}

// StringOrigin is the origin of a string that can place the bytes inside it.
type StringOrigin interface {
	Origin
	Inner(from, to int) Span
}

// Within returns the origin of bytes from..to of the string written at origin, or of all of it if no better is known.
func Within(origin Origin, from, to int) Origin {
	if text, ok := origin.(StringOrigin); ok {
		return inner{text, from, to}
	}
	return origin
}

type inner struct {
	text     StringOrigin
	from, to int
}

func (i inner) Span() Span { return i.text.Inner(i.from, i.to) }

func (i inner) Inner(from, to int) Span { return i.text.Inner(i.from+from, i.from+to) }

// Whole is the origin of a string that is all of a file, such as an expression on the command line.
type Whole struct{ File *source.File }

// Span covers the file.
func (w Whole) Span() Span { return w.Inner(0, len(w.File.Text)) }

// Inner covers a part of the file.
func (w Whole) Inner(from, to int) Span { return Span{File: w.File, Start: from, End: to} }

// Outside returns an origin for text that was made up from what stands at origin, and so has no places inside it.
func Outside(origin Origin) Origin { return outside{origin} }

type outside struct{ Origin }

// Unwrap returns the origin that one from Within or Outside was made from, or nil.
func Unwrap(origin Origin) Origin {
	switch origin := origin.(type) {
	case inner:
		return origin.text
	case outside:
		return origin.Origin
	}
	return nil
}
