package read

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// htmlScan reads HTML by its tokens, since a parsed tree would have no positions.
type htmlScan struct {
	*outline
	tables []*htmlTable // open, the innermost last
	prose  htmlText
	hidden hider
	at     diag.Span // of the last token
	outer  int       // how many of the open lists are those of a Markdown page around it
	quoted bool      // inside a Markdown blockquote, whose marks start each line
}

type htmlTable struct {
	grid.Grid
	at       diag.Span
	inHead   bool
	rowOpen  bool
	hasData  bool // the open row has a <td>
	nests    bool
	text     *htmlText // of the open cell or caption
	cell     openCell
	hangings []hanging // by column
}

type openCell struct {
	from, columns, rows int // columns is 0 in a caption
}

// hanging is a cell that spans rows yet to come.
type hanging struct {
	cell grid.Cell
	rows int
}

var quoteMarks = grid.Pattern(`\n[ \t>]*`)

// html reads from..to of the file, and on to the end of any table that is open there, but not past most. It returns where it stopped.
func (r *reader) html(o *outline, from, to, most int) int {
	before := r.file.Text[strings.LastIndexByte(r.file.Text[:from], '\n')+1 : from]
	s := htmlScan{outline: o, quoted: strings.Contains(before, ">"), outer: len(o.lists)}
	if FormatOf(r.file.Name) != HTML {
		s.prose.words = (*grid.Builder).Markdown
	}
	tokens := html.NewTokenizer(strings.NewReader(r.file.Text[from:most]))
	at := from
	r.budget.Admits(strings.Count(r.file.Text[from:to], "<td"), 0, r.span(from, from))
	for (at < to || len(s.tables) > 0) && !r.budget.Overdrawn() && tokens.Next() != html.ErrorToken {
		end := at + len(tokens.Raw())
		token := tokens.Token()
		s.at = r.span(at, end)
		s.token(token, at, end)
		if len(s.tables) > model.MaxNesting {
			r.tooDeep(at)
			return len(r.file.Text)
		}
		at = end
	}
	if len(s.tables) > 0 && at > to {
		r.diags.Warnf(diag.ImportGuess, s.tables[0].at, "this table is never closed, so all up to the next heading is read as part of it").WithHint("end it with </table>")
	}
	for len(s.tables) > 0 {
		s.closeTable(at)
	}
	s.endParagraph()
	for len(s.lists) > s.outer {
		s.closeList()
	}
	return at
}

func (s *htmlScan) token(token html.Token, from, to int) {
	tag, opens := "", token.Type != html.EndTagToken
	if token.Type == html.StartTagToken || token.Type == html.EndTagToken || token.Type == html.SelfClosingTagToken {
		tag = token.Data
	} else if s.quoted {
		token.Data = quoteMarks().ReplaceAllString(token.Data, " ")
	}
	switch {
	case s.hidden.skips(token, len(s.tables) > 0): // outside a table, what is hidden is mostly a tab that can be opened
	case tag == "table" && opens:
		s.openTable(s.span(from, to))
	case len(s.tables) == 0:
		s.outside(token, tag, opens)
	case tag == "table":
		s.closeTable(from)
	default:
		s.inside(s.tables[len(s.tables)-1], token, tag, from, to)
	}
}

func (s *htmlScan) outside(token html.Token, tag string, opens bool) {
	switch level := headingLevel(tag); {
	case level > 0 && !opens:
		s.heading(level, s.prose.finish().Plain, s.at)
		s.prose = htmlText{words: s.prose.words}
	case (tag == "ol" || tag == "ul") && opens && len(s.lists) < model.MaxNesting:
		s.endParagraph()
		s.openList(tag == "ol", s.at)
	case (tag == "ol" || tag == "ul") && len(s.lists) > s.outer:
		s.endParagraph()
		s.closeList()
	case tag == "li" && opens && len(s.lists) > s.outer:
		s.endParagraph()
		s.openItem(0, s.at)
	case tag == "summary" || tag == "figcaption":
		s.endParagraph()
		if opens {
			s.prose.open(style{tag: tag, open: "**", close: "**"})
		}
	case breaksLine(tag):
		s.endParagraph()
	default:
		s.prose.bare = s.prose.words == nil && !s.keepsText()
		s.prose.token(token)
	}
}

