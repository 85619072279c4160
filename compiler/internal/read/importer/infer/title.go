package infer

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	diceInTitle = grid.Pattern(`(?i)\s*[(\[](?:roll )?` + diceTerm + `[)\]]:?$|^` + diceTerm + `[:\s]\s*|\s*[-–—:,]\s+` + diceTerm + `$|\s+roll (?:an? )?` + diceTerm + `:?$`)
	onlyDice    = grid.Pattern(`(?i)^(?:roll (?:an? )?)?` + diceTerm + `$`)
)

// titleOf returns the nearest of a table's caption, headings and file name, and those further off.
func titleOf(s grid.Setting) (title string, parents []string) {
	parents = append([]string{s.Fallback}, s.Headings...)
	if s.Caption != "" {
		return s.Caption, parents
	}
	return parents[len(parents)-1], parents[:len(parents)-1]
}

// title returns the title without its dice, which the table shows anyway.
func (d *draft) title() (string, []string) {
	title, parents := titleOf(d.Setting)
	names := append(slices.Clip(parents), title)
	if d.of.Kind != grid.Exact {
		names = slices.DeleteFunc(names, onlyDice().MatchString)
		for i, name := range names {
			names[i] = cmp.Or(diceInTitle().ReplaceAllString(name, ""), name)
		}
	}
	if len(names) > 0 {
		title, parents = names[len(names)-1], names[:len(names)-1]
	}
	if d.part != "" {
		title += ": " + d.part
	}
	return title, parents
}
