// Package style holds what a rulebook chooses for the look of a sheet, and what reaches the writers unchanged.
package style

import "github.com/tablec/tablec/compiler/internal/base/diag"

// Theme is a look for a sheet.
type Theme string

// The themes.
const (
	Classic Theme = "classic" // filled headers and shaded rows in the accent colour
	Light   Theme = "light"   // rules in place of fills, with the accent in the headings
	Ink     Theme = "ink"     // black on white, with no fills
)

// Font is a user's own font files, not yet parsed. All but Regular may be nil.
type Font struct {
	Regular, Bold, Italic, BoldItalic []byte
	Family                            string // which to take from a collection; "" for its first
	Origin                            diag.Origin
}
