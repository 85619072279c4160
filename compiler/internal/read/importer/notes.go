package importer

import (
	"unicode"

	"golang.org/x/text/unicode/norm"

	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const signs = `(?:\\?\*)+|[†‡§]+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[ᵃᵇᶜᵈ]`

var (
	noteMark    = grid.Pattern(`\[\^([^\[\]]+)\]`)
	leadingMark = grid.Pattern(`^(\[\^[^\[\]]+\]|` + signs + `) *`)
	endingMark  = grid.Pattern(` ?(` + signs + `)$`)
	blockStart  = grid.Pattern(`(?m)^(?:([*+#>-])|(\d+)([.)]))( |$)`)
	assumedNote = grid.Pattern(`^(?:\\?\* )?\*Assumed:\* `)
)

// footnotes is the notes below a table, with those that something points to told apart.
type footnotes struct {
	texts   map[string]string // by mark
	marks   []string          // in use, in order
	unnamed []string
}

// nameOfMark spells a mark as it stands in [^…], and prints.
func nameOfMark(mark string) string {
	return norm.NFKC.String(strings.NewReplacer(`\`, "", "[^", "", "]", "").Replace(mark))
}

// cutMark parts a cell from the footnote's mark at its end.
func cutMark(markdown string) (text, mark string) {
	if at := strings.LastIndex(markdown, "[^"); at > 0 && strings.Index(markdown[at:], "]") == len(markdown)-at-1 {
		return markdown[:at], markdown[at:]
	}
	return markdown, ""
}

// pointAtNotes respells as [^…] each mark in a table that has a note, and makes a note of what was written beside a range.
func pointAtNotes(t *infer.Table) *footnotes {
	f := &footnotes{texts: map[string]string{}}
	markOf := func(note grid.Text) (name, text string) {
		mark := leadingMark().FindString(note.Markdown)
		if mark == "" || mark[0] == '*' && note.Plain[0] != '*' || assumedNote().MatchString(note.Markdown) { // emphasis is no mark
			return "", ""
		}
		return nameOfMark(strings.TrimSpace(mark)), note.Markdown[len(mark):]
	}
	for _, note := range slices.Backward(t.Notes) {
		name, text := markOf(note)
		f.texts[name] = text
	}
	asides := map[string]string{}
	for y := range t.Rows {
		row := &t.Rows[y]
		if row.Mark == "" {
			continue
		}
		name := nameOfMark(row.Mark)
		if f.texts[name] == "" {
			text := grid.FromPlain(strings.Trim(row.Mark, "()")).Markdown
			if leadingMark().MatchString(row.Mark) {
				f.texts[name] = "The source has this mark, and no note below the table."
			} else {
				for n := len(asides); asides[text] == ""; n++ {
					if free := string(rune('a'+n%26)) + strings.Repeat("′", n/26); f.texts[free] == "" {
						asides[text] = free
					}
				}
				name = asides[text]
				f.texts[name] = text
			}
		}
		if f.use(name) {
			row.Key.Plain += "[^" + name + "]"
		}
	}
	if len(f.texts) > 0 {
		t.Columns = f.pointAll(t.Columns)
		for y := range t.Rows {
			row := &t.Rows[y]
			row.Key, row.Cells = f.pointAll([]grid.Cell{row.Key})[0], f.pointAll(row.Cells)
		}
	}
	for _, note := range t.Notes {
		if name, text := markOf(note); !slices.Contains(f.marks, name) || f.texts[name] != text {
			f.unnamed = append(f.unnamed, note.Markdown)
		}
	}
	return f
}

func (f *footnotes) use(name string) bool {
	if f.texts[name] != "" && len(f.marks) < model.MaxMarks && !slices.Contains(f.marks, name) {
		f.marks = append(f.marks, name)
	}
	return slices.Contains(f.marks, name)
}

// pointAll returns a copy, since tables may share their cells.
func (f *footnotes) pointAll(cells []grid.Cell) []grid.Cell {
	cells = slices.Clone(cells)
	for i := range cells {
		if !strings.ContainsFunc(cells[i].Markdown, func(r rune) bool { return r == '^' || r == '*' || r > unicode.MaxASCII }) {
			continue
		}
		ending := endingMark().FindStringSubmatch(cells[i].Plain)
		for _, text := range []*string{&cells[i].Markdown, &cells[i].Plain} {
			*text = noteMark().ReplaceAllStringFunc(*text, func(mark string) string {
				if f.use(nameOfMark(mark)) {
					return mark
				}
				return "[ " + mark[2:] // as long as it was, for the links' sake
			})
			if at := endingMark().FindStringIndex(*text); ending != nil && at != nil && at[0] > 0 && nameOfMark((*text)[at[0]:]) == nameOfMark(ending[0]) && f.use(nameOfMark(ending[1])) {
				*text = (*text)[:at[0]] + "[^" + nameOfMark(ending[1]) + "]"
			}
		}
	}
	return cells
}

// addTo writes the notes. Those with no mark join the table's text if others have one, since a table has one kind or the other.
func (f *footnotes) addTo(node *tree.Node, t *infer.Table) {
	paragraphs := slice.Map(t.About, func(text grid.Text) string { return text.Markdown })
	notes, assumed := tree.NewArray(nil, t.At), tree.NewArray(nil, t.At)
	for _, note := range f.unnamed {
		if lead := assumedNote().FindString(note); lead != "" {
			assumed.Items = append(assumed.Items, tree.NewString(note[len(lead):], t.At))
		} else if f.marks != nil {
			paragraphs = append(paragraphs, note)
		} else {
			notes.Items = append(notes.Items, tree.NewString(note, t.At))
		}
	}
	if len(paragraphs) > 0 { // a leading * must not start a list
		node.Add("text", tree.NewString(blockStart().ReplaceAllString(strings.Join(paragraphs, "\n\n"), `$2\$1$3$4`), t.At))
	}
	if f.marks != nil {
		notes = tree.NewTable(t.At)
	}
	for _, name := range f.marks {
		notes.Add(name, tree.NewString(f.texts[name], t.At))
	}
	if f.marks != nil || notes.Items != nil {
		node.Add("notes", notes)
	}
	if assumed.Items != nil {
		node.Add("assumed", assumed)
	}
}
