package read

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	separatorLine = grid.Pattern(`(?i)\A"?sep=([,;|\t])"?[,;\t]*\n`)
	webPage       = grid.Pattern(`(?i)\A\s*<(?:!doctype|html|table|\?xml)`)
)

// sampleRecords is how much of a file decides its separator.
const sampleRecords = 200

// delimited reads CSV or TSV.
func (r *reader) delimited(format Format) {
	text := r.file.Text
	if webPage().MatchString(text) {
		r.misnamed("a web page or XML", "download it again as CSV, or give it a name that ends in .html")
		return
	}
	if strings.IndexAny(text, "{[") == 0 && json.Valid([]byte(text)) {
		r.misnamed("JSON", "give it a name that ends in .json")
		return
	}
	fields := splitter{text: text, separator: likeliestSeparator(text)}
	if declared := separatorLine().FindStringSubmatch(text); declared != nil {
		fields.separator, fields.at = declared[1][0], len(declared[0])
	} else if fields.separator == 0 {
		r.pastedLists()
		if len(r.Grids) > 0 {
			return
		}
		fields.separator = ','
		if format == TSV {
			fields.separator = '\t'
		}
	}
	r.records(fields)
}

func (r *reader) records(fields splitter) {
	g := &grid.Grid{Kind: grid.Sheet, Separator: string(fields.separator), Setting: grid.Setting{Fallback: source.Stem(r.file.Name)}}
	cells, rows := 0, 0
	for ahead := fields; ahead.at < len(ahead.text) && cells <= grid.MaxCells; cells++ {
		if ahead.next().last {
			rows++
		}
	}
	if !r.budget.Spend(cells, len(fields.text), r.span(0, 0)) || !r.budget.Admits(0, rows, r.span(0, 0)) {
		return
	}
	var row []grid.Cell
	for fields.at < len(fields.text) || len(row) > 0 {
		f := fields.next()
		at := r.span(r.trim(f.from, f.to))
		if f.unclosed && fields.separator != '\t' {
			r.diags.Errorf(diag.BadFile, at, "the quote that starts this cell is never closed").
				WithHint(`close it with ", or save the file again from the spreadsheet`)
		}
		if f.last && len(row) == 0 && strings.HasPrefix(f.text, "```") { // a code fence that was copied with the table
			f.text = ""
		}
		row = append(row, grid.Cell{Text: grid.FromPlain(unguarded(f.text)), At: at})
		if f.last {
			g.Rows, row = append(g.Rows, grid.Row{Cells: slices.Clone(row)}), row[:0]
		}
	}
	r.Grids = append(r.Grids, g)
}

// unguarded takes off what keeps a spreadsheet from reading a cell as a date or a formula: ="1-2" or '+1.
func unguarded(text string) string {
	if inner, ok := strings.CutPrefix(text, `="`); ok && strings.Index(inner, `"`) == len(inner)-1 && inner != "" {
		return inner[:len(inner)-1]
	}
	if strings.HasPrefix(text, "'") && guardedCell().MatchString(text) {
		return text[1:]
	}
	return text
}

const month = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*`

var guardedCell = grid.Pattern(`(?i)^'+(?:\s*[=+@-]|[\t\r\n]|\s*(?:\d|` + month + `[\s,./:–-]*\d)(?:[\d\s,./:–e-]|[ap]m|` + month + `)*$)`)

// likeliestSeparator returns the one that cuts the most lines into the same number of cells, or 0 if none cuts half of them.
func likeliestSeparator(text string) byte {
	var best byte
	bestScore := 0
	for _, separator := range []byte("\t;|,") {
		fields := splitter{text: text, separator: separator}
		linesByWidth := map[int]int{}
		lines, cut, alike := 0, 0, 0
		for width := 1; fields.at < len(text) && lines < sampleRecords; width++ {
			f := fields.next()
			if !f.last {
				continue
			}
			if width > 1 {
				linesByWidth[width]++
				cut, alike = cut+1, max(alike, linesByWidth[width])
			}
			if width > 1 || f.text != "" {
				lines++
			}
			width = 0
		}
		if score := cut + alike; 2*cut >= lines && score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// splitter cuts text into fields. encoding/csv would skip the blank lines that part tables, and either
// refuse a cell such as `"Halt!" he cries` or let it swallow the lines below.
type splitter struct {
	text      string
	separator byte
	at        int
}

type field struct {
	text     string
	from, to int
	last     bool // in its record
	unclosed bool
}

func (s *splitter) next() field {
	f := field{from: s.at}
	quoted := false
	f.text, f.to, quoted = s.quoted()
	if !quoted {
		for f.to = s.at; !s.endsField(f.to); f.to++ {
		}
		f.text = s.text[f.from:f.to]
		f.unclosed = strings.HasPrefix(f.text, `"`) && strings.Count(f.text, `"`) == 1 && len(f.text) > 1
	}
	f.last = f.to == len(s.text) || s.text[f.to] == '\n'
	s.at = min(f.to+1, len(s.text))
	return f
}

func (s *splitter) endsField(at int) bool {
	return at == len(s.text) || s.text[at] == '\n' || s.text[at] == s.separator
}

// quoted reads a field that is all in quotes.
func (s *splitter) quoted() (text string, end int, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(s.text[s.at:], " "), `"`)
	if !ok {
		return "", 0, false
	}
	for length := 0; ; length += 2 {
		next := strings.IndexByte(rest[length:], '"')
		if next < 0 {
			return "", 0, false
		}
		length += next
		if !strings.HasPrefix(rest[length:], `""`) {
			end = len(s.text) - len(strings.TrimLeft(rest[length+1:], " "))
			return strings.ReplaceAll(rest[:length], `""`, `"`), end, s.endsField(end)
		}
	}
}
