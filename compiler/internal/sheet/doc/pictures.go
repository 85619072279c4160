package doc

import "github.com/tablec/tablec/compiler/internal/base/style"

// Pictures returns each picture of the document once, in the order in which they first print.
func (d *Document) Pictures() []*style.Picture {
	found := pictureSet{seen: map[*style.Picture]bool{}}
	found.text(Text{{Picture: d.Style.Logo}})
	found.paragraphs(d.Intro)
	for _, section := range d.Sections {
		for _, b := range section.Blocks {
			found.paragraphs(b.Intro)
			found.table(b.Table)
			found.paragraphs(b.Steps)
			found.paragraphs(b.Footnotes)
		}
	}
	return found.all
}

type pictureSet struct {
	all  []*style.Picture
	seen map[*style.Picture]bool
}

func (s *pictureSet) text(text Text) {
	for i := range text {
		if picture := text[i].Picture; picture != nil && !s.seen[picture] {
			s.seen[picture], s.all = true, append(s.all, picture)
		}
	}
}

func (s *pictureSet) paragraphs(all []Paragraph) {
	for _, p := range all {
		s.text(p.Text)
		s.table(p.Table)
	}
}

func (s *pictureSet) table(t *Table) {
	if t == nil {
		return
	}
	for _, column := range t.Columns {
		s.text(column.Head.Text)
	}
	for _, row := range t.Rows {
		s.text(row.Heading)
		for i := range row.Cells {
			s.text(row.Cells[i].Text)
		}
	}
}
