package editor

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/toml"
)

// Import is files or pasted text to take tables from, and what the user has decided about them.
type Import struct {
	Files    []File `json:"files"`
	IsPasted bool   `json:"pasted"` // so comments on where each table stood would lead nowhere
	// By the Place of a table: how to read it, its title, and whether to leave it out.
	Readings map[string]string `json:"readings"`
	Titles   map[string]string `json:"titles"`
	LeftOut  map[string]bool   `json:"leftOut"`
}

// File is a file whose name tells its kind.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Review is what the importer makes of an Import.
type Review struct {
	Tables   []Reviewed `json:"tables"`
	Findings []Finding  `json:"findings"` // that belong to no table
}

// Reviewed is one table of a Review.
type Reviewed struct {
	Place    string    `json:"place"`
	Title    string    `json:"title"`
	Reading  string    `json:"reading"` // dice, or "list", "bands", "thresholds", "names" or "plain"
	Doubt    string    `json:"doubt,omitempty"`
	Choices  []string  `json:"choices,omitempty"` // the readings that the doubt is between
	Grid     *Grid     `json:"grid"`              // its first rows
	Rows     int       `json:"rows"`
	Findings []Finding `json:"findings"`
}

func (in *Import) run(diags *diag.List) *importer.Result {
	inputs := slice.Map(in.Files, func(file File) importer.Input { return importer.Input{Name: path.Base(file.Name), Data: file.Data} })
	return importer.Import(inputs, importer.Options{Chosen: in.Readings}, diags)
}

// Review imports and checks the tables, and changes nothing.
func (in *Import) Review() Review {
	const mostRows = 12
	var diags diag.List
	imported := in.run(&diags)
	review := Review{Tables: []Reviewed{}}
	var starts []diag.Span
	if imported.Root != nil {
		stack := load.Tree("import", imported.Root, &diags)
		declared, _ := stack.Assemble(math.MaxInt, &diag.List{})
		check.Stack(stack, &diags)
		for _, found := range imported.Tables {
			item := declaredIn(declared, found.ID)
			shown := Reviewed{Place: found.Place, Title: item.Heading(), Reading: found.Reading, Choices: found.Choices}
			if found.Doubt != nil {
				shown.Doubt = found.Doubt.Message
			}
			if item.Table != nil {
				shown.Grid, shown.Rows = newTable(&subject{}, item.Table).grid(nil), len(item.Table.Rows)
				shown.Grid.Rows = shown.Grid.Rows[:min(shown.Rows, mostRows)]
			}
			review.Tables, starts = append(review.Tables, shown), append(starts, imported.Root.Get("table").Get(found.ID).Span())
		}
	}
	for _, d := range diags.Sorted() {
		findings, at := &review.Findings, diag.SpanOf(d.At)
		for i, start := range starts {
			if start.File == at.File && start.Start <= at.Start && d.Code != diag.BadFile {
				findings = &review.Tables[i].Findings
			}
		}
		if !slices.ContainsFunc(imported.Tables, func(t importer.Table) bool { return t.Doubt == d }) {
			f := FindingOf(d)
			_, f.Line, _ = at.Position()
			*findings = append(*findings, f)
		}
	}
	return review
}

// importTables adds the tables at the end of the main file, and puts them on panel To of the sheet that is the subject.
func (c *change) importTables(a Action) {
	c.isRaw = true // a faulty table comes in as it is, to be mended in the grid
	in := cmp.Or(a.Import, &Import{})
	imported := in.run(&diag.List{})
	kept := slices.DeleteFunc(slices.Clone(imported.Tables), func(t importer.Table) bool { return in.LeftOut[t.Place] })
	if len(kept) == 0 {
		c.refuse("there is no table to add")
		return
	}
	file, renamed := edit.OpenText(string(imported.TOML())), map[string]string{}
	var ids []string
	for _, found := range imported.Tables {
		at, id := edit.Path{"table", found.ID}, found.ID
		if in.LeftOut[found.Place] {
			continue
		}
		title := strings.TrimSpace(in.Titles[found.Place])
		if title != "" || c.isTaken(id) {
			title = cmp.Or(title, imported.Root.Get("table").Get(id).Get("title").String(), ident.Title(id))
			id = freeID(title, "table", func(other string) bool {
				return c.isTaken(other) || other != found.ID && file.Has(edit.Path{"table", other})
			})
			file.SetBefore(at.To("title"), toml.Quote(title), firstKeyBelow(imported.Root.Get("table").Get(found.ID), "title"))
			file.Rename(at, id)
		}
		ids, renamed[found.ID] = append(ids, id), id
	}
	c.open(c.own[0]).Append(withReferencesRenamed(excerptsOf(file.String(), ids, !in.IsPasted), renamed))
	c.putOn(a.Subject, a.To, ids)
	c.subject = ids[0]
}

// excerptsOf returns the text of some tables.
func excerptsOf(text string, ids []string, withCommentsAbove bool) string {
	file := edit.OpenText(text)
	return strings.Join(slice.Map(ids, func(id string) string {
		start, end, _ := file.Excerpt(edit.Path{"table", id})
		if withCommentsAbove {
			start = strings.LastIndex(text[:start], "\n\n") + 2
		}
		return text[start:end]
	}), "\n\n")
}

// reference matches the start of a roll on a table, such as "{2 of loot", up to the end of the table's id.
var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\{\{)|(\{(?:[^{}"]* of )?)([\pL\pN_]+)`) })

func withReferencesRenamed(text string, renamed map[string]string) string {
	return reference().ReplaceAllStringFunc(text, func(match string) string {
		parts := reference().FindStringSubmatch(match)
		return parts[1] + parts[2] + cmp.Or(renamed[parts[3]], parts[3])
	})
}
