package infer

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// section is the rows of a grid that share one header, with no blank row among them.
type section struct {
	grid.Setting
	of     *grid.Grid
	rows   []grid.Row
	at     diag.Origin // where the table starts, if that is not its first row
	titled bool        // by a row of its own
}

// entitle gives a section a title under the one that it had, unless a row has done so before.
func (s *section) entitle(title string) {
	if s.titled {
		return
	}
	if s.Caption != "" {
		s.Headings = append(slices.Clip(s.Headings), s.Caption)
	}
	s.Caption, s.titled = title, true
}

// sections cuts a grid where one table ends and another starts.
func (f *finder) sections(g *grid.Grid) []section {
	if len(g.Rows) == 0 || !f.afford(g) {
		return nil
	}
	whole := section{Setting: g.Setting, of: g, rows: g.Rows}
	if g.Kind == grid.Exact || g.Kind == grid.Listed {
		return []section{whole}
	}
	if g.Width > 0 && len(g.Rows) > 2 && !slices.ContainsFunc(g.Rows[1:], func(row grid.Row) bool { return row.Cell(g.Width).Blank() }) {
		f.diags.Errorf(diag.RowWidth, g.Rows[0].Cell(0).At, "every row has more cells than the %d of this header, and a page would not show them", g.Width).
			WithHint("add a column to the header, and to the line below it")
	} else if g.Width > 0 {
		f.foldExtraCells(g.Rows, g.Width, g.Separator)
	}
	var sections []section
	for _, side := range sides(whole) {
		for _, s := range stack(side) {
			cut := sides(s)
			if len(cut) == 1 {
				sections = append(sections, cut[0])
				continue
			}
			for _, part := range cut { // each has blank rows and titles of its own
				sections = append(sections, stack(part)...)
			}
		}
	}
	for i := 1; i < len(sections); i++ {
		sections[i].Anchors, sections[i].ID = nil, ""
	}
	if len(sections) > 0 && g.Kind == grid.Marked {
		sections[0].at = g.Rows[0].Cell(0).At
	}
	return sections
}

// afford counts the empty cells that short rows will be filled with, and the rows, which may yet turn out to run across.
func (f *finder) afford(g *grid.Grid) bool {
	widest, cells := slices.MaxFunc(g.Rows, byLength), 0
	for _, row := range g.Rows {
		cells += len(row.Cells)
	}
	at := widest.Cell(0).At
	return f.budget.Spend(len(g.Rows)*len(widest.Cells)-cells, 0, at) && f.budget.SpendRows(max(len(g.Rows), len(widest.Cells)), at)
}

const noteMarks = "*†‡§¹²³ᵃᵇᶜᵈ"

// stacker walks down a grid.
type stacker struct {
	done       []section
	open       section
	base       section
	labels     []label // the lone cells since the last full row
	afterBlank bool
}

// label is a row of one cell: a title, a note or a subheading, or perhaps just a row with little in it.
type label struct {
	grid.Row
	cell       grid.Cell
	afterBlank bool
}

func stack(base section) []section {
	base.titled = false
	s := stacker{base: base, open: base}
	s.open.rows, s.open.Notes = nil, slices.Clip(base.Notes)
	rows := make([]label, 0, len(base.rows))
	for _, row := range base.rows {
		if n, first := row.Filled(); n > 0 {
			rows = append(rows, label{row, row.Cells[first], s.afterBlank})
			s.afterBlank = false
		} else {
			s.afterBlank = true
		}
	}
	if n := len(rows) - 1; n > 1 && rows[n].Cell(1).Copied && !rows[n-1].Cell(1).Copied && strings.IndexAny(rows[n].cell.Plain, noteMarks) == 0 {
		rows[n].cell.Text = joinedTexts("; ", rows[n].Cells) // footnotes, in several wide cells
		rows[n].Cells = []grid.Cell{rows[n].cell}
	}
	oneColumn := !slices.ContainsFunc(rows, func(row label) bool { n, _ := row.Filled(); return n > 1 })
	for i, row := range rows {
		var next label
		if i+1 < len(rows) {
			next = rows[i+1]
		}
		if oneColumn && (s.titlesList(row, next) || i > 1 && strings.IndexAny(row.cell.Plain, noteMarks) == 0) || !oneColumn && s.isLabel(row.Row, next.Row) {
			s.labels = append(s.labels, row)
		} else {
			s.add(row, next.Row)
		}
	}
	s.close(s.labels)
	return s.done
}

func (s *stacker) titlesList(row, next label) bool {
	return s.base.of.Kind == grid.Sheet && len(s.open.rows) == 0 && len(s.labels) == 0 && next.afterBlank
}

func (s *stacker) isLabel(row, next grid.Row) bool {
	n, first := row.Filled()
	lone := row.Cell(first)
	if n > 1 || readKey(lone).kind != word || row.Cell(0).Copied {
		return false
	}
	nextIsKeyed, atTop := readKey(next.Cell(0)).isRange(), len(s.open.rows) == 0
	if row.Cell(first + 1).Copied { // over only some columns of a page's table, it heads those
		return first == 0 || !atTop || s.base.of.Kind == grid.Sheet
	}
	if nextIsKeyed && (first == 0 && isBareRollHeader(lone.Plain) || first > 0 && atTop) {
		return false // a header with only one name in it
	}
	if atTop && s.base.of.Kind == grid.Marked {
		return isRollHeader(next.Cell(0).Plain) || next.Header || row.Header && nextIsKeyed
	}
	return first == 0 || atTop
}

