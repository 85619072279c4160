// Package infer finds the tables in grids of cells: where each starts, which cells are its keys, and what is rolled on it.
// It takes a reading only if that is plainly right, and leaves its gaps and overlaps for the checker to find.
// Any other table is kept as printed, with one warning.
package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// Table is one table, with every row but a heading as wide as Columns.
type Table struct {
	grid.Setting
	Of      *grid.Grid
	Title   string   // from which its id comes
	Parents []string // the headings above the title, the nearest last
	At      diag.Origin
	Key     Axis
	Inner   model.AxisKind // of the first column, if that is a second key
	Across  string         // the dice of a matrix, whose Columns are ranges
	Columns []grid.Cell    // blank where the source names none
	Groups  []grid.Cell    // by column, the heading that it shares with its neighbours; or nil
	Rows    []Row
	Minor   bool // it is a list or a lone row, and has the last choice of ids

	Place   string           // tells it from every other table of an import
	Doubt   *diag.Diagnostic // or nil
	Choices []string         // the readings that the doubt is between
}

// Axis is what the keys of a table are.
type Axis struct {
	Kind     model.AxisKind // 0 in a list, whose rows have no keys
	Name     string
	Unit     string
	Dice     string
	Guessed  bool // the source names no dice
	Modifier model.Range
}

// Row is a key and its cells, or only the Key of a heading. A key that is a range is spelled as a rulebook would have it.
type Row struct {
	Key     grid.Cell
	Cells   []grid.Cell
	Mark    string // a footnote's mark, or an aside in brackets, that the range had
	Heading bool
}

// finder is the search of one file.
type finder struct {
	diags   *diag.List
	budget  *grid.Budget
	drafts  []*draft
	scratch []key
	inBook  bool // the file is read for its prose too
}

// Tables returns the tables in the grids of one file, in the order written. chosen settles readings, by Place.
func Tables(page grid.Page, chosen map[string]string, budget *grid.Budget) (tables []*Table) {
	f := finder{diags: budget.Diags, budget: budget, inBook: len(page.Passages) > 0}
	for _, g := range page.Grids {
		for _, s := range f.sections(g) {
			if !budget.Overdrawn() {
				f.section(s)
			}
		}
	}
	for _, whole := range f.drafts {
		for _, d := range f.subtables(whole) {
			if budget.Overdrawn() {
				return nil
			}
			if table := f.finish(d, chosen); table != nil {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

func (f *finder) section(s section) {
	const longestLead = 2000
	s.Lead = s.Lead[max(len(s.Lead)-longestLead, 0):]
	drafts := f.groups(f.block(s))
	before := len(f.drafts)
	for i, d := range drafts {
		if !f.budget.Spend(0, d.sharedText(), d.at) {
			return
		}
		back := len(f.drafts) - 1
		if d.oneOf { // its first half has the same place in the section before
			back = before - len(drafts) + i
		}
		if back < 0 || !joinHalves(f.drafts[back], d) {
			f.drafts = append(f.drafts, d)
		}
	}
}

// sharedText measures the titles and the header, which the source may have once for many tables.
func (d *draft) sharedText() int {
	bytes := len(d.Caption) + len(d.Shown) + len(strings.Join(d.Headings, "")) + len(strings.Join(d.Remarks, "")) + len(d.part) + len(d.head.Plain)
	for _, column := range d.columns {
		bytes += len(column.Plain)
	}
	return bytes
}

// finish makes a table of a draft, or nil of one that is none.
func (f *finder) finish(d *draft, chosen map[string]string) *Table {
	if d.joined.alternates {
		d.sortRows()
	}
	t := &Table{Of: d.of, At: d.at, Minor: d.of.Kind == grid.Listed || len(d.keys) == 0}
	if len(d.keys) == 0 && !d.headerAsRow() {
		return nil
	}
	span := diag.SpanOf(d.keys[0].At)
	t.Place = fmt.Sprint(span.File.Name, ":", span.Start)
	t.Key = d.weigh(chosen[t.Place], f.inBook)
	if d.of.Kind == grid.Listed && t.Key.Kind != model.Rolled && d.doubt == nil && chosen[t.Place] == "" {
		return nil
	}
	t.Columns, t.Groups = d.columns, d.groups
	f.addRows(t, d)
	if header := d.head.Plain; t.Key.Kind == model.Rolled && !d.oneOf && !saysNoMore(header, t.Key.Dice) {
		d.keepHeader(t.Key)
	}
	if d.doubt != nil && chosen[t.Place] == "" {
		t.Doubt, t.Choices = f.diags.Add(d.doubt), d.choices
		d.remark("Unclear: %s.", d.doubt.Message)
	}
	t.Setting = d.Setting
	t.Title, t.Parents = d.title(titlesOf(grid.Setting{Fallback: d.Fallback, Headings: d.Headings, Caption: d.Caption}))
	if d.Shown != "" {
		t.Shown, _ = d.title(titlesOf(d.Setting))
	}
	return t
}

// saysNoMore reports whether nothing is lost when the dice take a header's place.
func saysNoMore(header, dice string) bool {
	header = strings.TrimSpace(strings.TrimPrefix(header, "dice:"))
	return header == "" || header == "#" || strings.EqualFold(header, "roll") || strings.EqualFold(header, dice)
}

// keepHeader keeps the words that the dice replace: in the table's text if they say what is added or what is rolled for, and else in a comment.
func (d *draft) keepHeader(axis Axis) {
	header := d.head.Plain
	before, inside, bracketed := strings.Cut(strings.Replace(header, "[", "(", 1), "(")
	all, names := diceIn(header), kindOfHeader(before) >= saysOther || kindOfHeader(inside) >= saysOther
	switch {
	case d.of.Kind != grid.Exact && d.across == nil && len(all) == 1 && (all[0].modified || bracketed && names):
		d.About = append(slices.Clip(d.About), grid.FromPlain(header))
	case axis.Guessed && names && d.doubt != nil:
		d.About = append(slices.Clip(d.About), grid.FromPlain(axis.Dice+": "+header))
	default:
		d.remark("The header says “%s”.", header)
	}
}

// titleDice leaves out other letters for the d, which have always been part of an id.
const titleDice = `\d{0,3}[dw](?:\d{1,7}|%)(?:k[hl]?\d+|!)?`

var (
	diceInTitle = grid.Pattern(`(?i)\s*[(\[](?:roll )?` + titleDice + `[)\]]:?$|^` + titleDice + `[:\s]\s*|\s*[-–—:,]\s+` + titleDice + `$|\s+roll (?:an? )?` + titleDice + `:?$`)
	onlyDice    = grid.Pattern(`(?i)^(?:roll (?:an? )?)?` + titleDice + `$`)
)

// titlesOf returns a table's file name, headings and caption, the nearest last.
func titlesOf(s grid.Setting) []string {
	return slices.Concat([]string{s.Fallback}, s.Headings, []string{s.Caption}[:count(s.Caption != "")], []string{s.Shown}[:count(s.Shown != "")])
}

// title returns the title without its dice, which the table shows anyway, and the titles above it.
func (d *draft) title(names []string) (string, []string) {
	if d.of.Kind != grid.Exact {
		names = append(names[:1], slices.DeleteFunc(names[1:], onlyDice().MatchString)...)
		for i, name := range names {
			names[i] = cmp.Or(diceInTitle().ReplaceAllString(name, ""), name)
		}
	}
	title := names[len(names)-1]
	if d.part != "" {
		title += ": " + d.part
	}
	return title, names[:len(names)-1]
}
