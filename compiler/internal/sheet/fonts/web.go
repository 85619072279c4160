package fonts

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// File returns the whole face as one font file, for a browser.
func (f *Face) File() []byte {
	file := assemble(f.tables)
	if f.isPostScript() {
		copy(file, "OTTO")
	}
	return file
}

// Identity is the same for two faces that were read from the same font. The head table has its checksum and dates.
func (f *Face) Identity() string {
	return fmt.Sprintf("%x", sha256.Sum256(append([]byte(f.name), f.tables["head"]...)))[:16]
}

// Drawn returns text with the characters whose glyphs the face prints for it, which differ for quotes.
func (f *Face) Drawn(text string) string {
	return strings.Map(func(char rune) rune {
		if drawn := f.drawnAs(char); drawn != char && f.index(drawn) != 0 {
			return drawn
		}
		return char
	}, text)
}