func isBareRollHeader(text string) bool { return isRollHeader(text) && !strings.Contains(text, " ") }

func (s *stacker) add(row label, next grid.Row) {
	apart := row.afterBlank || len(s.labels) > 0
	switch starts, headed := s.startsTable(row, next, apart); {
	case len(s.open.rows) == 0:
		s.entitle(s.labels)
	case starts:
		header := s.open.rows[0]
		notes := titleStart(s.labels)
		s.close(s.labels[:notes])
		s.entitle(s.labels[notes:])
		if !headed && !readKey(header.Cell(0)).isRange() {
			s.open.rows, s.open.at = []grid.Row{header}, row.cell.At
		}
	default:
		for _, l := range s.labels {
			s.open.rows = append(s.open.rows, l.Row)
		}
	}
	s.open.rows, s.labels = append(s.open.rows, row.Row), nil
}

// startsTable reports whether a row is the first of another table, and whether it is then its header.
func (s *stacker) startsTable(row label, next grid.Row, apart bool) (starts, headed bool) {
	rows := s.open.rows
	if len(rows) == 0 {
		return false, false
	}
	top, last := rows[0], rows[len(rows)-1]
	this, below, above := readKey(row.Cell(0)), readKey(next.Cell(0)), readKey(last.Cell(0))
	switch {
	case len(rows) == 1 && !above.isRange():
		return false, false
	case !above.isRange() && runsAcross(row.Cells[1:]) && runsAcross(top.Cells[1:]) && !runsAcross(last.Cells[1:]) &&
		(this.isRange() || isRollHeader(this.Plain)):
		return true, true
	case this.isRange():
		return apart && above.isRange() && s.restarts(this, above), false
	case this.kind == dash || this.kind == botched || this.Copied:
		return false, false
	case row.Header && !last.Header, this.kind == word && sameTexts(row.Cells, top.Cells):
		return true, true
	case below.isRange():
		return mayHead(this.Plain, below) && !last.Header || s.restarts(below, above) || apart && this.kind == word && !above.isRange(), true
	case this.kind != word || !apart || len(next.Cells) == 0 || hasDigits(row.Cells):
		return false, false
	}
	titled := len(s.labels) > 0 && s.labels[0].afterBlank
	return (row.afterBlank || titled) && (above.isRange() || titled || headsNumbers(row.Row, next)), true
}

// mayHead reports whether text could be the header of a roll whose first key is given. A cell such as "21 (6d6)" over 30 is not.
func mayHead(text string, first key) bool {
	if !isRollHeader(text) {
		return false
	}
	all := diceIn(text)
	return all == nil || slices.ContainsFunc(all, func(d dice) bool { return d.modified || first.Low <= d.High })
}

// restarts reports whether a key goes back to where the open table's keys began.
func (s *stacker) restarts(k, above key) bool {
	for _, row := range s.open.rows[:min(len(s.open.rows), 4)] {
		if first := readKey(row.Cell(0)); first.isRange() {
			return first.Low < above.Low && k.Low < above.Low && k.Low <= max(first.Low, 0)+2 && !k.isZero()
		}
	}
	return false
}

func sameTexts(a, b []grid.Cell) bool {
	return slices.EqualFunc(a, b, func(x, y grid.Cell) bool { return strings.EqualFold(x.Plain, y.Plain) })
}

func hasDigits(cells []grid.Cell) bool {
	return slices.ContainsFunc(cells, func(c grid.Cell) bool { return strings.ContainsAny(c.Plain, "0123456789") })
}

// headsNumbers reports whether a row has a word over a number.
func headsNumbers(row, next grid.Row) bool {
	for i, cell := range row.Cells {
		if readKey(cell).kind == word && !startsWithNumber().MatchString(cell.Plain) && startsWithNumber().MatchString(next.Cell(i).Plain) {
			return true
		}
	}
	return false
}

var (
	startsWithNumber = grid.Pattern(`^[+−-]?\d`)
	noteLike         = grid.Pattern(`^[#` + noteMarks + `]|^(?i:notes?|source):|\S+ \S+ .*\.$|^.{80}|^(?i)roll (?:an? )?\d*d[\d%]`)
)

// titleStart returns the first of the labels between two tables that belongs to the lower one.
func titleStart(labels []label) int {
	if at := slices.IndexFunc(labels, func(l label) bool { return l.afterBlank || !noteLike().MatchString(l.cell.Plain) }); at >= 0 {
		return at
	}
	return len(labels)
}

// entitle takes the first label that reads like a title as the title, and keeps the others as notes.
func (s *stacker) entitle(labels []label) {
	for _, l := range labels {
		if !s.open.titled && !noteLike().MatchString(l.cell.Plain) {
			s.open.entitle(l.cell.Plain)
		} else {
			s.open.Lead, s.open.About = l.cell.Plain, append(s.open.About, l.cell.Text)
		}
	}
}

// close ends the open table. Labels below it are its notes, unless they could be rows with only a name.
func (s *stacker) close(below []label) {
	apart := false
	for _, l := range below {
		apart = apart || l.afterBlank || noteLike().MatchString(l.cell.Plain) || l.Cell(1).Copied
		if apart {
			s.open.Notes = append(s.open.Notes, l.cell.Text)
		} else {
			s.open.rows = append(s.open.rows, l.Row)
		}
	}
	if len(s.open.rows) > 0 {
		s.done = append(s.done, s.open)
	}
	s.open = s.base
	s.open.rows, s.open.Notes = nil, nil
}
