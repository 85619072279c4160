package layout

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// A sheet has contents once it has more pages and more items than these, or if it has chapters.
const (
	pagesWithoutContents = 3
	itemsWithoutContents = 7
)

func (j *job) wantsContents(entries int, blocks []*block) bool {
	if slices.ContainsFunc(blocks, func(b *block) bool { return b.banner }) {
		return true
	}
	if entries <= itemsWithoutContents {
		return false
	}
	_, short := j.flow(blocks[:min(len(blocks), pagesWithoutContents*maxBlocksOnPage)], pagesWithoutContents)
	return !short
}

// contents returns a list of the chapters and of the items in them, with room for their page numbers.
func (j *job) contents() (_ *block, entries int) {
	const indent em = 900
	quiet := j.measurer.quiet() // the headings have given the warnings
	b := quiet.block(&doc.Block{Title: j.doc.Language.Word("contents")})
	b.wide, b.keep, b.table = true, false, table{bare: true, keys: 1, columns: []column{{align: doc.Left}, {align: doc.Right}}}
	number, inChapter, startsChapter := quiet.plain("0000", 0, nil), false, false
	for _, item := range j.runs[0] {
		if item.id == "" || item.name == "" {
			continue
		}
		name := quiet.text(doc.Text{{Text: item.name, Ref: item.id, Bold: item.banner}}, 0, nil)
		if inChapter && !item.banner && !name.empty() {
			name = newText(slices.Concat([]atom{{look: name.atoms[0].look, width: indent}}, name.atoms))
		}
		b.table.rows = append(b.table.rows, row{cells: []cell{{text: name}, {text: number, pageOf: item.id}}, joined: startsChapter && !item.banner})
		inChapter, startsChapter = inChapter || item.banner, item.banner
	}
	b.table.surveyColumns()
	return b, len(b.table.rows)
}
