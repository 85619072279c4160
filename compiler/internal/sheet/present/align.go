package present

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func chosenAlign(chosen model.Align, usual doc.Align) doc.Align {
	switch chosen {
	case model.Left:
		return doc.Left
	case model.Center:
		return doc.Center
	case model.Right:
		return doc.Right
	}
	return usual
}

// alignOf returns how the cells between two positions line up, if the author does not say.
func alignOf(t *model.Table, from, to int, mostlyMixed bool) doc.Align {
	switch t.ColumnOf(from).Type.Kind {
	case model.Int:
		if mostlyMixed {
			return doc.Center
		}
		return doc.Right
	case model.Fraction:
		return doc.Right
	case model.Bool, model.DiceKind, model.Mixed:
		return doc.Center
	case model.Text:
		return alignOfText(t, from, to)
	}
	return doc.Left
}

// isMostlyMixed reports whether a table is one grid of numbers and words, in which some columns happen to have no word.
func isMostlyMixed(t *model.Table) bool {
	mixed := 0
	for _, column := range t.Columns {
		if column.Type.Kind == model.Mixed {
			mixed++
		}
	}
	return 2*mixed > len(t.Columns)
}

var amount = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((\p{Sc}|\pL{2,3} ?)\d[\d,.]*|\d[\d,.]*( ?(\p{Sc}|\pL{2,3}))?)$`)
})

// alignOfText sets amounts such as "20 gp" to the right, and centres other short figures, such as "1-in-6" and "8+".
func alignOfText(t *model.Table, from, to int) doc.Align {
	const longestFigure = 9
	amounts, short, filled, figures := true, true, 0, 0
	for _, row := range t.Rows {
		for _, cell := range row.Cells[from:to] {
			text := cell.Value.S
			if strings.Trim(text, "-–—") == "" {
				continue
			}
			amounts = amounts && amount().MatchString(text)
			short = short && utf8.RuneCountInString(text) <= longestFigure && cell.Value.Parts() == nil
			if !amounts && !short {
				return doc.Left
			}
			filled++
			if strings.ContainsFunc(text, unicode.IsNumber) && !strings.Contains(text, " ") {
				figures++
			}
		}
	}
	switch {
	case amounts && filled > 0:
		return doc.Right
	case 2*figures > filled:
		return doc.Center
	}
	return doc.Left
}
