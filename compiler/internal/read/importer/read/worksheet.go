package read

import (
	"cmp"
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
	text   string
	copied bool
	look   grid.Look
	doubt  string // why its text may not be what was meant
}

// worksheet is the reading of one worksheet.
type worksheet struct {
	*workbook
	name    string
	values  map[place]sheetValue
	merges  [][2]place
	hidden  map[int]bool // by column; a hidden row is still read, since a filter hides rows too
	leftOut string       // a cell in such a column
	unsaved int          // how many formulas have no saved value, until that is reported

	at         place
	value      strings.Builder
	hasFormula bool
	hasValue   bool
}

var defaultSheetName = grid.Pattern(`^(?:Sheet|Tabelle|Feuil|Feuille|Hoja|Foglio|Blad|Planilha|Лист) ?\d+$`)

func (w *workbook) readSheet(name, part string) error {
	s := worksheet{workbook: w, name: name, hidden: map[int]bool{}, values: map[place]sheetValue{}}
	if err := w.scan(part, s.visit); err != nil {
		return err
	}
	if s.leftOut != "" {
		w.diags.Warnf(diag.ImportGuess, w.span(0, 0), "%s!%s is in a hidden column, and such columns are left out", diag.Cut(name), s.leftOut).
			WithHint("to bring them in, unhide them in the spreadsheet")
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
		s.at = place{row: s.at.row + 1}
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
	case name == "is" && !e.closing: // some programs write the text as a value too
		s.value.Reset()
	case e.closes("v") && s.value.Len() == 0, e.isCellText():
		s.value.WriteString(e.text)
		s.hasValue = true
	case e.closes("f"):
		s.hasFormula = true
	case e.closes("c"):
		text := s.shown(s.value.String(), e)
		doubt := ""
		if s.hasFormula && s.value.Len() == 0 && (!s.hasValue || e.attr("t") != "str") {
			doubt = unsavedFormula
		} else if e.attr("t") == "e" {
			doubt = "this cell shows the spreadsheet's error " + diag.Cut(text) + ", which is read as text"
		}
		if s.hidden[s.at.column] && text != "" {
			s.leftOut = s.at.String()
		} else if (strings.TrimSpace(text) != "" || doubt != "") && s.budget.Spend(1, len(text), s.span(0, 0)) {
			s.values[s.at] = sheetValue{text: text, doubt: doubt, look: s.styleOf(e).look}
			if doubt == unsavedFormula {
				s.unsaved++
			}
		}
	case e.closes("col") && (e.attr("hidden") == "1" || e.attr("hidden") == "true"):
		const widest = 1 << 14
		for x := parsePlace(e.attr("min")).row; x <= min(parsePlace(e.attr("max")).row, widest) && !s.hidden[x]; x++ {
			s.hidden[x] = true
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
		return showNumber(value, s.styleOf(cell).format, s.from1904)
	}
	return unescapeCell(value)
}

func (s *worksheet) styleOf(cell element) cellStyle {
	if i, err := strconv.Atoi(cell.attr("s")); err == nil && 0 <= i && i < len(s.styles) {
		return s.styles[i]
	}
	return cellStyle{}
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
	for _, merge := range s.merges {
		first, last := merge[0], merge[1]
		text, cells := s.values[first].text, max(last.row-first.row+1, 0)*max(last.column-first.column+1, 1)
		if text == "" || !s.budget.Spend(cells, 0, s.span(0, 0)) || !s.budget.Spend(0, cells*len(text), s.span(0, 0)) {
			continue
		}
		for at := first; at.row <= last.row; at.row++ {
			for at.column = first.column; at.column <= last.column; at.column++ {
				s.values[at] = cmp.Or(s.values[at], sheetValue{text: text, copied: true})
			}
		}
	}
}

// inUse returns the rows or the columns that have values, in order, with one more for each run of empty ones between them.
func (s *worksheet) inUse(of func(place) int) []int {
	used := map[int]bool{}
	for at := range s.values {
		used[of(at)], used[of(at)+1] = true, true
	}
	return slices.Sorted(maps.Keys(used))[:len(used)-1]
}

// addGrid lays the values out, and draws the picture of them that findings quote.
func (s *worksheet) addGrid() {
	rows, columns := s.inUse(func(p place) int { return p.row }), s.inUse(func(p place) int { return p.column })
	if !s.budget.Spend(len(rows)*len(columns)-len(s.values), 0, s.span(0, 0)) || !s.budget.Admits(0, len(rows), s.span(0, 0)) {
		return
	}
	g := &grid.Grid{Kind: grid.Sheet, Rows: make([]grid.Row, len(rows)), Setting: grid.Setting{Fallback: s.name}}
	if defaultSheetName().MatchString(s.name) {
		g.Fallback = s.Title
	}
	for y, row := range rows {
		for _, column := range columns {
			g.Rows[y].Cells = append(g.Rows[y].Cells, s.draw(place{row, column}, column == columns[len(columns)-1]))
		}
	}
	s.Grids = append(s.Grids, g)
}

func (s *worksheet) draw(cell place, endsRow bool) grid.Cell {
	value := s.values[cell]
	text := grid.FromPlain(value.text)
	at := &sheetOrigin{s.pictured, s.name, cell, s.picture.Len(), s.picture.Len() + len(text.Plain)}
	s.picture.WriteString(text.Plain)
	if endsRow {
		s.picture.WriteString("\n")
	} else {
		s.picture.WriteString(" | ")
	}
	s.pictured.Text = s.picture.String()
	s.report(value.doubt, at)
	return grid.Cell{Text: text, At: at, Copied: value.copied, Look: value.look}
}

const unsavedFormula = "this formula has no saved value, so the cell is read as empty"

// report speaks only once of a worksheet's unsaved formulas, since one save mends them all.
func (s *worksheet) report(doubt string, at diag.Origin) {
	if doubt == "" || doubt == unsavedFormula && s.unsaved == 0 {
		return
	}
	if doubt == unsavedFormula {
		if s.unsaved > 1 {
			doubt += "; the worksheet has " + strconv.Itoa(s.unsaved) + " such cells"
		}
		s.unsaved = 0
	}
	s.diags.Warnf(diag.ImportGuess, at, "%s", doubt).WithHint("open the workbook in a spreadsheet, see that the formula gives a value, and save it again")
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
