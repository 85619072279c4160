package present

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const mostFaultsListed = 3

// Draft returns a sheet of a draft as a document. Every page says that it is one, and each faulty item says what is wrong.
// Like findings, those words are in English.
func Draft(draft *model.Draft, sheet *model.Sheet) *doc.Document {
	d := Sheet(draft.Printable(), sheet)
	if draft.IsSound() {
		return d
	}
	for _, section := range d.Sections {
		for _, block := range section.Blocks {
			if faulty := draft.Faulty[block.ID]; faulty != nil {
				addTyped(block, faulty)
			}
		}
	}
	notice := doc.Text{{Text: "DRAFT", Bold: true}, {Text: ": these rules have faults. To see them all, run tablec check."}}
	if d.Credit != nil {
		notice = slices.Concat(notice, doc.Plain(" · "), d.Credit)
	}
	d.Title, d.Credit = d.Title+" (DRAFT)", notice
	if len(draft.Faults) > 0 {
		d.Intro = slices.Insert(d.Intro, 0, doc.Paragraph{Text: warning("This draft has faults: ", draft.Faults), Origin: sheet.Origin})
	}
	return d
}

func warning(lead string, faults []string) doc.Text {
	words := strings.Join(faults[:min(len(faults), mostFaultsListed)], "; ")
	if more := len(faults) - mostFaultsListed; more > 0 {
		words += "; and " + diag.Count(more, "more fault")
	}
	return doc.Text{{Text: lead, Bold: true}, {Text: inline.Label(words) + ".", Italic: true}}
}

// addTyped adds what was typed of a faulty item to the block that has its title and text.
func addTyped(block *doc.Block, faulty *model.Faulty) {
	faults := faulty.Faults
	if faults == nil {
		faults = []string{"it needs another item that has a fault"}
	}
	add := func(to *[]doc.Paragraph, marker string, text doc.Text) {
		*to = append(*to, doc.Paragraph{Marker: marker, Text: text, Origin: block.Origin})
	}
	block.Title, block.Die = block.Title+" [FAULTY]", inline.Label(faulty.Die)
	block.Intro = slices.Insert(block.Intro, 0, doc.Paragraph{Text: warning("Printed as typed: ", faults), Origin: block.Origin})
	for _, line := range faulty.Lines {
		add(&block.Intro, "", doc.Text{formula(line)})
	}
	block.Table = typedGrid(faulty, block.Origin)
	for i, step := range faulty.Steps {
		if block.Table != nil || len(faulty.Steps) == 1 {
			add(&block.Steps, "", typedText(step))
		} else {
			add(&block.Steps, strconv.Itoa(i+1)+".", typedText(step))
		}
	}
}

func typedText(written string) doc.Text {
	return Speller{}.sentence(model.Prose{Source: strings.NewReplacer("{{", "{", "}}", "}").Replace(written)})
}

// typedGrid returns rows of any lengths as a grid as wide as the longest, or nil if there are none.
func typedGrid(faulty *model.Faulty, origin diag.Origin) *doc.Table {
	width := max(len(faulty.Heads), 1)
	for _, row := range faulty.Rows {
		width = max(width, len(row.Cells))
	}
	cells := func(written []string) []doc.Cell {
		row := slices.Repeat([]doc.Cell{{Origin: origin}}, width)
		for i, text := range written {
			row[i].Text = typedText(text)
		}
		return row
	}
	grid := &doc.Table{}
	for _, head := range cells(faulty.Heads) {
		grid.Columns = append(grid.Columns, doc.Column{Head: head})
	}
	for _, row := range faulty.Rows {
		if row.Heading != "" {
			row.Cells = []string{"**" + row.Heading + "**"}
		}
		grid.Rows = append(grid.Rows, doc.Row{Cells: cells(row.Cells)})
	}
	if grid.Rows == nil {
		return nil
	}
	return grid
}