func (s *htmlScan) endParagraph() {
	s.paragraph(s.prose.finish(), !s.prose.plainly, s.at)
	s.prose = htmlText{words: s.prose.words}
}

func (s *htmlScan) inside(t *htmlTable, token html.Token, tag string, from, to int) {
	opens := token.Type != html.EndTagToken
	switch tag {
	case "thead", "tbody", "tfoot", "tr":
		s.closeRow(t, from)
		if tag != "tr" {
			t.inHead, t.hangings = tag == "thead" && opens, nil
		} else if opens && s.budget.Spend(1, 0, t.at) {
			t.openRow()
		}
	case "caption":
		s.closeCell(t, from)
		if opens {
			t.text, t.cell = &htmlText{}, openCell{}
		}
	case "td", "th":
		s.closeCell(t, from)
		if opens {
			t.openRow()
			t.hasData = t.hasData || tag == "td"
			t.text, t.cell = &htmlText{}, openCell{to, spanOf(token, "colspan"), spanOf(token, "rowspan")}
		}
	default:
		if t.text != nil {
			t.text.token(token)
		}
	}
}

// spanOf reads a colspan or rowspan. Browsers, too, go no further than 1,000 columns.
func spanOf(token html.Token, name string) int {
	n, _ := strconv.Atoi(strings.TrimSpace(attribute(token, name)))
	if name == "colspan" {
		n = min(n, 1000)
	}
	return max(n, 1)
}

func (s *htmlScan) openTable(at diag.Span) {
	const cellsInTable = 10 // by the memory that each takes
	s.budget.Spend(cellsInTable, 0, at)
	s.endParagraph()
	if len(s.tables) > 0 {
		s.tables[len(s.tables)-1].nests = true
	}
	s.tables = append(s.tables, &htmlTable{Grid: grid.Grid{Kind: grid.Marked}, at: at})
}

func (s *htmlScan) closeTable(at int) {
	t := s.tables[len(s.tables)-1]
	s.tables = s.tables[:len(s.tables)-1]
	s.closeRow(t, at)
	if onlyLayout := t.nests && len(t.Rows) < 2; !onlyLayout {
		s.table(&t.Grid, t.at)
	}
}

func (t *htmlTable) openRow() {
	if !t.rowOpen {
		t.Rows = append(t.Rows, grid.Row{})
		t.rowOpen, t.hasData = true, false
	}
}

func (s *htmlScan) closeRow(t *htmlTable, at int) {
	s.closeCell(t, at)
	if !t.rowOpen {
		return
	}
	row := &t.Rows[len(t.Rows)-1]
	s.fillHanging(t, row)
	for len(row.Cells) < len(t.hangings) && s.addCell(row, grid.Cell{At: s.span(at, at)}) {
		s.fillHanging(t, row)
	}
	row.Header, t.rowOpen = t.inHead || !t.hasData, false
}

func (s *htmlScan) closeCell(t *htmlTable, at int) {
	if t.text == nil {
		return
	}
	text := t.text.finish()
	t.text = nil
	if t.cell.columns == 0 {
		t.Caption = captionLabel().ReplaceAllString(text.Plain, "")
		return
	}
	row := &t.Rows[len(t.Rows)-1]
	s.fillHanging(t, row)
	cell := grid.Cell{Text: text, At: s.span(s.trim(t.cell.from, at))}
	for i := 0; i < t.cell.columns && s.addCell(row, cell); i++ {
		cell.Copied = true
		if t.cell.rows > 1 {
			t.hangings = append(t.hangings, make([]hanging, max(len(row.Cells)-len(t.hangings), 0))...)
			t.hangings[len(row.Cells)-1] = hanging{cell, t.cell.rows - 1}
		}
	}
}

// fillHanging adds the cells that reach down into a row at its present end.
func (s *htmlScan) fillHanging(t *htmlTable, row *grid.Row) {
	for len(row.Cells) < len(t.hangings) {
		above := &t.hangings[len(row.Cells)]
		if above.rows == 0 || !s.addCell(row, above.cell) {
			return
		}
		above.rows--
	}
}
