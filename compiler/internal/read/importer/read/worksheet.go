package read

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// place is a cell's row and column, from 1.
type place struct{ row, column int }

type sheetValue struct {
	place
	text    string
	copied  bool
	unsaved bool // a formula whose value is not in the file
}

// worksheet is the reading of one worksheet.
type worksheet struct {
	*workbook
	name   string
	values []sheetValue
	merges [][2]place

	counted int // the cells that the budget has been told of

	at         place
	value      strings.Builder
	hasFormula bool
	hasValue   bool
}

var defaultSheetName = grid.Pattern(`^(?:Sheet|Tabelle|Feuil|Feuille|Hoja|Foglio|Blad|Planilha|Лист) ?\d+$`)

func (w *workbook) readSheet(name, part string) error {
	s := worksheet{workbook: w, name: name}
	if err := w.scan(part, s.visit); err != nil {
		return err
	}
	s.fillMerged()
	if len(s.values) > 0 {
		s.addGrid()
	}
	return nil
}

func (s *worksheet) visit(e element) {
	switch name := e.Name.Local; {
	case name == "row" && !e.closing:
		s.at = (place{row: s.at.row + 1})
		if e.attr("r") != "" {
			s.at.row = parsePlace(e.attr("r")).row
		}
	case name == "c" && !e.closing:
		s.at.column++
		if e.attr("r") != "" {
			s.at = parsePlace(e.attr("r"))
		}
		s.value.Reset()
		s.hasFormula, s.hasValue = false, false
	case e.closes("v"), e.isCellText():
		s.value.WriteString(e.text)
		s.hasValue = true
	case e.closes("f"):
		s.hasFormula = true
	case e.closes("c"):
		text := s.shown(s.value.String(), e)
		unsaved := s.hasFormula && text == "" && (!s.hasValue || e.attr("t") != "str")
		if (strings.TrimSpace(text) != "" || unsaved) && s.budget.Spend(1, len(text), s.span(0, 0)) {
			s.counted++
			s.values = append(s.values, sheetValue{place: s.at, text: text, unsaved: unsaved})
		}
	case e.closes("mergeCell"):
		first, last, _ := strings.Cut(e.attr("ref"), ":")
		s.merges = append(s.merges, [2]place{parsePlace(first), parsePlace(last)})
		s.budget.Admits(len(s.merges), 0, s.span(0, 0))
	}
}

// shown returns a cell's value as the spreadsheet shows it.
func (s *worksheet) shown(value string, cell element) string {
	switch cell.attr("t") {
	case "s":
		if i, err := strconv.Atoi(value); err == nil && 0 <= i && i < len(s.strings) {
			return s.strings[i]
		}
	case "b":
		return strconv.FormatBool(value == "1")
	case "d":
		return strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00")
	case "", "n":
		var format numberFormat
		if style, err := strconv.Atoi(cell.attr("s")); err == nil && 0 <= style && style < len(s.formats) {
			format = s.formats[style]
		}
		return format.show(value, s.from1904)
	}
	return unescapeCell(value)
}

// parsePlace reads "B4". What is past any real worksheet is held to just past it.
func parsePlace(name string) place {
	const beyond = 1 << 24
	var p place
	for _, c := range strings.ToUpper(name) {
		if 'A' <= c && c <= 'Z' {
			p.column = min(p.column*26+int(c-'A')+1, beyond)
		} else if '0' <= c && c <= '9' {
			p.row = min(p.row*10+int(c-'0'), beyond)
		}
	}
	return p
}

func (p place) String() string {
	letters := ""
	for n := p.column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return letters + strconv.Itoa(p.row)
}

func (s *worksheet) fillMerged() {
	if len(s.merges) == 0 {
		return
	}
	texts := make(map[place]string, len(s.values))
	for _, value := range s.values {
		texts[value.place] = value.text
	}
	for _, merge := range s.merges {
		first, last := merge[0], merge[1]
		text := texts[first]
		if text == "" || !s.budget.Spend(max(last.row-first.row+1, 0)*max(last.column-first.column+1, 1), 0, s.span(0, 0)) {
			continue
		}
		for at := first; at.row <= last.row; at.row++ {
			for at.column = first.column; at.column <= last.column; at.column++ {
				if texts[at] == "" && s.budget.Spend(0, len(text), s.span(0, 0)) {
					s.values = append(s.values, sheetValue{place: at, text: text, copied: true})
				}
			}
		}
	}
}

// packed returns the numbers in use, in order, with one more for each run of unused ones between them.
func packed(values []sheetValue, of func(place) int) (numbers []int, index map[int]int) {
	index = map[int]int{}
	for _, value := range values {
		index[of(value.place)] = 0
	}
	for _, n := range slices.Sorted(maps.Keys(index)) {
		if len(numbers) > 0 && numbers[len(numbers)-1] < n-1 {
			numbers = append(numbers, numbers[len(numbers)-1]+1)
		}
		index[n], numbers = len(numbers), append(numbers, n)
	}
	return numbers, index
}

// addGrid lays the values out, and draws the picture of them that findings quote.
func (s *worksheet) addGrid() {
	rows, rowIndex := packed(s.values, func(p place) int { return p.row })
	columns, columnIndex := packed(s.values, func(p place) int { return p.column })
	if !s.budget.Spend(len(rows)*len(columns)-s.counted, 0, s.span(0, 0)) {
		return
	}
	values := make([]*sheetValue, len(rows)*len(columns))
	for i, value := range s.values {
		values[rowIndex[value.row]*len(columns)+columnIndex[value.column]] = &s.values[i]
	}
	g := &grid.Grid{Kind: grid.Sheet, Rows: make([]grid.Row, len(rows)), Setting: grid.Setting{Fallback: s.name}}
	if defaultSheetName().MatchString(s.name) {
		g.Fallback = source.Stem(s.file.Name)
	}
	for i, value := range values {
		row, column := i/len(columns), i%len(columns)
		if value == nil {
			value = &sheetValue{place: place{rows[row], columns[column]}}
		}
		g.Rows[row].Cells = append(g.Rows[row].Cells, s.draw(value, column == len(columns)-1))
	}
	s.grids = append(s.grids, g)
}

func (s *worksheet) draw(value *sheetValue, endsRow bool) grid.Cell {
	text := grid.FromPlain(value.text)
	at := &sheetOrigin{s.pictured, s.name, value.place, s.picture.Len(), s.picture.Len() + len(text.Plain)}
	s.picture.WriteString(text.Plain)
	if endsRow {
		s.picture.WriteString("\n")
	} else {
		s.picture.WriteString(" | ")
	}
	s.pictured.Text = s.picture.String()
	if value.unsaved {
		s.diags.Warnf(diag.ImportGuess, at, "this formula has no saved value, so the cell is read as empty").
			WithHint("open the workbook in a spreadsheet, and save it again")
	}
	return grid.Cell{Text: text, At: at, Copied: value.copied}
}

// sheetOrigin is the place of a cell in a workbook.
type sheetOrigin struct {
	picture *source.File
	sheet   string
	place
	from, to int
}

func (o *sheetOrigin) Span() diag.Span {
	cell := &diag.SheetCell{Name: o.sheet + "!" + o.place.String(), Row: o.row, Column: o.column}
	return diag.Span{File: o.picture, Start: o.from, End: o.to, Cell: cell}
}
